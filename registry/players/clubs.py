"""Who belongs to a club, and who keeps its affairs."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from registry import access
from registry.access import Visitor
from registry.models.places import Club
from registry.models.players import Player
from registry.models.register import Register
from registry.players.roster import members


def belongs_to(club: Club) -> Q:
    """The players for whom it is the home club, or a further one."""
    return Q(club=club) | Q(pk__in=club.further_members.values("player"))


def club_members(register: Register, club: Club) -> QuerySet[Player]:
    return members(register).filter(belongs_to(club)).order_by("search_name", "pk")


def may_run(user: Visitor, club: Club) -> bool:
    return access.holds_office_over(user, access.KEEPERS, club.region, club)


def require_may_run(user: Visitor, club: Club) -> None:
    access.require(may_run(user, club), _("This is not one of your clubs."))
