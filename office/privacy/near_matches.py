"""Finds names that may be a person's: before an erasure for an officer to decide, and after it to list what remains."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any, NamedTuple

from django.apps import apps
from django.conf import settings
from django.db.models import F, Model, Q, QuerySet

from awards.models.ledger import Line, Posting
from awards.models.placings import Placing
from awards.models.results import Ruling
from office.models.reports import IssuedReport
from office.privacy import mentions
from office.privacy.mentions import ERASED, PersonalWords
from office.privacy.results import Appearances, Place, is_theirs, place_of
from registry.models.places import Named
from registry.models.players import Player
from registry.models.register import Register
from registry.names import folded, is_initial, likeness
from registry.players.lookup import player_by_number
from registry.previews import fingerprint
from rulesets.result import Seat
from tournaments.matching.names import TITLES, Agreement, agreement
from tournaments.models.events import Decision, Revision
from tournaments.models.uploads import Upload

LETTERS = r"[\w\u0300-\u036f\u0900-\u0963]+"  # \w lacks accents and the vowel signs of Indian scripts
WORD = re.compile(rf"{LETTERS}(?:['’](?!s\b){LETTERS})?")
WITHIN_A_NAME = re.compile(r"[ .,-]{1,3}")
AROUND = 50  # characters shown on each side


class Mention(NamedTuple):
    place: Place
    spelling: str
    excerpt: str
    is_seat: bool = False

    @property
    def key(self) -> str:
        """Identifies it in a form or a job, without the name."""
        return fingerprint(self.place.model, self.place.pk, self.spelling, self.is_seat)[:20]


@dataclass
class NameFinder:
    """Finds the spellings in a text that may be one of `exact`'s names. Other members' whole names are passed over."""

    names: set[str]
    exact: PersonalWords
    others: set[str]  # the folded names of other members that share a word with these

    def __post_init__(self) -> None:
        self.words = {word for name in self.names for word in folded(name).split()} - TITLES
        self.anchors = {word for word in self.words if len(word) > 2}
        self.unshared = self.anchors - {word for name in self.others for word in name.split()}
        self.most_words = max((len(folded(name).split()) for name in self.names), default=0) + 1

    def is_near(self, spelling: str) -> bool:
        named = spelling != ERASED and any(word.isalpha() or not word.isascii() for word in folded(spelling).split())
        return named and any(agreement(spelling, name) == Agreement.SAME for name in self.names)

    def spans_in(self, text: str) -> Iterator[tuple[int, int]]:
        found = list(self.exact.spans_in(text))
        yield from found
        words = [word for word in WORD.finditer(text) if not any(start <= word.start() < end for start, end in found)]
        done = 0
        for at, word in enumerate(words):
            if word.start() < done or folded(word[0]) not in self.anchors:
                continue
            if span := self._around(text, words, at, done):
                done = span[1]
                yield span

    def _around(self, text: str, words: list[re.Match[str]], at: int, done: int) -> tuple[int, int] | None:
        """Return the longest run of words, around the one that is part of the name, which may be the name."""
        runs = [
            run
            for size in range(self.most_words, 1, -1)
            for first in range(max(at - size + 1, 0), min(at, len(words) - size) + 1)
            if words[first].start() >= done and _is_unbroken(text, run := words[first : first + size])
        ]
        spelt = [(run, text[run[0].start() : run[-1].end()]) for run in runs]
        if any(folded(spelling) in self.others for _run, spelling in spelt):
            return None
        for (first, *middle, last), spelling in spelt:
            is_prose = any(word[0].islower() and folded(word[0]) not in self.words for word in middle)
            if not is_prose and self._fits(first[0]) and self._fits(last[0]) and self.is_near(spelling):
                return first.start(), last.end()
        alone = words[at]
        return alone.span() if folded(alone[0]) in self.unshared and not alone[0].islower() else None

    def _fits(self, written: str) -> bool:
        word = folded(written)
        if word in self.anchors or not word or written.islower():
            return word in self.anchors
        return any(word[0] == own if is_initial(own) else likeness(word, own) for own in self.words)


def _is_unbroken(text: str, run: list[re.Match[str]]) -> bool:
    return all(WITHIN_A_NAME.fullmatch(text[one.end() : two.start()]) for one, two in pairwise(run))


def name_finder(records: list[Player], found: Appearances, alone: PersonalWords) -> NameFinder:
    names = {name for name in found.names.union(*found.spelt_in.values()) if folded(name)} - {ERASED}
    words = {word for name in names for word in folded(name).split() if len(word) > 2}
    others = {folded(name) for name in mentions.other_names_with(words, records)} - {*map(folded, names)}
    return NameFinder(names, PersonalWords(frozenset(names) | alone.words, alone.spared), others)


def near_matches(records: list[Player], found: Appearances, alone: PersonalWords) -> list[Mention]:
    """Return what may be this person's name, and would outlast an erasure unless an officer says that it is."""
    finder = name_finder(records, found, alone)
    handles = {record.online_name.casefold() for record in records} - {""}
    # In these rows every known spelling goes unasked.
    concerning_them: dict[type[Model], QuerySet] = {
        Line: Line.objects.filter(player__in=records),
        Posting: Posting.objects.filter(lines__player__in=records),
        Ruling: Ruling.objects.filter(awards__revision__event__in=found.events),
        Decision: Decision.objects.filter(revision__event__in=found.events),
    }
    near = list(_in_results(finder, handles, found, alone))
    for rows, fields in _swept_text():
        if (own := concerning_them.get(rows.model)) is not None:
            near += _in_text(finder, rows.filter(pk__in=own.values("pk")), fields, alone | finder.names)
            rows = rows.exclude(pk__in=own.values("pk"))
        elif _has_player(rows.model):
            rows = rows.exclude(player__in=records)  # their own rows are blanked
        near += _in_text(finder, rows, fields, alone)
    return near


