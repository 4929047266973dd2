"""Reading one moment of the database, while others go on writing."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction


@contextmanager
def snapshot() -> Iterator[None]:
    """For reads alone. Inside another transaction, it reads what that one does."""
    database: Any = connections[DEFAULT_DB_ALIAS]
    with ExitStack() as stack:
        if database.in_atomic_block:
            pass
        elif database.vendor == "sqlite":
            database.ensure_connection()  # which sets the mode
            # Our other transactions take the write lock as they begin.
            usual, database.transaction_mode = database.transaction_mode, "DEFERRED"
            try:
                stack.enter_context(transaction.atomic())
            finally:
                database.transaction_mode = usual
        else:
            stack.enter_context(transaction.atomic())
            with database.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield
