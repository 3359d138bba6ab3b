"""Applies dated amendments to an edition, and refuses invalid ones."""

import datetime
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

import msgspec
from msgspec.structs import replace

from rulesets.datafiles import Data
from rulesets.edition import DataEdition, Edition, EditionData, Minute
from rulesets.federation import Role
from rulesets.figure_checks import check_figures, parse_value
from rulesets.figure_list import ListedFigure, Value, list_figures, put_at, value_at
from rulesets.ranks import KeptMinimums, RankRow
from rulesets.refusal import Finding, Refusal
from rulesets.working import amended_clause

SCALE_KEY = re.compile(r"[a-z][a-z0-9-]{0,39}")
LONGEST_SCALE_TITLE = 150


class NewScale(Data, frozen=True):
    key: str
    copy_of: str
    title: str
    route: tuple[Role, ...] | None = None  # None: that of the scale copied


class Changes(Data, frozen=True, omit_defaults=True):
    """What one amendment does. It is stored as JSON, so a field added later needs a default."""

    values: dict[str, str] = {}  # by key; an empty one removes an optional figure
    added: tuple[NewScale, ...] = ()
    retired: tuple[str, ...] = ()
    holders_keep_ranks: bool = False


class DatedChanges(Data, frozen=True):
    starts: datetime.date
    minute: str
    changes: Changes


def dump_amendments(amendments: Sequence[DatedChanges]) -> str:
    return msgspec.json.encode(amendments, order="deterministic").decode() if amendments else ""


def with_amendments(edition: Edition, amendments: str) -> Edition:
    """Return the edition with these amendments applied.

    `amendments` comes from `dump_amendments`; results are cached.
    """
    return _build(edition.as_printed(), amendments) if amendments else edition.as_printed()


def with_changes(edition: Edition, changes: Changes) -> Edition:
    """Return a copy of the edition with these changes, undated and citing no minute. Refuse figures that conflict."""
    amended = _apply(edition, DatedChanges(datetime.date.min, "", changes))
    check_figures(amended)
    return amended


def with_new_scale(edition: Edition, new: NewScale) -> Edition:
    return edition.with_data(_add_scale(edition, new, ""))


@lru_cache(maxsize=256)
def _build(printed: Edition, text: str) -> Edition:
    amendments = msgspec.json.decode(text, type=list[DatedChanges])
    before, last = with_amendments(printed, dump_amendments(amendments[:-1])), amendments[-1]
    edition = _apply(before, last)
    edition.amendments = text
    edition.minutes = tuple(_minutes(edition, amendments))
    return edition


def _apply(before: Edition, amendment: DatedChanges) -> Edition:
    changes, edition = amendment.changes, before
    for new in changes.added:
        edition = edition.with_data(_add_scale(edition, new, amendment.minute))
    for key in changes.retired:
        edition.scale(key)
    data = _set_values(edition, changes.values, amendment.minute)
    ranks = tuple(map(partial(_follow_rank, amendment), before.book.ranks, data.book.ranks))
    titles = {old.title: new.title for old, new in zip(before.book.ranks, ranks, strict=True)}
    facts = tuple(
        replace(fact, choices={value: titles.get(label, label) for value, label in fact.choices.items()})
        for fact in data.book.facts
    )
    edition = edition.with_data(replace(data, book=replace(data.book, ranks=ranks, facts=facts)))
    edition.retired = {**before.retired, **dict.fromkeys(changes.retired, amendment.minute)}
    return edition


def _minutes(edition: Edition, amendments: Sequence[DatedChanges]) -> Iterator[Minute]:
    """Yield a `Minute` for each amendment whose award figures still apply, so that workings can cite it."""
    figures, later = list_figures(edition), set[str]()
    for position, amendment in reversed(list(enumerate(amendments))):
        own = [figures[key] for key in amendment.changes.values if key not in later and figures[key].area == "awards"]
        later.update(amendment.changes.values)
        before = with_amendments(edition, dump_amendments(amendments[:position]))
        for new in amendment.changes.added:
            before = before.with_data(_add_scale(before, new, amendment.minute))
        was, data = list_figures(before), edition.amendable_data()
        for figure in own:
            old = was[figure.key].value if figure.key in was else None
            data = put_at(data, figure.path, 0 if old is None and isinstance(figure.path[-1], int) else old)
        if own:
            yield Minute(amendment.minute, frozenset(figure.scale for figure in own), edition.with_data(data))


def _set_values(edition: Edition, values: Mapping[str, str], minute: str) -> EditionData:
    data, figures, findings = edition.amendable_data(), list_figures(edition), list[Finding]()
    # Shorter keys first, so that a ladder gains its 9th place before its 10th.
    for key in sorted(values, key=lambda key: (len(key), key)):
        if key not in figures:
            figures = {**list_figures(edition.with_data(data)), **figures}
        try:
            figure = find_figure(figures, key)
            data = put_at(data, figure.path, parse_value(figure, values[key]))
        except Refusal as refusal:
            findings += refusal.findings
            continue
        if minute and figure.area != "awards":  # `Edition.score` cites the minute for award figures
            data = _cite(data, figure, minute)
    if findings:
        raise Refusal(findings)
    return data


def find_figure(figures: Mapping[str, ListedFigure], key: str) -> ListedFigure:
    if key not in figures:
        raise Refusal(Finding("unknown-figure", f"The rulebook has no figure '{key}'.", subject=key))
    return figures[key]


