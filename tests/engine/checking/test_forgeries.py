"""Any one field of a game file is edited, and its hashes are made to fit.

What passes must be what really comes of playing the file's commands with the installed cards, or
else be called a game with other cards. FORGERIES sets how many edits of each game.
"""

import json
import os
from functools import cache
from itertools import islice
from random import Random

import msgspec
import pytest

from runewars_core.engine import cards, gamefile
from runewars_core.engine.bots import play_on
from runewars_core.engine.catalogue.model import Card
from runewars_core.engine.decide import read_stack
from runewars_core.engine.errors import Unreadable
from runewars_core.engine.game import new_game
from runewars_core.engine.history import log
from runewars_core.engine.rule_changes import RULES_VERSION
from runewars_core.engine.verify import SLACK, verify_file
from tests.engine.game_builders import battle, full_game
from tests.fuzz.damage import mutate, values_by_field
from tests.soak import random_corrections

EDITS = int(os.environ.get("FORGERIES", "60"))
ABOUT_A_CARD = {*Card.__struct_fields__} - {"id", "name"}


def _first(games, count):
    *_earlier, last = islice(games, count)
    return last


GAMES = {
    "introductory": battle,
    "standard": lambda: _first(play_on(full_game(), ("tactical", "tactical"), Random(1)), 90),
    "table": lambda: _first(random_corrections.positions(full_game(mode="table"), Random(2)), 90),
}


@cache
def source(name):
    lines = [log.encode_entry(entry) for entry in GAMES[name]().entries]
    return lines, values_by_field([json.loads(line) for line in lines])


def forged(rng, name):
    """The file, cut soon after the edit so that later entries seldom give it away."""
    lines, known = source(name)
    at = rng.choice([0, len(lines) - 1, *[rng.randrange(len(lines))] * 4])
    entries = [json.loads(line) for line in lines[: at + rng.choice([1, 1, 3])]]
    header = {"format": gamefile.FORMAT, "version": 1, "entries": len(entries)}
    part = rng.choice([entries[at], entries[at], entries[at]["events"], entries[at]["events"]])
    mutate(rng, header if rng.random() < 0.03 else part, known)
    if rng.random() < 0.3:  # and pleads older or newer rules
        rules = rng.choice([1, 2, 2, 2, RULES_VERSION + 1])
        for entry in entries[rng.choice([0, 0, at]) :]:
            entry["rules"] = rules
    previous = ""
    for entry in entries:
        entry["hash"] = previous = log.hash_of(msgspec.json.encode(entry), previous)
    return b"\n".join(map(msgspec.json.encode, [header, *entries]))


def played_again(entries):
    setup = entries[0].events[0].setup
    armies = None if setup.settings.kind == "introductory" else setup.armies
    game = new_game(setup.settings, armies, cards.catalogue())
    for entry in entries[1:]:
        game = game.play(entry.seat, entry.command)
    return game.entries


def assert_same(one, other, path):
    if isinstance(one, msgspec.Struct) and type(one) is type(other):
        assert_same(*map(msgspec.structs.asdict, (one, other)), path)
    elif isinstance(one, dict) and isinstance(other, dict):
        ignored = ABOUT_A_CARD if "catalogue" in path else set()
        for key in {*one, *other} - ignored:
            assert_same(one.get(key), other.get(key), (*path, key))
    elif isinstance(one, list | tuple) and type(one) is type(other) and len(one) == len(other):
        for index, pair in enumerate(zip(one, other, strict=True)):
            assert_same(*pair, (*path, index))
    else:
        assert one == (pytest.approx(other, abs=SLACK) if type(other) is float else other), path


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_no_edit_that_breaks_a_rule_is_ok(name):
    statuses = set()
    for seed in range(EDITS):
        try:
            file = gamefile.read_game(forged(Random(seed), name))
        except Unreadable:
            continue
        report = verify_file(file)
        statuses.add(report.status)
        if not report.ok:
            continue
        entries = file.game.entries
        versions = [entry.rules for entry in entries]
        assert versions == sorted(versions), seed
        assert {*versions} <= {2, RULES_VERSION}, seed
        assert file.header.entries in (None, len(entries)), seed
        if {"other-cards", "corrected-cards"} & {*report.qualifications}:
            assert entries[0].events != log.decode_entry(source(name)[0][0]).events, seed
            continue
        for claimed, real in zip(entries, played_again(entries), strict=True):
            where = (seed, claimed.sequence)
            assert_same(claimed.events, real.events, where)
            assert_same(read_stack(claimed.stack), read_stack(real.stack), where)
    assert {"failed", "verified"} <= statuses
