"""Facts about an event that its ranking list does not show: what they are, and how they are typed."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from rulesets.refusal import Finding, Refusal
from rulesets.result import Form

LARGEST_NUMBER = 20_000
YES, NO = ("yes", "y", "true", "1"), ("no", "n", "false", "0")


class Fact(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    label: str
    kind: Literal["number", "flag", "choice", "list"]
    choices: dict[str, str] = {}  # value -> label
    default: str = ""
    help: str = ""
    least: int = 0
    forms: tuple[Form, ...] = ("pairs", "teams", "individual")  # the forms for which it is asked
    limits_entry: bool = False  # it says who may play, and changes no award

    def objection(self, problem: str, clause: str = "", code: str = "bad-fact") -> Finding:
        """`problem` completes a sentence that starts with the label."""
        return Finding(code, f"“{self.label}” {problem}.", clause, fact=self.name)

    def clean(self, typed: str) -> str:
        """Validate a typed value, and return its canonical spelling."""
        text = typed.strip().lower()
        match self.kind:
            case "number":
                if text.isascii() and text.isdigit() and len(text) < 9 and self.least <= int(text) <= LARGEST_NUMBER:
                    return str(int(text))
                wanted = f"a whole number from {self.least} to {LARGEST_NUMBER}"
            case "flag":
                if text in YES + NO:
                    return "yes" if text in YES else "no"
                wanted = "yes or no"
            case "choice":
                if text in self.choices:
                    return text
                wanted = f"one of {', '.join(self.choices)}"
            case "list":
                return ",".join(item.strip() for item in typed.split(",") if item.strip())
        raise Refusal(self.objection(f"must be {wanted}, not '{typed}'"))


TEAM_FORMATS = {
    "ko": "Knock-out",
    "league-ko": "Full league, then knock-out or a final league",
    "league": "Full league",
    "repechage-ko": "Repechage or groups, then knock-out or super-league",
    "swiss-ko": "Swiss, then knock-out or a final league",
    "swiss": "Swiss",
    "progressive": "Progressive teams",
}
PAIRS_FORMATS = {"at-home": "Pairs at home or par contest"}
FORMATS = TEAM_FORMATS | PAIRS_FORMATS
CATEGORIES = {
    "open": "Open",
    "junior": "Juniors",
    "members-only": "Club members only",
    "consolation": "Consolation or side event",
    "mixed": "Mixed",
    "women": "Women",
    "closed": "Closed in another way",
}
TEAMS: tuple[Form, ...] = ("teams",)
STANDARD_FACTS = (
    Fact("boards", "Boards played", "number", least=1, help="Leave empty to use the count in the result."),
    Fact("boards_per_match", "Boards in each match", "number", least=1, forms=TEAMS),
    Fact("rounds", "Rounds played", "number", least=1, forms=TEAMS),
    Fact("format", "Format", "choice", FORMATS, forms=TEAMS),
    Fact("entries", "Original entry", "number", least=1, help="Only where the result lists just a final."),
    Fact(
        "stratum",
        "Gold or Silver",
        "choice",
        {"gold": "Gold, or not divided", "silver": "Silver"},
        "gold",
        forms=("pairs", "teams"),
    ),
    Fact("silver_entries", "Teams in the Silver event", "number", help="Only beside a Gold event.", forms=TEAMS),
    Fact("gold_finalists", "Pairs in the Gold final", "number", help="For a Silver final.", forms=("pairs",)),
    Fact("category", "Who could enter", "choice", CATEGORIES, "open"),
    Fact("qualifying", "A qualifying stage", "flag", default="no"),
    Fact("online", "Played online", "flag", default="no"),
    Fact("handicap", "Ranked with a handicap", "flag", default="no"),
    Fact("national_win", "Has won a National Championship event", "flag", default="no"),
    Fact("ranks", "Ranks represented", "list", help="For an event restricted by rank. Separate them with commas."),
    Fact("sections_below", "Graded sections below this one", "number"),
    Fact("graded_tables", "Graded tables", "number", help="Those at which everyone is Intermediate A or higher."),
    Fact("seats", "Players at the table for each team", "choice", {"4": "Four", "6": "Six"}, "4", forms=TEAMS),
)


class Facts:
    """The facts of one event, validated. An empty value is a fact not given."""

    def __init__(self, known: Mapping[str, Fact], typed: Mapping[str, str]) -> None:
        self.known = known
        self.given: dict[str, str] = {}
        findings: list[Finding] = []
        for name, value in typed.items():
            if name not in known:
                findings.append(Finding("unknown-fact", f"There is no fact '{name}'. Use: {', '.join(known)}."))
            elif value.strip():
                try:
                    self.given[name] = known[name].clean(value)
                except Refusal as refusal:
                    findings += refusal.findings
        if findings:
            raise Refusal(findings)

    def text(self, name: str) -> str:
        return self.given.get(name, self.known[name].default)

    def number(self, name: str) -> int | None:
        return int(text) if (text := self.text(name)) else None

    def flag(self, name: str) -> bool:
        return self.text(name) == "yes"

    def items(self, name: str) -> list[str]:
        return text.split(",") if (text := self.text(name)) else []

    def missing(self, name: str, clause: str = "") -> Finding:
        return self.known[name].objection("must be given for this event", clause, "missing-fact")

    def wrong(self, name: str, problem: str, clause: str = "") -> Finding:
        return self.known[name].objection(problem, clause)
