"""What a rule pack is held to beyond an override file, since anyone with an account can make one.

It has the bounds of a game file's cards, so that its games can be read back. The site also plays
with it, so its numbers must be small and its names must be readable in a list.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations_with_replacement
from typing import Any

import msgspec

from runewars_core.engine.armies.reading.lexicon import LONGEST_NAME as MOST_WORDS
from runewars_core.engine.armies.reading.lexicon import name_key, words_of
from runewars_core.engine.cards.bounds import LONGEST_LIST, odd_area, out_of_bounds, oversized
from runewars_core.engine.cards.overrides import Document, split_heading
from runewars_core.engine.cards.scenario_checks import scenario_mistakes
from runewars_core.engine.cards.validation import Causes
from runewars_core.engine.catalogue.builtin import builtin_catalogue
from runewars_core.engine.catalogue.completeness import missing_in_play
from runewars_core.engine.catalogue.model import CARD_SECTIONS, Card, Catalogue, UnitCard
from runewars_core.engine.catalogue.spanish_names import spanish_name
from runewars_core.engine.errors import Mistakes
from runewars_core.engine.odds import MOST_DICE, is_workable
from runewars_core.engine.text import _

LONGEST_NAME = 80
LARGEST_STAT = 20
LARGEST_SUM = 100  # of an amount such as "2*stable", with each name counted as NAME_VALUE
NAME_VALUE = 5
LARGEST_COST = 999
MOST_ITEMS = 20  # faces of a dial, sizes of a unit, abilities of a card
LONGEST_SIDE = 9  # in trays
_PLAYED = ("units", "upgrades", "conditions")
_PROSE = {"id", "name", "name_es", "unique_name", "notes", "aliases", "sources", "sure"}
_LIMITS = {"cost": LARGEST_COST, "width": LONGEST_SIDE, "ranks": LONGEST_SIDE}


def require_bounded(fragment: Document) -> None:
    """The first check of all, since every other one walks the whole fragment."""
    if found := oversized(fragment, depth=1):  # A game holds its cards one level down.
        key = found[0].lstrip(".") or "name"
        raise Mistakes({_printable(key): found[1] + "."})


def _printable(key: str) -> str:
    return key if key.isprintable() else ascii(key).strip("'")


def document_limits(document: Document) -> Causes:
    """What must hold before the document is applied."""
    require_bounded(document)
    for key, value in _leaves(document, ""):
        if not isinstance(value, str | int | float):
            yield _printable(key), _("must be a number, text, true or false.")
        elif any(unicodedata.category(c) in ("Cc", "Cs") and c != "\n" for c in f"{key}{value}"):
            yield _printable(key), _("holds a character that cannot be shown.")
    heading = split_heading(document)[0]
    yield from _name("name", heading.name)
    if heading.version < 1:
        yield "version", _("must be at least %(least)s.") % {"least": 1}


def card_limits(cards: Catalogue, changes: Document) -> Causes:
    yield from out_of_bounds(cards)
    for name, sides in cards.measures.areas.items():
        yield from odd_area(name, sides)
    for key, items in (
        ("energy", cards.energy),
        *((f"dice.{c}", f) for c, f in cards.dice.items()),
    ):
        yield from _small(key, "", msgspec.to_builtins(items))
    for section in CARD_SECTIONS:
        if len(getattr(cards, section)) > LONGEST_LIST:
            yield section, _("can have at most %(most)s items.") % {"most": LONGEST_LIST}
        for card_id in changes.get(section, ()):
            yield from _card(cards, section, card_id)
    yield from _dice(cards)
    yield from _emptied(cards)
    yield from _unreadable(cards, changes)


def _dice(cards: Catalogue) -> Causes:
    """Every attack under a pack must have exact odds."""
    printed = builtin_catalogue().dice
    for colour in cards.dice.keys() - printed.keys():
        yield f"dice.{colour}", _("there is no die of that colour.")
    changed = [colour for colour in printed if cards.dice.get(colour) != printed[colour]]
    if changed and all(map(cards.dice.get, printed)):
        largest = map(Counter, combinations_with_replacement(printed, MOST_DICE))
        if not all(is_workable(pool, cards.dice) for pool in largest):
            for colour in changed:
                yield f"dice.{colour}", _("its faces are too many or too varied for exact odds.")


def _emptied(cards: Catalogue) -> Causes:
    """Bans must leave every deck something to draw."""
    terrain = {key for key, card in cards.terrain.items() if not card.banned}
    left = {
        "terrain": (terrain.issuperset(sides) for sides in cards.terrain_deck),
        "deployments": (
            not (card.banned or card.skirmish or missing_in_play(card))
            for card in cards.deployments.values()
        ),
        "objectives": (not (c.banned or missing_in_play(c)) for c in cards.objectives.values()),
    }
    for section, playable in left.items():
        if not any(playable):
            yield section, _("leave at least one card that can be drawn and played.")


def _unreadable(cards: Catalogue, changes: Document) -> Causes:
    """Lists and events name cards, so each name must mean one card, in both languages."""
    for sections in (("units", "upgrades", "terrain"), ("deployments",), ("objectives",)):
        meant = defaultdict(list)
        for section in sections:
            for card in getattr(cards, section).values():
                for name in {card.name, spanish_name(card)}:
                    meant[_spelling(name, listed="units" in sections)].append(card)
        for section in sections:
            for card_id, change in changes.get(section, {}).items():
                card = getattr(cards, section)[card_id]
                for field in change.keys() & {"name", "name_es"}:
                    name, key = change[field], f"{section}.{card_id}.{field}"
                    others = meant[_spelling(name, listed="units" in sections)] if name else ()
                    if name and "units" in sections and not 0 < len(words_of(name)) <= MOST_WORDS:
                        yield key, _("use from 1 to %(most)s words.") % {"most": MOST_WORDS}
                    elif "units" in sections and re.search(r"\d", name):
                        yield key, _("use no digits, which a list would take for a size or a cost.")
                    elif any(not _same_hero(card, other) for other in others if other is not card):
                        yield key, _("another card has this name.")


def _spelling(name: str, *, listed: bool) -> str:
    return name_key(words_of(name)) if listed else name.casefold()


def _same_hero(one: Card, other: Card) -> bool:
    """A hero's unit card and upgrade cards share a name."""
    if isinstance(one, UnitCard) and isinstance(other, UnitCard):
        return False
    names = {getattr(card, "unique_name", "") for card in (one, other)}
    return len(names) == 1 and "" not in names


