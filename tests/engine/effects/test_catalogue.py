"""The cards as a whole: how many play, that each is tested, and that real lists play."""

import json
from importlib import import_module

import pytest
from msgspec.structs import replace

from runewars_core.engine.armies import assess, read_list_file
from runewars_core.engine.bots import play_game
from runewars_core.engine.cards import (
    apply_overrides,
    builtin_catalogue,
    is_automatic,
    missing_in_play,
)
from runewars_core.engine.effects.describe import describe_card
from runewars_core.engine.errors import Unreadable
from runewars_core.engine.verify import verify
from tests.engine.effects.card_trial import TESTED
from tests.engine.effects.completed_cards import supplied
from tests.engine.effects.test_keywords import KEYWORDS
from tests.engine.table import Table

CARDS = builtin_catalogue()
BOUGHT = CARDS.units | CARDS.upgrades


def test_only_a_missing_fact_keeps_a_card_manual():
    manual = [card for card in BOUGHT.values() if not is_automatic(card)]
    assert len(BOUGHT) - len(manual) >= 195
    assert [card.id for card in manual if not missing_in_play(card)] == []


def test_supplying_the_facts_leaves_only_the_cards_that_need_the_rule_for_vitality():
    cards = supplied().units | supplied().upgrades
    assert {key for key, card in cards.items() if not is_automatic(card)} == {
        f"baron-zachareth{form}" for form in ("", "-infantry", "-cavalry")
    }


def test_every_automatic_card_has_a_test():
    for name in ("neutral", "daqan", "waiqar", "latari", "uthuk"):
        import_module(f"tests.engine.effects.test_{name}")
    cards = [card for card in (BOUGHT | CARDS.conditions).values() if is_automatic(card)]
    assert [card.id for card in cards if card.abilities and card.id not in TESTED] == []
    assert [card.id for card in cards if card.keywords and card.id not in KEYWORDS] == []


def test_an_unknown_cost_cannot_be_paid_and_a_form_without_dials_cannot_be_taken():
    table = Table()
    archers = table.daqan("deepwood-archers", 2, 1, upgrades=["aim-of-the-serpent"])
    lord = table.daqan("lord-vorunthul", at=(700, 300, 90))
    table.waiqar("reanimates", 6, 1, at=(800, 400, 270), panic=1)
    assert table.reveal(archers, "ranged").roll("surge", "blank").pick().asking == "spend-panic"
    table.finish().reveal(lord, "skill").finish()
    assert lord.card == "lord-vorunthul"


def test_a_description_follows_the_data():
    card = CARDS.upgrades["tempered-steel"]
    assert describe_card(card) == [
        "When this unit makes an attack, you may spend 1 surge and exhaust this card "
        "to add 1 hit icon."
    ]
    dearer = replace(card.abilities[0], cost={"surges": 3}, during="ranged")
    assert describe_card(replace(card, abilities=(dearer,))) == [
        "When this unit makes a ranged attack, you may spend 3 surges to add 1 hit icon."
    ]


@pytest.mark.parametrize(
    ("clause", "cause"),
    [
        ('do = [{ do = "explode" }]', "explode"),
        ('do = [{ do = "boost", stat = "luck", until = "round" }]', "luck"),
        ('do = [{ do = "heal" }]\ngiven = [{ check = "is", state = "sad" }]', "sad"),
        ('do = [{ do = "heal" }]\ngiven = [{ check = "has", what = "hats" }]', "hats"),
    ],
)
def test_a_word_outside_the_vocabulary_is_named(clause, cause):
    text = f'[[upgrades.trumpets.abilities]]\nid = "odd"\nwhen = "skill"\n{clause}'
    with pytest.raises(Unreadable, match=f"upgrades.trumpets.*{cause}"):
        apply_overrides(CARDS, text.encode(), "overrides.toml")


@pytest.mark.slow
def test_every_legal_real_list_of_automatic_cards_plays_a_whole_game(shared):
    folder = shared / "cases" / "lists"
    names = json.loads((folder / "expected.json").read_text(encoding="utf-8"))["lists"]
    lists = [assess(read_list_file(folder / name, CARDS), CARDS) for name in names]
    armies = [found.army for found in lists if found.legal and not found.manual]
    assert len(armies) >= 7
    for seed, pair in enumerate(zip(armies[::2], [*armies[1::2], armies[0]], strict=False)):
        game = play_game(seed, armies=pair, catalogue=CARDS)
        assert (game.finished, verify(game.entries).status) == (True, "verified")
