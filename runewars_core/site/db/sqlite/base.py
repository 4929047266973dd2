"""SQLite, with a queue for this process's write transactions.

SQLite has none: a waiting writer sleeps for up to 0.1 s between tries, while later ones pass it.
With 35 writes of 14 ms a second, as in a full room, the queue halves their p95 of 250 ms.
It only sets the order: SQLite's own lock still keeps writers apart.
"""

from collections.abc import Callable
from threading import Lock
from typing import Any

from django.db.backends.sqlite3 import base

QUEUE_SECONDS = 2  # after which a writer waits in SQLite's way, and with its time-out
_writing = Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    _is_writing = False

    def _start_transaction_under_autocommit(self) -> None:
        # As the innermost wrapper, so that a pause of `giving_way` does not hold up the queue.
        with self.execute_wrapper(self._begin_in_turn):
            super()._start_transaction_under_autocommit()  # type: ignore[misc]

    def _begin_in_turn(self, execute: Callable[..., Any], sql: str, *others: Any) -> Any:
        if sql == "BEGIN IMMEDIATE":
            self._is_writing = _writing.acquire(timeout=QUEUE_SECONDS)
        try:
            return execute(sql, *others)
        except BaseException:
            self._let_the_next_write()
            raise

    def _set_autocommit(self, autocommit: bool) -> None:
        """Django turns it on again after each commit or rollback."""
        if autocommit:
            self._let_the_next_write()
        super()._set_autocommit(autocommit)  # type: ignore[misc]

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._let_the_next_write()

    def _let_the_next_write(self) -> None:
        if self._is_writing:
            self._is_writing = False
            _writing.release()
