"""The engine plays each move, and `likely_moves` sees only the two boards, a little askew."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from runewars_core.engine.board import Board
from runewars_core.engine.geometry import Pose, Template
from runewars_core.engine.reconstruct import likely_moves, reachable_poses
from runewars_core.engine.unit import Order, Unit
from tests.engine.reconstruct.bot_rounds import (
    bot_events,
    marks,
    photographed,
    photographed_rounds,
)
from tests.engine.table import TRAY


def guessed(before, after):
    rng = Random(0)
    return likely_moves(photographed(before, rng, 2, 1), photographed(after, rng, 2, 1))


def hows(guess):
    return [move.how for move in guess.moves]


def moved_to(board, unit, **changes):
    return replace(board, units={**board.units, unit.id: replace(unit.now, **changes)})


def test_a_whole_march_is_sure_and_names_its_action(table):
    spearmen, bystander = table.daqan("spearmen", 2, 2), table.waiqar("reanimates", 2, 1)
    before = table.board
    table.reveal(spearmen, "march", 3)

    guesses = guessed(before, table.board)

    assert bystander.id not in guesses
    [move] = guesses[spearmen.id].moves
    assert (move.how, move.template, move.fraction) == ("march", Template("straight", 3), 1)
    assert guesses[spearmen.id].sure
    action = guesses[spearmen.id].order.action
    assert (action.kind, action.speed) == ("march", 3)


def test_a_turn_names_its_side_and_the_dials_that_give_its_speed(table):
    """The spearmen's turn modifier costs 1 speed, so the turn at 2 was dialled as a march at 3."""
    spearmen = table.daqan("spearmen", 2, 2)
    before = table.board
    table.reveal(spearmen, "march", 3, "turn", change=-1).choose("front turn left")

    guess = guessed(before, table.board)[spearmen.id]

    assert [move.template for move in guess.moves] == [Template("turn", 2, "front", "left")]
    assert (guess.order.action.speed, guess.order.modifier.kind) == (3, "turn")


def test_a_shift_names_its_direction(table):
    spearmen = table.daqan("spearmen", 2, 2)
    before = table.board
    table.reveal(spearmen, "shift", 1).choose("right")

    [move] = guessed(before, table.board)[spearmen.id].moves

    assert (move.how, move.template) == ("shift", Template("straight", 1, "right"))


def test_a_lone_reform(table):
    spearmen = table.daqan("spearmen", 2, 2)
    before = table.board
    table.reveal(spearmen, "reform").choose(label="60° to its left")

    guess = guessed(before, table.board)[spearmen.id]

    assert (hows(guess), guess.sure) == (["reform"], True)


def test_a_march_with_a_bonus_reform(table):
    golems = table.daqan("rune-golems", 2, 1)
    before = table.board
    table.reveal(golems, "march", 2, "reform").choose(label="120° to its right")

    guess = guessed(before, table.board)[golems.id]

    assert hows(guess) == ["march", "reform"]
    assert guess.moves[0].template == Template("straight", 2)
    assert guess.order.modifier.action == "reform"


def test_a_march_longer_than_any_template_took_a_bonus_march(table):
    cavalry = table.daqan("oathsworn-cavalry", 2, 1, at=(900, 200, 90))
    before = table.board
    table.reveal(cavalry, "march", 4, "march 2")

    guess = guessed(before, table.board)[cavalry.id]

    assert [(move.template.speed, move.fraction) for move in guess.moves] == [(4, 1), (2, 1)]


def test_two_ways_to_one_place_are_both_offered_and_neither_is_sure(table):
    cavalry = table.daqan("oathsworn-cavalry", 2, 1)
    before = table.board
    table.reveal(cavalry, "march", 4)

    guess = guessed(before, table.board)[cavalry.id]

    ways = [[move.template.speed for move in each.moves] for each in (guess, *guess.alternatives)]
    assert ways[:2] == [[4], [2, 2]]
    assert not guess.sure
    assert guess.chance > guess.alternatives[0].chance


