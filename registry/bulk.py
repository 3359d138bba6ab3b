"""Reading and writing rows by the hundred thousand."""

import datetime
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

import msgspec
from django.db import connection
from django.db.models import Aggregate, Model, Q, QuerySet, TextField
from django.db.models.expressions import RawSQL

T = TypeVar("T")
BATCH = 5_000


def batches(items: Iterable[T], size: int = BATCH) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def among(keys: Collection[int] | None, field: str = "player") -> Q:
    """Return a filter like `field__in=keys`, but much quicker for Django to build. None matches every row."""
    if keys is None:
        return Q()
    if isinstance(keys, QuerySet) or not keys:
        return Q(**{f"{field}__in": keys})
    distinct = set(keys)
    if (last := max(distinct)) - (first := min(distinct)) < len(distinct):
        return Q(**{f"{field}__gte": first, f"{field}__lte": last})
    return Q(**{f"{field}__in": RawSQL(",".join([f"{key:d}" for key in distinct]), ())})


def plain_rows(query: QuerySet[Any, Any]) -> list[Any]:
    """Fetch a `values_list` of numbers and texts, skipping Django's conversion of each row."""
    with connection.cursor() as cursor:
        cursor.execute(*query.query.sql_with_params())
        return list(cursor.fetchall())


JOINED = {"postgresql": "string_agg(CAST({} AS text), ',')", "sqlite": "group_concat({})"}


class Joined(Aggregate):
    """A column's values as one text, which is several times quicker to fetch than as many rows.

    Their order is not fixed, but it is the same for each such column of one query.
    """

    output_field = TextField()

    def as_sql(self, compiler: Any, connection: Any, *args: Any, **extra: Any) -> Any:
        return super().as_sql(compiler, connection, template=JOINED[connection.vendor].format("%(expressions)s"))


def split_numbers(joined: str | None) -> list[int]:
    return msgspec.json.decode(f"[{joined or ''}]", type=list[int])


def split_dates(joined: str) -> list[datetime.date]:
    return msgspec.convert(joined.split(","), list[datetime.date])


def insert_rows(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Insert plain values with no model instances. JSON goes in as text, and `rows` must run no queries."""
    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(columns))})", rows)
