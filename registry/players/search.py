"""Finding players by ID or by name, past or present, whatever the spelling, accents, word order and initials.

The database narrows the field, and `registry.names.likeness` scores what is left, so both databases rank alike.
"""

import re
import unicodedata
from functools import cache, partial, reduce
from itertools import combinations, groupby
from operator import and_, or_
from string import ascii_lowercase
from typing import Any

from django.contrib.postgres.lookups import TrigramWordSimilar
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import F, Func, Q, QuerySet
from django.db.models.functions import Length
from django.db.models.lookups import Regex

from registry.models.players import FormerName, FormerNumber, Player
from registry.names import folded, is_initial, is_unspaced, likeness, respellings, sound_pattern
from registry.parsing.identifiers import unformatted
from registry.players.lookup import player_by_number

LONGEST_TEXT, MOST_WORDS = 100, 5
SHARED_TRIGRAMS = 0.28  # two letters swapped in a word of six can leave only two of its seven
ENOUGH = 10  # with this many names as typed, misspellings are not looked for
FORMER_NAME = 0.95  # a present name comes before an equal former one
SPELT_ONE_WAY = "bdglmnrt"  # as are h and s at the start of a word
OTHER_LETTERS = "".join(sorted(set(ascii_lowercase) - set(SPELT_ONE_WAY)))
ID_PART = re.compile("[A-Z]+|[0-9]+")
SPACED = Func("search_name", template="(' ' || %(expressions)s)")  # so that every word follows a space
SURE_LETTERS = Func("search_name", template=f"(' ' || translate(%(expressions)s, '{OTHER_LETTERS}', ''))")


def public_players() -> QuerySet[Player]:
    return Player.objects.filter(hidden=False, erased_at=None, merged_into=None)


def find_players(text: str, among: QuerySet[Player] | None = None, limit: int = 20) -> list[Player]:
    """Search for players, the best match first. Hidden members are found only if `among` includes them."""
    among = public_players() if among is None else among.filter(merged_into=None)
    text = text[:LONGEST_TEXT]
    numbered = _by_id(text, among, limit)
    is_id = numbered and any(map(str.isdigit, text))
    scores = {} if is_id else _by_name(folded(text).split()[:MOST_WORDS], among, limit)
    ids = sorted(scores, key=lambda pk: (-scores[pk], pk))[:limit]
    ids = list(dict.fromkeys([*numbered, *ids]))
    players = among.select_related("region", "club").in_bulk(ids)
    return [players[pk] for pk in ids if pk in players][:limit]


def _by_id(text: str, among: QuerySet[Player], limit: int) -> list[int]:
    """Find players by ID, the exact one first. GA000351 is also found as GA351, GA-000351 or 351."""
    text = unformatted(unicodedata.normalize("NFKC", text).strip())
    found = [exact.pk] if (exact := player_by_number(text)) else []
    parts = [part.lstrip("0") or "0" for part in ID_PART.findall(text.upper())]
    if not any(map(str.isdigit, parts)) or len(parts) > MOST_WORDS or not text.isascii():
        return found
    spelt = "[^A-Z0-9]*".join(f"0*{part}" if part.isdigit() else part for part in parts)
    prefix = "(?:.*[^0-9])?" if len(parts) == 1 else ""
    alike = Q(key__endswith=parts[-1]) & Q(key__regex=f"^{prefix}{spelt}$")
    found += among.filter(alike).order_by("key").values_list("pk", flat=True)[:limit]
    former = FormerNumber.objects.filter(alike, player__in=among)
    return [*found, *former.order_by("key").values_list("player", flat=True)[:limit]]


def _by_name(words: list[str], among: QuerySet[Player], limit: int) -> dict[int, float]:
    if not words:
        return {}
    judge = cache(partial(likeness, " ".join(words), by_sound=True))
    scores: dict[int, float] = {}

    def score_names(condition: Q, most: int | None) -> None:
        former = FormerName.objects.filter(player__in=among)
        for names, whose, weight in ((among, "pk", 1.0), (former, "player", FORMER_NAME)):
            rows = names.alias(spaced=SPACED).filter(condition).values_list(whose, "search_name")
            for pk, name in rows.order_by(Length("search_name"), "pk")[:most] if most else rows:
                if (score := judge(name) * weight) > scores.get(pk, 0):
                    scores[pk] = score

    # Of the names that hold every word, the shortest are the closest.
    spelt = [word for word in words if not is_initial(word)]
    initials = list(map(_has_initial if spelt else _begins_a_word, filter(is_initial, words)))
    score_names(reduce(and_, [*map(_begins_a_word, spelt), *initials]), limit * 5)
    few_as_typed = len(scores) < min(limit, ENOUGH)
    if len(scores) < limit and any(map(sound_pattern, spelt)):
        score_names(reduce(and_, [*initials, _sounds_like(spelt)]), None)
    if spelt and few_as_typed:
        for condition in _near_misses(words, spelt):
            score_names(condition, None)
    return scores


