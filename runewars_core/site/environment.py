"""Reading the site's configuration from environment variables. Imports no Django."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from runewars_core.engine.errors import Unreadable

SETTINGS_MODULE = "runewars_core.site.settings"


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def choice(name: str, allowed: tuple[str, ...], default: str) -> str:
    value = text(name, default).lower()
    if value not in allowed:
        raise Unreadable(f"{name} is {value!r}; it must be one of {', '.join(allowed)}.")
    return value


def flag(name: str) -> bool:
    return choice(name, ("1", "true", "0", "false"), "0") in ("1", "true")


def number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise Unreadable(f"{name} is {value!r}; it must be a whole number.")
    return int(value)


def data_folder() -> Path:
    """Where stored data lives. It may not exist yet."""
    chosen = text("RUNEWARS_DATA")
    if chosen:
        return Path(chosen).expanduser().resolve()
    return user_data_path("runewars", appauthor=False)


def stored_secret_key(folder: Path) -> str:
    """The installation's key, made on first use and readable only by its owner."""
    path = folder / "secret-key"
    if not path.exists():
        handle, draft = tempfile.mkstemp(dir=folder)
        with os.fdopen(handle, "w", encoding="ascii") as file:
            file.write(secrets.token_urlsafe(48))
        try:
            # Linking fails if another process got there first, so both end up with one key.
            with suppress(FileExistsError):
                os.link(draft, path)
        except OSError:  # A USB stick's file system has no links.
            Path(draft).replace(path)
        Path(draft).unlink(missing_ok=True)
    return path.read_text(encoding="ascii").strip()
