"""Creating a federation's register, and changing its name, logo, signatory and fees."""

import datetime
from collections.abc import Mapping
from typing import Any

from django.contrib.auth.hashers import make_password
from django.core.files import File
from django.db import transaction
from django.utils import timezone

from registry import audit
from registry.access import OPERATOR, require_secretariat
from registry.locking import locked_row
from registry.membership.photos import reencode_logo
from registry.models.places import Region, Zone
from registry.models.register import Register
from registry.models.rulebook import RulebookFile
from registry.models.users import Appointment, User
from rulesets import catalogue
from rulesets.refusal import Refusal


@transaction.atomic
def create_register(federation_key: str, *, is_demo: bool = False) -> Register:
    """Create the register, with its regions and operator. Repeating it for the same federation changes nothing."""
    if register := Register.objects.first():
        if register.federation.key != federation_key:
            raise Refusal(f"This is already the register of '{register.federation.key}'. One serves one federation.")
        return register
    federation = catalogue.editions_of(federation_key)[0].federation
    names = dict.fromkeys(seed.zone for seed in federation.regions if seed.zone)
    zones = {name: Zone.objects.create(name=name) for name in names}
    Region.objects.bulk_create(
        Region(code=seed.code, name=seed.name, zone=zones.get(seed.zone)) for seed in federation.regions
    )
    operator = User.objects.create(
        username=OPERATOR, name="The operator", is_active=False, password=make_password(None)
    )
    Appointment.objects.create(user=operator, role=Appointment.Role.SECRETARIAT, starts=datetime.date.min)
    return Register.objects.create(
        pk=1,
        federation_key=federation_key,
        name=federation.name,
        signatory_title=federation.signatory_title,
        id_pattern=federation.id_pattern,
        is_demo=is_demo,
    )


@transaction.atomic
def create_register_on_rulebook(files: Mapping[str, str]) -> Register:
    """`files` are kept, so their folder is not needed again. The same rulebook again changes nothing."""
    edition = catalogue.new_edition(files)
    if register := Register.objects.first():
        kept = register.editions[0].as_printed()
        if (kept.federation, kept.amendable_data()) != (edition.federation, edition.amendable_data()):
            raise Refusal(
                f"The register of {register.name} is already here, with another rulebook. Change its figures with "
                "`masterpoints amend`, or found a new register in another MASTERPOINTS_HOME."
            )
        return register
    RulebookFile.objects.bulk_create(RulebookFile(name=name, text=text) for name, text in files.items())
    catalogue.forget()
    return create_register(catalogue.OWN + edition.federation.key)


def change_details(actor: User, **details: Any) -> Register:
    """Set these fields of the register, and record the changes in the audit trail."""
    require_secretariat(actor)
    with locked_row(Register.current()) as register:
        changes = {
            name: (getattr(register, name), new) for name, new in details.items() if getattr(register, name) != new
        }
        for name in changes:
            setattr(register, name, details[name])
        if changes:
            register.save(update_fields=changes)
            audit.record(actor, "Changed the federation's details", register, changes=changes)
    return register


def change_logo(actor: User, picture: File) -> None:
    require_secretariat(actor)
    logo = reencode_logo(picture)
    change_details(actor, logo=Register.logo.field.storage.save(f"logo/{logo.name}", logo))


def finish_set_up(actor: User) -> None:
    change_details(actor, set_up_at=Register.current().set_up_at or timezone.now())
