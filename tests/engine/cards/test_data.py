import json

import msgspec
import pytest

from runewars_core.engine.cards import (
    Catalogue,
    builtin_catalogue,
    missing_facts,
    missing_in_play,
    support,
)
from runewars_core.engine.cards.validation import mistakes

CARDS = builtin_catalogue()


def test_the_range_is_complete_and_passes_the_checks_that_an_override_must():
    for deck, known in ((CARDS.units, 34), (CARDS.upgrades, 185), (CARDS.conditions, 5)):
        assert len(deck) >= known
    assert sum(card.copies for card in CARDS.morale.values()) == 30
    assert list(mistakes(CARDS)) == []


def test_a_catalogue_survives_json():
    assert msgspec.json.decode(msgspec.json.encode(CARDS), type=Catalogue) == CARDS


@pytest.mark.parametrize(
    ("card", "missing"),
    [
        (CARDS.units["obscenes"], ["its dials"]),
        (CARDS.upgrades["marching-drummer"], ["its figure's wound threshold"]),
        (CARDS.upgrades["hedge-shroud"], ["the range of its effect"]),
        (CARDS.deployments["maelstrom"], ["its zones"]),
    ],
)
def test_a_card_that_lacks_a_fact_of_play_is_manual_and_names_it(card, missing):
    assert (support(card), missing_facts(card)) == ("manual", missing)


def test_an_unknown_cost_or_restriction_does_not_make_a_card_manual():
    assert support(CARDS.upgrades["warsprinter"]) == "automatic"
    assert missing_facts(CARDS.upgrades["warsprinter"]) == ["who may take it"]
    assert missing_facts(CARDS.upgrades["marching-starling"]) == ["its cost"]
    assert missing_in_play(CARDS.upgrades["marching-starling"]) == []


def test_prices_slots_and_dials_agree_with_the_collected_facts(shared):
    def facts(name):
        return json.loads((shared / "facts" / f"{name}.json").read_text(encoding="utf-8"))[name]

    for fact in facts("units"):
        card = CARDS.units[fact["id"]]
        assert [(r.width, r.ranks, r.cost, list(r.slots)) for r in card.configurations] == [
            (r["width"], r["ranks"], r["cost"], r["slots"]) for r in fact["configurations"]
        ]
        assert [(a.kind, a.speed, a.initiative, a.colour) for a in card.actions or ()] == [
            (a["kind"], a["speed"] or 0, a["initiative"], a["colour"])
            for a in fact["action_dial"] or ()
        ]
        assert bool(card.unique_name) == fact["unique"]
    for fact in facts("upgrades"):
        card = CARDS.upgrades[fact["id"]]
        assert (card.cost, card.faction) == (fact["cost"], fact["faction"])
        assert (list(card.slots), list(card.units)) == (fact["slots"], fact["units"] or [])
        assert card.sure.get("cost", "confirmed") == fact["confidence_by_part"]["cost"]
