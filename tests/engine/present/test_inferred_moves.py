"""Moves that a player accepted: kept beside their checkpoint, and never shown as recorded."""

import msgspec
import pytest
from msgspec.structs import replace

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.errors import Refused
from runewars_core.engine.game import new_game
from runewars_core.engine.gamefile import read_game, write_game
from runewars_core.engine.geometry import Pose, Template
from runewars_core.engine.inferred import InferredMove, InferredMoves
from runewars_core.engine.present.drawing import pictures
from runewars_core.engine.present.film import film_of
from runewars_core.engine.setup import Settings
from runewars_core.engine.unit import Order
from runewars_core.engine.verify import verify
from tests.engine.game_builders import rechained
from tests.engine.present.sample_games import recorded

DEPLOYED = new_game(Settings(mode="table"), time=0).play(0, cmd.Checkpoint(), time=0)
START = DEPLOYED.board.units["a1"].pose
END = Pose(*START.point(0, DEPLOYED.board.catalogue.measures.straight[1]), START.facing)
MARCH = InferredMoves("a1", START, END, (InferredMove(END, "march", Template("straight", 2)),))
SIDELESS = replace(MARCH, moves=(InferredMove(END, "march", Template("turn", 2)),))


def after_a_round(*inferred):
    return DEPLOYED.play(0, cmd.Checkpoint((cmd.MoveUnit("a1", END),), inferred), time=0)


def test_they_leave_the_board_as_the_checkpoint_has_it_and_pass_the_check():
    plain, told = after_a_round(), read_game(write_game(after_a_round(MARCH).entries)).game
    assert told.board == plain.board
    added = [event for event in told.entries[-1].events if event not in plain.entries[-1].events]
    assert added == [ev.MovesInferred(MARCH)]
    assert verify(told.entries).ok


@pytest.mark.parametrize("end", ["start", "end"])
def test_they_lapse_when_either_checkpoint_has_the_unit_elsewhere(end):
    stale = replace(MARCH, **{end: Pose(400, 400, 0)})
    assert after_a_round(stale).entries[-1].events == after_a_round().entries[-1].events


def test_a_template_or_dial_that_does_not_exist_is_refused():
    action = replace(DEPLOYED.board.card(DEPLOYED.board.units["a1"]).actions[0], initiative=77)
    for impossible in (SIDELESS, replace(MARCH, order=Order(action))):
        with pytest.raises(Refused, match="do not exist"):
            after_a_round(impossible)


def test_a_file_is_read_only_up_to_moves_that_could_not_be_drawn():
    *earlier, last = after_a_round().entries
    forged = replace(last, events=(ev.MovesInferred(SIDELESS), *last.events))
    assert read_game(write_game(rechained([*earlier, forged]))).flaw.entry == last.sequence


def test_the_film_and_pictures_say_that_they_are_inferred():
    recording = recorded(after_a_round(MARCH))
    step = film_of(recording).steps[-1]
    assert "Spearmen (inferred): march, straight 2." in [line.text for line in step.lines]
    (motion,) = step.motions
    assert (motion.poses[0], motion.poses[-1].y) == (START, pytest.approx(END.y, abs=0.1))
    (mark,) = msgspec.to_builtins(step.marks).values()
    assert all(shape["dash"] for shape in mark["art"] if shape["shape"] == "line")
    assert b">inferred<" in pictures.svg(recording)
    assert b"inferred" not in pictures.svg(recorded(after_a_round()))


def test_the_next_checkpoint_clears_their_marks():
    film = film_of(recorded(after_a_round(MARCH).play(0, cmd.Checkpoint(), time=0)))
    assert film.steps[-1].marks == dict.fromkeys(film.steps[-2].marks)
