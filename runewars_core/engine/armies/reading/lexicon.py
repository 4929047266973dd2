"""Recognising a run of words as a card: by its name, a misspelling, or a short form of it.

Everything here is built from the catalogue, so a card added in the override file is read too.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from runewars_core.engine.armies.reading.words import NUMBERS, VOCABULARY
from runewars_core.engine.catalogue.model import Card, Catalogue, TerrainCard, UnitCard
from runewars_core.engine.catalogue.names import plain
from runewars_core.engine.catalogue.spanish_names import is_unofficial, spanish_name

WORD = r"[^\W\d_]+(?:['’‘`ʼ][^\W\d_]+)*"
LONGEST_NAME = 6  # words
SMALL_WORDS = {"the", "of", "and", "de"}
# What a letter of a match is worth against a letter of an exact name, and what each further
# match costs, so that "Latari Training" is one card and not a faction and a slot.
SHORT_FORM, FILLER, SLIP, EACH_MATCH = 0.8, 0.7, 2.0, 1.5


class Meaning(NamedTuple):
    kind: str
    score: float
    word: str = ""
    cards: tuple[Card, ...] = ()
    how: str = "exact"  # or "nickname", "misspelt", "short"
    clipped: bool = False  # a short form that is only the start of a word: "Dragon" for Dragonjaw


def words_of(text: str) -> tuple[str, ...]:
    return tuple(plain(word) for word in re.findall(WORD, text))


def _stem(word: str) -> str:
    return word.rstrip("s") if len(word) > 2 else word


def name_key(words: Sequence[str]) -> str:
    return "".join(_stem(word) for word in words if word != "the" or len(words) == 1)


def _slips_allowed(length: int) -> int:
    return (length >= 5) + (length >= 9) + (length >= 15)


KEYWORDS = {
    name_key(spelling.split()): (kind, word)
    for kind, meanings in VOCABULARY.items()
    for word, spellings in meanings.items()
    for spelling in spellings.split(", ")
} | {name_key([word]): ("count", str(number)) for word, number in NUMBERS.items()}


class Lexicon:
    def __init__(self, catalogue: Catalogue) -> None:
        # A hero's unit card and upgrade cards have one name, and share their other names.
        self._cards: dict[str, list[Card]] = defaultdict(list)
        for section in (catalogue.units, catalogue.upgrades, catalogue.terrain):
            for card in section.values():
                self._cards[card.name].append(card)
        self._names: dict[str, tuple[str, str]] = {}
        self._initials: dict[str, list[str]] = defaultdict(list)
        self._holding: dict[str, set[tuple[str, tuple[str, ...]]]] = defaultdict(set)
        self._spellings: set[tuple[str, ...]] = set()
        for name, cards in self._cards.items():
            for alias in (alias for card in cards for alias in card.aliases):
                self._names.setdefault(name_key(words_of(alias)), (name, "nickname"))
            self._add(name, words_of(name))
            for form in cards:
                # Nobody shortens an upgrade by a name of ours, and it would hide an English guess.
                whole_only = is_unofficial(form) and not isinstance(form, UnitCard)
                self._add(name, words_of(spanish_name(form)), whole_only=whole_only)
        self._keys, self._words = list(self._names), list(self._holding)
        self._meanings: dict[tuple[str, ...], Meaning | None] = {}
        self._near: dict[str, set[str]] = {}

    def _add(self, name: str, words: tuple[str, ...], *, whole_only: bool = False) -> None:
        if words in self._spellings:
            return
        self._names[name_key(words)] = (name, "exact")
        self._spellings.add(words)
        if whole_only or isinstance(self._cards[name][0], TerrainCard):
            return
        if len(words) > 1:
            self._initials["".join(word[0] for word in words)].append(name)
        stems = tuple(_stem(word) for word in words if word not in SMALL_WORDS)
        for stem in stems:
            self._holding[stem].add((name, stems))

    def is_name(self, words: tuple[str, ...]) -> bool:
        return words in self._spellings

    def meaning(self, words: tuple[str, ...]) -> Meaning | None:
        if words not in self._meanings:
            self._meanings[words] = max(self._readings(words), key=lambda m: m.score, default=None)
        return self._meanings[words]

    def suggestion(self, text: str) -> str | None:
        """The card name nearest to text that was not recognised, if any is near."""
        near = process.extractOne(
            name_key(words_of(text)), self._keys, scorer=OSA.normalized_similarity, score_cutoff=0.6
        )
        return self._names[near[0]][0] if near else None

    def _readings(self, words: tuple[str, ...]) -> Iterator[Meaning]:
        key = name_key(words)
        letters = sum(map(len, words))
        if key in self._names:
            name, how = self._names[key]
            yield Meaning("card", letters - EACH_MATCH, cards=self._named([name]), how=how)
            return
        if key in KEYWORDS:
            kind, word = KEYWORDS[key]
            worth = letters * FILLER if kind == "filler" else letters
            yield Meaning(kind, max(worth - EACH_MATCH, 0.1), word)
            return
        # A guess never swallows the "with" or the "a" beside it.
        ends = (_stem(words[0]), _stem(words[-1]))
        if any(end in KEYWORDS and end not in self._holding for end in ends):
            return

        cutoff = _slips_allowed(len(key))
        near = process.extract(key, self._keys, scorer=OSA.distance, score_cutoff=cutoff)
        near = [found for found in near if self._is_misspelling(words, *self._names[found[0]])]
        if near:
            slips = near[0][1]
            names = [self._names[found[0]][0] for found in near if found[1] == slips]
            score = letters - SLIP * slips - EACH_MATCH
            yield Meaning("card", score, cards=self._named(names), how="misspelt")
        if names := self._shortened(words):
            score = max(letters * SHORT_FORM - EACH_MATCH, 0.1)
            clipped = len(words) == 1 and not (
                _stem(words[0]) in self._holding or words[0] in self._initials
            )
            yield Meaning("card", score, cards=self._named(names), how="short", clipped=clipped)

    def _is_misspelling(self, words: tuple[str, ...], name: str, how: str) -> bool:
        """Half of a word is more than a slip: "Bone Golem" is not a Rune Golem."""
        meant = words_of(name)
        return how == "exact" and not (
            len(meant) == len(words) > 1
            and any(
                len(word) == len(right) > 3 and 2 * OSA.distance(word, right) >= len(right)
                for word, right in zip(words, meant, strict=True)
            )
            and any(_stem(a) == _stem(b) for a, b in zip(words, meant, strict=True))
        )

    def _shortened(self, words: tuple[str, ...]) -> list[str]:
        """Names that have these words in order, whole, cut short or misspelt; or these initials."""
        stems = [_stem(word) for word in words if word not in SMALL_WORDS]
        if not stems:
            return []
        if len(words) == 1:
            if initials := self._initials.get(words[0]) or self._initials.get(stems[0]):
                return initials
            if stems[0] in self._holding:
                return self._prefer_units({name for name, _ in self._holding[stems[0]]})
            if len(stems[0]) < 5:
                return []
        names = set()
        for first in self._words_like(stems[0]):
            for name, name_words in self._holding[first]:
                rest = iter(name_words)
                if all(any(word in self._words_like(stem) for word in rest) for stem in stems):
                    names.add(name)
        return self._prefer_units(names)

    def _words_like(self, stem: str) -> set[str]:
        if stem not in self._near:
            cutoff = _slips_allowed(len(stem) - 1)
            near = process.extract(stem, self._words, scorer=OSA.distance, score_cutoff=cutoff)
            longer = {word for word in self._words if len(stem) >= 3 and word.startswith(stem)}
            self._near[stem] = longer | {found[0] for found in near}
        return self._near[stem]

    def _prefer_units(self, names: set[str]) -> list[str]:
        """Plain "Ardus" is the hero, not Ardus' Fury."""
        units = {name for name in names if isinstance(self._cards[name][0], UnitCard)}
        return sorted(units or names)

    def _named(self, names: Sequence[str]) -> tuple[Card, ...]:
        return tuple(card for name in dict.fromkeys(names) for card in self._cards[name])
