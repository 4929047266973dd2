"""A battle report's first draft."""

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.board import Result
from runewars_core.engine.game import new_game
from runewars_core.engine.geometry import Pose
from runewars_core.engine.history import log
from runewars_core.engine.present.battle_report.contents import contents_of
from runewars_core.engine.present.battle_report.draft import draft_of
from runewars_core.engine.present.battle_report.rounds import rounds_of
from runewars_core.engine.rulebook.names import unit_name
from runewars_core.engine.setup import Settings
from tests.engine.present.sample_games import first_entry_with, recorded, standard


def in_person(*commands):
    game = new_game(Settings(mode="table"), time=0)
    for command in commands:
        game = game.play(0, command, time=0)
    return game


def test_a_full_record_is_told_in_a_few_sentences_a_round_and_infers_nothing():
    game = standard()
    draft, boards = draft_of(recorded(game)), list(log.boards(game.entries))
    assert len(" ".join(draft.values()).split()) < 400
    assert "likely" not in " ".join(draft.values())
    for number in range(1, game.board.round + 1):
        assert 1 <= draft[str(number)].count(".") <= 8
    for unit in (unit for unit in game.board.units.values() if unit.destroyed):
        at = first_entry_with(game, ev.UnitDestroyed, lambda event, u=unit: event.unit == u.id)
        losses = draft[str(boards[at - 2].round)].partition(f"{('Ana', 'Ben')[unit.seat]} loses")
        assert unit_name(game.board, unit.id) in losses[2]
    at = first_entry_with(game, ev.Collided, lambda e: e.charge and e.obstacle in game.board.units)
    charge = next(event for event in game.entries[at - 1].events if isinstance(event, ev.Collided))
    unit, enemy = (unit_name(game.board, key) for key in (charge.unit, charge.obstacle))
    assert f" charges {enemy} with {unit}." in draft[str(boards[at - 2].round)]
    scores = game.board.result.scores
    assert f"{max(scores)} to {min(scores)}" in draft["conclusion"]


def test_what_checkpoints_only_suggest_is_called_likely():
    """Each introductory army has 8 trays, and the Reanimates are 4 of Ben's."""
    facing = (cmd.MoveUnit("a1", Pose(450, 300, 90)), cmd.MoveUnit("b1", Pose(450, 500, 270)))
    game = in_person(
        cmd.Checkpoint(facing),
        cmd.Checkpoint(),
        cmd.Checkpoint((cmd.MoveUnit("a1", Pose(450, 500, 90)), cmd.SetFigures("b1", 12))),
        cmd.Checkpoint((cmd.SetFigures("b1", 0),)),
    )
    draft = draft_of(recorded(game))
    assert [draft[name] for name in "123"] == [
        "Neither army loses a tray.",
        "Ana likely charges Reanimates with Spearmen. Ben loses 1 tray of Reanimates. "
        "Ana takes the lead, 8 to 7.",
        "Ben loses Reanimates, likely to Spearmen. Ana pulls further ahead, 8 to 4.",
    ]
    assert not {"4", "conclusion"} & set(draft)
    paths = [len(one.diagram.marks) for one in rounds_of(recorded(game)).values()]
    assert paths == [0, 0, 1, 0]
    undone = game.play(0, cmd.Undo(), time=0)
    assert "3" not in draft_of(recorded(undone))


def test_a_record_that_stops_short_says_so_and_names_no_largest_swing():
    """The record has Ana ahead by 8 trays to 7 after round 1."""
    rounds = cmd.Checkpoint(), cmd.Checkpoint((cmd.SetFigures("b1", 12),))
    whole, short = (
        recorded(in_person(*rounds, cmd.DeclareResult(result)))
        for result in (Result(0, (8, 7), "time"), Result(1, (2, 6), "played"))
    )
    assert "The largest swing comes in round 1" in draft_of(whole)["conclusion"]
    assert draft_of(short)["conclusion"] == "Ben wins, 6 to 2."
    assert set(contents_of(short).labels) - set(contents_of(whole).labels) == {
        "Losses recorded up to round 1"
    }


def test_photos_alone_give_the_players_and_the_result_and_claim_nothing_of_the_units():
    recording = recorded(in_person(cmd.DeclareResult(Result(1, (3, 6), "played"))))
    assert draft_of(recording) == {
        "introduction": "Ana (Daqan Lords) faces Ben (Waiqar the Undying).",
        "conclusion": "Ben wins, 6 to 3.",
    }
    contents = contents_of(recording)
    assert not contents.tracked
    assert not any(chapter.diagram for chapter in contents.chapters)
