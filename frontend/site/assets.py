"""The shared styles and the browser's catalogue, also for files that stand alone."""

import json
import zlib
from functools import cache
from pathlib import Path

from runewars_core.site.web.bundling import joined_sheet

FRONTEND = Path(__file__).resolve().parents[1]


def static_text(name: str) -> str:
    return (FRONTEND / "static" / name).read_text("utf-8")


def stylesheet_text() -> str:
    """The whole design system as one sheet."""
    return joined_sheet("site/all.css", static_text)


@cache
def catalogue_json(language: str) -> str:
    """The browser modules' messages in one language, safe to put inside a `<script>`."""
    path = FRONTEND / "locale" / language / "browser.json"
    messages = json.loads(path.read_bytes()) if path.exists() else {}
    return json.dumps(messages, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


@cache
def catalogue_version(language: str) -> str:
    return str(zlib.crc32(catalogue_json(language).encode()))
