"""For officers: the clubs that are shrinking, and the members who have stopped playing."""

import datetime
from decimal import Decimal
from operator import itemgetter

from dateutil.relativedelta import relativedelta
from django.db.models import Max, Q
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from awards.models.placings import PRESENT_RECORD
from office.reports.club_attendance import last_played
from office.statistics.counting import Statistics, counted_placings
from office.statistics.tables import percentage, tables_of
from registry import access
from registry.bulk import among
from registry.exports.tables import Cell, ReportTable
from registry.models.places import Club
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import User
from registry.players.roster import members
from registry.players.standing import MemberState, state_on

LEAST_FALL = 10  # per cent
LOOK_BACK = relativedelta(years=3)


def shrinking_clubs(actor: User, statistics: Statistics) -> ReportTable:
    """The officer's clubs whose tables or members have fallen, the steepest fall first."""
    access.require(bool(access.offices(actor, *access.SECRETARIES)))
    found: list[tuple[Decimal, list[Cell]]] = []
    for club in Club.objects.filter(access.club_scope(actor)):
        if trend := statistics.trends.get(club.pk):
            pairs = (trend.seats_before, trend.seats), (trend.members_before, trend.members)
            fall = max(percentage(before - now, before) or Decimal() for before, now in pairs)
            if fall >= LEAST_FALL:
                found.append((fall, [club.name, *map(tables_of, pairs[0]), *pairs[1], fall]))
    columns = [_("Club"), _("Tables before"), _("Tables now"), _("Members before"), _("Members now"), _("Fall %")]
    note = _(
        "Tables in the last twelve months against the twelve before, and members today against a year ago. "
        "A club is listed if either has fallen by %s%% or more. Check first that it has sent all its results."
    )
    rows = [row for _fall, row in sorted(found, key=lambda each: -each[0])]
    return ReportTable(columns, rows, _("Clubs that are shrinking"), note % LEAST_FALL)


def stopped_playing(actor: User, register: Register, months: int) -> list[tuple[int, datetime.date]]:
    """The officer's members who have not played anywhere for so many months, each with their last day, latest first."""
    access.require(bool(access.offices(actor, *access.SECRETARIES)))
    today = register.today()
    theirs = set(members(register).filter(access.scope(actor)).values_list("pk", flat=True))
    seats = counted_placings().filter(revision__date__gt=today - LOOK_BACK)
    if not access.is_secretariat(actor):
        own = Player.objects.filter(access.scope(actor)).values("pk")
        seats = seats.filter(record__in=Player.objects.filter(Q(pk__in=own) | Q(merged_into__in=own)))
    cut_off = today - relativedelta(months=months)
    last_began = seats.values(player=PRESENT_RECORD).annotate(last=Max("revision__date"))
    quiet = theirs.intersection(last_began.filter(last__lte=cut_off).values_list("player", flat=True))
    # Some of those are in a long event that began earlier, or in a result that waits for approval.
    stopped = [(player, last) for player, last in sorted(last_played(quiet).items()) if last <= cut_off]
    return sorted(stopped, key=itemgetter(1), reverse=True)


def stopped_table(register: Register, stopped: list[tuple[int, datetime.date]]) -> ReportTable:
    players = Player.objects.filter(among([pk for pk, _last in stopped], "id"))
    fields = ("pk", state_on(register, register.today()), "number", "name", "club__name")
    found = {pk: rest for pk, *rest in players.values_list(*fields)}
    rows = []
    for pk, last in stopped:
        state, number, name, club = found[pk]
        rows.append([number, name, last, club, str(MemberState(state).label)])
    columns = [capfirst(register.federation.words.member_id), _("Name"), _("Last played"), _("Club"), _("Standing")]
    note = _("Members with a posted result in the last three years, and none lately, at any club.")
    return ReportTable(columns, rows, _("Members who have stopped playing"), note)