def _card(cards: Catalogue, section: str, card_id: str) -> Causes:
    key, card = f"{section}.{card_id}", getattr(cards, section)[card_id]
    yield from _name(key, card_id)
    yield from _name(f"{key}.name", card.name)
    if card.name_es:
        yield from _name(f"{key}.name_es", card.name_es)
    if len(card.aliases) > MOST_ITEMS:
        yield f"{key}.aliases", _("can have at most %(most)s items.") % {"most": MOST_ITEMS}
    for index, alias in enumerate(card.aliases):
        yield from _name(f"{key}.aliases[{index}]", alias)
    if section in _PLAYED and sum(card_id in getattr(cards, other) for other in _PLAYED) > 1:
        yield key, _("another kind of card has this id.")
    yield from ((f"{key}.{field}", cause) for field, cause in scenario_mistakes(card, cards))
    if section in (*_PLAYED, "morale"):
        values = msgspec.to_builtins(card)
        yield from _small(key, "", values)
        yield from _unknown_cards(key, values, cards)


def _unknown_cards(key: str, values: Document, cards: Catalogue) -> Causes:
    """A card that an ability brings into play must exist."""
    leaves = dict(_leaves(values, key))
    for path, value in leaves.items():
        clause, _dot, field = path.rpartition(".")
        does = leaves.get(f"{clause}.do")
        wanted: Mapping[str, object] | None = None
        if does and field == "condition":
            wanted = cards.conditions
        elif does == "become" and field == "card":
            wanted = cards.units
        if wanted is not None and value not in wanted:
            yield path, _("no such card.")


def _name(key: str, name: str) -> Causes:
    if not name.strip():
        yield key, _("must be given.")
    elif len(name) > LONGEST_NAME or "\n" in name:
        yield key, _("must be one line of at most %(most)s characters.") % {"most": LONGEST_NAME}


def _small(key: str, field: str, value: Any) -> Causes:
    if isinstance(value, dict):
        for name, item in value.items():
            if name not in _PROSE:
                yield from _small(f"{key}.{name}", name, item)
    elif isinstance(value, list | tuple):
        if len(value) > MOST_ITEMS and field != "units":
            yield key, _("can have at most %(most)s items.") % {"most": MOST_ITEMS}
        for index, item in enumerate(value):
            yield from _small(f"{key}[{index}]", field, item)
    elif isinstance(value, int | float | str):
        dice = ".dice." in key or not isinstance(value, str)
        most = _LIMITS.get(field, LARGEST_STAT if dice else LARGEST_SUM)
        if _size(value) > most:
            yield key, _("must be at most %(most)s.") % {"most": most}


def _size(value: float | str) -> float:
    """About the most that a number or an amount comes to. Any other word counts as 0."""
    if not isinstance(value, str):
        return abs(value)
    if not re.search(r"[\d*+]", value):
        return 0
    total = 0
    for sign, term in re.findall(r"([-+*/]?)\s*(\d+|[a-z_.]+)", value):
        number = int(term) if term.isdecimal() else NAME_VALUE
        total = total * number if sign == "*" else total + number
    return total


def _leaves(value: Any, key: str) -> Iterator[tuple[str, object]]:
    if isinstance(value, dict):
        for name, item in value.items():
            yield from _leaves(item, f"{key}.{name}" if key else name)
    elif isinstance(value, list | tuple):
        for index, item in enumerate(value):
            yield from _leaves(item, f"{key}[{index}]")
    else:
        yield key, value
