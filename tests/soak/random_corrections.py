"""Games that people keep correcting: adjustments, undos and, at a table, skips and amendments.

The players may set any rule aside, so little holds here but this: a command is taken or refused,
something is always asked, an undo gives the board that there was, and the file reads back whole
and passes the check.
"""

from contextlib import suppress

from runewars_core.engine import commands as cmd
from runewars_core.engine.board import Result
from runewars_core.engine.bots import random_bot, tactical
from runewars_core.engine.errors import Refused
from runewars_core.engine.gamefile import read_game, write_game
from runewars_core.engine.geometry import Pose
from runewars_core.engine.history import amendments
from runewars_core.engine.history.log import retraction
from runewars_core.engine.history.parts import parts_of
from runewars_core.engine.present.amendment_notices import amendment_notices
from runewars_core.engine.tabletop import mending
from runewars_core.engine.unit import BANES, Order
from runewars_core.engine.verify import verify_file
from runewars_core.engine.view import view
from tests.soak.invariants import figures_add_up, require

MOST_COMMANDS = 400
MEDDLING = 0.2  # the share of commands that are not the plain answer
AMENDING = 0.02  # in a game that is amended, the share that are amendments


def some_pose(board, rng):
    """Near a unit, so that things touch and overlap."""
    poses = [unit.pose for unit in board.in_play()] or [Pose(400, 400, 90)]
    near = rng.choice(poses)
    x, y = near.point(*(rng.choice([0, 63.5, -127, rng.uniform(-200, 200)]) for _ in "xy"))
    return Pose(x, y, near.facing + rng.choice([0, 90, 180, rng.uniform(0, 360)]))


def some_change(board, rng):
    unit, other = (rng.choice(list(board.units.values())) for _ in range(2))
    piece, marker = rng.choice(["", *board.terrain]), rng.choice(["", *board.markers])
    upgrade, pose = rng.choice(["", *(u.id for u in unit.upgrades)]), some_pose(board, rng)
    action = rng.choice(["march", "shift", "reform", "rally", "skill", "melee", "ranged"])
    return rng.choice(
        [
            cmd.MoveUnit(unit.id, pose),
            *[cmd.Collide(unit.id, other.id, rng.choice([None, "left", "rear"]))] * 3,
            cmd.Occupy(unit.id, piece),
            cmd.SetFigures(unit.id, rng.randint(0, unit.figures + 3), rng.choice([0, 0, 1])),
            cmd.Wound(unit.id, rng.randint(0, 5)),
            cmd.SetTokens(unit.id, rng.choice([*BANES, "inspiration"]), rng.randint(0, 3)),
            cmd.SetUpgrade(unit.id, upgrade, rng.choice(["ready", "exhausted", "discarded"])),
            cmd.SetActivated(unit.id, rng.random() < 0.5),
            cmd.AddBoost(unit.id, rng.choice(["defense", "brutal", "precise"]), rng.randint(-3, 3)),
            cmd.MoveMarker(marker, rng.choice([None, (pose.x, pose.y)]), rng.choice(["", unit.id])),
            cmd.MoveTerrain(pose, piece, rng.choice(["", *board.catalogue.terrain])),
            cmd.SetFirstPlayer(rng.randrange(2)),
            cmd.PerformAction(unit.id, action, rng.randint(1, 4)),
        ]
    )


def meddling(game, decision, rng):
    board = game.board
    changes = tuple(some_change(board, rng) for _ in range(rng.choice([1, 1, 2])))
    commands = [*[cmd.Adjust(changes)] * 5, cmd.Undo()]
    if board.mode == "table":
        commands += [
            cmd.Skip(decision.id),
            cmd.Skip(decision.id, activation=True),
            cmd.EnterLosses(decision.id, rng.randint(0, 6), rng.randint(0, 3)),
            cmd.Place(decision.id, some_pose(board, rng), overrule=True),
        ]
        if rng.random() < 0.15:
            commands += [cmd.Checkpoint(changes), cmd.Checkpoint(), cmd.PlayOnline()]
    return rng.choice([0, 1, None]), rng.choice(commands)


