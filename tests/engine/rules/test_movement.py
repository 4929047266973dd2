"""Marching, shifting and colliding. A unit's default place is (900, 300), facing up the table."""

import pytest

from runewars_core.engine import events as ev
from runewars_core.engine.errors import Refused
from runewars_core.engine.rules import space
from tests.engine.table import TRAY


@pytest.mark.rule("UNIT-1")
def test_a_unit_is_joined_trays_that_face_one_way(table):
    """3 x 2 trays are one rectangle behind the front edge."""
    spearmen = table.daqan("spearmen", 3, 2)
    bounds = space.body(table.board, spearmen.now).polygon.bounds
    assert bounds == pytest.approx((900 - 1.5 * TRAY, 300 - 2 * TRAY, 900 + 1.5 * TRAY, 300))


@pytest.mark.rule("UNIT-2")
@pytest.mark.parametrize(
    ("card", "figures"),
    [("spearmen", 4), ("oathsworn-cavalry", 2), ("rune-golems", 1), ("kari-wraithstalker", 1)],
)
def test_figures_in_a_tray(table, card, figures):
    assert table.daqan(card).figures == figures


@pytest.mark.rule("UNIT-3")
def test_a_short_rank_is_partial(table):
    spearmen = table.daqan("spearmen", 3, 3, without=[(0, 2)])
    assert (spearmen.ranks, spearmen.full_ranks) == (3, 2)


@pytest.mark.rule("UNIT-4", "ENG-1")
def test_only_enemies_in_contact_are_engaged(table):
    spearmen = table.daqan("spearmen", 2, 2)
    table.daqan("rune-golems", facing=spearmen, edge="left")
    enemy = table.waiqar("reanimates", 2, 2, facing=spearmen)
    table.waiqar("carrion-lancers", facing=spearmen, edge="right", gap=1)
    assert list(spearmen.contacts) == [enemy.id]


@pytest.mark.rule("MOVE-1")
@pytest.mark.parametrize("speed", [1, 2, 3, 4])
def test_a_march_goes_the_whole_template(table, speed):
    spearmen = table.daqan("spearmen", 2, 2)
    table.reveal(spearmen, "march", speed)
    assert spearmen.at == (900, 300 + speed * TRAY, 90)


@pytest.mark.rule("MOVE-2")
@pytest.mark.parametrize(
    ("way", "end"),
    [
        ("front", (900, 363.5)),
        ("rear", (900, 236.5)),
        ("left", (836.5, 300)),
        ("right", (963.5, 300)),
    ],
)
def test_a_shift_goes_any_way_and_keeps_its_facing(table, way, end):
    spearmen = table.daqan("spearmen", 2, 2)
    table.reveal(spearmen, "shift", 1).choose(way)
    assert spearmen.at == (*end, 90)


@pytest.mark.rule("MOVE-3")
def test_a_turn_swings_about_a_point_beside_the_inner_corner(table):
    """On turn 2 the inner front corner goes 114.3 mm ahead and 47.4 mm aside."""
    spearmen = table.daqan("spearmen", 2, 2)
    table.reveal(spearmen, "march", 3, "turn", change=-1)
    assert table.options == ["front turn left", "front turn right"]
    table.choose("front turn right")
    assert spearmen.pose.facing == 45
    assert spearmen.pose.point(TRAY, 0) == pytest.approx((963.5 + 47.4, 300 + 114.3), abs=0.1)


@pytest.mark.rule("MOVE-3")
def test_a_shift_can_wheel_on_its_leading_edge(table):
    golem = table.daqan("rune-golems")
    table.reveal(golem, "shift", 1, "wheel").choose("rear wheel left")
    assert golem.pose.facing == 180


@pytest.mark.rule("MOVE-3")
def test_a_turning_charge_is_both(table):
    cavalry = table.daqan("oathsworn-cavalry", 2, 1)
    table.reveal(cavalry, "march", 2, "turning_charge").choose("front turn left")
    assert (cavalry.pose.facing, cavalry.panic) == (135, 1)


