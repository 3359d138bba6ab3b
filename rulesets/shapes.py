"""The shapes that an event can have, and the stages that each usually starts with."""

from typing import Literal

from msgspec import Struct

from rulesets.result import Form, StageKind

ShapeKey = Literal["session", "sessions", "qualifying-final", "groups-knock-out", "knock-out", "cup", "league"]


class Shape(Struct, frozen=True):
    key: ShapeKey
    title: str
    help: str
    kinds: tuple[StageKind, ...] = ()  # the kinds of stage that it may have; none if it comes as one ranking
    usual: tuple[StageKind, ...] = ()  # the stages that a new event starts with
    by_matches: bool = False  # it is built up from matches, and not from stages
    formats: tuple[str, ...] = ()  # the values of the fact `format` that fit it; empty: any

    @property
    def eliminates(self) -> bool:
        return "final" in self.kinds

    def fits_format(self, played_as: str) -> bool:
        return not self.formats or played_as in self.formats


# The stages whose losers go out, and tie with each other.
ROUNDS: tuple[StageKind, ...] = ("knock-out", "quarter-final", "semi-final")
SHAPES: dict[str, Shape] = {
    shape.key: shape
    for shape in (
        Shape("session", "One session", "Or a Swiss. One ranking lists everybody who entered."),
        Shape(
            "sessions",
            "Several sessions or nights, added together",
            "Nobody is put out on the way.",
            ("night",),
            ("night", "night"),
        ),
        Shape(
            "qualifying-final",
            "Qualifying and final",
            "Only some of those who entered played the final.",
            ("qualifying", "final"),
            ("qualifying", "final"),
        ),
        Shape(
            "groups-knock-out",
            "Swiss or groups, then knock-out",
            "The leading teams went on to knock-out rounds or a final league.",
            ("qualifying", *ROUNDS, "super-league", "final"),
            ("qualifying", "semi-final", "final"),
            formats=("swiss-ko", "league-ko", "repechage-ko"),
        ),
        Shape(
            "knock-out",
            "Knock-out",
            "The losers of each round went out.",
            (*ROUNDS, "final"),
            ("quarter-final", "semi-final", "final"),
            formats=("ko",),
        ),
        Shape("cup", "Knock-out, match by match", "Each match won earns points.", by_matches=True, formats=("ko",)),
        Shape("league", "League", "The teams all met, and a table ranks them.", by_matches=True, formats=("league",)),
    )
}
# For a scale that does not list its own.
USUAL_SHAPES: dict[Form, tuple[ShapeKey, ...]] = {
    "pairs": ("session", "sessions", "qualifying-final"),
    "individual": ("session", "sessions", "qualifying-final"),
    "teams": ("session", "sessions", "qualifying-final", "groups-knock-out", "knock-out", "league"),
}
