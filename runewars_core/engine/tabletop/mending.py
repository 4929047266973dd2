"""Amending a game recorded in person: correcting, inserting or removing any part of it.

The log only grows. A finished game stays finished, and keeps its result unless that is the edit.
"""

import time as clock
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.board import Board, Result
from runewars_core.engine.errors import Refused, Stale
from runewars_core.engine.game import Game, decide_amendment
from runewars_core.engine.history import amendments, log
from runewars_core.engine.history.apply import apply_all
from runewars_core.engine.history.log import Entry
from runewars_core.engine.history.parts import Part, own_events, parts_of
from runewars_core.engine.inferred import InferredMoves
from runewars_core.engine.rule_changes import RULES_VERSION
from runewars_core.engine.rules.adjustments import adjust
from runewars_core.engine.rules.frames import Referee
from runewars_core.engine.setup import ROUNDS
from runewars_core.engine.tabletop.kept_outcomes import kept_changes, meaningful
from runewars_core.engine.tabletop.mender import Mender
from runewars_core.engine.text import _
from runewars_core.engine.value import Value, tag_of

MOST_COMMANDS = 500
Commands = Annotated[tuple[cmd.AnyCommand, ...], Meta(max_length=MOST_COMMANDS)]
# A correction is what happened on the mat. How the game ended has an edit of its own.
_RECORDED = (cmd.Answer, cmd.Adjust, cmd.Checkpoint, cmd.CallTime)


class Edit(Value, frozen=True, tag_field="edit", tag=tag_of):
    pass


class Correct(Edit, frozen=True):
    """Record again the part that holds entry `at`, and any more as far as entry `through`."""

    at: int
    commands: Commands = ()
    through: int = 0


class Insert(Edit, frozen=True):
    """Record something before the part that holds this entry."""

    before: int
    commands: Commands = ()


class Remove(Edit, frozen=True):
    at: int
    through: int = 0


class SetCheckpoint(Edit, frozen=True):
    """Make or replace the checkpoint that ends a round. Set-up is round 0."""

    round: Annotated[int, Meta(ge=0, le=ROUNDS)]
    changes: cmd.Changes = ()


class CorrectResult(Edit, frozen=True):
    result: Result


class UndoAmendment(Edit, frozen=True):
    """Only the latest can be undone. What was recorded since is kept."""

    amendment: int  # its first entry


AnyEdit = Correct | Insert | Remove | SetCheckpoint | CorrectResult | UndoAmendment


class _Plan(NamedTuple):
    header: cmd.Amend | None  # None: it only adds to the end of an unfinished game
    commands: Sequence[cmd.AnyCommand] = ()
    checkpoint: SetCheckpoint | None = None  # follows the commands
    inferred: tuple[InferredMoves, ...] = ()  # of the checkpoint that it replaces


def amend(game: Game, seat: int | None, edit: AnyEdit, *, time: int | None = None) -> Game:
    """The game with the amendment appended. Raises `Refused`, or its subclass `Stale`."""
    plan = _plan(game, edit)
    if isinstance(edit, Correct | Insert) and not edit.commands:
        raise Refused("GAME-8", _("Nothing has been recorded for this amendment."))
    mender = _corrected(game, seat, plan)
    corrected = len(mender.done)
    mender.carry_over()
    return _appended(game, plan, mender, corrected, time)


def draft(game: Game, edit: AnyEdit, *, upto: bool = False) -> Game:
    """The game as far as the correction, to record more of it on. It is not one to store.

    With `upto`, a `SetCheckpoint` stops short of the checkpoint itself.
    """
    plan = _plan(game, edit)
    mender = _corrected(game, 0, plan, upto=upto)
    return _appended(game, plan, mender, len(mender.done), None)


def as_checkpointed(game: Game, changes: Sequence[cmd.AnyChange]) -> Board:
    """The board as a checkpoint has it, before the next round begins."""
    ref = Referee(game.board)
    for change in meaningful(changes, game.board):
        adjust(change, ref)
    return ref.board


def revised(
    changes: Sequence[cmd.AnyChange], more: Sequence[cmd.AnyChange]
) -> tuple[cmd.AnyChange, ...]:
    """A checkpoint's changes and some more, without those that the later ones overwrite."""

    def subject(change: cmd.AnyChange) -> object:
        if isinstance(change, cmd.MoveTerrain) and not change.piece:  # it adds one
            return change
        about = ("unit", "token", "upgrade", "piece", "seat")
        if isinstance(change, cmd.MoveMarker):
            return change.marker
        return type(change), *(getattr(change, name, None) for name in about)

    # A token that the checkpoint added must go on saying whose it is.
    owners = {c.marker: c.seat for c in changes if isinstance(c, cmd.MoveMarker)}
    more = [
        replace(c, seat=owners.get(c.marker))
        if isinstance(c, cmd.MoveMarker) and c.seat is None
        else c
        for c in more
    ]
    overwritten = [subject(change) for change in more]
    return (*(change for change in changes if subject(change) not in overwritten), *more)


def part_at(parts: Sequence[Part], entry: int) -> Part:
    part = next((p for p in parts if any(e.sequence == entry for e in p.entries)), None)
    if part is None:
        raise Stale("GAME-8", _("That entry is not part of the game as it now stands."))
    return part


