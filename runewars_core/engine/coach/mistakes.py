"""Judging one round's orders, by what each player could know as they dialled.

Nothing here sees the opponent's dials, a die or a later entry: a verdict follows from the board
before the orders and from the player's own. The best alternative is picked on one set of samples
and measured on another, since the best of many noisy gains is always too flattering.

A loss is tested in log-odds, which are the same for the same blunder whoever is ahead.
"""

from collections.abc import Iterator
from math import log, sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from runewars_core.engine.analysis.search import Orders, Search
from runewars_core.engine.board import Board
from runewars_core.engine.coach.dialled_rounds import DialledRound
from runewars_core.engine.coach.findings import Mistake
from runewars_core.engine.coach.reasons import Outcomes, fault_of, gain_of
from runewars_core.engine.commands import Dials
from runewars_core.engine.unit import Order, Unit

# Each pair is a least loss in log-odds, and in the chance to win. In an even game 0.25 is 6%.
# In one that is all but decided, only a blunder is worth naming.
CLEAR_LOSSES = ((0.25, 0.01), (0.6, 0.0005))
WORTH_MEASURING = 0.1  # in log-odds
STANDARD_ERRORS = 2
_CERTAIN = 1e-6
MOST_A_ROUND = 2  # for each side


class Effort(NamedTuple):
    """The bound on the coach's work, in samples."""

    picking: int = 8
    measuring: int = 48
    luck: int = 12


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
        for key, better in _suspects(picking, orders, list(known))
        for mistake in _measured(dialled, board.units[key], orders, better, measuring)
    ]
    return Verdict(len(known), sorted(found, key=lambda mistake: -mistake.loss)[:MOST_A_ROUND])


def _log_odds(chance: float) -> float:
    return log(max(chance, _CERTAIN) / max(1 - chance, _CERTAIN))


def _suspects(search: Search, orders: Orders, units: list[str]) -> Iterator[tuple[str, Dials]]:
    """The units whose best other order seems better."""
    given = fmean(search.chances(orders))
    for unit in units:
        best = next(iter(search.alternatives(orders, unit)), None)
        if best and _log_odds(given + best.gain) - _log_odds(given) >= WORTH_MEASURING:
            yield unit, best.dials


def _measured(
    dialled: DialledRound, unit: Unit, orders: Orders, dials: Dials, search: Search
) -> Iterator[Mistake]:
    board = dialled.board
    given, changed = search.foresee(orders), search.foresee(orders | {unit.id: dials})
    pairs = [(one.chance, other.chance) for one, other in zip(given, changed, strict=True)]
    loss = fmean(after - before for before, after in pairs)
    gains = [_log_odds(after) - _log_odds(before) for before, after in pairs]
    gain, noise = fmean(gains), stdev(gains) / sqrt(len(gains))
    clear = any(gain >= odds and loss >= chance for odds, chance in CLEAR_LOSSES)
    if not clear or gain < STANDARD_ERRORS * noise:
        return
    played, better = Outcomes(board, unit, given), Outcomes(board, unit, changed)
    yield Mistake(
        board.round,
        unit.seat,
        unit.id,
        dialled.entry,
        played.prospect(dialled.orders[unit.id]),
        better.prospect(_order(board, unit, dials)),
        round(loss, 4),
        *fault_of(played, better),
        *gain_of(played, better),
    )


def _order(board: Board, unit: Unit, dials: Dials) -> Order:
    card = board.card(unit)
    return Order((card.actions or ())[dials.action], (card.modifiers or ())[dials.modifier])
