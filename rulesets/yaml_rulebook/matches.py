"""Awards for each match won or drawn."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from rulesets.amounts import show
from rulesets.contest import Earning
from rulesets.line_ups import in_match
from rulesets.matches import counted_matches, match_boards, weight
from rulesets.result import Entry, Match, boards_between
from rulesets.working import Figure
from rulesets.yaml_rulebook.arithmetic import added, capped, rounded
from rulesets.yaml_rulebook.event import MeasuredEvent
from rulesets.yaml_rulebook.methods import MatchAward
from rulesets.yaml_rulebook.players import Earned, adjusted, players_award, whole_event

OUTCOMES = {"win": "A match won", "draw": "A match drawn", "bye": "A bye", "walk-over": "A walk-over"}


def match_awards(event: MeasuredEvent, name: str, award: MatchAward) -> Iterator[tuple[int, list[Earned]]]:
    """Each entry's index, with what each of its seats earns."""
    _check_record(event, award)
    cap = None if award.cap is None else award.cap * event.factor(name)
    for index, entry in enumerate(event.contest.result.entries):
        paying = [(match, figure) for match in _matches_of(entry) if (figure := _for_match(event, name, award, match))]
        seats = (_for_seat(event, award, entry, seat, paying) for seat in range(len(entry.seats)))
        yield index, [adjusted(event, earned, lambda total: capped(total, cap, award.clause)) for earned in seats]


def _check_record(event: MeasuredEvent, award: MatchAward) -> None:
    contest, entries = event.contest, event.contest.result.entries
    unlisted = [entry for entry in entries if entry.wins is None and entry.draws is None and not entry.matches]
    blank = [entry for entry in unlisted if entry.wins_or_draws is None]
    if award.draw != award.win and any(entry.wins_or_draws for entry in unlisted):
        message = "The result counts wins and draws together, and they earn different awards."
        contest.refuse("wins-or-draws", f"{message} Add the matches, or columns Wins and Draws.", award.clause)
    if len(blank) == len(entries):
        message = "Each match won earns an award, and the result gives none. Add the matches, or a column Wins."
        contest.refuse("missing-matches", message, award.clause, waivable=True)
    elif blank:
        places = ", ".join(str(entry.place) for entry in blank)
        contest.warn(
            "missing-matches", f"No wins or draws are given for place {places}, so none are paid.", award.clause
        )
    if award.paid_to == "those-who-played":
        large = (entry for entry in entries if sum(seat.boards != 0 for seat in entry.seats) > event.seats)
        unknown = [
            e.place for e in large if any(m.outcome in ("win", "draw") and not m.seat_boards for m in _matches_of(e))
        ]
        if unknown:
            message = (
                f"A match pays only those who played in it, and the result does not say who did in place "
                f"{', '.join(map(str, unknown))}. Give the line-up of each match."
            )
            contest.refuse("line-ups-missing", message, award.clause, waivable=True)
    contest.stop_if_refused()


def _matches_of(entry: Entry) -> list[Match]:
    """Return the entry's listed matches, or make them up from its numbers of wins and draws."""
    return list(entry.matches) or counted_matches(entry)


def _for_match(event: MeasuredEvent, name: str, award: MatchAward, match: Match) -> Figure | None:
    rate = {"win": award.win, "draw": award.draw, "bye": award.bye, "walk-over": award.walk_over}.get(match.outcome)
    if not rate:
        return None
    label = OUTCOMES[match.outcome]
    if award.per_board:
        boards = match_boards(event.contest, match) or event.boards_per_match * weight(match)
        text = f"{label} earns {show(boards)} boards × {show(rate)} = {show(rate * boards)}."
        figure = Figure.of(rate * boards, text, award.clause)
    else:
        figure = Figure.of(rate, f"{label} earns {show(rate)}.", award.clause)
        if match.half:
            figure = figure.times(weight(match), "Half of a three-way match", award.clause)
    return event.with_factors(figure, name)


def _for_seat(
    event: MeasuredEvent, award: MatchAward, entry: Entry, seat: int, paying: list[tuple[Match, Figure]]
) -> Earned:
    if not paying:
        return Earned.overall(Figure.of(0, "The result gives no match that earns an award.", award.clause))
    parts, rounding, in_event = [], event.rounding(award), whole_event(event, entry)
    for match, figure in paying:
        line_up = in_event
        if award.paid_to == "those-who-played" and match.seat_boards:
            line_up = in_match(event.contest, entry, match)
            line_up = line_up._replace(boards=line_up.boards or boards_between(match.seat_boards, event.seats))
        own = players_award(event, award, line_up, seat, figure)
        parts.append(Earning(match, rounded(own, rounding) if "matches" in rounding.also else own))
    alike = Counter(part.figure for part in parts)
    return Earned(added([_times(figure, count, award.clause) for figure, count in alike.items()], award.clause), parts)


def _times(figure: Figure, count: int, clause: str) -> Figure:
    if count == 1 or not figure.value:
        return figure
    return figure.times(Fraction(count), f"There were {count} of these", clause)
