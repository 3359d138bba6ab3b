"""Every event that a player has played, with place, score, partners and points."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from awards.models.placings import Placing
from awards.models.results import Award
from awards.standings.event_results import ResultPlayer, provisional_revisions, public_names
from registry.models.players import Player
from registry.models.register import Register
from tournaments.models.events import Event, Revision

PLACING_FIELDS = [field.name for field in Placing._meta.concrete_fields]


class PlayedEvent(NamedTuple):
    placing: Placing
    partners: list[ResultPlayer]  # or team-mates
    points: dict[str, int]  # paid, by point type, without zeros
    held: bool  # some of its points are kept off the register

    @property
    def revision(self) -> Revision:
        return self.placing.revision

    @property
    def event(self) -> Event:
        return self.revision.event

    @property
    def provisional(self) -> bool:
        return self.revision.state != Revision.State.POSTED

    @property
    def is_update(self) -> bool:
        """Whether it is the provisional ranking of an event whose earlier play is posted."""
        return self.provisional and self.event.posted_id is not None


def records_of(player: Player) -> QuerySet[Player]:
    return Player.objects.filter(Q(pk=player.pk) | Q(merged_into=player))


def _own_placings(player: Player) -> QuerySet[Placing]:
    """Where two merged records played one event, only the better place counts, unless the other is paid too."""
    merged = list(Player.objects.filter(merged_into=player).order_by().values_list("pk", flat=True))
    own = Placing.objects.filter(record__in=[player.pk, *merged])
    if not merged:
        return own
    beside = own.filter(revision=OuterRef("revision")).exclude(record=OuterRef("record"))
    ahead = Q(position__lt=OuterRef("position")) | Q(position=OuterRef("position"), seat__lt=OuterRef("seat"))
    better = beside.filter(Q(place__lt=OuterRef("place")) | (Q(place=OuterRef("place")) & ahead))
    won = Award.objects.filter(revision=OuterRef("revision"), entry=OuterRef("entry"), seat=OuterRef("seat"))
    return own.filter(~Exists(better) | Exists(won.filter(hold="").exclude(hundredths=0)))


def posted_placings(player: Player) -> QuerySet[Placing]:
    return _own_placings(player).filter(revision__state=Revision.State.POSTED)


def placings_of(register: Register, player: Player) -> QuerySet[Placing]:
    """Return a player's placings, latest first, with provisional rankings. Pass a page of them to `played_events`.

    A running event is listed once, with its latest place.
    """
    provisional = Q(revision__in=provisional_revisions(register))
    later = Placing.objects.filter(provisional, revision__event=OuterRef("revision__event"), record=OuterRef("record"))
    posted = Q(revision__state=Revision.State.POSTED) & (Q(interim=False) | ~Exists(later))
    own = _own_placings(player).filter(posted | provisional)
    return with_events(own).order_by("-revision__date", "-revision__event_id", "-revision__number", "place", "entry")


def with_events(placings: QuerySet[Placing]) -> QuerySet[Placing]:
    """Join what a list of results shows, and no more: Django spends longer on naming columns than on reading them."""
    related = [f"revision__event__{name}" for name in ("tournament", "club", "region")]
    of_revision = (f"revision__{name}" for name in ("name", "date", "number", "state", "event__posted"))
    shown = (*PLACING_FIELDS, *of_revision, *(f"{each}__name" for each in related))
    return placings.select_related(*related).only(*shown)


def filter_placings(
    placings: QuerySet[Placing],
    q: str = "",
    partner: Player | None = None,
    since: datetime.date | None = None,
    until: datetime.date | None = None,
) -> QuerySet[Placing]:
    """`q` is part of the name of the event, its tournament or its club."""
    if q:
        names = ("revision__name", "revision__event__tournament__name", "revision__event__club__name")
        placings = placings.filter(reduce(or_, (Q(**{f"{name}__icontains": q}) for name in names)))
    if partner:
        beside = Placing.objects.filter(revision=OuterRef("revision"), entry=OuterRef("entry"))
        placings = placings.filter(Exists(beside.filter(record__in=records_of(partner))))
    return placings.filter(revision__date__range=(since or datetime.date.min, until or datetime.date.max))


def partners_of(player: Player, among: QuerySet[Player]) -> QuerySet[Player]:
    """Everyone who has been in a pair or team with them, in order of name."""
    beside = posted_placings(player).filter(revision__placings__entry=F("entry"))
    found = Q(pk__in=beside.values("revision__placings__record"))
    merged = Player.objects.filter(found).values("merged_into")
    return among.filter(found | Q(pk__in=merged)).exclude(pk=player.pk).order_by("search_name", "pk")


def _posted_before(placings: list[Placing]) -> dict[tuple[int | None, int | None], Placing]:
    """The posted placings that a running event's provisional ones stand for, by revision and record."""
    updates = [each for each in placings if each.revision.event.posted_id not in (None, each.revision_id)]
    posted = Placing.objects.filter(
        revision__in=[each.revision.event.posted_id for each in updates],
        record__in=[each.record_id for each in updates],
    )
    return {(each.revision_id, each.record_id): each for each in posted}


def played_events(placings: Iterable[Placing]) -> list[PlayedEvent]:
    """Adds the partners and points, in the same few queries for any number of placings."""
    own = list(placings)
    if not own:
        return []
    paid_so_far = _posted_before(own)
    entries = Q(revision__placings__in=[*own, *paid_so_far.values()], revision__placings__entry=F("entry"))
    seated = Placing.objects.filter(entries).select_related("record__merged_into").order_by("seat")
    named = (f"{whose}__{name}" for whose in ("record", "record__merged_into") for name in ("name", "number", "hidden"))
    seats = list(seated.only("revision", "entry", "seat", "name", "number", *named))
    line_ups: defaultdict[tuple[int, int], dict[int, ResultPlayer]] = defaultdict(dict)
    for seat, person in public_names(seats).items():
        line_ups[seat.revision_id, seat.entry][seat.seat] = person
    awards: defaultdict[tuple[int, int, int], list[Award]] = defaultdict(list)
    for award in (
        Award.objects.filter(entries, revision__placings__seat=F("seat"))
        .exclude(hundredths=0)
        .only("revision", "entry", "seat", "point_type", "hundredths", "hold")
        .order_by("pk")
    ):
        awards[award.revision_id, award.entry, award.seat].append(award)

    def played(placing: Placing) -> PlayedEvent:
        line_up = line_ups[placing.revision_id, placing.entry]
        paid = paid_so_far.get((placing.revision.event.posted_id, placing.record_id), placing)
        won = awards[paid.revision_id, paid.entry, paid.seat]
        points: Counter[str] = Counter()
        for award in won:
            if not award.hold:
                points[award.point_type] += award.hundredths
        partners = [person for seat, person in line_up.items() if seat != placing.seat]
        return PlayedEvent(placing, partners, dict(points), any(award.hold for award in won))

    return [played(placing) for placing in own]
