"""Reading the site's configuration from environment variables."""

import json
import os
import re
import secrets
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import dj_database_url
from platformdirs import user_data_path

from runewars_core.engine.errors import Unreadable
from runewars_core.site.drafts import open_draft

SETTINGS_MODULE = "runewars_core.site.settings"
SIGNS_OF_USE = ("runewars.sqlite3", "in-use.lock", "files")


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


def origin(name: str) -> str:
    return _origin(name, text(name))


def origins(name: str) -> list[str]:
    return [_origin(name, word).lower() for word in words(name)]


def _origin(name: str, value: str) -> str:
    value = value.rstrip("/")
    if value and not re.fullmatch(r"https?://[\w.-]+(:\d+)?", value):
        raise Unreadable(f"{name} is {value!r}; it must be like https://runewars.example.org.")
    return value


def json_object(name: str) -> dict[str, Any]:
    try:
        value = json.loads(text(name, "{}"))
    except ValueError as error:
        raise Unreadable(f"{name} is not JSON: {error}.") from error
    if not isinstance(value, dict):
        raise Unreadable(f"{name} must be a JSON object.")
    return value


def database(url: str) -> dict[str, Any]:

    # The message leaves the value out, as it holds a password.
    problem = "DATABASE_URL must be like postgresql://user:password@host:5432/name."
    if not url.startswith(("postgres://", "postgresql://")):
        raise Unreadable(problem)
    if find_spec("psycopg") is None:
        raise Unreadable(
            'PostgreSQL needs the postgresql extra. Install it with: pip install ".[postgresql]"'
        )
    try:
        config = dict[str, Any](
            dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True)
        )
    except ValueError:
        raise Unreadable(problem) from None
    config["OPTIONS"] = {"connect_timeout": 5, **config.get("OPTIONS", {})}
    return config


def data_folder() -> Path:
    """Where stored data lives. It may not exist yet."""
    chosen = text("RUNEWARS_DATA")
    if chosen:
        return Path(chosen).expanduser().resolve()
    return user_data_path("runewars", appauthor=False)


def stored_secret_key(folder: Path) -> str:
    """The installation's key, made on first use and readable only by its owner."""
    path = folder / "secret-key"
    # Asked first, as another process may be making the key and then the rest.
    used = any((folder / name).exists() for name in SIGNS_OF_USE)
    if key := _key_in(path):
        return key
    if used:
        raise Unreadable(
            f"{path}: the secret key of this folder's data is missing or damaged. Put the file "
            "back, or set RUNEWARS_SECRET_KEY; a backup has the key in its manifest.json. If it is "
            "lost, write 50 random letters in that file. Everyone must then sign in again, and "
            "links to seats in games will change."
        )
    file, draft = open_draft(folder)
    with file:
        file.write(secrets.token_urlsafe(48).encode())
        file.flush()
        os.fsync(file.fileno())
    # Linking fails if another process got there first, so both end up with one key.
    with suppress(OSError):
        os.link(draft, path)
    if not _key_in(path):  # It was empty, or this is a USB stick, which has no links.
        draft.replace(path)
    draft.unlink(missing_ok=True)
    return _key_in(path)


def _key_in(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8").strip("\0").strip()
    except (FileNotFoundError, UnicodeDecodeError):
        return ""
