"""A club's weekly game: the same partners on most nights, and the stronger pairs near the top more often than not."""

import datetime
import random
from collections.abc import Collection, Sequence

from portal.demo.results import Lineup, lineups, result_of
from registry.models.places import Club
from registry.models.players import Player
from rulesets.edition import Edition
from rulesets.result import Result

WEEK = datetime.timedelta(weeks=1)
BOARDS, FEWEST_PAIRS, MOST_PAIRS = 24, 12, 17
PLAYING_DAYS = ("Monday, 7 pm", "Tuesday, 2 pm", "Wednesday, 7 pm", "Thursday, 6.30 pm", "Friday, 7 pm")


def everyday_scale(edition: Edition) -> str:
    """The club game or, in a rulebook that has none, the last and humblest kind of event."""
    scales = edition.as_printed().book.scales
    return next((key for key, scale in scales.items() if scale.host == "club"), [*scales][-1])


def weekday_of(club: Club) -> int:
    return club.pk % len(PLAYING_DAYS)


def last_night(club: Club, day: datetime.date) -> datetime.date:
    """The club's last playing day, up to and including that day."""
    return day - datetime.timedelta((day.weekday() - weekday_of(club)) % 7)


def club_game(
    chance: random.Random, members: Sequence[Player], away: Collection[Player] = (), *, first_wins: bool = False
) -> Result:
    """Members are partners two by two, the keenest first. Those whose partner is away play with each other."""
    pairs, spare = [], []
    for keenness, pair in enumerate(zip(members[::2], members[1::2], strict=False)):
        here = [player for player in pair if player not in away and chance.random() > 0.04 * bool(keenness)]
        turn = keenness and chance.gauss(keenness + 20, 9)
        if len(here) == 2:
            pairs.append((turn, here))
        else:
            spare += here
    chance.shuffle(spare)
    pairs += [(chance.gauss(34, 9), list(pair)) for pair in zip(spare[::2], spare[1::2], strict=False)]
    came = [pair for _turn, pair in sorted(pairs, key=lambda each: each[0])[: chance.randint(FEWEST_PAIRS, MOST_PAIRS)]]
    first = came[0]
    came.sort(key=lambda pair: chance.gauss(-3 if pair is first else -sum(map(_skill, pair)), 5))
    if first_wins:
        came.sort(key=lambda pair: pair is not first)
    order: list[Lineup] = lineups([player for pair in came for player in pair], "pairs")
    return result_of(chance, order, "pairs", BOARDS)


def _skill(player: Player) -> int:
    return player.pk * 7 % 9 - 4
