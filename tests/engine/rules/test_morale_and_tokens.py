"""Morale tests, the ten morale cards, boons, banes and modifiers."""

import pytest

from runewars_core.engine import events as ev
from runewars_core.engine.catalogue.model import Action, Modifier
from runewars_core.engine.errors import Refused
from runewars_core.engine.rules.abilities.clauses import Perform
from runewars_core.engine.rules.abilities.scope import Use
from runewars_core.engine.rules.combat.morale import MoraleTest, draw_pile
from runewars_core.engine.unit import Order, Upgrade
from tests.engine.table import Table


def suffer(table, unit, card):
    """A severity-3 test in which that card is resolved."""
    others = (
        ["disarray", "rising-panic"] if card not in ("disarray", "rising-panic") else [card] * 2
    )
    table.run(MoraleTest(unit.id, 3, "ATK-13")).draw(card, *others)
    return table.choose(card) if table.asking == "choose-morale" else table


@pytest.fixture
def spearmen(table):
    table.waiqar("rune-golems", at=(100, 800, 270))
    return table.daqan("spearmen", 2, 2)


@pytest.mark.rule("MOR-3", "GAME-9")
def test_the_deck_has_thirty_cards_and_twenty_eight_in_the_introductory_battle(table):
    assert draw_pile(table.board).total() == 30
    assert draw_pile(table.board) - draw_pile(Table("introductory").board) == {
        "discipline-breakdown": 2
    }


@pytest.mark.rule("MOR-1")
def test_the_opponent_draws_as_many_cards_as_the_severity(table, spearmen):
    table.run(MoraleTest(spearmen.id, 2, "ATK-13"))
    assert table.decision.seat == 1
    with pytest.raises(Refused) as refusal:
        table.draw("disarray")
    assert refusal.value.rule == "MOR-1"


@pytest.mark.rule("MOR-2")
def test_there_may_be_no_card_to_resolve(table, spearmen):
    table.run(MoraleTest(spearmen.id, 1, "ATK-13")).draw("uncertainty")
    assert table.happened(ev.MoraleResolved) == [ev.MoraleResolved(spearmen.id, "")]


def test_a_discarded_card_cannot_be_drawn_until_the_deck_runs_out(table, spearmen):
    deck = list(draw_pile(table.board).elements())
    deck.remove("disarray")
    table.set(morale_discards=tuple(deck))
    table.run(MoraleTest(spearmen.id, 2, "ATK-13"))
    with pytest.raises(Refused):
        table.draw("rising-panic")
    table.draw("disarray").draw("rising-panic")
    assert table.options == ["disarray", "rising-panic"]
    assert draw_pile(table.board).total() == 28


@pytest.mark.rule("Q26")
@pytest.mark.parametrize(("severity", "resolved"), [(3, False), (4, True)])
def test_steadfast_adds_an_icon(table, severity, resolved):
    reanimates = table.daqan("reanimates", 2, 2)
    table.run(MoraleTest(reanimates.id, severity, "ATK-13"))
    table.draw("betrayal", "disarray", *["rising-panic"] * (severity - 2))
    assert ("betrayal" in table.options) == resolved


@pytest.mark.parametrize(
    ("card", "tokens"),
    [
        ("rising-panic", {"panic": 2}),
        ("frozen-with-dread", {"immobilize": 1}),
        ("disarray", {"stun": 1}),
        ("wavering-resolve", {"panic": 1}),
    ],
)
def test_cards_that_give_banes(table, spearmen, card, tokens):
    suffer(table, spearmen, card)
    assert spearmen.tokens == tokens


def test_wavering_resolve_takes_boons_instead_if_there_are_any(table):
    spearmen = table.daqan("spearmen", 2, 2, inspiration=2)
    suffer(table, spearmen, "wavering-resolve")
    assert spearmen.tokens == {}


def test_communication_breakdown_inspires_enemies_within_range_two(table, spearmen):
    near = table.waiqar("rune-golems", facing=spearmen, gap=199)
    far = table.waiqar("rune-golems", facing=spearmen, edge="left", gap=201)
    suffer(table, spearmen, "communication-breakdown")
    assert (near.inspiration, far.inspiration, spearmen.inspiration) == (1, 0, 0)


def test_flee_in_terror_turns_an_engaged_unit_and_marches_it_off(table, spearmen):
    table.waiqar("reanimates", 2, 2, facing=spearmen)
    suffer(table, spearmen, "flee-in-terror")
    assert table.decision.seat == 1
    table.choose(label="About face")
    assert (spearmen.at, spearmen.engaged) == ((900, 46, 270), False)


