"""A recorder who does anything at any moment is refused clearly or obeyed, and is never stuck."""

import os
from contextlib import suppress
from random import Random

import pytest

from runewars_core.engine import commands as cmd
from runewars_core.engine.armies import random_army
from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.errors import Refused
from runewars_core.engine.gamefile import read_game, write_game
from runewars_core.engine.geometry import Pose
from runewars_core.engine.unit import BANES, Order
from runewars_core.engine.verify import verify_file
from runewars_core.engine.view import view
from tests.engine.game_builders import full_game

GAMES = int(os.environ.get("RECORDER_GAMES", "6"))


def some_pose(rng):
    return Pose(rng.uniform(700, 1100), rng.uniform(300, 600), rng.choice([0, 90, 270, 33]))


def some_change(board, rng):
    unit, other = (rng.choice(list(board.units.values())) for _ in range(2))
    piece, marker = (rng.choice([*things, ""]) for things in (board.terrain, board.markers))
    upgrade = rng.choice([*(upgrade.id for upgrade in unit.upgrades), ""])
    return rng.choice(
        [
            cmd.MoveUnit(unit.id, some_pose(rng)),
            *[cmd.Collide(unit.id, other.id)] * 6,
            cmd.Occupy(unit.id, piece),
            cmd.SetFigures(unit.id, rng.randrange(14), rng.choice([0, 0, 1])),
            cmd.Wound(unit.id, rng.randrange(4)),
            cmd.SetTokens(unit.id, rng.choice([*BANES, "inspiration"]), rng.randrange(3)),
            cmd.SetUpgrade(unit.id, upgrade, rng.choice(["ready", "exhausted", "discarded"])),
            cmd.SetActivated(unit.id, rng.random() < 0.5),
            cmd.AddBoost(unit.id, "defense", rng.randint(-3, 3), rng.choice(["attack", "round"])),
            cmd.MoveMarker(marker, unit=unit.id),
            cmd.MoveTerrain(some_pose(rng), piece, "forest"),
            cmd.SetFirstPlayer(unit.seat),
            cmd.PerformAction(unit.id, rng.choice(["march", "shift", "reform", "melee", "skill"])),
        ]
    )


def interruption(game, rng):
    decision = game.decisions[0].id
    return rng.choice(
        [
            *[cmd.Adjust((some_change(game.board, rng),)) for _ in range(12)],
            cmd.Skip(decision),
            cmd.Skip(decision, activation=True),
            cmd.EnterLosses(decision, rng.randrange(5), rng.randrange(3)),
            cmd.Place(decision, some_pose(rng), overrule=True),
            cmd.Undo(),
            cmd.Checkpoint((some_change(game.board, rng),)) if rng.random() < 0.2 else cmd.Undo(),
        ]
    )


def plain_answer(game, rng):
    decision = game.decisions[0]
    if decision.chance:
        return cmd.Draw(decision.id, decision.chance.sample(rng), typed=True)
    if decision.form == "many":
        picked = rng.sample(decision.options, rng.randint(decision.least, decision.most))
        return cmd.ChooseMany(decision.id, tuple(option.id for option in picked))
    if decision.form == "reveal":
        unit = game.board.units[rng.choice(decision.options[:-1]).unit]
        card = game.board.card(unit)
        card = card if card.actions else builtin_catalogue().units["kari-wraithstalker"]
        attacks = [action for action in card.actions if action.kind == "melee" and unit.engaged]
        order = Order(rng.choice([*card.actions, *attacks * 5]), rng.choice(card.modifiers))
        return cmd.Reveal(decision.id, unit.id, order)
    if not decision.options:
        return cmd.Place(decision.id, some_pose(rng), overrule=True)
    return cmd.Choose(decision.id, rng.choice(decision.options).id)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(GAMES))
def test_a_wild_recording_ends_reads_back_and_checks(seed):
    rng, cards = Random(seed), builtin_catalogue()
    armies = tuple(random_army(rng, cards, allow_manual=True) for _ in range(2))
    game = full_game(armies, mode="table", tournament=seed % 2 == 0)
    while not game.finished:
        assert view(game, 0).decisions
        if rng.random() < 0.3:
            with suppress(Refused):
                game = game.play(0, interruption(game, rng))
        else:
            game = game.play(0, plain_answer(game, rng))
    file = read_game(write_game(game.entries))
    assert (file.damage, file.game.board) == (None, game.board)
    assert verify_file(file).findings == ()
