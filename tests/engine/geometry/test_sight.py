from math import hypot, sqrt

import pytest

from runewars_core.engine.geometry import (
    in_arc,
    line_of_sight,
    outline_body,
    range_band,
)
from tests.engine.geometry.bodies import MEASURES, SOUTH, T, box, unit

ARCHERS = unit(500, 500, wide=2)


def sight(target, *blockers, body=ARCHERS, arcs=("front",)):
    return line_of_sight(body, target, blockers=blockers, measures=MEASURES, arcs=arcs)


@pytest.mark.rule("EX-7", "LOS-1", "LOS-2", "LOS-3")
def test_of_four_enemies_only_the_one_in_the_open_is_a_target():
    rock = box(300, 560, 470, 600)
    assert sight(unit(800, 520, SOUTH), rock) is None
    assert range_band(sight(unit(520, 1010, SOUTH), rock).length, MEASURES) == 6
    assert sight(unit(360, 610, SOUTH), rock) is None
    assert range_band(sight(unit(540, 750, SOUTH), rock).length, MEASURES) == 3


@pytest.mark.parametrize(("mm", "band"), [(0, 1), (100, 1), (100.0004, 1), (100.2, 2), (500, 5)])
def test_the_end_of_a_segment_is_within_it(mm, band):
    assert range_band(mm, MEASURES) == band


@pytest.mark.rule("LOS-2")
@pytest.mark.parametrize(("beyond", "seen"), [(0, True), (0.01, False)])
def test_the_arc_lines_are_inside_the_arc(beyond, seen):
    target = box(500 + T + 100 + beyond, 550, 800, 600)
    assert (in_arc(ARCHERS, target, MEASURES), sight(target) is not None) == (seen, seen)


@pytest.mark.rule("LOS-3")
def test_range_is_to_the_part_that_is_in_the_arc():
    """The wall's near end is 100 mm away, but outside the arc."""
    assert sight(box(500 + T + 100, 500, 700, 900)).length == pytest.approx(100 * sqrt(2), abs=0.01)


@pytest.mark.rule("LOS-3")
def test_range_is_along_the_shortest_line_that_is_clear():
    """From the right corner, past the screen's corner 30 across and 100 ahead."""
    found = sight(box(300, 700, 900, 720), box(200, 590, 500 + T + 30, 600.0))
    assert found.start == (500 + T, 500)
    assert found.length == pytest.approx(hypot(30, 90) * 200 / 90)


def test_a_narrow_gap_lets_a_line_through():
    assert sight(unit(500, 800, SOUTH), box(0, 600, 499.8, 700), box(500.2, 600, 999, 700))


def test_no_line_slips_between_blockers_that_touch():
    wall = unit(500 - 2 * T, 650, wide=4), unit(500 + 2 * T, 650, wide=4)
    assert sight(unit(500, 800, SOUTH), *wall) is None


def test_a_line_may_run_along_the_side_of_a_blocker():
    assert sight(unit(500, 800, SOUTH, wide=2), unit(500, 650, wide=2)).length == 300


def test_concave_terrain_blocks_only_where_it_is():
    cup = outline_body(
        (
            (300, 600),
            (400, 600),
            (400, 800),
            (600, 800),
            (600, 600),
            (700, 600),
            (700, 850),
            (300, 850),
        )
    )
    assert sight(unit(500, 700, SOUTH), cup).length == 200
    assert sight(unit(500, 900, SOUTH), cup) is None


@pytest.mark.rule("TER-10")
def test_an_occupant_shoots_from_the_whole_outline():
    assert sight(unit(500, 300), body=box(400, 450, 600, 550), arcs=None).length == 150


def test_other_edges_have_arcs_too():
    behind = unit(500, 300)
    assert sight(behind) is None
    assert sight(behind, arcs=("front", "rear")).length == 200 - T
