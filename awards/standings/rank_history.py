"""Keeping the stored changes of rank equal to those that a replay of the ledger finds."""

import datetime
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from django.db.models import QuerySet
from django.utils import timezone

from awards.ledger.holdings import PlayerHoldings
from awards.ledger.timelines import Timelines
from awards.models.standings import RankChange
from awards.standings.rank_replay import RankMove, replay_ranks
from registry.bulk import among
from registry.models.register import Register

PLAYERS_AT_ONCE = 300  # all their lines may be in memory together, and the earliest members have the most


@dataclass
class RankUpdates:
    added: list[RankChange] = field(default_factory=list)
    voided: list[RankChange] = field(default_factory=list)

    def extend(self, more: "RankUpdates") -> None:
        self.added += more.added
        self.voided += more.voided


def update_ranks(
    register: Register,
    holdings: PlayerHoldings,
    since: datetime.date = datetime.date.min,
    timelines: Timelines | None = None,
) -> RankUpdates:
    """From that day on, void the rows that no longer hold, and add those that now do."""
    due = dict.fromkeys(replay_ranks(register, holdings, since, timelines))
    stored = derived_rows(holdings.players, since).values_list("pk", *RankMove._fields)
    there = {RankMove(*change): pk for pk, *change in stored}
    wrong = RankChange.objects.filter(among([pk for change, pk in there.items() if change not in due], "pk"))
    if voided := list(wrong):
        wrong.update(voided_at=timezone.now())
    added = [RankChange(**change._asdict()) for change in due if change not in there]
    return RankUpdates(RankChange.objects.bulk_create(added), voided)


def derived_rows(players: Collection[int], since: datetime.date = datetime.date.min) -> QuerySet[RankChange]:
    live = RankChange.objects.filter(among(players), date__gte=since, voided_at=None)
    return live.exclude(kind=RankChange.Kind.RECORDED)


def rank_held_on(player: int, day: datetime.date) -> RankChange | None:
    """Return the change that gave the player the rank that they held at the end of that day."""
    return derived_rows([player]).filter(date__lte=day).order_by("date", "pk").last()


def ranks_still_held(voided: Collection[RankChange]) -> list[RankChange]:
    """Return the voided changes whose rank the player held on that day all the same, having reached it earlier."""
    live = defaultdict(list)
    for row in derived_rows({row.player_id for row in voided}).order_by("date", "pk"):
        live[row.player_id].append(row)

    def title_on(player: int, day: datetime.date) -> str:
        return next((row.title for row in reversed(live[player]) if row.date <= day), "")

    return [row for row in voided if title_on(row.player_id, row.date) == row.title]
