"""The one cache of what is worked out from events: public events, pages, ratings and ranks.

A value is kept under the `Event.stamp` that was read before its data. Every write changes the
stamp, so nothing needs invalidating, and a value can be newer than its stamp but never older.
A figure that spans events is stamped with all that it was made from, compared by equality.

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
        self._values: OrderedDict[Hashable, tuple[object, T]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, stamp: object) -> T | None:
        with self._lock:
            kept = self._values.get(key)
            if kept is None or kept[0] != stamp:
                return None
            self._values.move_to_end(key)
            return kept[1]

    def set(self, key: Hashable, stamp: object, value: T) -> T:
        with self._lock:
            self._values[key] = stamp, value
            self._values.move_to_end(key)
            if len(self._values) > self._size:
                self._values.popitem(last=False)
        return value

    def get_or_set(self, key: Hashable, stamp: object, make: Callable[[], T]) -> T:
        value = self.get(key, stamp)
        return self.set(key, stamp, make()) if value is None else value
