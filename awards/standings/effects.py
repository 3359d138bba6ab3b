"""What a posting or correction has done to each player, read back from the ledger and the rank history."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db.models import Sum

from awards.ledger.holdings import lines_after
from awards.models.ledger import Line
from awards.models.standings import RankChange
from awards.standings.rank_history import RankUpdates, ranks_still_held
from registry.bulk import among
from registry.models.players import Player


@dataclass
class Effect:
    player: Player
    points: dict[str, int] = field(default_factory=dict)  # by type, before year ends
    deductions: list[tuple[datetime.date, str, int]] = field(default_factory=list)  # as changes to the balance
    ranks: RankUpdates = field(default_factory=RankUpdates)
    still_held: list[RankChange] = field(default_factory=list)  # voided, but the rank is held on that day all the same

    @property
    def net(self) -> dict[str, int]:
        net = defaultdict(int, self.points)
        for _day, point_type, hundredths in self.deductions:
            net[point_type] += hundredths
        return dict(net)

    @property
    def voided_promotions(self) -> list[RankChange]:
        return [
            row for row in self.ranks.voided if row.kind == RankChange.Kind.PROMOTION and row not in self.still_held
        ]


def effects_since(posting: int, ranks: RankUpdates, also: Iterable[int] = ()) -> list[Effect]:
    """Return each player's effect from the postings after `posting`, by name. Players in `also` are always listed."""
    lines = lines_after(posting).values_list("player", "date", "point_type", "kind")
    sums = sorted(lines.annotate(Sum("hundredths")).order_by())
    changed = (row.player_id for row in (*ranks.added, *ranks.voided))
    players = Player.objects.filter(among({*also, *changed, *(player for player, *_rest in sums)}, "pk"))
    effects = {player.pk: Effect(player) for player in players}
    for player, day, point_type, kind, net in sums:
        effect = effects[player]
        if kind != Line.Kind.DEDUCTION:
            effect.points[point_type] = effect.points.get(point_type, 0) + net
        elif net:
            effect.deductions.append((day, point_type, net))
    for effect in effects.values():
        effect.points = {point_type: net for point_type, net in effect.points.items() if net}
    for row in ranks.added:
        effects[row.player_id].ranks.added.append(row)
    for row in ranks.voided:
        effects[row.player_id].ranks.voided.append(row)
    for row in ranks_still_held(ranks.voided):
        effects[row.player_id].still_held.append(row)
    return sorted(effects.values(), key=lambda effect: (effect.player.search_name, effect.player.pk))
