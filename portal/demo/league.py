"""A league that is under way. It is on the ledger where the rulebook pays as it goes, and a draft elsewhere."""

import datetime
import random
from collections.abc import Sequence
from decimal import Decimal

from msgspec.structs import replace

from portal.demo.club_nights import WEEK
from portal.demo.results import Lineup, lineups, result_of
from portal.demo.seasons import Seasons
from rulesets.book import Scale
from rulesets.edition import Edition
from rulesets.result import Entry, Match, Outcome, Result, Seat
from tournaments.models.events import Revision
from tournaments.results import drafts
from tournaments.results.drafts import Draft
from tournaments.results.scripted import StageOptions, draft_with_part

CODE, NAME = "DEMO-LEAGUE", "Teams League"
TEAMS = ("Aces", "Blackwoods", "Cue Bidders", "Doubletons", "Endplayers", "Finessers", "Grand Slams", "High Cards")
ROUNDS, PLAYED, BOARDS = len(TEAMS) - 1, 4, 24
NIGHTS = tuple(f"Night {number}" for number in range(1, ROUNDS + 1))
IMPS_FOR_ALL_VPS = 70


def scale_of(edition: Edition) -> str:
    """Prefer a scale that pays in instalments, then one that needs no sanction and uses up no club's quota."""
    limited = {key for quota in edition.book.policy.quotas for key in quota.scales}
    scales = {key: scale for key, scale in edition.as_printed().book.scales.items() if "teams" in scale.forms}
    return min(scales, key=lambda key: (not scales[key].in_instalments, key in limited, scales[key].sanction))


def by_matches(scale: Scale) -> bool:
    """Whether it is sent as a table of matches. Otherwise each night has its own ranking."""
    return any(shape.key == "league" for shape in scale.shapes_for("teams"))


def play(seasons: Seasons) -> None:
    """It began long enough ago for every round to have been played, so that the rest can be sent."""
    first, director = seasons.today - ROUNDS * WEEK, seasons.officers.director
    edition = seasons.register.edition_on(first)
    scale = edition.scale(key := scale_of(edition))
    teams = lineups(seasons.entrants(first, seasons.home if scale.host == "club" else None), "teams")[: len(TEAMS)]
    if by_matches(scale):
        sent = Draft(NAME, first, key, table(teams, first, PLAYED), {"boards_per_match": str(BOARDS)})
        draft = draft_with_part(director, None, sent, StageOptions(shape="league"))
        revision = seasons.start(draft, seasons.home, CODE)
    else:
        sent = Draft(NAME, first, key, night(teams, first, 1))
        draft = draft_with_part(director, None, sent, StageOptions(NIGHTS[0], NIGHTS, "sessions"))
        revision = seasons.start(draft, seasons.home, CODE)
        for number in range(2, PLAYED + 1):
            sent = Draft(NAME, (ranking := night(teams, first, number)).date or first, key, ranking)
            draft = draft_with_part(director, revision, sent, StageOptions(NIGHTS[number - 1]))
            revision = drafts.change_draft(director, revision, draft)
    if scale.in_instalments:
        seasons.officers.approve(seasons.officers.send(revision))


def next_sheet(revision: Revision) -> Result:
    """The next night, the table after the next round or, where only a finished league is paid, its last table."""
    entries = sorted(revision.result.entries, key=lambda entry: entry.team_name)[: len(TEAMS)]
    teams = [tuple(Seat(seat.name, seat.player_id) for seat in entry.seats) for entry in entries]
    if not by_matches(revision.scale):
        return night(teams, revision.date, PLAYED + 1)
    return table(teams, revision.date, PLAYED + 1 if revision.scale.in_instalments else ROUNDS)


def night(teams: Sequence[Lineup], first: datetime.date, number: int) -> Result:
    chance = random.Random(number)
    ranking = result_of(chance, chance.sample(teams, len(teams)), "teams")
    entries = tuple(replace(entry, team_name=TEAMS[teams.index(entry.seats)], wins=None) for entry in ranking.entries)
    return Result("teams", entries, BOARDS, date=first + (number - 1) * WEEK)


def table(teams: Sequence[Lineup], first: datetime.date, rounds: int) -> Result:
    """The table after so many weekly rounds. Earlier rounds always come out the same."""
    chance, circle = random.Random(len(teams)), list(range(len(teams) // 2 * 2))
    matches: dict[int, list[Match]] = {team: [] for team in circle}
    for number in range(1, min(rounds + 1, len(circle))):
        for home, away in zip(circle[: len(circle) // 2], reversed(circle), strict=False):
            imps, day = (chance.randint(25, 75), chance.randint(25, 75)), first + (number - 1) * WEEK
            matches[home].append(_match(number, day, away, *imps))
            matches[away].append(_match(number, day, home, *reversed(imps)))
        circle.insert(1, circle.pop())
    totals = {
        team: sum((match.victory_points[0] for match in played if match.victory_points), Decimal())
        for team, played in matches.items()
    }
    entries = [
        Entry(
            1 + sum(other > total for other in totals.values()),
            teams[team],
            label=str(team + 1),
            team_name=TEAMS[team],
            score=total,
            score_unit="VPs",
            boards=BOARDS * len(matches[team]),
            wins=sum(match.outcome == "win" for match in matches[team]),
            draws=sum(match.outcome == "draw" for match in matches[team]),
            matches=tuple(matches[team]),
        )
        for team, total in totals.items()
    ]
    return Result("teams", tuple(sorted(entries, key=lambda entry: entry.place)), interim=rounds < ROUNDS)


def _match(number: int, day: datetime.date, opponent: int, won: int, lost: int) -> Match:
    outcome: Outcome = "win" if won > lost else "loss" if won < lost else "draw"
    margin = round(Decimal(10 * (won - lost)) / IMPS_FOR_ALL_VPS, 2)
    return Match(outcome, number, str(opponent + 1), BOARDS, (won, lost), (10 + margin, 10 - margin), date=day)
