"""The one cache of what is worked out from events: public events, pages, ratings and ranks.

A value is kept under the `Event.stamp` that was read before its data. Every write changes the
stamp, so nothing needs invalidating, and a value can be newer than its stamp but never older.

Values stay in this process. Django's cache would unpickle every event for each page that spans
them all.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class StampedCache(Generic[T]):
    """The latest value of each key, for the `size` keys that were used last."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: OrderedDict[Hashable, tuple[str, T]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, stamp: str) -> T | None:
        with self._lock:
            if key not in self._values or self._values[key][0] != stamp:
                return None
            self._values.move_to_end(key)
            return self._values[key][1]

    def set(self, key: Hashable, stamp: str, value: T) -> T:
        with self._lock:
            self._values[key] = stamp, value
            self._values.move_to_end(key)
            if len(self._values) > self._size:
                self._values.popitem(last=False)
        return value

    def get_or_set(self, key: Hashable, stamp: str, make: Callable[[], T]) -> T:
        value = self.get(key, stamp)
        return self.set(key, stamp, make()) if value is None else value
