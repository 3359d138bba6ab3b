"""Finding players by ID or by name, past or present, whatever the spelling, accents, word order and initials.

The database narrows the field, and `registry.likeness` judges what is left, so both databases rank alike.
"""

from functools import cache, partial, reduce
from itertools import combinations, permutations
from operator import and_, or_
from typing import Any

from django.contrib.postgres.lookups import TrigramWordSimilar
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Length

from registry.likeness import is_initial, is_unspaced, likeness, respellings
from registry.lookup import player_by_number
from registry.models.players import FormerName, Player
from registry.names import folded

LONGEST_TEXT, MOST_WORDS = 100, 5
SHARED_TRIGRAMS = 0.28  # two letters swapped in a word of six can leave only two of its seven
ENOUGH = 10  # with this many names as typed, other spellings would only be in the way
FORMER_NAME = 0.95  # a present name comes before an equal former one


def public_players() -> QuerySet[Player]:
    return Player.objects.filter(hidden=False, erased_at=None, merged_into=None)


def find_players(text: str, among: QuerySet[Player] | None = None, limit: int = 20) -> list[Player]:
    """The likeliest first, with region and club. Hidden members are found only if `among` holds them."""
    among = public_players() if among is None else among.filter(merged_into=None)
    text = text[:LONGEST_TEXT]
    scores = _by_name(folded(text).split()[:MOST_WORDS], among, limit)
    ids = sorted(scores, key=lambda pk: (-scores[pk], pk))[:limit]
    if numbered := player_by_number(text):
        ids = list(dict.fromkeys([numbered.pk, *ids]))
    players = among.select_related("region", "club").in_bulk(ids)
    return [players[pk] for pk in ids if pk in players][:limit]


def _by_name(words: list[str], among: QuerySet[Player], limit: int) -> dict[int, float]:
    if not words:
        return {}
    judge = cache(partial(likeness, " ".join(words)))
    scores: dict[int, float] = {}

    def weigh(condition: Q, most: int | None) -> None:
        former = FormerName.objects.filter(player__in=among)
        for names, whose, weight in ((among, "pk", 1.0), (former, "player", FORMER_NAME)):
            rows = names.filter(condition).order_by(Length("search_name"), "pk").values_list(whose, "search_name")
            for pk, name in rows[:most]:
                if (score := judge(name) * weight) > scores.get(pk, 0):
                    scores[pk] = score

    # The shortest names that hold every word have the least to spare, so they are the closest.
    weigh(reduce(and_, map(_begins_a_word, words)), limit * 5)
    if len(scores) < min(limit, ENOUGH) and not all(map(is_initial, words)):
        weigh(_two_words_resemble(words), None)
    return scores


def _begins_a_word(start: str) -> Q:
    if is_unspaced(start):
        return Q(search_name__contains=start)
    return Q(search_name__startswith=start) | Q(search_name__contains=f" {start}")


def _two_words_resemble(words: list[str]) -> Q:
    """Or one is right, and another has the right initial."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT set_config('pg_trgm.word_similarity_threshold', %s, false)", [str(SHARED_TRIGRAMS)])
    if len(words) == 1:
        return _resembles(words[0])
    both = (_resembles(one) & _resembles(other) for one, other in combinations(words, 2) if len(one + other) > 2)
    one_right = (
        _begins_a_word(one) & _begins_a_word(other[0]) for one, other in permutations(words, 2) if len(one) > 1
    )
    return reduce(or_, [*both, *one_right], Q(pk__in=[]))


def _resembles(word: str) -> Q:
    if len(word) < 3:
        return _begins_a_word(word)
    # pg_trgm sees only what the database's locale counts as letters.
    if connection.vendor == "postgresql" and word.isascii():
        near = Q(TrigramWordSimilar(F("search_name"), word))
    else:
        trigrams = (Q(search_name__contains=word[start : start + 3]) for start in range(len(word) - 2))
        near = reduce(or_, trigrams, _begins_a_word(word[:2]))
    return reduce(or_, map(_begins_a_word, sorted(respellings(word))), near)


def install_indexes(using: str = DEFAULT_DB_ALIAS, **_signal: Any) -> None:
    """Trigram indexes, which only PostgreSQL has and so no migration can hold."""
    database = connections[using]
    tables = {Player._meta.db_table, FormerName._meta.db_table}
    if database.vendor == "postgresql" and tables <= set(database.introspection.table_names()):
        with database.cursor() as cursor:
            cursor.execute("CREATE EXTENSION IF NOT EXISTS pg_trgm")
            for table in tables:
                cursor.execute(
                    f"CREATE INDEX IF NOT EXISTS {table}_trigrams ON {table} USING gin (search_name gin_trgm_ops)"
                )
