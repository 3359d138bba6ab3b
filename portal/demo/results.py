"""Makes up results with believable scores, trying field sizes and facts until the edition accepts one."""

import datetime
import random
from collections.abc import Iterator, Sequence
from decimal import Decimal

from registry.models.players import Player
from rulesets.edition import Edition
from rulesets.refusal import Refusal
from rulesets.result import AT_TABLE, Entry, Form, Result, ScoreUnit, Seat
from tournaments.results.drafts import Draft

FIELD_SIZES: dict[Form, tuple[int, ...]] = {"pairs": (12, 20, 36, 50), "teams": (8, 20), "individual": (12, 20)}
BOARDS = (24, 48, 96)
LIKELY_FACTS = {"format": "league", "boards_per_match": "24", "rounds": "8", "graded_tables": "1"}
Lineup = tuple[Seat, ...]


def lineups(players: Sequence[Player], form: Form) -> list[Lineup]:
    """Seat the players in order. Any who do not fill an entry are left out."""
    seats = (Seat(player.name, player.number) for player in players)
    return list(zip(*[seats] * AT_TABLE[form], strict=False))


def made_up_draft(
    edition: Edition, chance: random.Random, scale: str, form: Form, day: datetime.date, players: Sequence[Player]
) -> Draft | None:
    """Make a draft from the first of the players, a little larger than the smallest field that the scale accepts."""
    spare, field = chance.randrange(12 // AT_TABLE[form]), lineups(players, form)
    for facts, size in _attempts(edition, scale, form):
        for count in (size + spare, size):
            if count <= len(field):
                result = result_of(chance, field[:count], form)
                try:
                    edition.score(result, scale, facts)
                except Refusal:
                    break
                return Draft(edition.scale(scale).title, day, scale, result, facts)
    return None


def _attempts(edition: Edition, scale: str, form: Form) -> Iterator[tuple[dict[str, str], int]]:
    needed = {name: LIKELY_FACTS.get(name, "") for name in edition.scale(scale).needs.get(form, ())}
    likely = needed | {name: LIKELY_FACTS[name] for name in ("boards_per_match",) if form == "teams"}
    for size in FIELD_SIZES[form]:
        for boards in BOARDS:
            yield likely | {"boards": str(boards)}, size


def result_of(chance: random.Random, order: Sequence[Lineup], form: Form, boards: int | None = None) -> Result:
    """Give entries in finishing order their scores and numbers. Equal scores tie, though never in the first two."""
    count = len(order)
    unit: ScoreUnit = "VPs" if form == "teams" else "%"
    scores = _scores(chance, count, *((80, 15) if form == "teams" else (50, 6)))
    numbers = chance.sample(range(1, count + 1), count)
    entries = []
    for seats, score, number in zip(order, scores, numbers, strict=True):
        place = scores.index(score) + 1
        wins = count.bit_length() - 1 - (place - 1).bit_length() if form == "teams" and place <= count // 2 else None
        entries.append(Entry(place, seats, label=str(number), score=score, score_unit=unit, wins=wins))
    return Result(form, tuple(entries), boards)


def _scores(chance: random.Random, count: int, average: int, spread: int) -> list[Decimal]:
    """Scores round an average, highest first, in steps of one matchpoint so that a few are equal."""
    steps = max(count, 8) * BOARDS[0]
    drawn = sorted((round(chance.gauss(0, spread * steps / 100)) for _entry in range(count)), reverse=True)
    drawn[:2] = drawn[0] + 2, drawn[1] + 1
    middle = Decimal(sum(drawn)) / count
    return [round(average + (each - middle) * 100 / steps, 2) for each in drawn]
