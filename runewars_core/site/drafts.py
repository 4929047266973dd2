"""New files in a folder that the user chose.

`tempfile` is not used there: on Windows it takes a refusal for a name in use, and tries for ever.
"""

import os
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from runewars_core.engine.errors import Unreadable


def open_draft(folder: Path) -> tuple[BinaryIO, Path]:
    """An empty file that only its owner can read. The caller moves it into place or removes it."""
    path = folder / f".{uuid4().hex}.part"
    try:
        file = open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600))  # noqa: SIM115
    except OSError as error:
        raise Unreadable(f"{folder}: nothing can be written here: {error.strerror}.") from error
    return file, path
