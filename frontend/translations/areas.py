"""Which catalogue each source file's messages go to."""

from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = ("runewars_core", "replays", "tournaments", "frontend")


def _pages(*names: str) -> tuple[str, ...]:
    folders = ("frontend", "frontend/templates", "frontend/static")
    return tuple(f"{folder}/{name}/" for name in names for folder in folders)


def _engine(*names: str) -> tuple[str, ...]:
    return tuple(f"runewars_core/engine/{name}" for name in names)


def _tournaments(*names: str) -> tuple[str, ...]:
    return tuple(f"tournaments/{name}" for name in names)


# A file belongs to the area with the longest prefix of its path.
AREAS: dict[str, tuple[str, ...]] = {
    "site": ("runewars_core/site/", "frontend/"),
    "engine": ("runewars_core/", *_pages("rules")),
    "cards": _engine("cards/"),
    "abilities": _engine("abilities/"),
    "armies": (*_engine("armies/"), *_pages("armies")),
    "events": ("tournaments/", *_pages("events")),
    "standings": (*_tournaments("rules/", "files/", "publishing/"), *_pages("standings")),
    "replays": ("replays/", *_pages("library", "demo")),
    "viewer": (
        *_engine("drawing/", "narration/", "analysis/", "recording.py", "film.py"),
        *_pages("review", "board"),
    ),
    "play": _pages("play"),
}

# Messages kept in data files: "module:function", where the function yields each one.
DATA_MESSAGES: dict[str, tuple[str, ...]] = {
    "cards": ("runewars_core.engine.cards.wording:card_notes",),
    "engine": ("runewars_core.engine.rulebook:messages",),
}


def area_of(path: str) -> str:
    return max(
        (len(prefix), area)
        for area, prefixes in AREAS.items()
        for prefix in prefixes
        if path.startswith(prefix)
    )[1]


def source_files(area: str) -> Iterator[Path]:
    for package in PACKAGES:
        for path in sorted((ROOT / package).rglob("*.*")):
            name = path.relative_to(ROOT).as_posix()
            is_source = path.suffix in (".py", ".js") or "/templates/" in name
            if is_source and "/migrations/" not in name and area_of(name) == area:
                yield path
