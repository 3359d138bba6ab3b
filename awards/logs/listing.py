"""A log (ranking list) as a sequence of rows, which a paginator can slice."""

import datetime
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from django.db.models import F, Sum
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from awards.closings.figures import latest_closes
from awards.ledger import openings
from awards.ledger.holdings import last_posting
from awards.logs import sources
from awards.logs.filters import TOTAL, Log
from awards.logs.orders import Order, order_of
from awards.logs.ranks import RanksOnDay
from awards.models.closings import Close
from awards.models.ledger import MERGES_SOURCE, Line, Posting
from registry.bulk import BATCH, among
from registry.models.places import Region
from registry.models.players import Player
from registry.models.register import Register
from registry.players.facts import deaths, region_on
from rulesets.ranks import UNRANKED


class LogRow(NamedTuple):
    position: int
    player: Player
    region: Region | None  # on the log's day
    rank: str  # or the grade, in the log of a closing that grades
    points: Mapping[str, int]  # by point type, `total`, and the log's own kind
    died: datetime.date | None


class Found(NamedTuple):
    position: int
    offset: int  # the rows before it


class LogListing:
    def __init__(self, register: Register, log: Log) -> None:
        self.register, self.log = register, log
        self.edition = register.edition_for_ranks(log.day or register.today())

    def __len__(self) -> int:
        return len(self._order.players)

    def __getitem__(self, part: slice) -> list[LogRow]:
        log, order = self.log, self._order
        ids = list(order.players[part])
        # Checked again here, since a member may be hidden during a long download.
        listed = (
            Player.objects.filter(hidden=False).select_related("club").only("number", "name", "region", "club__name")
        )
        placed = listed.filter(among(ids, "pk")).annotate(region_then=region_on(log.day) if log.day else F("region"))
        players = {player.pk: player for player in placed}
        regions, details = Region.objects.in_bulk(), self._source.details(ids)
        died = deaths(ids) if log.with_deceased else {}
        # Programs read a past holding by point type, even of a type that the player first earned later.
        zeros = dict.fromkeys(self.register.point_types, 0) if isinstance(self._source, sources.PastTotals) else {}

        def row(offset: int, pk: int) -> LogRow:
            by_type, rank = details.points.get(pk, {}), details.ranks.get(pk, UNRANKED)
            points = {**zeros, log.kind: order.scores[offset], **by_type, TOTAL: self.edition.total(by_type)}
            region = regions.get(players[pk].region_then)
            return LogRow(order.position_at(offset), players[pk], region, rank, points, died.get(pk))

        return [row(offset, pk) for offset, pk in zip(range(len(self))[part], ids, strict=True) if pk in players]

    def __iter__(self) -> Iterator[LogRow]:
        return chain.from_iterable(self[start : start + BATCH] for start in range(0, len(self), BATCH))

    def find(self, player: Player) -> Found | None:
        try:
            offset = self._order.players.index(player.pk)
        except ValueError:
            return None
        return Found(self._order.position_at(offset), offset)

    def position_of(self, player: Player, likely_score: int) -> int | None:
        """Return the player's position.

        It is found by bisection if `likely_score` is right, and otherwise by a full scan.
        """
        offset = self._order.offset_for(player.pk, likely_score)
        if player.pk in self._order.players[offset : offset + 1]:
            return self._order.position_at(offset)
        return found.position if (found := self.find(player)) else None

    @property
    def close(self) -> Close | None:
        """The close that a year-end log lists. None for other logs, and before the first close."""
        return self._source.close if isinstance(self._source, sources.YearEndTotals) else None

    def warning(self) -> str:
        """Return a warning if the log's period includes opening balances, which have no dates of play. Otherwise ''."""
        log = self.log
        first_day = log.since or (log.day and log.day + datetime.timedelta(days=1))
        if first_day is None or isinstance(self._source, sources.YearEndTotals):
            return ""
        members = log.members()
        players = (Player.objects.all() if members is None else members).filter(hidden=False, merged_into=None)
        # Naming the postings lets the database skip every award since that day.
        postings = Posting.objects.filter(source__in=(openings.SOURCE, MERGES_SOURCE))
        lines = Line.objects.filter(posting__in=postings, kind=Line.Kind.OPENING, date__gte=first_day)
        lines = lines.filter(player__in=players, **({} if log.kind == TOTAL else {"point_type": log.kind}))
        balances = lines.values("player", "point_type", "date").annotate(net=Sum("hundredths")).exclude(net=0)
        last_day = balances.order_by("-date").values_list("date", flat=True).first()
        if last_day is None:
            return ""
        message = _(
            "This list is incomplete. Points won up to %s were brought in as opening balances, without their dates, "
            "so players and points are missing from it."
        )
        return message % date_format(last_day)

    @cached_property
    def _order(self) -> Order:
        return order_of(self.log, self._source)

    @cached_property
    def _source(self) -> sources.Source:
        log, register = self.log, self.register
        cut_off = last_posting(register.end_of(log.published)) if log.published else None
        ranks = RanksOnDay(register.edition_for_ranks(log.rank_day or register.today()), log.rank_day, cut_off)
        if log.kind not in (TOTAL, *register.point_types):
            close = next((close for close in latest_closes(log.day) if close.key == log.kind), None)
            return sources.YearEndTotals(close, bool(log.published), log.day or register.today(), ranks)
        if log.since:
            return sources.PeriodTotals(self.edition, log.since, log.day, cut_off, ranks)
        return sources.PastTotals(self.edition, log.day, cut_off) if log.day else sources.CurrentTotals()
