import gc

from django.apps import AppConfig


class PortalConfig(AppConfig):
    name = "portal"

    def ready(self) -> None:
        from django.db.backends.signals import connection_created
        from django.forms import DateField

        from portal import postgres
        from portal.validation import plausible_day

        connection_created.connect(postgres.tune)
        # Set on the class, so that it also holds for the forms that Django and the admin make from models.
        DateField.default_validators = [plausible_day]
        # Bulk work makes millions of short-lived rows with no cycles, which the default of 700 keeps rescanning.
        gc.set_threshold(50_000)