def plain_answer(board, decision, rng):
    if decision.chance:
        return cmd.Draw(decision.id, decision.chance.sample(rng))
    if decision.form == "reveal":
        unit = board.units[rng.choice([option.unit for option in decision.options if option.unit])]
        card = board.card(unit)
        return cmd.Reveal(
            decision.id, unit.id, Order(*map(rng.choice, (card.actions, card.modifiers)))
        )
    if not decision.options and board.mode == "table":
        return cmd.Skip(decision.id)
    bot = tactical if board.mode == "online" and rng.random() < 0.5 else random_bot
    return bot.answer(board, decision, rng)


def some_edit(game, rng):
    part, board = rng.choice(parts_of(game.entries)), game.board
    kind = rng.choice([mending.Correct, mending.Correct, mending.Insert, None, None, None])
    if kind is None:
        latest = amendments.undoable(game.entries)
        return rng.choice(
            [
                mending.Remove(part.last),
                mending.SetCheckpoint(part.round, (some_change(board, rng),)),
                mending.CorrectResult(Result(1, (0, rng.randint(1, 200)), "time")),
                mending.UndoAmendment(latest.sequence if latest else 0),
            ]
        )
    draft, commands = mending.draft(game, kind(part.last)), []
    while not draft.finished and not (commands and draft.entries[-1].at_rest):
        decision = next(d for d in draft.decisions if not d.answered)
        change = cmd.Adjust((some_change(draft.board, rng),))
        meddles = rng.random() < MEDDLING
        commands.append(change if meddles else plain_answer(draft.board, decision, rng))
        draft = draft.play(0, commands[-1], time=0)
    return kind(part.last, tuple(commands))


def amended(game, rng):
    """The game with a random amendment, or as it was if that is refused."""
    if game.board.mode != "table" or not parts_of(game.entries):
        return game
    try:
        edit = some_edit(game, rng)
        mended = mending.amend(game, rng.choice([0, 1, None]), edit, time=0)
    except Refused:
        return game
    require(mended.entries[: len(game.entries)] == game.entries, "an amendment rewrote the log")
    if game.finished:
        result = edit.result if isinstance(edit, mending.CorrectResult) else game.board.result
        kept = mended.board.result == result or isinstance(edit, mending.UndoAmendment)
        require(mended.finished and kept, "an amendment changed how the game ended")
    added = amendments.amendments(mended.entries[len(game.entries) :])
    if added and not added[0].command.undoes:
        undone = mending.amend(mended, 0, mending.UndoAmendment(added[0].sequence))
        require(undone.board == game.board, "undoing an amendment gives another board")
    return mended


def positions(game, rng, *, amending=False):
    """The game after each command that is taken, to its end, and after amendments beyond it."""
    boards = {len(game.entries): game.board}
    for _ in range(MOST_COMMANDS):
        if amending and rng.random() < AMENDING:
            yield (game := amended(game, rng))
        if game.finished:
            break
        before, decision = game, next((d for d in game.decisions if not d.answered), None)
        require(decision, "the game is not over, and nothing is asked", "stuck")
        if rng.random() < MEDDLING:
            with suppress(Refused):
                game = game.play(*meddling(game, decision, rng), time=0)
        else:
            game = game.play(decision.seat, plain_answer(game.board, decision, rng), time=0)
        if game is not before:
            yield game
            view(game, 0)
            boards[len(game.entries)] = game.board
            if (back_to := retraction(game.entries[-1])) is None:
                figures_add_up(before.board, game.entries[-1].events, game.board)
            elif back_to in boards:
                require(game.board == boards[back_to], "an undo gives another board")
    if not game.finished:
        at_table = game.board.mode == "table"
        ending = cmd.DeclareResult(Result(0, (1, 0), "time")) if at_table else cmd.Concede()
        yield (game := game.play(0, ending, time=0))
    for _ in range(3 if amending else 0):
        yield (game := amended(game, rng))
    notices = amendment_notices(game.entries, ("Ana", "Ben"))
    require(all(notice.text for notice in notices), "an amendment cannot be told")
    file = read_game(write_game(game.entries))
    require(file.damage is None, f"its file is damaged: {file.damage}", "verify")
    require(file.game.board == game.board, "its file replays to another board", "verify")
    report = verify_file(file)
    require(report.ok, f"{report.status}: {report.findings[:1]}", "verify")