@pytest.mark.rule("MOVE-4")
def test_a_modifier_changes_the_speed(table):
    reanimates = table.daqan("reanimates", 2, 2)
    table.reveal(reanimates, "march", 3, "charge", change=-1)
    assert reanimates.at == (900, 427, 90)


@pytest.mark.rule("MOVE-4", "GAME-8")
def test_at_speed_zero_a_unit_stays(table):
    spearmen = table.daqan("spearmen", 2, 2)
    table.reveal(spearmen, "march", 2, "wheel", change=-2)
    assert spearmen.at == (900, 300, 90)
    assert table.happened(ev.ActionCancelled) == [
        ev.ActionCancelled(spearmen.id, "march", "MOVE-4")
    ]


@pytest.mark.rule("Q1")
def test_a_speed_with_no_template_uses_the_highest(table):
    """With Trumpets, march 3 and wheel -2 is speed 3, moved on wheel 2."""
    spearmen = table.daqan("spearmen", 2, 2, upgrades=["trumpets"])
    table.reveal(spearmen, "march", 3, "wheel", change=-2).choose("front wheel left")
    assert spearmen.pose.point(-TRAY, 0) == pytest.approx((836.5 - 80.9, 300 + 80.9), abs=0.1)


@pytest.mark.rule("D7")
def test_trumpets_work_on_a_turning_charge_but_not_a_straight_one(table):
    spearmen = table.daqan("spearmen", 2, 2, upgrades=["trumpets"])
    table.reveal(spearmen, "march", 3, "turning_charge", change=-1).choose("front turn left")
    table.reveal(spearmen, "march", 3, "charge", change=-1)
    assert [move.template.speed for move in table.happened(ev.UnitMoved)] == [3, 2]


@pytest.mark.rule("MOVE-5", "Q2")
def test_the_tables_edge_stops_a_unit(table):
    spearmen = table.daqan("spearmen", 2, 2, at=(900, 850, 90))
    table.reveal(spearmen, "march", 3)
    assert (spearmen.at, spearmen.destroyed, spearmen.panic) == ((900, 914.4, 90), False, 0)


@pytest.mark.rule("MOVE-5", "MOVE-6")
def test_a_unit_stops_at_the_obstacle_nearest_its_start(table):
    """It would end clear beyond a thin rock, and an enemy stands behind that."""
    golem = table.daqan("rune-golems")
    rock = table.terrain(900, 355, size=(100, 10))
    table.waiqar("carrion-lancers", at=(900, 500, 270))
    table.reveal(golem, "march", 4)
    assert golem.at == (900, 350, 90)
    assert table.happened(ev.Collided) == [ev.Collided(golem.id, rock)]


@pytest.mark.rule("MOVE-7", "EX-2")
def test_cavalry_passes_through_one_allied_tray(table):
    cavalry = table.daqan("oathsworn-cavalry", 2, 1)
    table.daqan("spearmen", 2, 1, at=(1000, 380, 90))
    table.reveal(cavalry, "march", 3)
    assert cavalry.at == (900, 490.5, 90)


@pytest.mark.rule("MOVE-7")
def test_two_allied_trays_block_the_way(table):
    cavalry = table.daqan("oathsworn-cavalry", 2, 1)
    table.daqan("spearmen", 2, 1, at=(900, 380, 90))
    table.reveal(cavalry, "march", 3)
    assert (cavalry.at, cavalry.panic) == ((900, 380 - TRAY, 90), 0)


@pytest.mark.rule("Q23")
def test_one_tray_each_of_two_allies_can_be_crossed(table):
    cavalry = table.daqan("oathsworn-cavalry", 2, 1)
    table.daqan("rune-golems", at=(850, 380, 90))
    table.daqan("kari-wraithstalker", at=(950, 380, 90))
    table.reveal(cavalry, "march", 3)
    assert cavalry.at == (900, 490.5, 90)


@pytest.mark.rule("D3")
def test_speed_two_carries_one_rank_over_a_touching_ally(table):
    golem = table.daqan("rune-golems")
    table.daqan("kari-wraithstalker", at=(900, 300 + TRAY, 90))
    table.reveal(golem, "march", 2)
    assert golem.at == (900, 427, 90)


