"""The vocabulary is split by the cards' data: shared words, and each faction's one-offs."""

import re
import tomllib
from collections import defaultdict
from importlib.resources import files

import msgspec

from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.catalogue.builtin import DATA
from runewars_core.engine.effects.shared.conditions import STATES
from runewars_core.engine.rules.abilities.clauses import VOCABULARY, Condition, Effect
from runewars_core.engine.rules.abilities.glossary import KEYWORDS, STATS

FILES = ("daqan", "waiqar", "latari", "uthuk", "neutral", "morale")
ONE_OFFS = "runewars_core.engine.effects.one_offs"
KEYS = ("do", "check", "state", "stat")

# Shared words that fewer than two cards use, and why they are shared all the same.
EXCEPTIONS = {
    "it only joins other words, and holds no card's rule": {("check", "any-of"), ("do", "count")},
    "the counterpart of ready-this": {("do", "exhaust-this"), ("do", "discard-this")},
    "stored games hold its question and drop-die's as one frame": {("do", "set-die")},
    "one rule for every colour": {("stat", s) for s in STATS if s.endswith("-initiative")}
    - {("stat", "shifts-initiative")},
    "a keyword is a rule of the game": {("stat", keyword) for keyword in KEYWORDS},
}


def words_in(data):
    if isinstance(data, dict):
        yield from ((key, data[key]) for key in KEYS if isinstance(data.get(key), str))
        data = list(data.values())
    if isinstance(data, list):
        for part in data:
            yield from words_in(part)


def users():
    """For each word, the cards that use it, as (data file, card)."""
    found = defaultdict(set)
    for name in FILES:
        for cards in tomllib.loads((DATA / f"{name}.toml").read_text(encoding="utf-8")).values():
            for key, card in cards.items():
                form = builtin_catalogue().upgrades[key] if "like" in card else None
                for word in words_in([card, msgspec.json.decode(msgspec.json.encode(form))]):
                    found[word].add((name, key))
    return found


def homes():
    """For each word, the one-offs' file that declares it, or "shared"."""
    found = {("state", state): "shared" for state in STATES}
    found |= {("stat", stat): "shared" for stat in STATS}
    for key, base in (("do", Effect), ("check", Condition)):
        for tag, kind in VOCABULARY[base].items():
            package, _dot, name = kind.__module__.rpartition(".")
            found[key, tag] = name if package == ONE_OFFS else "shared"
    for name in FILES:
        source = (files(ONE_OFFS) / f"{name}.py").read_text(encoding="utf-8")
        for table, word in re.findall(r'^(STATES|NUMBERS|PERMISSIONS)\["(.+?)"\] =', source, re.M):
            found["state" if table == "STATES" else "stat", word] = name
    return found


USERS, HOMES = users(), homes()
EXCUSED = set().union(*EXCEPTIONS.values())


def test_a_shared_word_serves_two_cards_or_says_why_not():
    shared = {word for word, home in HOMES.items() if home == "shared"}
    assert {word for word in shared - EXCUSED if len(USERS[word]) < 2} == set()
    assert shared >= EXCUSED


def test_a_one_off_serves_one_card_and_is_in_the_file_of_its_faction():
    one_offs = {word: [home] for word, home in HOMES.items() if home != "shared"}
    assert one_offs["do", "attack-itself"] == ["morale"]
    assert {word: [name for name, _card in USERS[word]] for word in one_offs} == one_offs