def _plan(game: Game, edit: AnyEdit) -> _Plan:
    if game.board.mode != "table":
        raise Refused("GAME-8", _("That is only for a game recorded at a real table."))
    parts = parts_of(game.entries)
    if isinstance(edit, Correct | Insert) and not all(
        isinstance(command, _RECORDED) for command in edit.commands
    ):
        raise Refused("GAME-8", _("That command cannot be part of an amendment."))
    match edit:
        case Insert():
            after = part_at(parts, edit.before).after
            return _Plan(cmd.Amend(after, after), edit.commands)
        case Correct() | Remove():
            first, last = part_at(parts, edit.at), part_at(parts, max(edit.at, edit.through))
            if last.kind == "ending":
                raise Refused("GAME-8", _("The result can be corrected, but not removed."))
            return _Plan(cmd.Amend(first.after, last.last), getattr(edit, "commands", ()))
        case SetCheckpoint():
            return _checkpoint_plan(game, parts, edit)
        case CorrectResult():
            if not game.finished:
                raise Stale("GAME-8", _("The game is not over yet."))
            after = parts[-1].after
            through = parts[-1].last if parts[-1].kind == "ending" else after
            return _Plan(cmd.Amend(after, through, result=edit.result))
        case UndoAmendment():
            latest = amendments.undoable(game.entries)
            if latest is None or latest.sequence != edit.amendment:
                raise Stale("GAME-8", _("Only the latest amendment can be undone."))
            return _Plan(cmd.Amend(latest.sequence - 1, latest.last, undoes=True))


def _checkpoint_plan(game: Game, parts: Sequence[Part], edit: SetCheckpoint) -> _Plan:
    if edit.round > ROUNDS:
        raise Refused("GAME-8", _("The game has no round %(round)d.") % {"round": edit.round})
    so_far = [part for part in parts if part.round <= edit.round]
    last = so_far[-1] if so_far else None
    if last and last.kind == "ending":
        return _Plan(cmd.Amend(last.after, last.after), checkpoint=edit)
    if game.board.round <= edit.round and not game.finished:
        return _Plan(None, checkpoint=edit)
    if last is None or last.round < edit.round:
        raise Refused("GAME-8", _("The game has no round %(round)d.") % {"round": edit.round})
    if last.kind == "checkpoint":
        inferred = getattr(last.entries[0].command, "inferred", ())
        return _Plan(cmd.Amend(last.after, last.last), checkpoint=edit, inferred=inferred)
    # The round was played out, so the checkpoint takes over from the entry that ended it.
    *_earlier, before, ending = log.not_undone(game.entries[: last.last])
    board, commands = log.fold(game.entries[: before.sequence]), []
    after = log.folded(board, ending)
    if last.kind == "activation" and ending.command:
        board, commands = apply_all(board, own_events([ending])), [cmd.HoldRound(), ending.command]
    changes = (*kept_changes(board, after, board), *edit.changes)
    return _Plan(cmd.Amend(before.sequence, last.last), commands, replace(edit, changes=changes))


def _corrected(game: Game, seat: int | None, plan: _Plan, *, upto: bool = False) -> Mender:
    header = plan.header
    if header is None:
        mender = Mender(game, game.state, (), None, seat)
    else:
        decide_amendment(game.entries, game.board, header)
        start = game.at(header.to).state._replace(sequence=len(game.entries) + 1)
        later = [part for part in parts_of(game.entries) if part.first > header.through]
        result = start.board.result if header.undoes and not later else game.board.result
        mender = Mender(game, start, later, header.result or result, seat)
        if later and later[0].kind == "checkpoint" and _may_hold(mender, later[0]):
            mender.play(cmd.HoldRound())
    for command in plan.commands:
        if isinstance(command, cmd.Reveal):
            mender.come_to_rest()
        if isinstance(command, cmd.Draw):
            command = replace(command, typed=True)  # whatever the sender says, it is not our roll
        mender.play(command)
    if plan.checkpoint:
        mender.reach_round(plan.checkpoint.round)
        if not upto:
            mender.play(cmd.Checkpoint(plan.checkpoint.changes, plan.inferred))
    return mender


def _may_hold(mender: Mender, checkpoint: Part) -> bool:
    """Whether the round must wait for its checkpoint, however many units activate before it."""
    board = mender.board
    here = (board.round, board.phase) == (checkpoint.round, checkpoint.phase)
    return here and board.phase == "activation" and not board.held_open


def _appended(game: Game, plan: _Plan, mender: Mender, corrected: int, time: int | None) -> Game:
    entries = [done.entry for done in mender.done]
    if plan.header:
        origins = tuple(done.origin for done in mender.done)
        header = replace(plan.header, corrected=corrected, origins=origins)
        back, stack = (ev.Retracted(header.to),), game.entries[header.to - 1].stack
        first = Entry(len(game.entries) + 1, 0, mender.seat, header, back, RULES_VERSION, stack)
        entries.insert(0, first)
    # One time for all, so that a delayed spectator is never shown half of an amendment.
    now, previous = int(clock.time() * 1000) if time is None else time, game.entries[-1].hash
    chained = []
    for entry in entries:
        chained.append(log.sealed(replace(entry, time=now), previous))
        previous = chained[-1].hash
    return game.extended(chained)
