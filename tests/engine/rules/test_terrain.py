"""Terrain. The default piece is 160 x 90 mm; at (900, 400) its near edge is y = 355."""

import pytest

from runewars_core.engine import events as ev
from runewars_core.engine.errors import Refused
from runewars_core.engine.rules.combat.targets import legal_targets
from tests.engine.table import TRAY


def sees(table, unit, enemy):
    return enemy.now in legal_targets(table.board, unit.now, "ranged")


@pytest.mark.rule("EX-10", "TER-1", "TER-9", "TER-11", "TER-13")
def test_archers_hold_a_wall_and_march_out(table):
    wall = table.terrain(900, 400, capacity=4)
    archers = table.daqan("reanimate-archers", 2, 1)
    spearmen = table.waiqar("spearmen", 2, 2, at=(900, 500, 270))

    table.reveal(archers, "march", 2).choose(wall)
    assert archers.terrain == wall
    table.reveal(spearmen, "march", 2)
    assert archers.contacts == {spearmen.id: ("front",)}

    table.reveal(archers, "march", 2)
    with pytest.raises(Refused) as refusal:
        table.place(900, 355, 90)
    assert refusal.value.rule == "TER-11"
    table.place(900, 355 - TRAY, 270)
    assert (archers.terrain, archers.engaged, archers.panic) == ("", False, 1)


@pytest.mark.rule("TER-1")
def test_a_unit_too_large_stays_outside(table):
    table.terrain(900, 400, capacity=3)
    spearmen = table.daqan("spearmen", 2, 2)
    table.reveal(spearmen, "march", 2)
    assert (spearmen.at, spearmen.terrain, table.asking) == ((900, 355, 90), "", None)


@pytest.mark.rule("TER-2")
@pytest.mark.parametrize(("enters", "inspiration"), [(True, 0), (False, 1)])
def test_entering_loses_the_bonus_action(table, enters, inspiration):
    piece = table.terrain(900, 400, capacity=1)
    kari = table.daqan("kari-wraithstalker")
    table.reveal(kari, "march", 2, "rally").choose(piece if enters else "no")
    assert kari.inspiration == inspiration


@pytest.mark.rule("TER-3", "TER-4")
def test_taxing_and_deadly_come_before_entering(table):
    """4 damage costs a tray, and the rest then fit."""
    table.terrain(900, 400, capacity=3, taxing=2, deadly=4)
    spearmen = table.daqan("spearmen", 2, 2)
    table.reveal(spearmen, "march", 2)
    assert (table.asking, table.decision.seat) == ("assign-damage", 1)
    table.choose("0,1")
    assert (spearmen.panic, spearmen.trays, table.asking) == (2, 3, "enter-terrain")


@pytest.mark.rule("Q6", "Q7")
def test_terrain_that_it_already_touches_blocks_it_with_no_collision(table):
    table.terrain(900, 345, capacity=6, deadly=3)
    spearmen = table.daqan("spearmen", 2, 2)
    table.reveal(spearmen, "march", 3)
    assert (spearmen.at, spearmen.figures_lost, table.asking) == ((900, 300, 90), 0, None)


@pytest.mark.rule("TER-5", "TER-6", "TER-10")
@pytest.mark.parametrize(
    ("keyword", "kind", "lost"),
    [
        ("cover", "ranged", 1),
        ("cover", "melee", 2),
        ("fortified", "ranged", 2),
        ("fortified", "melee", 1),
    ],
)
def test_cover_and_fortified(table, keyword, kind, lost):
    """2 damage, against defense 1 or 2."""
    piece = table.terrain(900, 400, capacity=4, **{keyword: 1})
    spearmen = table.waiqar("spearmen", 2, 2, at=(900, 400, 270), inside=piece)
    archers = table.daqan("reanimate-archers", 2, 1, at=(900, 355 if kind == "melee" else 100, 90))
    table.reveal(archers, kind)
    table.roll(*("hit", "blank")[: len(table.attack.pool)]).finish()
    assert spearmen.figures_lost == lost


@pytest.mark.rule("TER-7")
@pytest.mark.parametrize("elevated", [0, 1])
def test_an_elevated_occupant_sees_over_everything(table, elevated):
    piece = table.terrain(900, 200, capacity=2, elevated=elevated)
    archers = table.daqan("reanimate-archers", 2, 1, at=(900, 200, 90), inside=piece)
    table.terrain(900, 400, size=(400, 20))
    enemy = table.waiqar("rune-golems", at=(900, 600, 270))
    assert sees(table, archers, enemy) == bool(elevated)


@pytest.mark.rule("TER-8")
@pytest.mark.parametrize("exposed", [0, 1])
def test_exposed_terrain_blocks_no_sight(table, exposed):
    archers = table.daqan("reanimate-archers", 2, 1)
    table.terrain(900, 400, size=(400, 20), exposed=exposed)
    enemy = table.waiqar("rune-golems", at=(900, 600, 270))
    assert sees(table, archers, enemy) == bool(exposed)


@pytest.mark.rule("TER-9")
def test_an_occupant_fights_by_its_front_rank_and_cannot_be_flanked(table):
    piece = table.terrain(900, 400, capacity=6)
    spearmen = table.daqan("spearmen", 3, 2, at=(900, 400, 90), inside=piece)
    enemy = table.waiqar("carrion-lancers", at=(900, 355, 90))
    assert table.reveal(spearmen, "melee").attack.threat == 3
    assert not table.finish().reveal(enemy, "melee").attack.flanking


