"""The reason that is given for a mistake."""

from random import Random

from runewars_core.engine.analysis.search import Search
from runewars_core.engine.coach.next_round import shortfall, stakes_after
from runewars_core.engine.coach.reasons import Outcomes, fault_of
from runewars_core.engine.commands import Dials, SetFigures
from tests.engine.bots.positions import duel, facing

CAVALRY, REANIMATES = ("oathsworn-cavalry", 2, 2), ("reanimates", 2, 2)


def stakes(ours, theirs, units=(CAVALRY, REANIMATES)):
    """With the seat's one unit standing still, wherever the enemy goes."""
    board = duel(*units, *facing(ours, theirs), objective="bounty").board
    samples = Search(board, 0, Random(0), samples=4).foresee({})
    return stakes_after(board, board.units["a1"], samples)


def test_a_unit_that_ends_far_off_and_turned_away_has_lost_its_opening():
    enemy = (500, 750, 270)
    away, lined_up = stakes((1300, 100, 270), enemy), stakes((500, 350, 90), enemy)
    assert shortfall(away, lined_up) == ("no-opening", "b1")
    assert shortfall(lined_up, lined_up) is None


def test_a_weak_unit_that_ends_side_on_to_a_strong_one_is_exposed():
    units, enemy = (("reanimates", 2, 1), CAVALRY), (300, 450, 0)
    near, far = stakes((900, 450, 90), enemy, units), stakes((1750, 100, 180), enemy, units)
    assert shortfall(near, far) == ("flank-exposed", "b1")


def test_an_attack_that_comes_after_the_units_death_was_not_passed_up():
    # The Reanimates strike at initiative 4, between the Spearmen's two melee faces.
    changes = (*facing((500, 400, 90), (500, 400, 270)), SetFigures("a1", 1))
    board = duel(("spearmen", 2, 1), ("reanimates", 3, 3), *changes).board
    unit, search = board.units["a1"], Search(board, 0, Random(0), samples=4)
    faces = {
        face.initiative: n
        for n, face in enumerate(board.card(unit).actions)
        if face.kind == "melee"
    }
    late, early = (
        Outcomes(board, unit, search.foresee({"a1": Dials(faces[n], 0)})) for n in (7, 3)
    )
    assert fault_of(late, early) == ("struck-first", "b1")