def _cite(data: EditionData, figure: ListedFigure, minute: str) -> EditionData:
    """Add the minute to the clause nearest to the figure."""
    holders = [figure.path[:length] for length in range(len(figure.path) - 1, 1, -1)]
    if figure.area == "closings":
        holders.append((*figure.path[:2], "terms"))
    for path in holders:
        if hasattr(node := value_at(data, path), "clause"):
            cited: EditionData = put_at(data, path, replace(node.amended(), clause=amended_clause(node.clause, minute)))
            return cited
    return data


def _has_risen(old: RankRow, new: RankRow) -> bool:
    higher = any(least > old.minimums[key] for key, least in new.minimums.items())
    return higher or (new.star_every or 0) > (old.star_every or 0)


def _follow_rank(amendment: DatedChanges, old: RankRow, new: RankRow) -> RankRow:
    """Note a rank's former title, and what its holders still need if they keep it."""
    if new.title != old.title:
        new = replace(new, former_titles=(*old.former_titles, old.title))
    if not _has_risen(old, new):
        return new
    kept = (*old.kept, KeptMinimums(amendment.starts, old.minimums, old.star_every))
    return replace(new, kept=kept if amendment.changes.holders_keep_ranks else ())


def _add_scale(edition: Edition, new: NewScale, minute: str) -> EditionData:
    book, source, roles = edition.book, edition.scale(new.copy_of), edition.federation.roles
    if not isinstance(edition, DataEdition):
        raise Refusal(f"{book.citation} keeps its scales in its own code, so none can be added here.")
    if not 0 < len(new.title) <= LONGEST_SCALE_TITLE:
        raise Refusal(f"A kind of event needs a name of at most {LONGEST_SCALE_TITLE} letters.")
    if not SCALE_KEY.fullmatch(new.key):
        raise Refusal(
            f"A scale's key has up to 40 small letters, digits and hyphens, and starts with a letter: '{new.key}'."
        )
    if new.key in book.scales or any(scale.title.casefold() == new.title.casefold() for scale in book.scales.values()):
        raise Refusal(f"There is already a kind of event called “{new.title}” or '{new.key}'.")
    route = source.route if new.route is None else new.route
    offices = [role for role in roles if role not in ("director", "secretariat")]
    if not set(route) <= set(offices) or len(set(route)) < len(route):
        raise Refusal(f"A route names each office once, from among: {', '.join(offices) or 'none'}.")
    scale = replace(source, title=new.title, route=route, clause=amended_clause(source.clause, minute))
    copy = partial(_copy_scale, known=set(book.scales), new=new)
    data = replace(edition.amendable_data(), book=replace(book, scales={**book.scales, new.key: scale}))
    if not edition.figures_name_scales:
        return data
    return replace(data, figures=copy(data.figures), closings=copy(data.closings))


def _copy_scale(node: Any, known: set[str], new: NewScale) -> Any:
    """Add the new scale to every dict or tuple of scale keys that has its source scale, with the same value."""
    if isinstance(node, Data):
        return replace(node, **{name: _copy_scale(getattr(node, name), known, new) for name in node.__struct_fields__})
    if isinstance(node, dict) and new.copy_of in node and node.keys() <= known:
        return {**node, new.key: node[new.copy_of]}
    if isinstance(node, tuple) and new.copy_of in node and set(node) <= known:
        return (*node, new.key)
    return tuple(_copy_scale(item, known, new) for item in node) if isinstance(node, tuple) else node


def clean_changes(edition: Edition, typed: Changes) -> Changes:
    """Validate changes against this edition, and return them with each value in its canonical spelling."""
    if not (typed.values or typed.added or typed.retired):
        raise Refusal("The amendment changes nothing.")
    for key in typed.retired:
        edition.require_open(key)
    amended = with_changes(edition, typed)
    if not amended.open_scales:
        raise Refusal("At least one kind of event must remain.")
    figures = list_figures(amended)
    if lost := [key for key in typed.values if key not in figures]:
        raise Refusal(f"'{lost[0]}' cannot be {typed.values[lost[0]]}: that would change how the rule works.")
    values = {key: figures[key].text for key in typed.values}
    on_ranks = any(figures[key].area == "ranks" for key in values)
    return replace(typed, values=values, holders_keep_ranks=typed.holders_keep_ranks and on_ranks)


def raised_ranks(edition: Edition, changes: Changes) -> list[str]:
    """The titles of the ranks that these changes would make harder to reach."""
    amended = _apply(edition, DatedChanges(datetime.date.min, "", changes))
    return [old.title for old, new in zip(edition.book.ranks, amended.book.ranks, strict=True) if _has_risen(old, new)]


@lru_cache(maxsize=1024)
def award_figures(edition: Edition, scale: str) -> tuple[tuple[str, Value], ...]:
    """Return the key and value of every figure that can affect this scale's awards."""
    figures, read = list_figures(edition).values(), {"", *edition.scales_read_by(scale)}
    return tuple((each.key, each.value) for each in figures if each.area == "awards" and each.scale in read)


def ranking_rules(edition: Edition) -> object:
    """Return the rules that decide totals and ranks, for comparing two editions."""
    return edition.book.ranks, edition.book.point_types, edition.book.conversions
