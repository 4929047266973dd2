"""Squaring up, engaged units, closing in and reforming."""

import pytest

from runewars_core.engine import events as ev
from runewars_core.engine.errors import Refused
from runewars_core.engine.rules import space
from tests.engine.table import TRAY, Table


@pytest.mark.rule("ENG-2", "ENG-3")
def test_squaring_up_pivots_and_then_slides_either_way(table):
    """The slide stops at the first alignment in the direction picked."""
    reanimates = table.waiqar("reanimates", 3, 2, at=(900, 500, 270))
    golem = table.daqan("rune-golems", at=(900, 400, 80))
    table.reveal(golem, "march", 2)
    ends = sorted((round(o.pose.x, 1), o.pose.y, o.pose.facing) for o in table.decision.options)
    assert ends == [(900, 500, 90), (963.5, 500, 90)]
    table.choose(table.options[1])
    assert table.aligned(golem, reanimates)


def _corner_ahead(table, offset):
    """A one-tray enemy stands as a diamond, its lowest corner `offset` mm right of x = 900."""
    half = TRAY / 2 / 2**0.5
    return table.waiqar("carrion-lancers", at=(900 + offset + half, 400 + half, 315))


@pytest.mark.rule("ENG-4", "EX-3")
def test_at_a_corner_the_side_with_more_trays_swings_in(table):
    """Two trays are right of the corner, and none wholly left of it."""
    spearmen = table.daqan("spearmen", 3, 1)
    _corner_ahead(table, -TRAY)
    table.reveal(spearmen, "march", 2).finish()
    assert spearmen.pose.facing == 135


@pytest.mark.rule("ENG-4")
def test_at_a_corner_a_tie_is_the_players_choice(table):
    spearmen = table.daqan("spearmen", 3, 1)
    _corner_ahead(table, 0)
    table.reveal(spearmen, "march", 2)
    assert {option.pose.facing for option in table.decision.options} == {45, 135}


def _hemmed_in(table):
    golem = table.daqan("rune-golems")
    enemy = _corner_ahead(table, 0)
    rocks = [table.terrain(900 + side * 60, 400, size=(20, 30)) for side in (-1, 1)]
    table.reveal(golem, "march", 2)
    return golem, enemy, rocks


@pytest.mark.rule("ENG-5", "Q4", "D10")
def test_a_unit_that_cannot_square_up_stays_engaged_where_it_collided(table):
    golem, enemy, _rocks = _hemmed_in(table)
    assert golem.at == (900, 400, 90)
    assert list(golem.contacts) == [enemy.id]
    assert table.happened(ev.SquaringUpFailed)


@pytest.mark.rule("ENG-5")
def test_it_tries_again_after_revealing(table):
    golem, enemy, _rocks = _hemmed_in(table)
    table.set(terrain={})
    table.reveal(golem, "rally").finish()
    assert table.aligned(golem, enemy)


@pytest.mark.rule("ENG-5")
def test_it_does_not_try_again_while_engaged_with_another(table):
    golem, _enemy, _rocks = _hemmed_in(table)
    table.set(terrain={})
    table.waiqar("ardus-ixerebus", facing=golem, edge="rear")
    table.reveal(golem, "rally").finish()
    assert golem.at == (900, 400, 90)


@pytest.mark.rule("ENG-6", "Q8")
def test_an_engaged_units_charge_is_cancelled(table):
    spearmen = table.daqan("spearmen", 2, 2)
    table.waiqar("reanimates", 2, 2, facing=spearmen, edge="rear")
    table.reveal(spearmen, "march", 2, "charge")
    assert (spearmen.at, spearmen.panic, table.asking) == ((900, 300, 90), 0, None)
    assert table.happened(ev.ActionCancelled)[0].cause == "ENG-6"


