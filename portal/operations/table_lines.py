"""A table's rows as JSON lines, in the order of their keys."""

from collections.abc import Iterator
from typing import Any

import msgspec
from django.db import connection, models

from registry.bulk import BATCH, batches

# PostgreSQL's own JSON for these is what `restore` reads. It would write a decimal as a float, for one.
SAME_IN_JSON = (
    *(models.IntegerField, models.ForeignKey, models.BooleanField, models.CharField, models.TextField),
    *(models.DateField, models.JSONField, models.UUIDField, models.FileField),
)
BYTES_AT_ONCE = 2**22


def json_lines(model: type[models.Model]) -> Iterator[tuple[bytes, int]]:
    """Yield some lines at a time, with their number."""
    is_plain = all(isinstance(field, SAME_IN_JSON) for field in model._meta.concrete_fields)
    if connection.vendor == "postgresql" and is_plain and not isinstance(model._meta.pk, models.UUIDField):  # no MAX
        return _written_by_postgresql(model)
    return _written_by_python(model)


def _written_by_python(model: type[models.Model]) -> Iterator[tuple[bytes, int]]:
    rows = model._base_manager.order_by("pk").values_list(*(field.attname for field in model._meta.concrete_fields))
    encoder = msgspec.json.Encoder()
    return ((encoder.encode_lines(batch), len(batch)) for batch in batches(rows.iterator(BATCH)))


def _written_by_postgresql(model: type[models.Model]) -> Iterator[tuple[bytes, int]]:
    """This makes no Python object for a row, which halves the time of a large backup."""
    quote, meta = connection.ops.quote_name, model._meta
    key, columns = quote(str(meta.pk.column)), ", ".join(quote(str(field.column)) for field in meta.concrete_fields)
    after: list[Any] = []
    limit = 100
    with connection.cursor() as cursor:
        while True:
            some = (
                f"SELECT * FROM {quote(meta.db_table)} {f'WHERE {key} > %s' if after else ''} ORDER BY {key} LIMIT %s"
            )
            joined = f"string_agg(CAST(json_build_array({columns}) AS text), chr(10))"
            cursor.execute(f"SELECT {joined}, COUNT(*), MAX({key}) FROM ({some}) AS some_rows", [*after, limit])
            text, count, *after = cursor.fetchone()
            if not count:
                return
            yield f"{text}\n".encode(), count
            limit = min(count * BYTES_AT_ONCE // len(text) + 1, 4 * limit)
