import pytest

from runewars_core.engine.geometry import (
    MAT_EDGE,
    Pose,
    Stop,
    Template,
    in_contact,
    outline_body,
    path_poses,
)
from tests.engine.geometry.bodies import MEASURES, NORTH, SOUTH, T, box, go, unit


@pytest.mark.rule("MOVE-1")
def test_a_march_goes_the_whole_template():
    assert go(unit(500, 500), 3) == Stop(Pose(500, 690.5, NORTH), 1.0, False, (), ())


@pytest.mark.rule("MOVE-2")
@pytest.mark.parametrize(
    ("direction", "x", "y"),
    [("front", 500, 563.5), ("rear", 500, 436.5), ("left", 436.5, 500), ("right", 563.5, 500)],
)
def test_a_straight_shift_keeps_its_facing(direction, x, y):
    assert go(unit(500, 500, wide=2), Template("straight", 1, direction)).pose == Pose(x, y, NORTH)


@pytest.mark.rule("MOVE-3")
@pytest.mark.parametrize(
    ("kind", "speed", "angle", "ahead", "aside"),
    [
        ("turn", 1, 45, 57.2, 23.7),
        ("turn", 2, 45, 114.3, 47.4),
        ("turn", 3, 45, 171.5, 71.0),
        ("wheel", 1, 90, 40.4, 40.4),
        ("wheel", 2, 90, 80.9, 80.9),
    ],
)
@pytest.mark.parametrize(("side", "sign"), [("left", -1), ("right", 1)])
def test_the_inner_front_corner_follows_a_curve(kind, speed, angle, ahead, aside, side, sign):
    pose = go(unit(500, 500, wide=2), Template(kind, speed, side=side)).pose
    assert pose.facing == NORTH - sign * angle
    assert pose.point(sign * T, 0) == pytest.approx(
        (500 + sign * (T + aside), 500 + ahead), abs=0.1
    )


@pytest.mark.rule("MOVE-3")
def test_a_curved_shift_leads_with_its_own_edge():
    """Backing to the left as seen looking rearward is toward the unit's own right."""
    pose = go(unit(500, 500), Template("wheel", 1, "rear", "left")).pose
    assert pose.facing == 180
    assert pose.point(T / 2, -T) == pytest.approx((500 + T / 2 + 40.4, 500 - T - 40.4), abs=0.1)


@pytest.mark.rule("Q1")
def test_a_speed_with_no_template_uses_the_highest():
    body = unit(500, 500)
    assert go(body, Template("wheel", 3, side="left")) == go(
        body, Template("wheel", 2, side="left")
    )
    assert go(body, 5).pose.y == 500 + 4 * T


@pytest.mark.rule("EX-1", "MOVE-5", "MOVE-6")
def test_a_unit_stops_at_the_nearest_obstacle():
    stop = go(unit(500, 500, wide=2), 3, far=unit(440, 660, SOUTH), near=unit(560, 627, SOUTH))
    assert stop == Stop(Pose(500, 627, NORTH), 0.666667, True, ("near",), ("near",))


@pytest.mark.rule("MOVE-6")
def test_a_thin_obstacle_is_not_jumped():
    """Anywhere on its way, though the end position would be clear."""
    spike = outline_body(((531.5, 600), (600, 600), (600, 600.5)))
    assert go(unit(500, 500), 4, spike=spike).pose.y == 600


def test_an_exact_touch_at_the_end_is_a_collision():
    stop = go(unit(500, 500), 2, enemy=unit(500, 627, SOUTH))
    assert (stop.blocked, stop.collided) == (False, ("enemy",))


@pytest.mark.rule("Q2")
def test_the_table_edge_stops_a_unit():
    stop = go(unit(500, 1950), 2)
    assert (stop.pose.y, stop.collided) == (2000, (MAT_EDGE,))


def test_the_rear_swings_into_what_stands_beside_it():
    stop = go(
        unit(500, 500, deep=3), Template("wheel", 1, side="left"), rock=box(540, 300, 600, 400)
    )
    assert stop.collided == ("rock",)
    assert 0 < stop.fraction < 0.1


@pytest.mark.rule("Q6", "Q7")
def test_what_it_starts_in_touch_with_blocks_it_without_a_collision():
    body, rock = unit(500, 500), box(400, 500, 600, 520)
    assert go(body, 3, rock=rock) == Stop(body.pose, 0.0, True, ("rock",), ())


@pytest.mark.rule("EX-4", "ENG-7", "ENG-8")
def test_a_unit_may_back_away_or_slide_along():
    body, enemy = unit(500, 500, wide=2), unit(500, 500, SOUTH, wide=2)
    assert go(body, Template("straight", 2, "rear"), enemy=enemy).touching == ()
    slid = go(body, Template("straight", 1, "left"), enemy=enemy)
    assert slid == Stop(Pose(500 - T, 500, NORTH), 1.0, False, ("enemy",), ())


@pytest.mark.rule("D5")
def test_a_graze_collides_only_if_it_ends_in_touch():
    body, enemy = unit(500, 500), unit(500 + T, 550, SOUTH)
    assert go(body, 4, enemy=enemy) == Stop(Pose(500, 754, NORTH), 1.0, False, (), ())
    assert go(body, 2, enemy=enemy).collided == ("enemy",)


@pytest.mark.rule("Q11", "D4")
def test_closing_in_from_corner_to_corner_is_a_collision():
    body, enemy = unit(500, 500), unit(500 + T, 500, SOUTH)
    assert not in_contact(body, enemy)
    assert go(body, 1, enemy=enemy).collided == ("enemy",)


@pytest.mark.rule("EX-2", "MOVE-7")
def test_one_tray_of_an_ally_may_be_crossed():
    stop = go(unit(500, 500, wide=2), 3, ["ally"], ally=unit(600, 580, wide=2))
    assert (stop.pose.y, stop.touching) == (690.5, ())


@pytest.mark.rule("MOVE-7")
def test_two_trays_of_an_ally_stop_the_unit_where_it_first_meets_it():
    stop = go(unit(500, 500), 4, ["ally"], ally=unit(500, 650, deep=2))
    assert (stop.pose.y, stop.collided) == (650 - 2 * T, ("ally",))


@pytest.mark.rule("Q23")
def test_one_tray_each_of_two_allies_may_be_crossed():
    stop = go(unit(500, 500, wide=2), 3, ["a", "b"], a=unit(450, 580), b=unit(550, 580))
    assert not stop.blocked


@pytest.mark.rule("Q5")
def test_a_unit_never_ends_on_an_ally():
    """The enemy is met while still over the ally, so the ally is what stops it."""
    stop = go(unit(500, 500), 3, ["ally"], ally=unit(540, 580), enemy=unit(470, 600, SOUTH))
    assert (stop.pose.y, stop.collided) == (580 - T, ("ally",))


def test_falling_back_from_one_ally_onto_another_falls_back_again():
    stop = go(unit(500, 500), 3, ["a", "b"], a=unit(540, 580), b=unit(460, 660))
    assert (stop.pose.y, stop.collided) == (580 - T, ("a",))


@pytest.mark.rule("D3")
def test_speed_two_hops_an_ally_that_is_touched_from_behind():
    stop = go(unit(500, 500), 2, ["ally"], ally=unit(500, 500 + T))
    assert (stop.pose.y, stop.blocked) == (500 + 2 * T, False)


def test_a_path_is_drawn_from_the_start_to_the_stop():
    poses = path_poses(unit(500, 500), Template("straight", 4), MEASURES, 0.5, steps=2)
    assert [pose.y for pose in poses] == [500, 500 + T, 500 + 2 * T]