@pytest.mark.rule("ENG-7")
def test_an_engaged_unit_may_slide_along_its_enemy(table):
    """To the right it would lose contact, and forward it cannot go."""
    golem = table.daqan("rune-golems")
    reanimates = table.waiqar("reanimates", 2, 2, facing=golem)
    table.reveal(golem, "shift", 1)
    assert table.options == ["left", "rear", "no"]
    table.choose("left")
    assert (golem.at, list(golem.contacts), golem.panic) == ((836.5, 300, 90), [reanimates.id], 0)


@pytest.mark.rule("ENG-7")
def test_a_slide_must_collide_with_nothing(table):
    golem = table.daqan("rune-golems")
    table.waiqar("reanimates", 2, 2, facing=golem)
    table.terrain(820, 260, size=(20, 20))
    assert table.reveal(golem, "shift", 1).options == ["rear", "no"]


@pytest.mark.rule("ENG-8", "EX-4")
def test_disengaging_costs_panic(table):
    archers = table.daqan("reanimate-archers", 2, 1)
    table.waiqar("spearmen", 2, 2, facing=archers)
    table.reveal(archers, "shift", 2).choose("rear")
    assert (archers.at, archers.engaged, archers.panic) == ((900, 173, 90), False, 1)


def test_with_enemies_on_two_edges_there_is_no_disengaging(table):
    golem = table.daqan("rune-golems")
    table.waiqar("carrion-lancers", facing=golem)
    table.waiqar("ardus-ixerebus", facing=golem, edge="left")
    table.reveal(golem, "shift", 1)
    assert golem.at == (900, 300, 90)
    assert table.happened(ev.ActionCancelled)[0].cause == "ENG-7"


def _break_rear_rank(table):
    reanimates = table.waiqar("reanimates", 2, 2, at=(900, 400, 90))
    cavalry = table.daqan("oathsworn-cavalry", 2, 1, facing=reanimates, edge="rear")
    table.reveal(cavalry, "melee").until("roll")
    table.roll(*["hit hit", "hit hit", "blank", "blank"][: len(table.attack.pool)])
    return cavalry, reanimates


@pytest.mark.rule("ENG-9", "D9")
def test_closing_in_follows_lost_trays_with_no_other_effect(table):
    cavalry, reanimates = _break_rear_rank(table)
    assert (table.asking, cavalry.engaged) == ("close-in", False)
    assert not table.happened(ev.AttackEnded)
    table.choose("front")
    assert table.aligned(cavalry, reanimates)
    assert (cavalry.at, cavalry.panic, reanimates.panic) == ((900, 400 - TRAY, 90), 0, 0)


@pytest.mark.rule("ENG-10")
def test_not_closing_in_is_not_disengaging(table):
    cavalry, _reanimates = _break_rear_rank(table)
    table.decline()
    assert (cavalry.engaged, cavalry.panic) == (False, 0)


@pytest.mark.rule("GAME-9")
def test_the_introductory_battle_has_no_closing_in_or_flanking_die():
    table = Table("introductory")
    reanimates = table.waiqar("reanimates", 2, 2, at=(400, 400, 90))
    cavalry = table.daqan("oathsworn-cavalry", 2, 2, facing=reanimates, edge="rear")
    table.reveal(cavalry, "melee").roll("hit hit", "hit hit", "blank")
    assert (table.asking, cavalry.engaged, reanimates.trays) == (None, False, 2)


def _corner_to_corner(table):
    archers = table.waiqar("reanimate-archers", 2, 1, at=(900, 400, 270))
    kari = table.daqan("kari-wraithstalker", facing=archers)
    table.reveal(kari, "melee").roll("hit", "hit").pick().choose(tray=(1, 0))
    return kari, archers


@pytest.mark.rule("Q11")
def test_corner_to_corner_is_not_engaged(table):
    kari, archers = _corner_to_corner(table)
    assert (table.gap(kari, archers), kari.engaged, table.asking) == (0, False, "close-in")
    assert archers.pose.x == 900 + TRAY / 2


@pytest.mark.rule("D4")
def test_closing_in_side_by_side_keeps_the_facing(table):
    kari, archers = _corner_to_corner(table)
    assert table.options == ["front", "right", "no"]
    table.choose("front").finish()
    assert (kari.pose.facing, kari.contacts) == (90, {archers.id: ("right",)})


