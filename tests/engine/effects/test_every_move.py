"""A card that changes how a unit moves does so in every kind of move, and beside other cards."""

import pytest
from msgspec.structs import replace

from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.rules.engagement import CloseIn
from tests.engine.effects.card_trial import CardTrial
from tests.engine.table import TRAY, Table


def test_wraiths_with_metered_march_stop_short_beyond_an_enemy():
    """Speed 4 is 254 mm, and they are clear of the enemy after 147."""
    f = CardTrial("wraiths", upgrades=["metered-march"], gap=20, foe={"size": (2, 1)})
    f.reveal(f.me, "march", 4).choose("front through 1")
    assert f.asking == "stop-short"
    assert not [o for o in f.decision.options if o.count and 20 < o.count < 147]
    f.go("stop 30")
    assert (f.advance(), f.me.engaged, f.me.panic) == ((0, 152.4), False, 0)


@pytest.mark.rule("ENG-8")
def test_engaged_wraiths_shift_back_through_an_ally():
    f = CardTrial("wraiths", at=(900, 400, 90))
    f.daqan("reanimates", 2, 1, at=(900, 400 - TRAY, 90))
    f.act("shift", 2, "rear through 1")
    assert (f.me.at, f.me.engaged, f.me.panic) == ((900, 400 - 2 * TRAY, 90), False, 1)


@pytest.mark.rule("ENG-7", "ENG-8")
def test_engaged_wraiths_cannot_shift_forward_through_their_enemy():
    """That is neither along the enemy nor away from it."""
    f = CardTrial("wraiths", foe={"size": (2, 1)})
    assert f.reveal(f.me, "shift", 3).options == ["rear", "no"]


@pytest.mark.rule("D14")
def test_wraiths_that_stay_engaged_have_not_shifted_and_do_not_reform():
    f = CardTrial("wraiths")
    assert f.act("shift", 1, "no").moves() == []


@pytest.mark.rule("ENG-8")
def test_metered_march_stops_short_while_disengaging():
    """5 of the template's 12 steps."""
    f = CardTrial("metered-march").act("shift", 1, "rear", "stop 5")
    assert (f.advance(), f.me.engaged, f.me.panic) == ((0, -26.5), False, 1)


@pytest.mark.rule("ENG-7")
def test_metered_march_allows_a_slide_that_the_whole_template_would_not():
    """Speed 3 would carry it past the end of the enemy, which is two trays wide."""
    f = CardTrial("metered-march", foe={"size": (2, 1)})
    f.reveal(f.me, "shift", 3).choose("left")
    assert "all" not in f.options
    assert max(option.count for option in f.decision.options) < 2 * TRAY
    f.go("stop 19")
    assert (f.advance(), f.me.engaged, f.me.panic) == ((-95.2, 0), True, 0)


@pytest.mark.rule("ENG-9", "D15")
def test_a_card_that_turns_a_shift_turns_a_closing_in():
    f = CardTrial("wildcalls-instinct", gap=20)
    f.run(CloseIn(f.me.id, f.foe.id))
    assert f.options[:3] == ["front", "front turn left", "front turn right"]
    f.go("front turn left")
    assert (f.aligned(f.me, f.foe), f.me.panic) == (True, 0)


@pytest.mark.rule("ENG-9", "D15")
def test_wraiths_close_in_through_an_obstacle():
    """It takes a template longer than a tray to end clear of what was passed."""
    cards = builtin_catalogue()
    table = Table(catalogue=replace(cards, measures=replace(cards.measures, straight=(120,))))
    wraiths = table.daqan("wraiths", 2, 1)
    table.terrain(900, 315, size=(40, 10))
    enemy = table.waiqar("spearmen", 2, 1, facing=wraiths, gap=100)
    table.run(CloseIn(wraiths.id, enemy.id)).choose("front through 1")
    assert (wraiths.at, wraiths.engaged) == ((900, 400, 90), True)


def test_a_march_out_of_terrain_is_the_first_march_of_an_activation():
    """Dead Sprint is offered for it, and so not for the bonus march."""
    f = CardTrial("dead-sprint", gap=500)
    f.change(f.me, terrain=f.terrain(900, 170, capacity=2))
    f.reveal(f.me, "march", 2, "march 1").decline().place(900, 215 + TRAY, 90)
    assert (f.asking, f.me.at) == (None, (900, 215 + 2 * TRAY, 90))
