"""The events that a place hosted in a period, and what its clubs sent in."""

from collections import Counter, defaultdict
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Sum
from django.utils.translation import gettext as _

from awards.models.ledger import Line, Posting
from office.reports.members import point_types_to_show
from office.reports.scope import ReportScope, place_filter
from registry.exports.tables import Cell, ReportTable, Row
from registry.membership.places import affiliated_in
from registry.models.places import Club
from tournaments.models.events import Revision

State = Revision.State
UNSENT = (State.DRAFT, State.WITHDRAWN)


class HostedEvent(NamedTuple):
    revision: Revision  # the one that counted, or else the last that was sent
    posted: bool
    paid: Counter[str]


def hosted_lines(scope: ReportScope) -> QuerySet[Line]:
    event = "posting__revision__event"
    hosted = place_filter(scope.place, f"{event}__region", f"{event}__club")
    return scope.lines().filter(hosted, kind=Line.Kind.AWARD, posting__revision__isnull=False)


def hosted_events(scope: ReportScope) -> list[HostedEvent]:
    """Return the place's events in the period, by date, allowing for corrections that moved or voided one."""
    paid: defaultdict[int, Counter[str]] = defaultdict(Counter)
    sums = hosted_lines(scope).values_list("posting__revision__event", "point_type").annotate(Sum("hundredths"))
    for event, key, hundredths in sums.order_by():
        paid[event][key] = hundredths
    ever_in_period = Revision.objects.filter(
        place_filter(scope.place, "event__region", "event__club"), date__range=scope.period
    )
    sent = Revision.objects.filter(event__in=ever_in_period.values("event"), created_at__lte=scope.moment)
    sent = sent.exclude(state__in=UNSENT).exclude(submitted_at__gt=scope.moment)
    postings = Posting.objects.filter(revision=OuterRef("pk"))
    # A revision that changed nobody's points has no posting.
    in_time = Exists(postings.filter(pk__lte=scope.cut_off)) | ~Exists(postings)
    sent = sent.annotate(counted=Q(state__in=(State.POSTED, State.SUPERSEDED)) & in_time)
    listed = sent.select_related("event__club").defer("stored_result").order_by("counted", "number")
    latest = {revision.event_id: revision for revision in listed}
    found = [
        HostedEvent(revision, revision.counted, paid[event])
        for event, revision in latest.items()
        if scope.starts <= revision.date <= scope.ends and not (revision.void and revision.counted)
    ]
    return sorted(found, key=lambda game: (game.revision.date, game.revision.event_id))


def event_table(scope: ReportScope, played: list[HostedEvent]) -> ReportTable:
    types = point_types_to_show(scope, (game.paid for game in played))
    rows: list[list[Cell]] = []
    for revision, posted, paid in played:
        event, state = revision.event, _("Posted") if posted else _("Not yet posted")
        about: Row = [revision.date, revision.name, revision.scale.title, str(event.club or ""), state]
        rows.append([*about, *(scope.amount(paid[key], key) for key in types)])
    columns = [_("Date"), _("Event"), _("Kind of event"), _("Club"), _("Result"), *map(scope.label, types)]
    total = [_("Total"), *[None] * 4, *(scope.amount(sum(game.paid[key] for game in played), key) for key in types)]
    return ReportTable(columns, rows, _("Events"), _("Points paid to every player, wherever they belong."), total)


def club_tables(scope: ReportScope, played: list[HostedEvent]) -> tuple[ReportTable, ReportTable]:
    """The clubs that sent results, and the affiliated clubs that sent none."""
    by_club: defaultdict[int | None, list[HostedEvent]] = defaultdict(list)
    for game in played:
        by_club[game.revision.event.club_id].append(game)
    types = point_types_to_show(scope, (game.paid for game in played))
    clubs = Club.objects.filter(place_filter(scope.place, club="pk")).annotate(affiliated=affiliated_in(*scope.period))
    sending: list[list[Cell]] = []
    silent: list[list[Cell]] = []
    for club in clubs.select_related("region"):
        about: list[Cell] = [club.name, club.town, str(club.region or "")]
        if sent := by_club.get(club.pk):
            posted = sum(game.posted for game in sent)
            points = (scope.amount(sum(game.paid[key] for game in sent), key) for key in types)
            sending.append([*about, _("Yes") if club.affiliated else _("No"), len(sent), posted, *points])
        elif club.affiliated:
            silent.append(about)
    names = [_("Club"), _("Town"), scope.word("region")]
    columns = [*names, _("Affiliated"), _("Results sent"), _("Posted"), *map(scope.label, types)]
    return ReportTable(columns, sending, _("Clubs that sent results")), ReportTable(
        names, silent, _("Clubs that sent nothing")
    )