@pytest.mark.rule("ENG-11")
@pytest.mark.parametrize(
    ("edge", "flanking"), [("front", False), ("left", True), ("right", True), ("rear", True)]
)
def test_a_front_on_a_side_or_rear_is_flanking(table, edge, flanking):
    reanimates = table.waiqar("reanimates", 2, 2)
    golem = table.daqan("rune-golems", facing=reanimates, edge=edge)
    assert space.flanks(golem.now, reanimates.now) == flanking
    assert not space.flanks(reanimates.now, golem.now)


@pytest.mark.rule("REF-1")
def test_a_reform_turns_on_the_centre_to_any_facing(table):
    """The centre of this 2 x 2 is (900, 236.5)."""
    spearmen = table.daqan("spearmen", 2, 2)
    table.reveal(spearmen, "reform")
    with pytest.raises(Refused) as refusal:
        table.place(900, 300, 0)
    assert refusal.value.rule == "REF-1"
    table.place(900 + TRAY * 0.6, 236.5 + TRAY * 0.8, 53.130102)
    assert spearmen.at == (938.1, 287.3, 53.1)


@pytest.mark.rule("REF-2", "EX-5")
def test_only_a_reforms_end_must_be_clear(table):
    """At a right angle the cavalry would be on the rock."""
    cavalry = table.daqan("oathsworn-cavalry", 2, 1)
    table.terrain(900, 320, size=(40, 20))
    table.reveal(cavalry, "reform")
    with pytest.raises(Refused) as refusal:
        table.place(900 + TRAY / 2, 300 - TRAY / 2, 0)
    assert refusal.value.rule == "REF-2"
    table.place(900, 300 - TRAY, 270)
    assert cavalry.at == (900, 236.5, 270)


@pytest.mark.rule("REF-3", "Q17")
def test_an_engaged_unit_reforms_on_one_of_its_trays(table):
    """It turns on its rear middle tray, and meets the enemy with its middle file."""
    spearmen = table.daqan("spearmen", 3, 2)
    enemy = table.waiqar("carrion-lancers", facing=spearmen, edge="right")
    table.reveal(spearmen, "reform")
    [turned] = [o for o in table.decision.options if o.tray == (1, 1) and o.pose.facing == 0]
    table.choose(turned.id)
    assert spearmen.contacts == {enemy.id: ("front",)}
    assert spearmen.at[:2] == enemy.at[:2]


@pytest.mark.rule("REF-3")
def test_an_engaged_reform_must_touch_nothing_new(table):
    spearmen = table.daqan("spearmen", 3, 2)
    table.waiqar("carrion-lancers", facing=spearmen, edge="right")
    table.terrain(900, 300 - 3 * TRAY - 10, size=(40, 20))
    table.reveal(spearmen, "reform")
    assert not [o for o in table.decision.options if o.tray == (1, 1) and o.pose.facing == 0]


@pytest.mark.rule("MOVE-9", "ATK-1")
def test_a_charge_may_attack_an_enemy_met_by_squaring_up():
    """Coming in askew it strikes one of two neighbours, and ends against both."""
    table = Table()
    struck = table.waiqar("carrion-lancers", at=(900, 500, 270))
    beside = table.waiqar("reanimates", at=(963.5, 500, 270))
    cavalry = table.daqan("oathsworn-cavalry", 2, 1, at=(925, 440, 80))
    table.reveal(cavalry, "march", 2, "charge").until("target")
    assert [hit.obstacle for hit in table.happened(ev.Collided)] == [struck.id]
    assert set(table.options) == {struck.id, beside.id, "no"}


@pytest.mark.rule("ENG-7", "ENG-8", "D14")
def test_an_engaged_unit_need_not_shift(table):
    """Kari dials a shift, and one tray engages her before she reveals."""
    kari = table.daqan("kari-wraithstalker")
    table.waiqar("carrion-lancers", facing=kari)
    table.reveal(kari, "shift", 1)
    assert table.options == ["rear", "no"]
    table.decline()
    assert (kari.at, kari.engaged, kari.panic) == ((900, 300, 90), True, 0)


