"""Rule packs and override files, damaged and then shown and played with."""

from functools import cache
from itertools import islice
from random import Random

import msgspec
import pytest

from frontend.packs.differences import differences
from runewars_core.engine import armies, gamefile
from runewars_core.engine.bots import play_on
from runewars_core.engine.cards import apply_overrides, builtin_catalogue
from runewars_core.engine.cards.pack_documents import read_pack, write_pack
from runewars_core.engine.catalogue.model import CARD_SECTIONS
from runewars_core.engine.errors import Refused
from runewars_core.engine.game import new_game
from runewars_core.engine.present.drawing import pictures
from runewars_core.engine.present.recording import Recording
from runewars_core.engine.setup import Settings
from runewars_core.engine.view import seen_entries
from tests.fuzz.damage import damaged_toml
from tests.fuzz.fuzz_loop import SECONDS, fuzz
from tests.soak.random_packs import random_pack

pytestmark = pytest.mark.slow

ENTRIES = 120 if SECONDS else 30
BUILT_IN = msgspec.json.decode(msgspec.json.encode(builtin_catalogue()))


@cache
def clubs_pack():
    return random_pack(Random(0))[0]


def some_document(rng):
    """A club's pack, or one built-in card or table written out in full, so every key is met."""
    section = rng.choice([*CARD_SECTIONS, "units", "upgrades", "measures", "dice", "energy", ""])
    if not section:
        return clubs_pack()
    values = BUILT_IN[section]
    if section in CARD_SECTIONS:
        key = rng.choice(list(values))
        values = {key: {name: value for name, value in values[key].items() if name != "id"}}
    return {"name": "House rules", "version": 2, section: values}


def play_with(rng, cards, document):
    """The start of a game that has the changed card in it, if it can."""
    changed = [key for section in ("units", "upgrades") for key in document.get(section, ())]
    scenario = {
        kind: next(iter(document.get(f"{kind}s", ())), "") for kind in ("deployment", "objective")
    }
    try:
        army = armies.random_army(rng, cards, featuring=rng.choice(changed or [None]))
        game = new_game(Settings("standard", **scenario), (army, army), cards)
    except Refused:  # The card fits no army, or lacks a fact that play needs.
        return None
    return [game, *islice(play_on(game, ("tactical", "random"), rng), ENTRIES)][-1]


def test_a_pack_is_read_shown_written_and_played():
    def attempt(rng):
        sound = some_document(rng)
        document, cards = read_pack(damaged_toml(rng, write_pack(sound).encode()), "club.toml")
        assert read_pack(write_pack(document).encode(), "again.toml")[1] == cards
        differences(cards)
        if game := play_with(rng, cards, sound):
            assert gamefile.read_game(gamefile.write_game(game.entries)).damage is None
            pictures.svg(Recording(seen_entries(game.entries, None)))

    fuzz(attempt, 16)


def test_an_override_file_is_read_and_a_list_is_priced_by_it():
    def attempt(rng):
        data = damaged_toml(rng, write_pack(some_document(rng)).encode())
        cards = apply_overrides(builtin_catalogue(), data, "overrides.toml")
        differences(cards)
        army = armies.random_army(rng, builtin_catalogue())
        text = armies.write_text(army, builtin_catalogue(), "Title")
        armies.assess(armies.read_list(text.encode(), cards, name="list"), cards)

    fuzz(attempt, 24)
