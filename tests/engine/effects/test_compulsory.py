"""An effect is compulsory unless its card offers a choice (MOD-5)."""

import json

import pytest

from runewars_core.engine.cards import builtin_catalogue
from tests.engine.effects.card_trial import CardTrial

# Permissions to move or attack in another way: the choice is offered with the move or the attack.
CHOSEN_LATER = (
    "may-stop-short", "may-turn", "passes-through", "shifts-initiative", "melee-at-range",
    "another-skill", '"optional": true',
)  # fmt: skip


def test_war_crier_must_pass_a_bane_once_the_skill_is_dialled():
    f = CardTrial("war-crier", gap=250, blight=1)
    f.reveal(f.me, "skill")
    assert (f.asking, f.me.blight, f.foe.blight) == (None, 0, 1)


@pytest.mark.parametrize(
    ("card", "bane", "state"),
    [("bolo-nets", "immobilize", "discarded"), ("dreamweaver-sorceress", "stun", "exhausted")],
)
def test_a_cost_does_not_make_a_skill_optional(card, bane, state):
    f = CardTrial(card, gap=250)
    f.reveal(f.me, "skill")
    assert (f.asking, f.foe.now.count(bane), f.state_of_card) == (None, 1, state)


def test_a_skill_that_offers_a_choice_may_be_declined():
    f = CardTrial("herald-of-the-twisting-gale", gap=250)
    f.ally()
    f.reveal(f.me, "skill").decline()
    assert f.state_of_card == "ready"


def test_the_cards_offer_a_choice_exactly_where_the_facts_do(shared):
    cards = builtin_catalogue()
    ours = {**cards.units, **cards.upgrades, **cards.conditions}
    facts = {
        deck: rows
        for name in ("units", "upgrades")
        for deck, rows in json.loads((shared / f"facts/{name}.json").read_bytes()).items()
    }
    differing = []
    for fact in (*facts["units"], *facts["upgrades"], *facts["conditions"]):
        effects = fact.get("effects") or fact.get("abilities") or ()
        played = [effect for effect in effects if effect["window"] != "army.build"]
        abilities = ours[fact["id"]].abilities or ()
        least = sum(effect["optional"] for effect in played)
        most = sum(e["optional"] or "optionally" in e["effect"] for e in played)
        flagged = sum(ability.optional for ability in abilities)
        choosing = sum(
            a.optional or any(word in json.dumps(a.do) for word in CHOSEN_LATER) for a in abilities
        )
        if flagged > most or choosing < least:
            differing.append(fact["id"])
    assert differing == ["flank-fire"]  # its choice is the player's own: which arc to shoot from
