from django.apps import AppConfig
from django.db.models.signals import post_migrate


class RegistryConfig(AppConfig):
    name = "registry"

    def ready(self) -> None:
        from registry import version_triggers
        from registry.models.rulebook import RulebookFile
        from registry.players import search
        from rulesets.catalogue import own_rulebook

        own_rulebook.read_files = RulebookFile.texts
        post_migrate.connect(search.install_indexes, sender=self)
        post_migrate.connect(version_triggers.install, sender=self)