def remaining(finder: NameFinder) -> list[Mention]:
    """Return what may still be the person's name, including in what an erasure never changes, such as a club's page."""
    nothing = PersonalWords(frozenset())
    unswept = [model for model in apps.get_models() if issubclass(model, Named | Register | IssuedReport)]
    sources = chain(_swept_text(), ((model._base_manager.all(), _text_fields(model)) for model in unswept))
    in_text = (mention for rows, fields in sources for mention in _in_text(finder, rows, fields, nothing))
    return [*_in_results(finder, set(), Appearances(set(), set(), set(), {}), nothing), *in_text]


def _swept_text() -> Iterator[tuple[QuerySet, Collection[str]]]:
    for model in mentions.swept_models():
        if model._meta.app_label in settings.OUR_APPS:
            rows = model._base_manager.all()
            # A member's account, or what a club remembers of them, bears their own name.
            named_after_member = any(field.name == "name" for field in model._meta.fields) and _has_player(model)
            yield rows.filter(player=None) if named_after_member else rows, _text_fields(model)
    yield Posting.objects.all(), mentions.POSTING_WORDS
    yield mentions.typed_lines(), mentions.LINE_WORDS


def _text_fields(model: type[Model]) -> list[str]:
    return [field.name for field in mentions.free_text_fields(model) if field.name not in ("password", "search_name")]


def _has_player(model: type[Model]) -> bool:
    return any(field.name == "player" for field in model._meta.fields)


def _in_text(finder: NameFinder, rows: QuerySet, fields: Collection[str], sure: PersonalWords) -> Iterator[Mention]:
    parts = {word for name in finder.names for word in WORD.findall(name) if folded(word) in finder.anchors}
    sought = PersonalWords(frozenset(parts | finder.anchors) | finder.exact.words)
    found: dict[tuple[Place, str], Mention] = {}
    for field in fields:
        for pk, value in sought.narrow(rows, field).order_by("pk").values_list("pk", field).iterator():
            place = Place(rows.model._meta.label, pk)
            for text in _texts(sure.taken_from(value)):
                for start, end in finder.spans_in(text):
                    excerpt = text[max(start - AROUND, 0) : end + AROUND]
                    found.setdefault((place, text[start:end]), Mention(place, text[start:end], excerpt))
    return iter(found.values())


def _texts(value: Any) -> Iterator[str]:
    match value:
        case str():
            yield value
        case list() | dict():
            for each in value.values() if isinstance(value, dict) else value:
                yield from _texts(each)


def _in_results(finder: NameFinder, handles: set[str], found: Appearances, alone: PersonalWords) -> Iterator[Mention]:
    def may_be(name: str) -> bool:
        return name.casefold() in handles or finder.is_near(name)

    # Placings spare us from reading every stored result. Only drafts lack them.
    unlike_record = Placing.objects.filter(Q(record=None) | ~Q(name=F("record__name")))
    spellings = list(filter(may_be, unlike_record.values_list("name", flat=True).distinct()))
    events = unlike_record.filter(name__in=spellings).values("revision__event")
    revisions = Revision.objects.filter(Q(event__in=events) | ~Q(pk__in=Placing.objects.values("revision")))
    seats: dict[tuple[Place, str], Mention] = {}
    for holder in chain[Revision | Upload](revisions.order_by("date", "pk"), Upload.objects.filter(revision=None)):
        place, sure = place_of(holder), found.words_in(holder, alone).words
        for entry in holder.result.entries:
            for seat in entry.seats:
                name = seat.name or seat.online_name
                if may_be(name) and not is_theirs(seat, found.keys, sure) and not _is_a_members(seat):
                    line_up = ", ".join(each.name or each.online_name or each.player_id for each in entry.seats)
                    seats[place, name] = Mention(place, name, line_up, is_seat=True)
    return iter(seats.values())


def _is_a_members(seat: Seat) -> bool:
    holder = player_by_number(seat.player_id)
    return holder is not None and agreement(seat.name, holder.name) == Agreement.SAME