def test_loss_of_faith_takes_a_rear_tray_of_the_owners_choice(table, spearmen):
    suffer(table, spearmen, "loss-of-faith")
    assert (table.decision.seat, table.options) == (0, ["0,1", "1,1"])
    table.choose("1,1")
    assert spearmen.cells == ((0, 0), (1, 0), (0, 1))


def test_betrayal_is_an_attack_on_itself_with_hits_alone(table, spearmen):
    suffer(table, spearmen, "betrayal").roll("hit morale", "surge surge")
    assert table.asking == "assign-damage"
    table.finish()
    assert (spearmen.figures_lost, spearmen.tokens) == (2, {})
    assert len(table.happened(ev.MoraleTested)) == 1


def test_a_lone_tray_cannot_lose_faith_or_be_betrayed(table):
    golem = table.daqan("rune-golems")
    table.run(MoraleTest(golem.id, 3, "ATK-13")).draw("betrayal", "loss-of-faith", "betrayal")
    assert table.happened(ev.MoraleResolved)[0].card == ""


def test_discipline_breakdown_discards_an_upgrade_with_its_figure(table):
    spearmen = table.daqan("spearmen", 2, 2, upgrades=["trumpets", "kari-wraithstalker-infantry"])
    suffer(table, spearmen, "discipline-breakdown").choose("kari-wraithstalker-infantry").finish()
    assert spearmen.state_of("kari-wraithstalker-infantry") == "discarded"
    assert (spearmen.state_of("trumpets"), spearmen.figures) == ("ready", 15)


@pytest.mark.rule("TOK-1")
def test_the_opponent_may_leave_a_bane_unspent(table):
    spearmen = table.daqan("spearmen", 2, 2, stun=3)
    table.reveal(spearmen, "march", 2, "charge")
    assert (table.asking, table.decision.seat) == ("spend-stun", 1)
    table.decline()
    assert spearmen.tokens == {"stun": 3, "panic": 1}


@pytest.mark.rule("TOK-2")
def test_inspiration_removes_a_bane_before_the_reveal(table):
    spearmen = table.daqan("spearmen", 2, 2, inspiration=1, immobilize=1)
    table.reveal(spearmen, "march", 2)
    assert (table.decision.seat, spearmen.revealed) == (0, False)
    table.choose("immobilize")
    assert (spearmen.tokens, spearmen.at) == ({}, (900, 427, 90))


@pytest.mark.rule("TOK-2")
def test_inspiration_readies_an_upgrade_at_the_reveal(table):
    spearmen = table.daqan("spearmen", 2, 2, inspiration=1)
    table.change(spearmen, upgrades=(Upgrade("shield-wall", "exhausted"),))
    table.reveal(spearmen, "march", 2).choose("shield-wall")
    assert (spearmen.state_of("shield-wall"), spearmen.inspiration) == ("ready", 0)


@pytest.mark.rule("TOK-3")
def test_stun_cancels_the_modifier_and_not_the_action(table):
    spearmen = table.daqan("spearmen", 2, 2, stun=1)
    table.reveal(spearmen, "march", 3, "turn", change=-1).choose("1")
    assert (spearmen.at, spearmen.stun) == ((900, 490.5, 90), 0)


@pytest.mark.rule("TOK-4")
def test_immobilize_cancels_a_march_and_play_goes_on(table):
    kari = table.daqan("kari-wraithstalker", immobilize=1)
    table.reveal(kari, "march", 2, "rally").choose("action")
    assert (kari.at, kari.tokens, kari.activated) == ((900, 300, 90), {}, True)


@pytest.mark.rule("D1")
def test_immobilize_can_cancel_a_bonus_march(table):
    lancer = table.daqan("carrion-lancers", immobilize=1)
    table.reveal(lancer, "rally", modifier="march 3")
    assert table.options == ["bonus", "no"]
    table.choose("bonus")
    assert (lancer.at, lancer.tokens) == ((900, 300, 90), {"inspiration": 1})


@pytest.mark.rule("TOK-5", "Q22")
@pytest.mark.parametrize(("face", "severity"), [("blank", 2), ("morale", 3)])
def test_panic_causes_or_worsens_a_test(table, face, severity):
    spearmen = table.daqan("spearmen", 2, 1)
    enemy = table.waiqar("rune-golems", facing=spearmen, panic=2)
    table.reveal(spearmen, "melee").roll(face, "blank").choose("2")
    assert (table.happened(ev.MoraleTested)[0].severity, enemy.panic) == (severity, 0)


