"""Fonts for pictures.

FiraGO ships with the project, so pictures are the same on every machine. It covers Latin, Greek,
Cyrillic, Hebrew, Arabic, Devanagari, Thai and Georgian. Text in another script is set in the first
of the machine's own fonts that has it.
"""

from functools import cache, lru_cache
from io import BytesIO

import pymupdf_fonts
from PIL import ImageFont

_SYSTEM_FACES = (
    *("NotoSansCJK-Regular.ttc", "wqy-zenhei.ttc", "DroidSansFallbackFull.ttf"),  # Linux
    *("Arial Unicode.ttf", "PingFang.ttc", "AppleSDGothicNeo.ttc"),  # macOS
    *("msyh.ttc", "YuGothR.ttc", "malgun.ttf", "Nirmala.ttf"),  # Windows
    "DejaVuSans.ttf",
)
_LATIN_ENDS = "\u024f"
_LONGEST = 300  # characters: more than any picture has room for


@cache
def _bundled(bold: bool) -> bytes:
    return bytes(pymupdf_fonts.myfont("figbo" if bold else "figo"))


@lru_cache(maxsize=48)
def _face(name: str, size: int, bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(name or BytesIO(_bundled(bold)), size)


@cache
def _installed() -> tuple[str, ...]:
    found = []
    for name in _SYSTEM_FACES:
        try:
            found.append(str(_face(name, 12, False).path))
        except OSError:
            continue
    return tuple(found)


@lru_cache(maxsize=4096)
def _has(name: str, letter: str) -> bool:
    face = _face(name, 12, False)
    return bytes(face.getmask(letter)) != bytes(face.getmask("\U0010ffff"))


def font(size: int, bold: bool = False, text: str = "") -> ImageFont.FreeTypeFont:
    """The font that has the most of `text`'s letters."""
    rare = {letter for letter in text if letter > _LATIN_ENDS}
    name = ""
    if not all(_has(name, letter) for letter in rare):
        name = max(("", *_installed()), key=lambda face: sum(_has(face, each) for each in rare))
    return _face(name, max(1, size), bold)


@lru_cache(maxsize=8192)
def width_of(text: str, size: float, bold: bool = False) -> float:
    return font(40, bold, text).getlength(text) * size / 40


def fitted(text: str, size: float, bold: bool, room: float) -> str:
    """One line of anyone's text, cut to fit."""
    shown = text = " ".join(text.split())[:_LONGEST]
    while text and (width := width_of(shown, size, bold)) > room:
        text = text[: min(len(text) - 1, int(len(text) * room / width) + 1)]
        shown = f"{text.rstrip()}…"
    return shown
