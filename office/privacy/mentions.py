"""Removes a person's name and contact details from stored free text, the ledger's included."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.apps import apps
from django.db import models
from django.db.models import Model, Q, QuerySet
from django.db.models.functions import Cast

from awards.ledger import triggers
from awards.models.ledger import Line, Posting
from awards.models.placings import Placing
from office.models.reports import IssuedReport
from registry.bulk import among
from registry.models.places import Named
from registry.models.players import FormerName, Player
from registry.models.register import Register
from registry.models.rulebook import RulebookFile
from registry.names import folded, is_unspaced

ERASED = "Erased member"
LEAST_FREE_TEXT = 100  # a shorter column holds a key or a code
# The general sweep skips these, which name something else or have an erasure step of their own.
UNSWEPT = (Posting, Line, Placing, Player, FormerName, Named, Register, RulebookFile, IssuedReport)
UNSWEPT_FIELDS = {"working", "basis", "closing_figures", "stored_result", "session_data", "source", "path"}
SPACES = r"\s+"
# A letter or digit of a script that puts spaces between words. Accents and the vowel signs of Indian scripts count.
IN_A_WORD = "[0-9a-z\u00c0-\u0963\u0966-\u0dff\u1e00-\u1eff]"


@dataclass(frozen=True)
class PersonalWords:
    words: frozenset[str]
    spared: frozenset[str] = frozenset()  # other people's longer names, which hold one of the words

    def __or__(self, more: Iterable[str]) -> "PersonalWords":
        return PersonalWords(self.words | frozenset(more), self.spared)

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Matches whole words, the longest first. A spared name is matched too, but in no group."""
        own = {word: f"({_spelt(word.split(), SPACES)})" for word in self.words if word.strip()}
        spared = {name: _spelt(re.findall(r"[^\s.,-]+", name), r"[\s.,-]+") for name in self.spared}
        choices = sorted((spared | own).items(), key=lambda choice: -len(choice[0]))
        either = "|".join(pattern for _word, pattern in choices) or "(?!)"
        return re.compile(f"(?<!{IN_A_WORD})(?:{either})(?!{IN_A_WORD})", re.IGNORECASE)

    def spans_in(self, text: str) -> Iterator[tuple[int, int]]:
        return (match.span() for match in self.pattern.finditer(text) if match.lastindex)

    def taken_from(self, value: Any) -> Any:
        """Return a text, or a JSON value, with each of the words replaced by `ERASED`."""
        match value:
            case str():
                return self.pattern.sub(lambda match: ERASED if match.lastindex else match[0], value)
            case list():
                return [self.taken_from(each) for each in value]
            case dict():
                return {key: self.taken_from(each) for key, each in value.items()}
        return value

    def are_in(self, value: Any) -> bool:
        return bool(self.taken_from(value) != value)

    def narrow(self, rows: QuerySet, field: str) -> QuerySet:
        """Filter to the rows that may contain one of the words. Escaped spellings are tried too, for JSON on SQLite."""
        parts = {max(word.split(), key=len) for word in self.words if word.strip()}
        spellings = {spelling for part in parts for spelling in (part, json.dumps(part)[1:-1])}
        holds = Q(Q(pk__in=[]), *(Q(as_text__icontains=spelling) for spelling in spellings), _connector=Q.OR)
        narrowed: QuerySet = rows.alias(as_text=Cast(field, models.TextField())).filter(holds)
        return narrowed


def _spelt(parts: list[str], between: str) -> str:
    return between.join(map(re.escape, parts))


def other_names_with(parts: Iterable[str], records: list[Player]) -> set[str]:
    """Return everybody else's names, past and present, that hold one of these folded parts."""
    holds = Q(Q(pk__in=[]), *(Q(search_name__contains=part) for part in parts), _connector=Q.OR)
    others = Player.objects.filter(holds).exclude(pk__in=[record.pk for record in records])
    former = FormerName.objects.filter(holds).exclude(player__in=records)
    return {*others.values_list("name", flat=True), *former.values_list("name", flat=True)}


def words_unique_to(names: Collection[str], records: list[Player]) -> PersonalWords:
    """Return the names and contact details that only this person has. Single words and shared ones are left out."""
    others = Player.objects.exclude(pk__in=[record.pk for record in records])
    own = {folded(name) for name in names} - {""}
    alike = other_names_with(own, records)
    shared = own & {*map(folded, alike)}
    words = {
        name
        for name in names
        if (" " in folded(name) or (len(name) > 1 and is_unspaced(name))) and folded(name) not in shared
    }
    for field in ("email", "mobile", "address"):
        for value in {value for record in records if len(value := getattr(record, field).strip()) > 6}:
            held = others.filter(**{f"{field}__icontains": value}).values_list(field, flat=True)
            if not PersonalWords(frozenset([value])).are_in(list(held)):
                words.add(value)
    return PersonalWords(frozenset(words), frozenset(name for name in alike if folded(name) not in shared))


def remove_mentions(terms: PersonalWords, rows: QuerySet, only: Collection[str] = ()) -> None:
    """Replace the words in these rows: in the fields named in `only`, or else in every free-text field."""
    for field in [field for field in rows.model._meta.fields if field.name in only] or free_text_fields(rows.model):
        for pk, value in list(terms.narrow(rows, field.name).values_list("pk", field.name)):
            if (cleared := terms.taken_from(value)) != value:
                fitted = cleared[: field.max_length] if field.max_length else cleared
                rows.model._base_manager.filter(pk=pk).update(**{field.name: fitted})


def swept_models() -> Iterator[type[Model]]:
    """Yield every installed model that is not exempt, so that an erasure covers a new table without its being
    listed.
    """
    return (model for model in apps.get_models() if not issubclass(model, UNSWEPT))


def free_text_fields(model: type[Model]) -> Iterator[models.Field]:
    for field in model._meta.fields:
        long = isinstance(field, models.CharField) and (field.max_length or 0) >= LEAST_FREE_TEXT
        if (long or isinstance(field, models.TextField | models.JSONField)) and not (
            field.unique or field.name in UNSWEPT_FIELDS
        ):
            yield field


POSTING_WORDS = ["reason"]
LINE_WORDS = ["label", "working"]  # the working of an officer's entry holds its authority


def typed_lines() -> QuerySet[Line]:
    return Line.objects.exclude(label="").exclude(kind=Line.Kind.DEDUCTION)


def remove_from_rows(terms: PersonalWords, model: type[Model], pks: Collection[int]) -> None:
    """Replace the words in these rows of any table, the ledger's included."""
    only = {Posting: POSTING_WORDS, Line: LINE_WORDS}.get(model, [])
    with triggers.allow_text_updates(model, only) if only else nullcontext():
        remove_mentions(terms, model._base_manager.filter(among(pks, "pk")), only)


def clear_ledger(records: list[Player], on_their_own: PersonalWords, anywhere: PersonalWords) -> None:
    theirs = Line.objects.filter(player__in=records)
    with triggers.allow_text_updates(Posting, POSTING_WORDS):
        remove_mentions(anywhere, Posting.objects.all(), POSTING_WORDS)
        remove_mentions(on_their_own, Posting.objects.filter(pk__in=theirs.values("posting")), POSTING_WORDS)
    typed = typed_lines()
    with triggers.allow_text_updates(Line, LINE_WORDS):
        remove_mentions(anywhere, typed, LINE_WORDS)
        remove_mentions(on_their_own, typed.filter(player__in=records), LINE_WORDS)
