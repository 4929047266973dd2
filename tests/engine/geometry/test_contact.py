"""Contact, threat, squaring up and placement."""

import pytest

from runewars_core.engine.geometry import (
    Pose,
    aligned,
    aligned_poses,
    contact_edges,
    disc_body,
    distance,
    edge_threat,
    in_contact,
    inside,
    on_mat,
    outline_body,
    overlaps,
    reformed,
    snap_to,
    square_up,
    touches,
    touches_by,
    touching_poses,
    unit_body,
)
from tests.engine.geometry.bodies import AREA, EAST, NORTH, SOUTH, WEST, T, box, go, unit

HORSESHOE = outline_body(
    ((0, 0), (300, 0), (300, 200), (220, 200), (220, 60), (80, 60), (80, 200), (0, 200)),
    Pose(400, 400, NORTH),
)


def squared(body, enemy, leading="front", **obstacles):
    return square_up(body, enemy, obstacles=obstacles, area=AREA, leading=leading)


def front_on_corner(offset, wide):
    """A unit facing north-east whose front meets the point (500, 500), `offset` from its middle."""
    x, y = Pose(500, 500, 45).point(-offset, 0)
    return unit(x, y, 45, wide)


@pytest.mark.parametrize(
    ("gap", "touching", "overlapping"),
    [(0.2, False, False), (0.05, True, False), (-0.05, True, False), (-0.2, True, True)],
)
def test_contact_has_a_tolerance(gap, touching, overlapping):
    a, b = unit(500, 500), unit(500, 500 + gap, SOUTH)
    assert (touches(a, b), in_contact(a, b), overlaps(a, b)) == (touching, touching, overlapping)


@pytest.mark.rule("Q11")
def test_corner_to_corner_is_not_contact():
    a, b = unit(500, 500), unit(500 + T, 500, SOUTH)
    assert touches(a, b)
    assert (in_contact(a, b), contact_edges(a, b), edge_threat(a, b)) == (False, (), 0)


def test_the_gap_in_a_partial_rank_and_the_bay_of_terrain_are_empty():
    gapped = unit(500, 500, wide=3, partial=(0, 2))
    assert not overlaps(gapped, unit(500, 500 - T))
    assert contact_edges(gapped, unit(500, 500 - T)) == ("left", "right", "rear")
    assert distance(HORSESHOE, unit(550, 580)) == pytest.approx(70 - T / 2)


def test_regions_cover_a_body_together():
    halves = [box(0, 0, 500, 500), box(500, 0, 900, 500)]
    assert inside(unit(500, 500), halves)
    assert not inside(unit(500, 500), halves[:1])
    assert not inside(unit(500, 500.3), halves)
    assert (on_mat(unit(500, T), AREA), on_mat(unit(500, T - 1), AREA)) == (True, False)


def test_a_token_is_round():
    assert distance(unit(500, 500), disc_body((500, 600), 25)) == pytest.approx(87.5, abs=0.03)


def test_impossible_shapes_are_refused():
    with pytest.raises(ValueError, match="cross itself"):
        outline_body(((0, 0), (10, 10), (10, 0), (0, 10)))
    with pytest.raises(ValueError, match="in front of it"):
        unit_body(Pose(0, 0, 0), ((0, 0), (1, 1)), T)


@pytest.mark.rule("EX-6", "ATK-8")
def test_threat_is_the_whole_edge_however_little_of_it_touches():
    spearmen, ardus = unit(500, 500, wide=2, deep=3), unit(500 + T / 2, 500, SOUTH)
    assert (edge_threat(spearmen, ardus), edge_threat(ardus, spearmen)) == (2, 1)


@pytest.mark.rule("ATK-8")
@pytest.mark.parametrize(
    ("enemy", "edges", "threat"),
    [
        (unit(500 + 1.5 * T, 500 - T / 2, WEST), ("right",), 2),
        (unit(500 - 1.5 * T, 500 - 1.5 * T, EAST), ("left",), 2),
        (unit(500 - 1.5 * T, 500 - 2.5 * T, EAST), ("left",), 3),
        (unit(500 - T, 500 - 3 * T), ("rear",), 1),
        (unit(500 + T, 500 - 2 * T), ("rear",), 3),
    ],
    ids=["short side", "long side, full ranks", "long side, partial", "rear, partial", "rear"],
)
def test_threat_with_a_partial_rank(enemy, edges, threat):
    body = unit(500, 500, wide=3, deep=2, partial=(0,))
    assert (contact_edges(body, enemy), edge_threat(body, enemy)) == (edges, threat)


@pytest.mark.rule("Q15")
def test_a_shortened_side_threatens_with_its_full_ranks():
    assert edge_threat(unit(500, 500, wide=2, partial=(0,)), unit(500 + T, 500 - T / 2, WEST)) == 1


def test_a_bare_front_corner_counts_as_the_front():
    enemy = unit(500, 600, SOUTH, wide=3, deep=3)
    body = unit(330, 640, 70)
    body = body.at(go(body, 3, enemy=enemy).pose)
    assert (contact_edges(body, enemy), contact_edges(enemy, body)) == (("front",), ("right",))
    assert {pose.facing for pose in squared(body, enemy)} == {EAST}


