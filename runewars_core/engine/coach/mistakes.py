"""Judging one round's orders, by what each player could know as they dialled.

Nothing here sees the opponent's dials, a die or a later entry: a verdict follows from the board
before the orders and from the player's own. The best alternative is picked on one set of samples
and measured on another, since the best of many noisy gains is always too flattering.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from runewars_core.engine.analysis.search import Orders, Search
from runewars_core.engine.board import Board
from runewars_core.engine.coach.dialled_rounds import DialledRound
from runewars_core.engine.coach.findings import Mistake
from runewars_core.engine.coach.reasons import Outcomes, fault_of, gain_of
from runewars_core.engine.commands import Dials
from runewars_core.engine.unit import Order, Unit

LEAST_LOSS = 0.04
STANDARD_ERRORS = 2.5
MOST_A_ROUND = 2  # for each side


class Effort(NamedTuple):
    """The bound on the coach's work, in samples."""

    picking: int = 16
    measuring: int = 64
    luck: int = 16


class Verdict(NamedTuple):
    judged: int
    mistakes: list[Mistake]


def judge(dialled: DialledRound, seat: int, effort: Effort) -> Verdict:
    board = dialled.board
    if not all(board.card(unit).actions for unit in board.in_play()):
        return Verdict(0, [])
    picking = Search(board, seat, Random(f"pick {board.round} {seat}"), samples=effort.picking)
    waiting = [unit for unit in board.in_play(seat) if not unit.activated]
    known = {
        unit.id: dials
        for unit in waiting
        if unit.id in dialled.orders
        and (dials := picking.dials_of(unit.id, dialled.orders[unit.id]))
    }
    if not known:
        return Verdict(0, [])
    # In person, an order that was never revealed is taken to have been a good one.
    orders = known if len(known) == len(waiting) else picking.best_orders() | known
    measuring = Search(
        board, seat, Random(f"measure {board.round} {seat}"), samples=effort.measuring
    )
    found = [
        mistake
        for key in known
        for mistake in _mistake(dialled, board.units[key], orders, picking, measuring)
    ]
    return Verdict(len(known), sorted(found, key=lambda mistake: -mistake.loss)[:MOST_A_ROUND])


def _mistake(
    dialled: DialledRound, unit: Unit, orders: Orders, picking: Search, measuring: Search
) -> Iterator[Mistake]:
    board = dialled.board
    best = next(iter(picking.alternatives(orders, unit.id)), None)
    if best is None or best.gain < LEAST_LOSS / 2:
        return
    measured = measuring.compare(orders, unit.id, best.dials)
    if measured.gain < max(LEAST_LOSS, STANDARD_ERRORS * measured.noise):
        return
    played = Outcomes(board, unit, measuring.foresee(orders))
    better = Outcomes(board, unit, measuring.foresee(orders | {unit.id: best.dials}))
    yield Mistake(
        board.round,
        unit.seat,
        unit.id,
        dialled.entry,
        played.prospect(dialled.orders[unit.id]),
        better.prospect(_order(board, unit, best.dials)),
        round(measured.gain, 4),
        *fault_of(played, better),
        *gain_of(played, better),
    )


def _order(board: Board, unit: Unit, dials: Dials) -> Order:
    card = board.card(unit)
    return Order((card.actions or ())[dials.action], (card.modifiers or ())[dials.modifier])