def test_a_march_that_terrain_stopped(table):
    spearmen = table.daqan("spearmen", 2, 2)
    table.terrain(900, 300 + 90 + 45)
    before = table.board
    table.reveal(spearmen, "march", 3)

    [move] = guessed(before, table.board)[spearmen.id].moves

    assert move.template.kind == "straight"
    assert move.fraction * move.template.speed * TRAY == pytest.approx(90, abs=8)


def test_a_charge_that_squared_up(table):
    spearmen = table.daqan("spearmen", 2, 2)
    table.waiqar("reanimates", 3, 2, at=(910, 420, 245))
    before = table.board
    table.reveal(spearmen, "march", 3).choose("square-1")

    guess = guessed(before, table.board)[spearmen.id]

    assert hows(guess) == ["march", "square-up"]
    assert guess.moves[0].fraction < 1
    assert guess.moves[0].charge
    assert guess.order.modifier.kind.endswith("charge")


def test_a_unit_stopped_by_one_that_had_already_moved_comes_after_it(table):
    spearmen = table.daqan("spearmen", 2, 1, at=(900, 300, 90))
    cavalry = table.waiqar("oathsworn-cavalry", 2, 1, at=(900, 300 + 220 + TRAY, 270))
    before = table.board
    table.reveal(cavalry, "march", 1).reveal(spearmen, "march", 4)

    guesses = guessed(before, table.board)

    assert list(guesses) == [cavalry.id, spearmen.id]
    assert guesses[cavalry.id].moves[0].fraction == 1
    assert guesses[spearmen.id].moves[0].fraction == pytest.approx(220 / 254, abs=0.04)


def test_closing_in_on_an_enemy_that_lost_its_rear_rank(table):
    enemy = table.waiqar("reanimates", 2, 2, at=(900, 600, 90))
    spearmen = table.daqan("spearmen", 2, 1, facing=enemy, edge="rear")
    closed = moved_to(table.board, spearmen, pose=Pose(900, 600 - TRAY, 90))
    after = moved_to(closed, enemy, trays=enemy.now.trays[:2])

    guesses = guessed(table.board, after)

    assert list(guesses) == [spearmen.id]
    assert (hows(guesses[spearmen.id])[0], guesses[spearmen.id].order) == ("close-in", None)


def test_an_engaged_unit_reforms_on_a_tray(table):
    enemy = table.waiqar("reanimates", 2, 2, at=(900, 600, 270))
    spearmen = table.daqan("spearmen", 2, 1, facing=enemy)
    before = table.board
    table.reveal(spearmen, "reform").choose(tray=(0, 0))

    assert hows(guessed(before, table.board)[spearmen.id]) == ["reform"]


def test_losing_a_front_corner_is_no_move(table):
    spearmen = table.daqan("spearmen", 3, 1)
    thinned = moved_to(
        table.board, spearmen, trays=spearmen.now.trays[:2], pose=Pose(900 - TRAY / 2, 300, 90)
    )

    assert guessed(table.board, thinned) == {}


def test_entering_and_leaving_terrain(table):
    spearmen = table.daqan("spearmen", 2, 1)
    wood = table.terrain(900, 450, capacity=4)
    outside = table.board
    inside = table.reveal(spearmen, "march", 3).choose(wood).board
    beyond = moved_to(inside, spearmen, pose=Pose(900, 450 + 45 + TRAY, 90), terrain="")

    entering = guessed(outside, inside)[spearmen.id]

    assert hows(entering) == ["march", "enter"]
    assert entering.moves[-1].terrain == wood
    assert guessed(inside, inside) == {}
    assert hows(guessed(inside, beyond)[spearmen.id]) == ["leave"]


