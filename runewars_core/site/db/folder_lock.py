"""Who is using the data folder. The system lets go of a lock if its process is killed."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import ReadWriteLock, Timeout

from runewars_core.engine.errors import Unreadable

#: Long enough for a process that has just been stopped to end.
WAIT_SECONDS = 2


@contextmanager
def holding(folder: Path, *, shared: bool = False) -> Iterator[None]:
    """Own the folder, or share it with others who share. A thread that owns it may ask again."""
    lock = ReadWriteLock(folder / "in-use.lock", timeout=WAIT_SECONDS)
    try:
        lock.acquire_read() if shared else lock.acquire_write()
    except Timeout:
        raise Unreadable(
            f"{folder}: this data folder is in use by another runewars command, such as serve. "
            "Stop that one first, or set RUNEWARS_DATA to another folder."
        ) from None
    try:
        yield
    finally:
        lock.release()
