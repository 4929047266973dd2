"""What a cell looks like, by which a column is known whatever its heading."""

import re
from collections.abc import Callable, Sequence

from tournaments.files.factions import is_faction
from tournaments.files.sheets import simplify, words

Kind = Callable[[str], object]

YES = {"yes", "y", "true", "x", "si", "s", "verdadero"}
NO = {"", "no", "n", "false", "0", "00", "falso", "none", "na", "ninguno"}
SCORE_PAIR = re.compile(r"(\d{1,5}) ?(?:[-–—:/]|to|a|vs?\.?) ?(\d{1,5})")
PLAYER_PAIR = re.compile(r"(?i)(.{1,100}?) (?:vs?\.?|versus|contra|[-–—]) (.{1,100})")
_OUTCOME = r"(?P<outcome>[WLDVGPE]|win|won|loss|lost|draw|victoria|derrota|empate)\b"
_VERSUS = r"(?:(?:vs?|versus|contra)\b\.? ?)?"
_BOTH = r"\(?(?P<scores>\d{1,5} ?[-–—:/] ?\d{1,5})\)?"
_GAMES = [
    re.compile(rf"(?i)(?:{_OUTCOME}[ ,:]*)?{pattern}")
    for pattern in (
        rf"{_BOTH}[ ,]*{_VERSUS}\(?(?P<player_b>[^\W\d][^()]{{0,99}})\)?",
        rf"{_VERSUS}(?P<player_b>[^\W\d].{{0,99}}?)[ ,:]+{_BOTH}(?: ?[WLDVGPE])?",
    )
]
_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?")
_UNIT = re.compile(r"(?i)(?<=\d) ?(?:pts?|ptos?|points?|puntos?|vps?|pv)\b\.?")
_DATE = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}\b.*")
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.\w+")


def mostly(kind: Kind, values: Sequence[str]) -> bool:
    """Whether at least half of a column's values are of a kind. An empty column could be any."""
    return 2 * sum(bool(kind(value)) for value in values) >= len(values)


def wholly(kind: Kind, values: Sequence[str]) -> bool:
    """Whether the values alone say what a column is, with room for a stray one."""
    return bool(values) and 5 * sum(bool(kind(value)) for value in values) >= 4 * len(values)


def yes_or_no(text: str) -> bool | None:
    """A tick, or an answer such as "Yes, from the regional"."""
    if text in {"✓", "✔", "✔️", "✅", "☑", "1", "1.0"}:
        return True
    if simplify(text) in YES | NO:
        return simplify(text) in YES
    if re.match(r"(yes|si)\b", words(text)) and not text.casefold().startswith("si "):
        return True
    return False if re.match(r"no\b(?! (lo )?se\b| idea| estoy)", words(text)) else None


def is_answer(text: str) -> bool:
    return yes_or_no(text) is not None


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def without_unit(text: str) -> str:
    """
    >>> without_unit("150 pts"), without_unit("150-40 puntos")
    ('150', '150-40')
    """
    return _UNIT.sub("", text)


def game_in(text: str) -> dict[str, str]:
    """The fields of a game that is written in one cell.

    >>> game_in("W 120-80 vs Ben"), game_in("Ben (120-80)")["player_b"]
    ({'outcome': 'W', 'scores': '120-80', 'player_b': 'Ben'}, 'Ben')
    """
    found = next(filter(None, (pattern.fullmatch(text[:200]) for pattern in _GAMES)), None)
    return {field: part for field, part in found.groupdict().items() if part} if found else {}


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


def is_email(text: str) -> bool:
    return bool(_EMAIL.fullmatch(text))


def is_text(text: str) -> bool:
    """Words, as a name, a club or a list is."""
    other = simplify(text) in YES | NO or is_email(text) or is_date(text)
    return any(map(str.isalpha, text)) and not other


def is_name(text: str) -> bool:
    return len(text) <= 100 and is_text(text) and "://" not in text


#: The kinds that no heading has, so that a row with one is a row of values.
NEVER_HEADINGS = (is_number, is_date, is_email, is_faction, SCORE_PAIR.fullmatch)
