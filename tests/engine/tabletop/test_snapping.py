"""A tray is 63.5 mm, and so is each step of speed on a straight template."""

import pytest

from runewars_core.engine import commands as cmd
from runewars_core.engine.geometry import Pose
from runewars_core.engine.tabletop import tracing
from runewars_core.engine.tabletop.snapping import Stroke


def drawn(table, unit, start, end, *changes, directed=False):
    query = tracing.DraftQuery(changes, Stroke(start, end, 3, directed), unit.id)
    return tracing.draft_shown(table.board, query)


@pytest.fixture
def spearmen(table):
    return table.daqan("spearmen", wide=2, deep=2, at=(900, 300, 90))


@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize(
    ("ends", "pose", "snap"),
    [
        ([(838, 302), (965, 297)], (900, 300, 90), "unmoved"),
        ([(838, 430), (965, 424)], (900, 427, 90), "move"),
        ([(966, 302), (966, 175)], (963.5, 236.5, 0), "reform"),
        ([(838, 174), (965, 174)], (900, 173, 270), "reform"),
        ([(836.5, 390), (963.5, 390)], (900, 390, 90), ""),
    ],
)
def test_a_stroke_either_way_gives_the_likely_place(table, spearmen, ends, pose, snap, backwards):
    shown = drawn(table, spearmen, *(ends[::-1] if backwards else ends))
    assert (shown.pose, shown.snap) == (Pose(*pose), snap)


def test_a_directed_stroke_faces_the_unlikely_way(table, spearmen):
    shown = drawn(table, spearmen, (963.5, 390), (836.5, 390), directed=True)
    assert shown.pose == Pose(900, 390, 270)


def test_a_near_miss_is_squared_up_and_engaged(table, spearmen):
    table.waiqar("reanimates", wide=2, deep=2, at=(910, 400, 270))
    shown = drawn(table, spearmen, (840, 393), (968, 402))
    assert (shown.pose, shown.snap) == (Pose(910, 400, 90), "contact")
    assert shown.units[spearmen.id].engaged


def test_a_unit_whose_flank_was_charged_meets_the_enemy_that_was_placed_first(table, spearmen):
    enemy = table.waiqar("reanimates", wide=2, deep=2, at=(1200, 330, 180))
    charged = cmd.MoveUnit(enemy.id, Pose(963.5, 330, 180))
    shown = drawn(table, spearmen, (831, 390), (959, 396), charged)
    assert (shown.pose, shown.snap) == (Pose(900, 393.5, 90), "contact")


@pytest.mark.parametrize(("capacity", "entered"), [(4, True), (3, False)])
def test_a_unit_on_terrain_occupies_it_if_it_fits(table, spearmen, capacity, entered):
    table.terrain(900, 450, capacity=capacity)
    shown = drawn(table, spearmen, (840, 510), (967, 510))
    assert bool(shown.inside) == entered


def test_the_tray_picker_counts_whole_trays_of_four(table, spearmen):
    assert tracing.units_to_place(table.board)[spearmen.id].figures_by_trays == [0, 4, 8, 12, 16]


def test_losses_come_before_the_move_whatever_order_they_were_entered_in(table, spearmen):
    changes = [cmd.MoveUnit(spearmen.id, Pose(500, 500, 90)), cmd.SetFigures(spearmen.id, 4)]
    unit = tracing.drafted(table.board, changes).units[spearmen.id]
    assert (unit.pose, len(unit.trays)) == (Pose(500, 500, 90), 1)
    changes[1] = cmd.SetFigures(spearmen.id, 0)
    assert tracing.drafted(table.board, changes).units[spearmen.id].destroyed
