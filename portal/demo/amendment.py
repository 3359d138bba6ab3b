"""The demonstration's amendment. It adds a kind of event, so that every printed scale still pays as printed."""

import datetime
from dataclasses import replace
from fractions import Fraction

from awards.corrections.amendments import amend
from portal.demo.seasons import JUBILEE, Seasons
from registry.models.register import Register
from rulesets.amendments import Changes, NewScale, with_new_scale
from rulesets.figure_list import list_figures

CODE, TITLE = "DEMO-JUBILEE", "Jubilee game (made up)"
DOUBLED = (".pairs.factor", ".appendix.multiple")  # the figures that a scale's awards are in proportion to


def amend_and_play(seasons: Seasons, day: datetime.date) -> None:
    """Copy the everyday scale, at double points where it has a figure of its own, and play one game under the copy."""
    edition, new = seasons.register.edition_on(day), NewScale(JUBILEE, seasons.everyday, TITLE)
    figures = list_figures(with_new_scale(edition, new))
    values = {
        key: str(2 * Fraction(figure.text))
        for key, figure in figures.items()
        if figure.scale == JUBILEE and key.endswith(DOUBLED)
    }
    amend(seasons.officers.secretariat, edition.key, Changes(values, (new,)), day, f"Made-up minute 4/{day.year}")
    seasons.register = seasons.officers.register = Register.current()
    draft = replace(seasons.game(day, seasons.home, regular_wins=True), name="Jubilee Pairs", scale=JUBILEE)
    seasons.officers.enter_past(seasons.start(draft, seasons.home, CODE))
