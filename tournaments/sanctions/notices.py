"""Who is told about a tournament's application, listing and decision."""

from collections.abc import Iterable, Sequence

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from registry import access
from registry.access import Role
from registry.models.notices import Topic
from registry.models.users import User
from registry.notices import Message, notify
from tournaments.models.calendar import PlannedEvent, Tournament


def tell_secretariat(actor: User, tournament: Tournament, body: str) -> None:
    subject = _("%(name)s awaits a decision") % {"name": tournament}
    _tell(actor, access.holders_of(Role.SECRETARIAT), tournament, subject, body)


def tell_applicant(actor: User, tournament: Tournament, outcome: str, reason: str = "") -> None:
    subject = f"{tournament}: {outcome}"
    _tell(actor, (tournament.applicant, tournament.director), tournament, subject, reason or subject)


def tell_host(actor: User, tournament: Tournament, plans: Sequence[PlannedEvent]) -> None:
    """Tell the host's secretaries of a tournament that was listed in their name without anyone's approval."""
    secretaries = access.holders_of(Role.CLUB, tournament.region, tournament.club) if tournament.club else []
    if tournament.region and not (tournament.club and all(plan.scale.host == "club" for plan in plans)):
        secretaries += access.holders_of(Role.REGION, tournament.region)
    subject = _("%(name)s has been listed on the calendar") % {"name": tournament}
    said = {"who": actor, "host": tournament.host}
    lines = [
        _("%(who)s has listed these events for %(host)s.") % said,
        *(f"{plan.name}: {plan.scale.title}, {date_format(plan.date)}" for plan in plans),
        _("If that is wrong, you can change or cancel the tournament."),
    ]
    _tell(actor, secretaries, tournament, subject, "\n".join(lines))


def _tell(actor: User, users: Iterable[User | None], tournament: Tournament, subject: str, body: str) -> None:
    told = {user for user in users if user} - {actor, access.operator()}
    notify(Topic.OFFICE, [Message(user, subject, body, tournament.get_absolute_url()) for user in told])