def test_from_one_piece_to_another_it_ends_in_the_second(table):
    first, second = table.terrain(900, 300, capacity=4), table.terrain(900, 520, capacity=4)
    spearmen = table.daqan("spearmen", 2, 1, at=(900, 330, 90), inside=first)
    after = moved_to(table.board, spearmen, pose=Pose(900, 550, 90), terrain=second)

    assert guessed(table.board, after)[spearmen.id].moves[-1].terrain == second


def test_a_move_that_no_dial_gives_is_a_placing_and_never_sure(table):
    spearmen = table.daqan("spearmen", 2, 1)
    after = moved_to(table.board, spearmen, pose=Pose(200, 700, 10))

    guess = likely_moves(table.board, after)[spearmen.id]

    assert [(move.how, move.pose) for move in guess.moves] == [("place", Pose(200, 700, 10))]
    assert (guess.sure, guess.order) == (False, None)


def test_a_unit_with_unknown_dials_still_gets_its_template(table):
    faolan = table.daqan("prince-faolan")
    after = moved_to(table.board, faolan, pose=Pose(900, 300 + 3 * TRAY, 90))

    guess = guessed(table.board, after)[faolan.id]

    assert ([move.template for move in guess.moves], guess.order) == (
        [Template("straight", 3)],
        None,
    )


def test_a_destroyed_unit_has_no_moves(table):
    spearmen = table.daqan("spearmen", 2, 1)
    after = moved_to(table.board, spearmen, pose=Pose(900, 427, 90), destroyed=True)

    assert likely_moves(table.board, after) == {}


def test_reachable_poses_are_the_templates_ends_that_are_clear(table):
    """Spearmen march at 2, 3 or 4, and shift at 1."""
    spearmen = table.daqan("spearmen", 2, 1, at=(900, 100, 90))
    table.terrain(900, 100 + 4 * TRAY + 20)

    poses = reachable_poses(table.board, spearmen.id)

    ahead = sorted((pose.y - 100) / TRAY for pose in poses if (pose.x, pose.facing) == (900, 90))
    assert ahead == pytest.approx([1, 2, 3])  # 4 ends in the terrain, and 1 back is off the mat
    assert Pose(900 - TRAY, 100, 90) in poses
    assert {pose.facing for pose in poses} == {0, 45, 90, 135, 180}


@pytest.fixture(scope="module")
def rounds():
    return [each for seed in (0, 1, 2) for each in photographed_rounds(bot_events(seed), seed)]


@pytest.mark.slow
def test_most_moves_of_bots_are_named(rounds):
    """A few games only guard against a collapse. The benchmark holds the targets, over 100."""
    tally = Counter()
    for round_ in rounds:
        guesses = likely_moves(round_.before, round_.after)
        tally += marks(round_, guesses)
        for key, guess in guesses.items():
            ends = {each.moves[-1].pose for each in (guess, *guess.alternatives)}
            assert ends == {round_.after.units[key].pose}

    assert tally["moved"] > 60
    assert tally["right"] >= 0.65 * tally["moved"]
    assert tally["sure"] >= 0.25 * tally["moved"]
    assert tally["sure_and_right"] >= 0.9 * tally["sure"]


@pytest.mark.slow
def test_it_reads_only_what_photos_and_army_lists_show(rounds):
    def bare(unit, **kept):
        seen = {"pose": unit.pose, "terrain": unit.terrain, "destroyed": unit.destroyed}
        return replace(Unit(unit.id, 0, "", unit.trays, 0, **seen), **kept)

    for before, after, _moves in rounds[1:5]:
        listed = {
            key: bare(unit, seat=unit.seat, card=unit.card, upgrades=unit.upgrades)
            for key, unit in before.units.items()
        }
        ordered = {
            key: replace(unit, order=Order(before.card(unit).actions[0]))
            for key, unit in before.units.items()
        }
        guesses = likely_moves(replace(before, units=ordered), after)

        assert guesses
        assert guesses == likely_moves(
            Board(before.setup, listed, terrain=before.terrain),
            Board(None, {key: bare(unit) for key, unit in after.units.items()}),
        )