def test_an_engaged_unit_need_not_make_a_bonus_shift(table):
    kari = table.daqan("kari-wraithstalker")
    table.waiqar("carrion-lancers", facing=kari)
    table.reveal(kari, "rally", modifier="shift 1").decline()
    assert (kari.engaged, kari.panic, kari.inspiration) == (True, 0, 1)


def golem_in_a_notch(table):
    """Its front is on the rear of a 2 x 2 that lacks a tray, and its left on that unit's right."""
    spearmen = table.daqan("spearmen", 2, 2, without=[(1, 1)])
    golem = table.waiqar("rune-golems", at=(900 + TRAY / 2, 300 - TRAY, 90))
    assert golem.contacts == {spearmen.id: ("front", "left")}
    return spearmen, golem


@pytest.mark.rule("REF-3")
def test_a_reform_keeps_every_edge_that_the_unit_touches(table):
    """No other facing keeps both of the golem's edges, so the Spearmen stay."""
    spearmen, golem = golem_in_a_notch(table)
    table.reveal(spearmen, "reform")
    assert (table.asking, spearmen.at) == (None, (900, 300, 90))
    assert golem.contacts == {spearmen.id: ("front", "left")}


@pytest.mark.rule("ENG-7")
def test_a_shift_keeps_every_edge_that_the_unit_touches(table):
    """Going left would keep the golems' front edge, but give up their side."""
    spearmen = table.daqan("spearmen", 3, 2, without=[(1, 1), (2, 1)])
    golem = table.waiqar("rune-golems", 2, 2, at=(900 + TRAY / 2, 300 - TRAY, 90))
    assert golem.contacts == {spearmen.id: ("front", "left")}
    table.reveal(spearmen, "shift", 1)
    assert (table.asking, spearmen.at) == (None, (900, 300, 90))
    assert table.happened(ev.ActionCancelled)[-1].cause == "ENG-7"


@pytest.mark.rule("REF-2")
@pytest.mark.parametrize("obstacle", ["terrain", "ally", "enemy", "edge of the table"])
def test_a_reform_cannot_end_touching_something_new(table, obstacle):
    """Turned to its left, a 3 x 1 would have its side flush with the obstacle."""
    y = 2 * TRAY if obstacle == "edge of the table" else 300
    spearmen = table.daqan("spearmen", 3, 1, at=(900, y, 90))
    if obstacle == "terrain":
        table.terrain(900, y + TRAY + 45)
    elif obstacle != "edge of the table":
        table.add(int(obstacle == "enemy"), "rune-golems", 1, 1, (900, y + TRAY, 270))
    table.reveal(spearmen, "reform")
    assert {0, 180}.isdisjoint(option.pose.facing for option in table.decision.options)
    with pytest.raises(Refused, match="touch") as refusal:
        table.place(900 - TRAY / 2, y - TRAY / 2, 180)
    assert refusal.value.rule == "REF-2"


@pytest.mark.rule("REF-2")
def test_a_reform_may_go_on_touching_what_it_touched(table):
    golem = table.daqan("rune-golems", at=(900, TRAY, 90))
    table.terrain(900, TRAY + 45)
    table.reveal(golem, "reform").choose(label="About face")
    assert golem.at == (900, 0, 270)


@pytest.mark.rule("REF-3")
@pytest.mark.parametrize(("y", "reaches_back"), [(2 * TRAY, False), (2 * TRAY + 1, True)])
def test_an_engaged_reform_cannot_end_touching_the_edge_of_the_table(table, y, reaches_back):
    """Turned on one tray, a 2 x 1 is two trays deep."""
    cavalry = table.daqan("oathsworn-cavalry", 2, 1, at=(900, y, 90))
    table.waiqar("reanimates", 2, 1, facing=cavalry)
    table.reveal(cavalry, "reform")
    assert any(o.pose.facing in (0, 180) for o in table.decision.options) == reaches_back
