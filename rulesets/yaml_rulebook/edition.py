"""`YamlEdition`, which scores events from a YAML rulebook."""

from itertools import chain
from typing import Annotated

from msgspec.structs import asdict, replace

from rulesets.book import Book, PrintedTable, Reading
from rulesets.contest import Contest
from rulesets.datafiles import About, Data
from rulesets.edition import DataEdition
from rulesets.facts import Fact
from rulesets.federation import Federation
from rulesets.ranks import Holding, Rank, protected_rank
from rulesets.refusal import Finding
from rulesets.result import Form
from rulesets.shapes import USUAL_SHAPES, ShapeKey
from rulesets.yaml_rulebook import methods
from rulesets.yaml_rulebook.checks import Mistakes, book_mistakes
from rulesets.yaml_rulebook.event import MeasuredEvent
from rulesets.yaml_rulebook.printed import printed_tables
from rulesets.yaml_rulebook.rulebook import DataScale, Rulebook, facts_of, resolve_scale
from rulesets.yaml_rulebook.scale_checks import scale_mistakes
from rulesets.yaml_rulebook.scoring import pay_event
from rulesets.yaml_rulebook.year_ends import year_end

AWARD_DATES = Reading(
    "Points for a match or a stage are dated on the day that it was played, and points for an overall place on the "
    "event's last day."
)


class YamlFigures(Data, frozen=True):
    """The rulebook's award tables. Each scale's own figures are in the book."""

    award_tables: Annotated[dict[str, methods.AwardTable], About("")]


class YamlEdition(DataEdition[YamlFigures]):
    figures_name_scales = False

    def __init__(self, federation: Federation, written: Rulebook) -> None:
        scales = {key: _with_derived_fields(written, key) for key in written.scales}
        # `masterpoints rank` is told of an honour by a fact of the same name.
        honours = {key.replace("-", "_"): label for key, label in written.policy.honours.items()}
        known = facts_of(written)
        facts = (Fact(name, label, "flag", default="no") for name, label in honours.items() if name not in known)
        readings = {"award-dates": AWARD_DATES} | written.readings
        whole = replace(written, scales=scales, facts=(*written.facts, *facts), readings=readings)
        book = Book(**{name: getattr(whole, name) for name in Book.__struct_fields__})
        graded = [key for key, rule in written.year_ends.items() if rule.grades]
        columns = {key: "grade" if key == graded[0] else f"{key.replace('-', '_')}_grade" for key in graded}
        closings = [year_end(book, key, rule, columns.get(key, "")) for key, rule in written.year_ends.items()]
        super().__init__(federation, book, YamlFigures(written.award_tables), closings)

    @property
    def rulebook(self) -> Rulebook:
        """The rulebook as a `Rulebook` struct, with any amendments applied."""
        year_ends = {closing.key: closing.figures.rule_in_force() for closing in self._closings}
        return Rulebook(**asdict(self.book), award_tables=self.figures.award_tables, year_ends=year_ends)

    def award(self, contest: Contest) -> None:
        book = self.rulebook
        pay_event(MeasuredEvent(contest, book, resolve_scale(book.scales, contest.scale_key)))

    def printed_tables(self) -> list[PrintedTable]:
        book = self.rulebook
        return printed_tables(book, [resolve_scale(book.scales, key) for key in self.open_scales], self.facts)

    def scales_read_by(self, scale: str) -> set[str]:
        return {scale, self.rulebook.scales[scale].like or scale}

    def objections(self) -> list[Finding]:
        """Run the rulebook's checks on the amended figures, and return any new mistakes."""
        printed = self.as_printed()
        before = set(printed._mistakes()) if isinstance(printed, YamlEdition) else set()
        found = (mistake for mistake in self._mistakes() if mistake not in before)
        return [Finding("bad-figure", f"{'.'.join(map(str, path))} {cause}") for path, cause in found]

    def _mistakes(self) -> Mistakes:
        return chain(book_mistakes(self.rulebook), scale_mistakes(self.rulebook, self.federation))

    def counts_wins(self, scale: str) -> bool:
        awards = resolve_scale(self.rulebook.scales, scale).awards.values()
        return any(isinstance(award, methods.MatchAward) for award in awards)

    def rank(self, holding: Holding) -> Rank:
        """Return the rank, counting deducted points towards any protected rank."""
        return protected_rank(self.book.ranks, holding, super().rank)


def _with_derived_fields(book: Rulebook, key: str) -> DataScale:
    """Return the scale with `pays`, `uses` and `shapes` filled in from its awards."""
    written, scale = book.scales[key], resolve_scale(book.scales, key)
    paid = {award.type for award in scale.awards.values()}
    return replace(
        written,
        pays=tuple(kind for kind in book.point_types if kind in paid),
        uses=tuple(dict.fromkeys((*_facts_read(scale), *written.uses))),
        shapes={form: _shapes(scale, form) for form in scale.forms} | written.shapes,
    )


def _facts_read(scale: DataScale) -> list[str]:
    names, awards = ["boards"], scale.awards.values()
    measured = {name for when in scale.conditions() for name in when.ranges()}
    by_size = any(
        isinstance(award, methods.PlaceAward)
        and (award.table or isinstance(award.top, methods.TopBySize) or isinstance(award.places, methods.ShareOfField))
        for award in awards
    )
    if by_size or measured & {"entries", "tables"} or any(each.entries or each.tables for each in scale.minimums or ()):
        names.append("entries")
    if "boards_per_match" in measured or any(isinstance(a, methods.MatchAward) and a.per_board for a in awards):
        names.append("boards_per_match")
    if scale.qualifying not in (None, "refuse"):
        names.append("qualifying")
    if any((award.large_teams or scale.large_teams) == "divided" for award in awards):
        names.append("seats")
    names += (name for when in scale.conditions() for name in when.facts)
    return names + [factor.per for factor in scale.factors.values() if factor.per]


def _shapes(scale: DataScale, form: Form) -> tuple[ShapeKey, ...]:
    """Return the shapes to offer, leaving out those with stages if the scale would refuse them."""
    kinds = {type(award) for award in scale.awards.values() if form in (award.when.forms or [form])}
    in_stages = scale.stages == "final-ranking" or methods.PlaceAward not in kinds
    shapes = tuple(key for key in USUAL_SHAPES[form] if in_stages or key in ("session", "league"))
    return (*shapes, "cup") if form == "teams" and methods.MatchAward in kinds else shapes