@pytest.mark.rule("TER-10")
def test_an_occupant_shoots_from_the_outline_in_any_direction(table):
    """The enemy is behind it, 499 mm from the piece."""
    piece = table.terrain(900, 700, capacity=2)
    archers = table.daqan("reanimate-archers", 2, 1, at=(900, 700, 90), inside=piece)
    table.waiqar("rune-golems", at=(900, 655 - 499, 90))
    assert table.reveal(archers, "ranged").attack.range == 5


@pytest.mark.rule("TER-11", "D6")
def test_a_shift_leaves_by_the_front_or_a_side(table):
    """Any legal spot will do, even beside the enemy."""
    piece = table.terrain(900, 400, capacity=1)
    golem = table.daqan("rune-golems", at=(900, 400, 90), inside=piece)
    table.waiqar("carrion-lancers", at=(850, 445, 270))
    table.reveal(golem, "shift", 1)
    with pytest.raises(Refused, match="no other obstacle"):
        table.place(850 + TRAY, 445, 270)
    table.place(950, 450, 270)
    assert (golem.at, golem.panic) == ((950, 445, 270), 1)


@pytest.mark.rule("TER-12")
def test_with_no_room_it_stays(table):
    piece = table.terrain(900, 400, size=(60, 60), capacity=1)
    for x, y in ((900, 460), (900, 340)):
        table.terrain(x, y, size=(200, 20))
    for x in (840, 960):
        table.terrain(x, 400, size=(20, 90))
    golem = table.daqan("rune-golems", at=(900, 400, 90), inside=piece)
    table.reveal(golem, "march", 2)
    assert golem.terrain == piece
    assert table.happened(ev.ActionCancelled)[0].cause == "TER-12"


@pytest.mark.rule("Q9")
def test_charging_into_terrain_that_an_enemy_touches(table):
    forest = table.terrain(900, 400, capacity=6, cover=1)
    cavalry = table.daqan("oathsworn-cavalry", 2, 1)
    reanimates = table.waiqar("reanimates", 2, 2, at=(900, 445, 270))
    table.reveal(cavalry, "march", 2, "charge").choose(forest).choose(reanimates)
    assert (reanimates.panic, cavalry.panic, table.asking) == (1, 0, "roll")


@pytest.mark.rule("Q10")
def test_an_occupant_cannot_close_in(table):
    table.runes(stable=2)
    forest = table.terrain(900, 400, capacity=6)
    golem = table.daqan("rune-golems", at=(900, 400, 90), inside=forest)
    reanimates = table.waiqar("reanimates", 2, 2, at=(900, 445 + 2 * TRAY, 90))
    table.reveal(golem, "melee").choose("red").roll("hit hit", "hit", "blank")
    table.until("assign-damage").choose("0,0")
    assert (reanimates.trays, golem.engaged, golem.panic, table.asking) == (2, False, 0, None)


@pytest.mark.rule("Q18")
def test_occupied_terrain_cannot_be_entered(table):
    forest = table.terrain(900, 400, capacity=6)
    reanimates = table.waiqar("reanimates", 2, 2, at=(900, 400, 270), inside=forest)
    golem = table.daqan("rune-golems")
    table.reveal(golem, "march", 2)
    assert (golem.terrain, reanimates.contacts) == ("", {golem.id: ("front",)})


@pytest.mark.rule("LOS-1", "TER-8")
@pytest.mark.parametrize("side", ["daqan", "waiqar"])
def test_a_unit_in_exposed_terrain_blocks_sight(table, side):
    """Kari shoots across an empty Swamp, but not through Spearmen who hold it."""
    kari = table.daqan("kari-wraithstalker")
    swamp = table.terrain(900, 430, "swamp")
    golem = table.waiqar("rune-golems", at=(900, 600, 270))
    assert sees(table, kari, golem)

    spearmen = getattr(table, side)("spearmen", 2, 1, at=(900, 460, 90), inside=swamp)
    assert not sees(table, kari, golem)
    assert sees(table, kari, spearmen) == (side == "waiqar")


@pytest.mark.rule("TER-8", "TER-10")
def test_the_range_to_an_occupant_of_exposed_terrain_is_measured_to_the_piece(table):
    """The piece is 90 mm away, and the trays drawn on it over 200."""
    kari = table.daqan("kari-wraithstalker")
    piece = table.terrain(900, 540, size=(160, 300), capacity=1, exposed=1)
    table.waiqar("rune-golems", at=(900, 510, 270), inside=piece)
    assert table.reveal(kari, "ranged").attack.range == 1


@pytest.mark.rule("TER-11", "MOVE-5")
def test_a_unit_cannot_leave_terrain_touching_the_edge_of_the_table(table):
    """The piece stands exactly one tray from the near edge."""
    piece = table.terrain(900, 45 + TRAY, capacity=1)
    golem = table.daqan("rune-golems", at=(900, 140, 90), inside=piece)
    table.reveal(golem, "march", 2)
    assert (900, 0) not in [(round(o.pose.x), round(o.pose.y)) for o in table.decision.options]
    with pytest.raises(Refused, match="table's edge") as refusal:
        table.place(900, 0, 270)
    assert refusal.value.rule == "TER-11"
    assert not table.place(900, 90 + 2 * TRAY, 90).board.units[golem.id].terrain
