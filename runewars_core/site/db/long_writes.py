"""Writing many rows without keeping SQLite's one writer from everybody else."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import Model

T = TypeVar("T")
ROWS_AT_ONCE = 500
#: SQLite has no queue: a waiting writer tries again every 0.1 s, so a pause must be longer.
RUN_SECONDS, PAUSE_SECONDS = 0.25, 0.13
_pausing = threading.Lock()  # Two long runs must not fill each other's pauses.


class _Pauses:
    def __init__(self) -> None:
        self._since = self._last_write = time.monotonic()

    def __call__(self, execute: Callable[..., Any], sql: str, *others: Any) -> Any:
        if not connection.in_atomic_block:
            if sql.startswith(("SELECT", "BEGIN DEFERRED")):
                return execute(sql, *others)
            with _pausing:
                if time.monotonic() - self._since > RUN_SECONDS:
                    time.sleep(max(0, self._last_write + PAUSE_SECONDS - time.monotonic()))
                    self._since = time.monotonic()
        try:
            return execute(sql, *others)
        finally:
            self._last_write = time.monotonic()


@contextmanager
def giving_way() -> Iterator[None]:
    """For a run of short transactions. It pauses between them, for other writers to get in."""
    nested = any(isinstance(wrapper, _Pauses) for wrapper in connection.execute_wrappers)
    if nested or connection.vendor != "sqlite":
        yield
    else:
        with connection.execute_wrapper(_Pauses()):
            yield


def batches(items: Sequence[T], size: int = 0) -> Iterator[Sequence[T]]:
    size = size or ROWS_AT_ONCE
    return (items[start : start + size] for start in range(0, len(items), size))


class PreparedRows:
    """New rows of any models, made ready so that the write lock is held only for the SQL.

    `bulk_create` does most of its work in Python, inside its transaction. These rows get
    their keys first, so they may point at each other in any order. Insert them in a transaction.
    """

    def __init__(self, rows: Iterable[Model]) -> None:
        rows = list(rows)
        give_keys(rows)
        self._statements = [one for alike in _by_model(rows).values() for one in _inserts(alike)]

    def insert(self) -> None:
        with connection.cursor() as cursor:
            for sql, values in self._statements:
                cursor.execute(sql, values)


def insert_in_batches(groups: Iterable[Sequence[Model]]) -> None:
    """In many short transactions. A row may point at its own group, or at an earlier one."""
    groups = list(groups)
    give_keys(row for group in groups for row in group)
    batch: list[Model] = []
    for place, group in enumerate(groups, start=1):
        batch += group
        if len(batch) >= ROWS_AT_ONCE or place == len(groups):
            rows, batch = PreparedRows(batch), []
            with transaction.atomic():
                rows.insert()


def _by_model(rows: Iterable[Model]) -> dict[type[Model], list[Model]]:
    found: dict[type[Model], list[Model]] = {}
    for row in rows:
        found.setdefault(type(row), []).append(row)
    return found


def give_keys(rows: Iterable[Model]) -> None:
    """To unsaved rows, so that others can be prepared that point at them."""
    for model, keyless in _by_model(row for row in rows if row.pk is None).items():
        for row, key in zip(keyless, _take_keys(model, len(keyless)), strict=True):
            row.pk = key


def _take_keys(model: type[Model], count: int) -> Sequence[int]:
    """From the table's own sequence, so that no other row can be given them."""
    table = model._meta.db_table
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s)",
                [table, count],
            )
            return [key for (key,) in cursor.fetchall()]
        cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [table])
        (last,) = cursor.fetchone() or (0,)
        cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
        cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last + count])
        return range(last + 1, last + count + 1)


def _inserts(rows: list[Model]) -> Iterator[tuple[str, list[Any]]]:
    database = connections[DEFAULT_DB_ALIAS]
    meta, quote = rows[0]._meta, database.ops.quote_name
    fields: list[Any] = [field for field in meta.concrete_fields if not field.generated]
    relations = [field for field in fields if field.is_relation]
    start = f"INSERT INTO {quote(meta.db_table)} ({', '.join(quote(f.column) for f in fields)})"
    slots = f"({', '.join(['%s'] * len(fields))})"
    for batch in batches(rows, min(database.ops.bulk_batch_size(fields, rows), ROWS_AT_ONCE)):
        values = []
        for row in batch:
            for field in relations:
                if (other := field.get_cached_value(row, None)) is not None:
                    vars(row)[field.attname] = other.pk
            for field in fields:
                value = field.pre_save(row, True)
                values.append(None if value is None else field.get_db_prep_save(value, database))
            row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
        yield f"{start} VALUES {', '.join([slots] * len(batch))}", values
