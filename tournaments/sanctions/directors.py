"""The panel of directors, and whether a director's class is high enough for a scale."""

import datetime
from collections.abc import Iterable, Iterator

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from registry import access
from registry.models.users import Appointment, User
from rulesets.refusal import Finding
from tournaments.models.events import EventDetails


def panel(day: datetime.date) -> QuerySet[Appointment]:
    return access.appointments_on(day).filter(role=access.Role.DIRECTOR).order_by("user__name", "pk")


def public_name(director: User | None) -> str:
    return "" if director is None or (director.player and director.player.hidden) else str(director)


def class_findings(event: EventDetails, directors: Iterable[User | None]) -> Iterator[Finding]:
    """Report if none of these directors has the class that the event needs. One with no class counts as the lowest.

    An appointment made since counts too: a panel is often entered after its directors have begun work.
    """
    needed, classes = event.scale.director_class, event.edition.federation.director_classes
    if not needed:
        return
    offices = Appointment.objects.filter(role=access.Role.DIRECTOR, user__in=[user for user in directors if user])
    held = [
        (classes.index(office.director_class) if office.director_class in classes else 0, str(office.user))
        for office in offices.not_over_on(event.date).select_related("user")
    ]
    if not held:
        message = _("This needs a director of %(class)s class or higher, and none from the panel is named.")
        yield Finding("no-director", message % {"class": needed}, severity="warning")
        return
    best_class, name = max(held)
    if best_class < classes.index(needed):
        message = _("This needs a director of %(class)s class or higher, which %(name)s is not.")
        yield Finding("director-class", message % {"class": needed, "name": name}, waivable=True)
