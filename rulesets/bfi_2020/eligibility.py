"""Clause 8(vi): the share of the boards that a player needs, stage by stage, and what falling short leaves."""

from fractions import Fraction

from rulesets.bfi.attendance import Player
from rulesets.bfi.places import Purse
from rulesets.bfi.stages import fall_back, guaranteed_places
from rulesets.bfi_2020.event import Event
from rulesets.bfi_2020.scales import FIGURES
from rulesets.datafiles import Cited
from rulesets.working import Figure

READING = "quarter-of-boards"


def share_required(event: Event) -> Cited | None:
    usual = FIGURES.share_of_boards
    agreed = event.facts.number("least_share")
    if agreed is None:
        return usual if event.form == "teams" and event.terms.tests_boards else None
    if agreed > 100:
        event.contest.refuse(
            "bad-fact", f"The fact 'least_share' is a percentage, and cannot be {agreed}.", usual.clause
        )
    return Cited(Fraction(agreed, 100), f"{usual.clause}, conditions of contest")


def earned_by(player: Player, award: Figure, purse: Purse, share: Cited) -> Figure:
    if not player.counted_by_stage:
        return player.overall().or_nothing(award, share, READING)
    stages = player.entry.stages
    for number, stage in enumerate(stages, 1):
        attendance = player.in_stage(stage, stages[:number])
        if number > 1 and not attendance.reaches(share):
            places = guaranteed_places(player.contest.result, stage)
            return fall_back(attendance.tested(award, share, READING), purse, places, share.clause, READING)
        award = attendance.or_nothing(award, share, READING)
        if not award.value:
            break
    return award