def _begins_a_word(start: str) -> Q:
    return Q(spaced__contains=start if is_unspaced(start) else f" {start}")


def _sounds_like(words: list[str]) -> Q:
    """Match names that sound like these words. Their plain letters are tested first, since the regex is slow."""
    letters, sounds = Q(), Q()
    for word in words:
        if pattern := sound_pattern(word):
            letters &= _has_letters_of(word)
            sounds &= _begins_a_word(word) | Q(search_name__regex=f"(?:^| ){pattern}(?: |$)")
        else:
            letters &= _begins_a_word(word)
    return letters & sounds


def _has_letters_of(word: str) -> Q:
    """Match names with the letters that every spelling of this word has. PostgreSQL has an index for them."""
    sure = [letter for letter, _repeats in groupby(letter for letter in word if letter in SPELT_ONE_WAY)]
    begins = _has_initial(word[0]) if word[0] in f"{SPELT_ONE_WAY}hs" else Q()
    if sure and connection.vendor == "postgresql":
        return begins & Q(Regex(SURE_LETTERS, f" {'+'.join(sure)}"))
    return reduce(and_, (Q(search_name__contains=letter) for letter in sure), begins)


def _has_initial(letter: str) -> Q:
    """Match an initial without the trigram index, which is slower than a scan for a single letter."""
    if is_unspaced(letter):
        return Q(search_name__contains=letter)
    return Q(search_name__startswith=letter) | Q(search_name__contains=f" {letter}")


def _near_misses(words: list[str], spelt: list[str]) -> list[Q]:
    """Return conditions for two misspelt words, or one right word and an initial. Separate queries are much faster."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT set_config('pg_trgm.word_similarity_threshold', %s, false)", [str(SHARED_TRIGRAMS)])
    if len(words) == 1:
        return [_resembles(words[0])]

    def another_initial(word: str) -> Q:
        others = list(words)
        others.remove(word)
        return reduce(or_, (_has_initial(other[0]) for other in others))

    if len(spelt) == 1:
        return [_resembles(spelt[0]) & another_initial(spelt[0])]
    both = (_resembles(one) & _resembles(other) for one, other in combinations(spelt, 2))
    return [reduce(or_, both), reduce(or_, (_begins_a_word(word) & another_initial(word) for word in spelt))]


def _resembles(word: str) -> Q:
    if len(word) < 3:
        return _begins_a_word(word)
    # pg_trgm sees only what the database's locale counts as letters.
    if connection.vendor == "postgresql" and word.isascii():
        near = Q(TrigramWordSimilar(F("spaced"), word)) | _begins_a_word(word)
    else:
        trigrams = (Q(spaced__contains=word[start : start + 3]) for start in range(len(word) - 2))
        near = reduce(or_, trigrams, _begins_a_word(word[:2]))
    return reduce(or_, map(_begins_a_word, sorted(respellings(word))), near)


def install_indexes(using: str = DEFAULT_DB_ALIAS, **_signal: Any) -> None:
    """Create the trigram indexes for searching. They are not in a migration, since only PostgreSQL has them."""
    database = connections[using]
    tables = {Player._meta.db_table, FormerName._meta.db_table}
    if database.vendor == "postgresql" and tables <= set(database.introspection.table_names()):
        with database.cursor() as cursor:
            cursor.execute("CREATE EXTENSION IF NOT EXISTS pg_trgm")
            for table in tables:
                for name, text in (("trigrams", SPACED), ("sure_letters", SURE_LETTERS)):
                    trigrams = f"gin ({text.extra['template'] % {'expressions': 'search_name'}} gin_trgm_ops)"
                    cursor.execute(f"CREATE INDEX IF NOT EXISTS {table}_{name} ON {table} USING {trigrams}")
