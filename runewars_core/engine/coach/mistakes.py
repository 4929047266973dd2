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

from runewars_core.engine.analysis.foresight import Foresight
from runewars_core.engine.analysis.search import Alternative, Orders, Search
from runewars_core.engine.board import Board
from runewars_core.engine.bots.expecting import search_for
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
USUAL_UNITS = 8  # a fuller mat gets fewer samples, since each costs more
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
    thinning = min(1, USUAL_UNITS / max(1, len(board.in_play())))

    def search(purpose: str, samples: int) -> Search:
        rng = Random(f"{purpose} {board.round} {seat}")
        return search_for(board, seat, rng, samples=round(samples * max(0.5, thinning)))

    picking = search("pick", effort.picking)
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
    suspects = sorted(_suspects(picking, orders, list(known)), key=lambda pair: -pair[1].gain)
    if not suspects:
        return Verdict(len(known), [])
    measuring = search("measure", effort.measuring)
    given = measuring.foresee(orders)
    found: list[Mistake] = []
    for key, best in suspects[: MOST_A_ROUND + 1]:
        changed = measuring.foresee(orders | {key: best.dials})
        found += _measured(dialled, board.units[key], best.dials, given, changed)
    return Verdict(len(known), sorted(found, key=lambda mistake: -mistake.loss)[:MOST_A_ROUND])


def _log_odds(chance: float) -> float:
    return log(max(chance, _CERTAIN) / max(1 - chance, _CERTAIN))


def _suspects(
    search: Search, orders: Orders, units: list[str]
) -> Iterator[tuple[str, Alternative]]:
    """The units whose best other order seems better."""
    given = fmean(search.chances(orders))
    if 1 - given < min(least for _odds, least in CLEAR_LOSSES):  # There is nothing left to gain.
        return
    for unit in units:
        best = next(iter(search.alternatives(orders, unit)), None)
        if best and _log_odds(given + best.gain) - _log_odds(given) >= WORTH_MEASURING:
            yield unit, best


def _measured(
    dialled: DialledRound,
    unit: Unit,
    dials: Dials,
    given: list[Foresight],
    changed: list[Foresight],
) -> Iterator[Mistake]:
    board = dialled.board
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
