"""Reading and writing by ready SQL, for the few queries that every move and every report makes.

The ORM takes several times as long to build such a query as the database takes to answer it. With
querysets a move costs twice as much, and `serve` falls behind a full room. Anything rarer is
clearer as a queryset. No manager is asked here, so a condition repeats its manager's filters.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, models

Row = TypeVar("Row", bound=models.Model)
Conversion = tuple[int, Callable[..., Any], Any]  # a column's place, its converter, the column


def values_of(query: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
    """As the database gives them. `query` has a `%s` for each of `values`, and no user's text."""
    if any(isinstance(value, str) and "\0" in value for value in values):
        return []  # No row has one, and PostgreSQL would not be asked.
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return list(cursor.fetchall())


def rows_where(
    model: type[Row], condition: str, values: Sequence[Any], *, locked: bool = False
) -> list[Row]:
    select, names, conversions = _reading(model)
    lock = " FOR UPDATE" if locked and connection.features.has_select_for_update else ""
    found = [list(row) for row in values_of(f"{select} WHERE {condition}{lock}", values)]
    for row in found:
        for place, convert, column in conversions:
            row[place] = convert(row[place], column, connection)
    return [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in found]


def row_where(
    model: type[Row], condition: str, values: Sequence[Any], *, locked: bool = False
) -> Row | None:
    return next(iter(rows_where(model, condition, values, locked=locked)), None)


def update_row(row: models.Model, names: Iterable[str]) -> None:
    """Store these fields of a row that exists. Unlike `save`, it sends no signal."""
    database, meta = connections[DEFAULT_DB_ALIAS], row._meta
    quoted = database.ops.quote_name
    fields: list[Any] = [meta.get_field(name) for name in names]
    columns = ", ".join(f"{quoted(field.column)} = %s" for field in fields)
    values = [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]
    with database.cursor() as cursor:
        query = f"UPDATE {quoted(meta.db_table)} SET {columns} WHERE id = %s"
        cursor.execute(query, [*values, row.pk])


def take_values(row: Row, fresh: Row) -> None:
    """As `refresh_from_db` does, from a copy that has just been read."""
    vars(row).pop("_prefetched_objects_cache", None)
    vars(row).update(vars(fresh))


@cache
def _reading(model: type[models.Model]) -> tuple[str, list[str], list[Conversion]]:
    table, quoted = model._meta.db_table, connection.ops.quote_name
    fields = model._meta.concrete_fields
    columns = [field.get_col(table) for field in fields]
    conversions = [
        (place, convert, column)
        for place, column in enumerate(columns)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]
    listed = ", ".join(quoted(str(field.column)) for field in fields)
    return f"SELECT {listed} FROM {quoted(table)}", [f.attname for f in fields], conversions