@pytest.mark.rule("TOK-6")
def test_blight_removes_a_die_that_the_attacker_picks(table):
    spearmen = table.daqan("spearmen", 2, 1, blight=1)
    table.waiqar("rune-golems", facing=spearmen)
    table.reveal(spearmen, "melee")
    assert table.decision.seat == 1
    table.choose("1")
    assert table.decision.seat == 0
    assert table.pick(1).attack.pool == ("red",)


def test_with_every_die_removed_the_attack_is_cancelled(table):
    spearmen = table.daqan("spearmen", 2, 1, blight=2)
    enemy = table.waiqar("reanimates", 2, 1, facing=spearmen)
    table.reveal(spearmen, "melee", modifier="hit").choose("2")
    assert (table.asking, enemy.figures_lost, table.attack) == (None, 0, None)


@pytest.mark.rule("TOK-7")
def test_a_rally_clears_banes_and_readies_cards(table):
    spearmen = table.daqan("spearmen", 2, 2, panic=2, blight=1)
    table.change(spearmen, upgrades=(Upgrade("shield-wall", "exhausted"),))
    table.reveal(spearmen, "rally").pick("panic-1", "panic-2")
    assert (spearmen.tokens, spearmen.state_of("shield-wall")) == ({"blight": 1}, "ready")
    table.reveal(spearmen, "rally").finish()
    assert spearmen.tokens == {}
    table.reveal(spearmen, "rally")
    assert spearmen.tokens == {"inspiration": 1}


@pytest.mark.rule("MOD-1", "Q24")
@pytest.mark.parametrize(("colour", "hits"), [("red", 0), ("yellow", 1), ("white", 1)])
def test_a_modifier_counts_only_in_a_matching_colour(table, colour, hits):
    spearmen = table.daqan("spearmen", 2, 1)
    table.waiqar("rune-golems", facing=spearmen)
    order = Order(Action("melee", 3, "yellow"), Modifier("enhance", colour, icons=("hit",)))
    assert table.reveal(spearmen, order).attack.icons("hit") == hits


@pytest.mark.rule("MOD-2")
def test_defend_lasts_from_the_reveal_to_the_end_of_the_round(table):
    """Each attack deals 2 damage."""
    spearmen = table.daqan("spearmen", 2, 2)
    enemy = table.waiqar("reanimates", 2, 1, facing=spearmen)
    table.daqan("rune-golems", at=(100, 100, 90))

    def lost_to_one_hit():
        before = spearmen.figures
        table.reveal(enemy, "melee").roll("hit", "blank").finish()
        return before - spearmen.figures

    assert lost_to_one_hit() == 2
    table.reveal(spearmen, "rally", modifier="defend")
    assert lost_to_one_hit() == 1
    table.end_round().draw("blank", "natural", "blank", "natural", "stable")
    assert lost_to_one_hit() == 2


@pytest.mark.rule("MOD-4")
def test_a_bonus_action_follows_the_main_one(table):
    cavalry = table.daqan("oathsworn-cavalry", 2, 1)
    table.reveal(cavalry, "march", 1, "march 2")
    assert [move.pose.y for move in table.happened(ev.UnitMoved)] == [363.5, 490.5]


@pytest.mark.rule("MOD-5")
def test_a_skill_action_resolves_one_skill(table):
    lancer = table.daqan("carrion-lancers", upgrades=["war-crier"], stun=1)
    enemy = table.waiqar("rune-golems", facing=lancer, gap=200)
    table.reveal(lancer, "skill")
    assert [option.card for option in table.decision.options] == ["carrion-lancers", "war-crier"]
    table.use("carrion-lancers")
    assert (enemy.tokens, table.asking) == ({"blight": 1}, None)


@pytest.mark.rule("MOD-8")
@pytest.mark.parametrize(("unstable", "y"), [(0, 300), (2, 427), (4, 554)])
def test_a_rune_on_a_dial_is_the_number_showing(table, unstable, y):
    table.runes(unstable=unstable)
    golem = table.daqan("rune-golems")
    table.reveal(golem, "march", "unstable")
    assert golem.pose.y == y


@pytest.mark.rule("EX-12")
def test_a_rune_in_an_ability_is_the_number_showing(table):
    table.runes(unstable=4)
    reanimates = table.waiqar("reanimates", 2, 2)
    damage = {"do": "damage", "to": "self", "count": "unstable"}
    table.run(Perform((damage,), Use(reanimates.id, "reanimates", 0))).finish()
    assert reanimates.figures_lost == 4
