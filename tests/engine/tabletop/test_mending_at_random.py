"""Random entries of random table games are amended. AMENDED_GAMES sets how many games."""

import os
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.armies import random_army
from runewars_core.engine.board import Result
from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.errors import Refused
from runewars_core.engine.game import Game
from runewars_core.engine.gamefile import read_game, write_game
from runewars_core.engine.history import amendments, log
from runewars_core.engine.history.parts import parts_of
from runewars_core.engine.present.amendment_notices import amendment_notices
from runewars_core.engine.tabletop import mending
from runewars_core.engine.verify import verify, verify_file
from tests.engine.game_builders import full_game
from tests.engine.tabletop.test_recorder import interruption, plain_answer, some_change, some_pose

GAMES = int(os.environ.get("AMENDED_GAMES", "6"))


def recorded(rng):
    """With the armies thrown together in the middle, so that most rounds have attacks."""
    cards = builtin_catalogue()
    game = full_game(tuple(random_army(rng, cards) for _ in range(2)), mode="table")
    length = rng.choice([60, 150, 2000])
    while not game.finished and len(game.entries) < length:
        command = plain_answer(game, rng) if rng.random() < 0.9 else interruption(game, rng)
        if game.board.phase == "setup":
            sides = zip(
                *([u for u in game.board.units.values() if u.seat == s] for s in (0, 1)),
                strict=False,
            )
            moves = [cmd.MoveUnit(unit, some_pose(rng)) for unit in game.board.units]
            command = cmd.Checkpoint((*moves, *(cmd.Collide(a.id, b.id) for a, b in sides)))
        with suppress(Refused):
            game = game.play(0, command)
    if not game.finished and rng.random() < 0.5:
        game = game.play(0, cmd.DeclareResult(Result(1, (80, 120), "time")))
    return game


def some_edit(game, rng):
    part = rng.choice(parts_of(game.entries))
    kind = rng.choice([mending.Correct] * 3 + [mending.Insert, mending.Remove, "checkpoint"])
    if kind == "checkpoint":
        return mending.SetCheckpoint(part.round, (some_change(game.board, rng),))
    if kind is mending.Remove:
        return mending.Remove(part.last)
    draft, commands = mending.draft(game, kind(part.last)), []
    while not draft.finished and not (commands and draft.entries[-1].at_rest):
        if rng.random() < 0.2 or not draft.decisions[0].options[:-1]:
            change = cmd.Adjust((some_change(draft.board, rng),))
            commands.append(change if draft.entries[-1].at_rest else plain_answer(draft, rng))
        else:
            commands.append(plain_answer(draft, rng))
        draft = draft.play(0, commands[-1])
    return kind(part.last, tuple(commands))


def activations(entries, after):
    """For each that begins after an entry: its unit, and its losses or None if in conflict."""
    found, wounds = [], Counter()
    for entry in log.not_undone(entries):
        if isinstance(entry.command, cmd.Reveal | cmd.KeepOutcome | cmd.Checkpoint):
            wounds, unit = Counter(), getattr(entry.command, "unit", "")
            if unit and entry.sequence > after:
                found.append((unit, wounds if isinstance(entry.command, cmd.Reveal) else None))
        for event in entry.events:
            if isinstance(event, ev.FiguresWounded):
                wounds[event.unit] += event.wounds
            elif isinstance(event, ev.PhaseStarted):
                wounds = Counter()
        if entry.at_rest:
            wounds = Counter()
    return found


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(GAMES))
def test_an_amended_game_keeps_its_later_losses_folds_and_passes_the_check(seed):
    rng = Random(seed)
    game, made = recorded(rng), 0
    for _attempt in range(40):
        try:
            mended = mending.amend(game, 0, some_edit(game, rng))
        except Refused:
            continue
        assert mended.entries[: len(game.entries)] == game.entries
        assert mended.board.result == game.board.result or not game.finished
        for amendment in amendments.amendments(mended.entries[len(game.entries) :]):
            was = activations(game.entries, amendment.command.through)
            now = activations(mended.entries, amendment.sequence + amendment.command.corrected)
            assert [unit for unit, _ in now] == [unit for unit, _ in was]
            assert all(new in (None, old) for (_, old), (_, new) in zip(was, now, strict=True))
            undone = mending.amend(mended, 0, mending.UndoAmendment(amendment.sequence))
            assert undone.board == game.board
            mended = undone if rng.random() < 0.2 else mended
        game, made = mended, made + 1
        if made == 4:
            break
    assert made == 4
    file = read_game(write_game(game.entries))
    assert (file.damage, file.game.board) == (None, game.board)
    assert verify_file(file).findings == ()
    assert all(notice.text for notice in amendment_notices(game.entries, ("", "")))
    straight = Game.load(amendments.straightened(game.entries))
    assert (straight.board, verify(straight.entries).findings) == (game.board, ())


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(GAMES // 2))
def test_a_correction_that_changes_nothing_leaves_the_board_and_no_conflict(seed):
    game = recorded(Random(seed))
    first = parts_of(game.entries)[0]
    same = mending.Correct(first.first, tuple(entry.command for entry in first.entries))
    mended = mending.amend(game, 0, same)
    assert mended.board == game.board
    assert amendment_notices(mended.entries, ("", ""))[0].conflicts == []
