"""One line as a row of items: cards, sizes, counts, costs, joining words, and what is left."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from runewars_core.engine.armies.reading.lexicon import LONGEST_NAME, WORD, Lexicon, Meaning
from runewars_core.engine.armies.reading.words import NUMBERS, TITLES
from runewars_core.engine.catalogue.model import Card, TerrainCard, UnitCard, UpgradeCard
from runewars_core.engine.catalogue.names import plain

NUMBER = rf"(?:\d{{1,2}}|(?:{'|'.join(NUMBERS)})\b)"
TIMES = r"(?:[x×✕✖]|(?<=\d)\*(?=\d)|(?<=\d )\*(?= \d))"  # any other star is emphasis
TRAYS = r"(?:trays?|bandejas?|bases?|peanas?)\b"
POINTS = r"(?:pts?|points?|puntos?|ptos?|p)\b"
# The first pattern that matches wins, and its name gives the item's kind.
PATTERNS = {
    "unknown": r"(?:https?://|www\.)\S+|\d+[/.-]\d+[/.-]\d+|\d{4,}|\d+(?:st|nd|rd|th)\b|v\d[\d.]*",
    "count_of_sizes": rf"\d{{1,2}} ?{TIMES} (?=\d ?{TIMES} ?\d)",
    "size": rf"[1-9] ?(?:{TIMES}|by|por) ?(?:[1-9](?!\d)(?:[ -]?{TRAYS})?|12 ?{TRAYS})"
    rf"|[1-9] ?(?:wide|w)\b[ ,]*(?:by|x|and)? ?[1-9] ?(?:deep|d|ranks?)\b",
    "trays": rf"{NUMBER}[ -]?{TRAYS}|{TRAYS} ?[:=] ?\d{{1,2}}(?! ?{TIMES})|\d{{1,2}}t\b",
    "figures": rf"{NUMBER} ?(?:figures?|figs|models?|minis|miniatures|miniaturas|figuras)\b",
    "count": rf"{NUMBER} (?:units?|blocks?|groups?|unidad(?:es)?)\b"
    rf"|\d{{1,2}}{TIMES}(?! ?\d(?!\d))|\d{{1,2}} {TIMES}(?= ?\D)(?![^\W\d]|-)",
    "count_after": rf"{TIMES} ?\d{{1,2}}(?!\d)(?:[ -]?{TRAYS})?",
    "ratio": r"\d{1,3} ?(?:pts? ?)?(?:/|out of|of|de) ?\d00\b",
    "number": rf"\d{{1,3}}(?:[.,]0+)?(?:[ -]?{POINTS})?",
    "type": r"[(\[][ics][)\]]",
    "word": WORD,
    "open": r"[(\[{]",
    "close": r"[)\]}]",
    "with": r"[:+]",
    "and": r"[,&]",
    "slash": r"(?<!\bw)/",
    "space": r"[|=–—•·\t]| -|- |\.{2,}",
    "stop": r"[.!?;]",
}
TOKEN = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in PATTERNS.items()), re.I)
TYPES = {"i": "infantry", "c": "cavalry", "s": "siege"}
SIZES = ("size", "trays", "figures")
PUNCTUATION = ("open", "close", "with", "and", "slash", "stop", "space", "of", "on")
TOTALS = ("total", "unit_total", "limit", "spare")


@dataclass(frozen=True)
class Lexeme:
    kind: str
    text: str
    value: int = 0
    second: int = 0  # a size's ranks, a ratio's limit
    word: str = ""  # what a keyword means
    cards: tuple[Card, ...] = ()
    how: str = "exact"
    marked: bool = False  # a number written as points, or a size followed by "trays"

    @property
    def units(self) -> list[UnitCard]:
        return [card for card in self.cards if isinstance(card, UnitCard)]

    @property
    def upgrades(self) -> list[UpgradeCard]:
        return [card for card in self.cards if isinstance(card, UpgradeCard)]

    @property
    def terrain(self) -> list[TerrainCard]:
        return [card for card in self.cards if isinstance(card, TerrainCard)]


def scan(text: str, lexicon: Lexicon) -> list[Lexeme]:
    text = re.sub(" {2,}", " ", text)
    tokens = list(TOKEN.finditer(text))
    spans = list(_spans(tokens, lexicon))
    items: list[Lexeme] = []
    unknown_from = 0
    for index, (first, last, meaning) in enumerate(spans):
        start, end = tokens[first].start(), tokens[last].end()
        if meaning and _is_part_of_unknown_name(index, spans, tokens):
            meaning = None
        if meaning:
            value = int(meaning.word) if meaning.kind == "count" else 0
            found = Lexeme(meaning.kind, text[start:end], value, word=meaning.word)
            items.append(replace(found, cards=meaning.cards, how=meaning.how))
        elif tokens[first].lastgroup not in ("word", "unknown"):
            items.append(_item(tokens[first], text))
        elif items and items[-1].kind == "unknown":
            items[-1] = Lexeme("unknown", text[unknown_from:end])
        else:
            unknown_from = start
            items.append(Lexeme("unknown", text[start:end]))
    return _fold_totals([item for item in items if item.kind != "filler"])


WordRun = tuple[int, int, Meaning | None]


def _spans(tokens: list[re.Match[str]], lexicon: Lexicon) -> Iterator[WordRun]:
    """The split of the line into names and other tokens that explains most of its letters."""
    plains = [plain(token[0]) for token in tokens]
    best: list[tuple[float, int, Meaning | None]] = [(0, 0, None)] * (len(tokens) + 1)
    for first in reversed(range(len(tokens))):
        best[first] = (best[first + 1][0], first, None)
        words: tuple[str, ...] = ()
        for last in range(first, min(first + LONGEST_NAME + 1, len(tokens))):
            if tokens[last].lastgroup != "word":
                if words and tokens[last][0] in ".&?":  # "Reg. Magic"; "?" for a lost apostrophe
                    continue
                break
            words += (plains[last],)
            meaning = lexicon.meaning(words)
            if meaning and meaning.score + best[last + 1][0] >= best[first][0]:
                best[first] = (meaning.score + best[last + 1][0], last, meaning)
    first = 0
    while first < len(tokens):
        _, last, meaning = best[first]
        yield first, last, meaning
        first = last + 1


def _is_part_of_unknown_name(index: int, spans: list[WordRun], tokens: list[re.Match[str]]) -> bool:
    """An unknown unit must be reported, not made up of whichever cards its words are near."""
    pairs = pairwise(spans[max(index - 1, 0) : index + 2])
    return (
        _is_stray(index, spans, tokens)
        or any(_are_one_name(left, right, tokens) for left, right in pairs)
        or _is_sized_upgrade(index, spans, tokens)
    )


def _is_guess(meaning: Meaning) -> bool:
    return meaning.how in ("short", "nickname")


def _is_troops(meaning: Meaning) -> bool:
    return all(isinstance(card, UnitCard) and not card.unique_name for card in meaning.cards)


def _is_title(run: WordRun, tokens: list[re.Match[str]]) -> bool:
    return run[0] == run[1] and plain(tokens[run[0]][0]) in TITLES


def _are_one_name(left: WordRun, right: WordRun, tokens: list[re.Match[str]]) -> bool:
    """Two names with nothing between them: "Death Worm", "Skeleton Dragon", "Dragon Knights"."""
    one, other = left[2], right[2]
    if not (one and one.cards and other and other.cards):
        return False
    sized = right[1] + 1 < len(tokens) and tokens[right[1] + 1].lastgroup in SIZES
    if not sized and right[1] - left[0] + 1 < len(tokens):
        return False  # It may be a terse list, in which each word is a card.
    if _is_troops(one) and _is_troops(other):
        return _is_guess(one) or _is_guess(other)
    odd = one.clipped or other.clipped or _is_title(right, tokens)
    return odd and (_is_troops(one) or _is_troops(other))


def _is_sized_upgrade(index: int, spans: list[WordRun], tokens: list[re.Match[str]]) -> bool:
    """What opens a line and has a size is a unit, as in "Blood Witches 2x1"."""
    _, last, meaning = spans[index]
    return bool(
        index == 0
        and meaning
        and _is_guess(meaning)
        and not any(isinstance(card, UnitCard) for card in meaning.cards)
        and last + 1 < len(tokens)
        and tokens[last + 1].lastgroup == "size"
    )


def _is_stray(index: int, spans: list[WordRun], tokens: list[re.Match[str]]) -> bool:
    """Whether a short form is only a word of some unknown name: "Rune" in "Frost Rune"."""
    meaning = spans[index][2]
    if meaning is None or not _is_guess(meaning):
        return False
    hero = any(isinstance(card, UnitCard) and card.unique_name for card in meaning.cards)
    if hero and not _is_title(spans[index], tokens):
        return False
    for step in (-1, 1):
        beside = index + step
        if 0 <= beside < len(spans) and (found := spans[beside][2]) and found.kind == "of":
            beside += step
        if 0 <= beside < len(spans):
            first, _, found = spans[beside]
            if found is None and tokens[first].lastgroup == "word":
                return True
    return False


def _item(token: re.Match[str], line: str) -> Lexeme:
    kind, text = token.lastgroup or "", token[0]
    numbers = [int(digits) for digits in re.findall(r"\d+", text)]
    first_word = plain(re.split("[ -]", text)[0])
    value = numbers[0] if numbers else NUMBERS.get(first_word, 0)
    says_trays = bool(re.search(TRAYS, text, re.I))
    match kind:
        case "size" | "ratio":
            return Lexeme(kind, text, value, numbers[1], marked=says_trays)
        case "number":
            bracketed = line[: token.start()].rstrip().endswith("[")
            return Lexeme(kind, text, value, marked=bracketed or text[-1].isalpha())
        case "type":
            return Lexeme(kind, text, word=TYPES[plain(text)])
        case "count_of_sizes":
            return Lexeme("count", text, value)
        case "count_after" if says_trays:
            return Lexeme("trays", text, value)
    return Lexeme(kind, text, value)


def _fold_totals(items: list[Lexeme]) -> list[Lexeme]:
    """Join each "total" or "limit" with its number: the next one, or else the one before."""
    folded: list[Lexeme | None] = list(items)
    for index, item in enumerate(items):
        if item.kind not in TOTALS:
            continue
        folded[index] = None
        for places in (range(index + 1, len(items)), range(index - 1, -1, -1)):
            place = next((p for p in places if items[p].kind not in PUNCTUATION), None)
            number = None if place is None else folded[place]
            if place is not None and number and number.kind in ("number", "ratio"):
                kind = item.kind if number.kind == "number" else "ratio"
                folded[place] = replace(number, kind=kind)
                break
    return [item for item in folded if item]