@pytest.mark.rule("Q5")
def test_a_charge_cannot_end_on_an_ally(table):
    """The enemy would stop it while it is still over the ally, so the ally stops it."""
    cavalry = table.daqan("oathsworn-cavalry", 2, 1)
    table.daqan("rune-golems", at=(850, 400, 90))
    enemy = table.waiqar("carrion-lancers", at=(950, 420, 270))
    table.reveal(cavalry, "march", 4, "charge")
    assert cavalry.at == (900, 400 - TRAY, 90)
    assert (enemy.engaged, cavalry.panic) == (False, 1)


@pytest.mark.rule("MOVE-8", "EX-1")
def test_marching_into_an_enemy_costs_panic(table):
    spearmen = table.daqan("spearmen", 2, 2)
    reanimates = table.waiqar("reanimates", 2, 2, at=(920, 450, 260))
    table.reveal(reanimates, "march", 3).finish()
    assert (reanimates.panic, spearmen.panic) == (1, 0)
    assert table.aligned(reanimates, spearmen)
    assert not table.happened(ev.AttackDeclared)


@pytest.mark.rule("MOVE-9")
def test_a_charge_that_connects_may_attack(table):
    spearmen = table.daqan("spearmen", 2, 2)
    reanimates = table.waiqar("reanimates", 2, 2, facing=spearmen, gap=100)
    table.reveal(spearmen, "march", 2, "charge")
    assert table.options == [reanimates.id, "no"]
    table.choose(reanimates)
    assert (table.attack.kind, spearmen.panic) == ("melee", 0)


def test_impact_panics_the_unit_charged(table):
    cavalry = table.daqan("oathsworn-cavalry", 2, 1, upgrades=["bull-pennon"])
    reanimates = table.waiqar("reanimates", 2, 2, facing=cavalry, gap=100)
    table.reveal(cavalry, "march", 2, "charge")
    assert reanimates.panic == 2


@pytest.mark.rule("MOVE-10")
def test_a_charge_that_misses_costs_panic(table):
    spearmen = table.daqan("spearmen", 2, 2)
    table.waiqar("reanimates", 2, 2, facing=spearmen, gap=128)
    table.reveal(spearmen, "march", 2, "charge")
    assert (spearmen.panic, table.asking) == (1, None)


def test_an_exact_touch_is_a_collision(table):
    spearmen = table.daqan("spearmen", 2, 2)
    table.waiqar("reanimates", 2, 2, facing=spearmen, gap=127)
    table.reveal(spearmen, "march", 2, "charge")
    assert (spearmen.panic, table.asking) == (0, "target")


@pytest.mark.rule("D5")
@pytest.mark.parametrize(("speed", "collides"), [(1, True), (4, False)])
def test_a_graze_is_a_collision_only_if_it_ends_in_touch(table, speed, collides):
    golem = table.daqan("rune-golems")
    table.waiqar("carrion-lancers", at=(900 + TRAY, 320, 270))
    table.reveal(golem, "march", speed).finish()
    assert bool(table.happened(ev.Collided)) == collides


def test_a_path_that_is_not_offered_is_refused(table):
    spearmen = table.daqan("spearmen", 2, 2)
    table.reveal(spearmen, "march", 2, "turn")
    with pytest.raises(Refused) as refusal:
        table.choose("front wheel left")
    assert refusal.value.rule == "MOVE-1"


@pytest.mark.rule("MOVE-4", "D11")
@pytest.mark.parametrize("bonus", ["march 1", "shift 1"])
def test_no_bonus_move_follows_a_march_of_speed_0(table, bonus):
    """A golem's speed is a number of runes, and none is showing."""
    golem = table.daqan("rune-golems")
    table.runes(unstable=0)
    table.reveal(golem, "march", "unstable", bonus)
    assert (table.asking, golem.at) == (None, (900, 300, 90))


@pytest.mark.rule("D11")
def test_a_bonus_action_that_is_no_move_follows_a_march_of_speed_0(table):
    golem = table.daqan("rune-golems")
    table.reveal(golem, "march", 0, "rally")
    assert golem.inspiration == 1
