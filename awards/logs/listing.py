"""One log as a sequence of rows, which a paginator can slice."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import chain, compress
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import F, Q, QuerySet

from awards.closings import figures
from awards.logs import sums
from awards.logs.choice import TOTAL, Log
from awards.logs.orders import Order, StoredOrder, SummedOrder
from awards.models.closings import Close
from awards.models.ledger import Posting
from awards.models.standings import Balance, Standing
from registry.batches import BATCH
from registry.dated import deaths, grades_on, region_on
from registry.models.places import Region
from registry.models.players import Player
from registry.models.register import Register
from rulesets.ranks import UNRANKED


class Row(NamedTuple):
    position: int
    player: Player
    region: Region | None  # on the log's day
    rank: str  # or the grade, in the log of a closing that grades
    points: Mapping[str, int]  # by point type, `total`, and the log's own kind
    died: datetime.date | None


class Found(NamedTuple):
    position: int
    offset: int  # the rows before it


class Listing:
    def __init__(self, register: Register, log: Log) -> None:
        self.register, self.log = register, log
        self.edition = register.edition_for_ranks(log.day or register.today())

    def __len__(self) -> int:
        return self._order.size

    def __getitem__(self, part: slice) -> list[Row]:
        start, stop, _step = part.indices(len(self))
        scores = self._order.between(start, stop)
        if not scores:
            return []
        positions = {scores[0][1]: start + 1 - (self._order.level_before(*scores[0]) if start else 0)}
        for position, (_player, score) in enumerate(scores, start + 1):
            positions.setdefault(score, position)
        ids = [player for player, _score in scores]
        players = Player.objects.select_related("club").only("number", "name", "region_id", "club__name")
        by_id = players.annotate(region_then=region_on(self.log.day) if self.log.day else F("region")).in_bulk(ids)
        regions, points, ranks = Region.objects.in_bulk(), self._points(ids), self._ranks(ids)
        died = deaths(ids) if self.log.with_deceased else {}
        rows = []
        for pk, score in scores:
            held = {self.log.kind: score, **points[pk], TOTAL: self.edition.total(points[pk])}
            region = regions.get(by_id[pk].region_then)
            rows.append(Row(positions[score], by_id[pk], region, ranks.get(pk, UNRANKED), held, died.get(pk)))
        return rows

    def __iter__(self) -> Iterator[Row]:
        return chain.from_iterable(self[start : start + BATCH] for start in range(0, len(self), BATCH))

    def position_of(self, player: Player) -> int | None:
        score = self._order.score_of(player.pk)
        return None if score is None else self._order.above(score) + 1

    def find(self, player: Player) -> Found | None:
        if (score := self._order.score_of(player.pk)) is None:
            return None
        above = self._order.above(score)
        return Found(above + 1, above + self._order.level_before(player.pk, score))

    @cached_property
    def close(self) -> Close | None:
        """The close whose figures it lists, if it is that kind of log and there had been one."""
        closes = figures.latest_closes(self.log.day) if self._of_a_closing else []
        return next((close for close in closes if close.key == self.log.kind), None)

    @property
    def _of_a_closing(self) -> bool:
        return self.log.kind not in (TOTAL, *self.register.point_types)

    @cached_property
    def _span(self) -> sums.Span | None:
        log = self.log
        if self._of_a_closing or not (log.since or log.day):
            return None
        postings = Posting.objects.order_by("pk")
        if log.published:
            midnight = datetime.time.max.replace(tzinfo=ZoneInfo(self.register.federation.time_zone))
            postings = postings.filter(recorded_at__lte=datetime.datetime.combine(log.published, midnight))
        return sums.Span(log.since, log.day, *postings.values_list("pk", "recorded_at").last() or (0, None))

    @cached_property
    def _order(self) -> Order:
        log = self.log
        if self._span:
            return self._summed(self._span)
        if self.close:
            return self._stored(figures.log(self.close, bool(log.published)), "value", *self._of_rank)
        if self._of_a_closing:
            return SummedOrder((), ())
        if log.kind != TOTAL:
            return self._stored(
                Balance.objects.filter(point_type=log.kind, hundredths__gt=0), "hundredths", *self._of_rank
            )
        standings = Standing.objects.filter(log_key__gt=0)
        return self._stored(
            standings if log.rank_level is None else standings.filter(rank_level=log.rank_level), "log_key"
        )

    @property
    def _of_rank(self) -> list[Q]:
        return [] if self.log.rank_level is None else [Q(standing__rank_level=self.log.rank_level)]

    def _stored(self, rows: QuerySet[Any], column: str, *conditions: Q) -> Order:
        for players in self.log.left_out():
            rows = rows.exclude(player__in=players)
        members = self.log.members(*conditions)
        return StoredOrder(rows if members is None else rows.filter(player__in=members), column)

    def _summed(self, span: sums.Span) -> Order:
        """A period's log goes by today's ranks, and that of an earlier day by the ranks held then."""
        everyone = sums.ordered(span, self.edition, self.log.kind, None if span.since else self.log.rank_level)
        left_out = set(chain(*self.log.left_out()))
        members = self.log.members(*self._of_rank if span.since else ())
        if members is None:
            kept = [player not in left_out for player in everyone.players]
        else:
            kept = list(map((set(members) - left_out).__contains__, everyone.players))
        return SummedOrder(list(compress(everyone.players, kept)), list(compress(everyone.scores, kept)))

    def _points(self, ids: list[int]) -> defaultdict[int, dict[str, int]]:
        points: defaultdict[int, dict[str, int]] = defaultdict(dict)
        if self._span:
            points |= {player: dict(held.points) for player, held in self._span.holdings(ids).items()}
        elif not self.close:
            for player, kind, net in Balance.objects.filter(player__in=ids).values_list(
                "player", "point_type", "hundredths"
            ):
                points[player][kind] = net
        return points

    def _ranks(self, ids: list[int]) -> dict[int, str]:
        if self.close and self.close.terms.grade:
            grades = dict(
                figures.log(self.close, bool(self.log.published)).filter(player__in=ids).values_list("player", "grade")
            )
            amended = self.close.terms.committee and not self.log.published
            return grades | (grades_on(ids, self.log.day or self.register.today()) if amended else {})
        if self._span and not self._span.since:
            return {player: self.edition.rank(held).title for player, held in self._span.holdings(ids).items()}
        return dict(Standing.objects.filter(player__in=ids).values_list("player", "rank"))
