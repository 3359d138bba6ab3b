"""Rules for matches under every rulebook: how they are counted, and which lists of them are refused."""

import datetime
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations

from msgspec.structs import replace

from rulesets.contest import Contest
from rulesets.result import Entry, Match, Tally

HALF = Fraction(1, 2)


def weight(match: Match) -> Fraction:
    """Each half of a three-way match counts as half a match."""
    return HALF if match.half else Fraction(1)


def played_matches(entry: Entry) -> list[Match]:
    return [match for match in entry.matches if match.outcome not in ("bye", "walk-over")]


def counted_matches(entry: Entry) -> list[Match]:
    """Make up the matches of an entry that has only numbers. Wins or draws may follow from the other and their sum."""
    both, draws = entry.wins_or_draws or 0, entry.draws
    wins = both - (draws or 0) if entry.wins is None else entry.wins
    matches = [Match("win")] * wins + [Match("draw")] * (both - wins if draws is None else draws)
    return dated_by_tallies(matches, entry.tallies, entry.tallies[-1].date) if entry.tallies else matches


def dated_by_tallies(matches: Iterable[Match], tallies: Sequence[Tally], later: datetime.date | None) -> list[Match]:
    """Give each undated win and draw the date of the first table that counted it, or else `later`."""
    dated, so_far = [], Counter[str]()
    for match in matches:
        so_far[match.outcome] += 1
        counts = ((each.date, {"win": each.wins, "draw": each.draws}.get(match.outcome, 0)) for each in tallies)
        day = next((day for day, count in counts if count >= so_far[match.outcome]), later)
        dated.append(replace(match, date=match.date or day))
    return dated


def match_boards(contest: Contest, match: Match) -> int:
    """Return a match's boards, or 0 if neither the result nor the facts give them."""
    return match.boards or int((contest.facts.number("boards_per_match") or 0) * weight(match))


def boards_of_byes(contest: Contest, entry: Entry) -> int:
    """Return the boards of the entry's byes, counting each as long as its longest match."""
    byes = sum(match.outcome == "bye" for match in entry.matches)
    return byes * max((match_boards(contest, match) for match in entry.matches), default=0)


def check_match_lists(contest: Contest) -> None:
    """Refuse a team that plays itself, and a match that is written twice."""
    entries = contest.result.entries
    uses = Counter(name for entry in entries for name in _names(entry))
    for entry in (entry for entry in entries if entry.matches):
        team = f"The team in place {entry.place}"
        if any(uses[_opponent(match)] == 1 and _opponent(match) in _names(entry) for match in entry.matches):
            contest.refuse("plays-itself", f"{team} is given as its own opponent. Correct that match.")
        for first, second in _against_one_opponent(entry):
            if first.round is not None and first == second:
                message = f"{team} has its match against {first.opponent} in round {first.round} twice. Remove one."
                contest.refuse("match-twice", message)
                break
            if _look_alike(first, second):
                message = f"{team} has two matches against {first.opponent} that look like one written twice."
                contest.refuse("match-twice", f"{message} Remove one, or give each its date.", waivable=True)
                break
        in_round = Counter(
            (m.round, m.date, m.stage) for m in played_matches(entry) if m.round is not None and not m.half
        )
        if len(crowded := [number for (number, _day, _stage), count in in_round.items() if count > 1]) == 1:
            message = f"{team} has two whole matches in round {crowded[0]}, and both count in full."
            contest.warn("two-in-a-round", f"{message} If it was a three-way match, mark each as a half.")


def _names(entry: Entry) -> set[str]:
    return {name.casefold() for name in (entry.label, entry.team_name) if name}


def _opponent(match: Match) -> str:
    return match.opponent.casefold()


def _against_one_opponent(entry: Entry) -> Iterator[tuple[Match, Match]]:
    against: dict[str, list[Match]] = {}
    for match in entry.matches:
        if match.opponent:
            against.setdefault(_opponent(match), []).append(match)
    for matches in against.values():
        yield from combinations(matches, 2)


def _look_alike(first: Match, second: Match) -> bool:
    """Whether two matches look like one written twice: the same round, the same IMPs, or the same result on one day."""
    if first.stage != second.stage or (first.date and second.date and first.date != second.date):
        return False
    if first.round is not None and first.round == second.round:
        return True
    same = (first.outcome, first.imps, first.victory_points) == (second.outcome, second.imps, second.victory_points)
    return same and not first.half and bool(first.imps or (first.date and second.date))