@pytest.mark.rule("EX-1", "ENG-2", "ENG-3")
def test_squaring_up_pivots_then_slides_either_way_to_the_first_alignment():
    enemy, body = unit(500, 600, SOUTH, wide=4), unit(490, 500, 80, wide=2)
    body = body.at(go(body, 3, enemy=enemy).pose)
    assert not aligned(body, enemy)
    assert squared(body, enemy) == (Pose(500, 600, NORTH), Pose(500 + T, 600, NORTH))
    assert aligned(body.at(Pose(500, 600, NORTH)), enemy)


def test_a_unit_that_arrives_aligned_stays():
    body = unit(500, 600, wide=2)
    assert squared(body, unit(500 + T, 600, SOUTH, wide=2)) == (body.pose,)


@pytest.mark.rule("EX-3", "ENG-4")
@pytest.mark.parametrize(
    ("offset", "facings", "struck"),
    [(-T, {NORTH}, ("front",)), (T, {EAST}, ("right",)), (0, {NORTH, EAST}, ("front",))],
    ids=["more on the right", "more on the left", "a tie"],
)
def test_at_a_corner_the_side_with_more_trays_swings_in(offset, facings, struck):
    """The enemy's front right corner is at (500, 500), and it faces south."""
    enemy, body = unit(500 + T, 500, SOUTH, wide=2, deep=2), front_on_corner(offset, wide=3)
    assert {pose.facing for pose in squared(body, enemy)} == facings
    assert contact_edges(body, enemy) == ("front",)
    if offset:
        assert contact_edges(enemy, body) == struck


def test_an_obstacle_leaves_the_other_slide():
    body, enemy = unit(510, 600), unit(500, 600, SOUTH, wide=3)
    assert squared(body, enemy, rock=box(400, 500, 475, 590)) == (Pose(500 + T, 600, NORTH),)


@pytest.mark.rule("Q4", "ENG-5")
def test_a_unit_hemmed_in_cannot_square_up():
    enemy, hero = unit(500 + 1.5 * T, 500, SOUTH, wide=3, deep=3), front_on_corner(0, wide=1)
    assert squared(hero, enemy, a=unit(560, 499), b=unit(499, 560, EAST)) == ()
    assert in_contact(hero, enemy)


@pytest.mark.rule("D10")
def test_it_does_not_slide_off_the_end_to_avoid_an_obstacle():
    body, enemy = unit(540, 600), unit(500, 600, SOUTH)
    assert squared(body, enemy) == (Pose(500, 600, NORTH),)
    assert squared(body, enemy, rock=box(400, 500, 490, 590)) == ()


@pytest.mark.rule("D4")
def test_side_by_side_it_keeps_its_facing():
    body, enemy = unit(500, 520), unit(500 + T, 500, SOUTH)
    assert squared(body, enemy) == (Pose(500, 500 + T, NORTH),)


def test_a_sideways_collision_squares_up_on_the_side():
    enemy, body = unit(600, 500, WEST, wide=3), unit(0, 0, 100)
    x, y = body.whole_edge("right")[0]
    body = body.at(Pose(600 - x, 480 - y, 100))
    assert {pose.facing for pose in squared(body, enemy, leading="right")} == {NORTH}


def test_every_aligned_pose_shares_a_tray_with_the_edge():
    poses = aligned_poses(unit(0, 0, wide=2), unit(500, 500, wide=2, deep=2), "rear")
    assert sorted(poses, key=lambda p: p.x) == [
        Pose(x, 500 - 2 * T, NORTH) for x in (500 - T, 500, 500 + T)
    ]


@pytest.mark.rule("EX-5", "REF-1", "REF-2")
def test_a_reform_turns_on_the_centre_and_only_its_end_matters():
    body, rock = unit(500, 500, wide=2), box(566, 440, 600, 500)
    assert overlaps(body.at(reformed(body, 65)), rock)
    assert reformed(body, EAST) == Pose(500 + T / 2, 500 - T / 2, EAST)
    assert not touches(body.at(reformed(body, EAST)), rock)


@pytest.mark.rule("Q17", "REF-3")
def test_an_engaged_unit_turns_on_a_tray_to_face_its_enemy():
    body, enemy = unit(500, 500, wide=3, deep=2), unit(500 + 1.5 * T, 500 - 1.5 * T, WEST)
    turned = body.at(reformed(body, EAST, pivot=(1, 1)))
    assert turned.pose == Pose(enemy.pose.x, enemy.pose.y, EAST)
    assert aligned(turned, enemy)


@pytest.mark.rule("TER-11")
@pytest.mark.parametrize("edge", ["front", "rear", "left", "right"])
def test_places_round_terrain_touch_it_by_the_edge_asked_for(edge):
    body = unit(0, 0, wide=2, partial=(1,))
    placed = [body.at(pose) for pose in touching_poses(body, HORSESHOE, (edge,))]
    assert len(placed) >= 12
    assert all(touches_by(each, HORSESHOE, edge) for each in placed)
    assert not any(overlaps(each, HORSESHOE) for each in placed)


@pytest.mark.parametrize("y", [700, 640])
def test_a_rough_drop_snaps_to_the_terrain(y):
    assert snap_to(unit(500, y), box(400, 500, 600, 600), "rear") == Pose(500, 600 + T, NORTH)
