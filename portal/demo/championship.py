"""A pairs championship in stages: one that is finished, and one whose final is still to be sent."""

import datetime
import random
from dataclasses import replace

from portal.demo.results import lineups, result_of
from portal.demo.seasons import Seasons
from rulesets.edition import Edition
from rulesets.result import Result
from tournaments.models.events import Revision
from tournaments.results import drafts
from tournaments.results.drafts import Draft
from tournaments.results.scripted import StageOptions, draft_with_part
from tournaments.stages import joining

FINISHED, UNDER_WAY = "DEMO-CHAMPIONSHIP", "DEMO-QUALIFYING"  # the events' codes
QUALIFYING, FINAL, SHAPE = "Qualifying", "Final", "qualifying-final"
PAIRS, FINALISTS, BOARDS = 28, 14, 48


def scale_of(edition: Edition) -> str:
    """A scale above the clubs' that has pairs in stages and asks for nothing more, a region's if there is one."""
    fitting = [
        key
        for key, scale in edition.book.scales.items()
        if scale.host != "club" and "pairs" in scale.forms and not scale.needs
        if any(shape.key == SHAPE for shape in scale.shapes_for("pairs"))
    ]
    return min(fitting, key=lambda key: edition.scale(key).host != "region")


def start(seasons: Seasons, name: str, day: datetime.date, code: str) -> Revision:
    """Make a draft that has the qualifying stage."""
    ranking = result_of(seasons.chance, lineups(seasons.entrants(day), "pairs")[:PAIRS], "pairs", BOARDS)
    sent = Draft(f"{name} {day.year}", day, scale_of(seasons.register.edition_on(day)), ranking)
    part = StageOptions(QUALIFYING, (QUALIFYING, FINAL), SHAPE)
    return seasons.start(draft_with_part(seasons.officers.director, None, sent, part), seasons.home, code)


def play(seasons: Seasons, day: datetime.date) -> None:
    revision, director = start(seasons, "Open Pairs Championship", day, FINISHED), seasons.officers.director
    sent = replace(Draft.of(revision), result=(final := final_of(revision)), date=final.date or day)
    whole = draft_with_part(director, revision, sent, StageOptions(FINAL))
    seasons.officers.enter_past(drafts.change_draft(director, revision, whole))


def final_of(revision: Revision) -> Result:
    """The final of those who qualified, on the next day."""
    chance = random.Random(revision.event_id)
    ranked = sorted(joining.ranking_of(revision.result, QUALIFYING).entries, key=lambda entry: entry.place)
    finalists = sorted(ranked[:FINALISTS], key=lambda entry: chance.gauss(entry.place, 5))
    final = result_of(chance, [entry.seats for entry in finalists], "pairs", BOARDS)
    return Result(
        "pairs", final.entries, BOARDS, title=f"{revision.name}: final", date=revision.date + datetime.timedelta(1)
    )
