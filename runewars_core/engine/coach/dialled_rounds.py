"""Each round as its players met it: the board before any dial was set, and what they dialled."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.history import log
from runewars_core.engine.history.amendments import Commanded
from runewars_core.engine.unit import Order


class DialledRound(NamedTuple):
    entry: int  # after which the dials are still to be set
    board: Board  # as an online game would have it then
    orders: dict[str, Order]  # in person, only those that were revealed on record


def dialled_rounds(entries: Sequence[Commanded]) -> list[DialledRound]:
    """Of the rounds with an order on record. An inferred order is not."""
    rounds: dict[int, DialledRound] = {}
    board, previous = log.opening(entries), 0
    for entry in log.not_undone(entries):
        if orders := _orders_in(entry):
            if board.round not in rounds:
                waiting = replace(board, mode="online", phase="command", held_open=False)
                rounds[board.round] = DialledRound(previous, waiting, {})
            rounds[board.round].orders.update(orders)
        board, previous = log.folded(board, entry), entry.sequence
    return list(rounds.values())


def _orders_in(entry: Commanded) -> dict[str, Order]:
    command = entry.command
    if isinstance(command, cmd.Reveal | cmd.KeepOutcome):
        return {command.unit: command.order} if command.order else {}
    return next((e.orders for e in entry.events if isinstance(e, ev.OrdersSet)), {})


def fully_recorded(entries: Sequence[log.Logged]) -> bool:
    """Whether no round was passed over by a checkpoint, and none by a declared result."""
    board = log.opening(entries)
    for entry in log.not_undone(entries):
        skips = any(
            isinstance(e, ev.CheckpointRecorded)
            or (isinstance(e, ev.Overruled) and e.what == "result")
            for e in entry.events
        )
        if skips and board.round and not all(unit.activated for unit in board.in_play()):
            return False
        board = log.folded(board, entry)
    return any(isinstance(e, ev.OrderRevealed) for entry in entries for e in entry.events)
