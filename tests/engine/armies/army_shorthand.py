"""Armies written briefly: "spearmen 3x2 shield-wall; kari-wraithstalker"."""

from runewars_core.engine.armies import Army, ArmyUnit, assess, read_list
from runewars_core.engine.cards import builtin_catalogue

CARDS = builtin_catalogue()


def units(text):
    found = []
    for entry in filter(None, map(str.split, text.split(";"))):
        card, *rest = entry
        size = rest.pop(0) if rest and rest[0][0].isdigit() else "1x1"
        found.append(ArmyUnit(card, *map(int, size.split("x")), tuple(rest)))
    return tuple(found)


def army(text, faction=None, terrain=()):
    listed = units(text)
    return Army(faction or CARDS.units[listed[0].card].faction, listed, tuple(terrain))


def read(data):
    return assess(read_list(data, CARDS, name="list.txt"), CARDS)


def unordered(listed):
    return sorted((u.card, u.width, u.ranks, sorted(u.upgrades)) for u in listed)


def texts(problems):
    return [problem.text for problem in problems]
