"""Making a new register."""

import datetime

from django.contrib.auth.hashers import make_password
from django.db import transaction

from registry.access import OPERATOR
from registry.models.places import Region, Zone
from registry.models.register import Register
from registry.models.users import Appointment, User
from rulesets import catalogue
from rulesets.refusal import Refusal


@transaction.atomic
def found_register(federation_key: str, *, is_demo: bool = False) -> Register:
    """Founding the same federation's register again changes nothing."""
    federation = catalogue.editions_of(federation_key)[0].federation
    if register := Register.objects.first():
        if register.federation_key != federation_key:
            raise Refusal(f"This is already the register of '{register.federation_key}'. One serves one federation.")
        return register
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
