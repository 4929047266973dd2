"""The search as the `strong` bot and the coach use it: with the easy bot as one likely opponent."""

from random import Random

from runewars_core.engine.analysis.search import Search
from runewars_core.engine.board import Board
from runewars_core.engine.bots.orders import plan_orders
from runewars_core.engine.bots.position_value import Outlook
from runewars_core.engine.view import seen_board


def search_for(board: Board, seat: int, rng: Random, samples: int) -> Search:
    seen = seen_board(board, seat)
    waiting = [
        unit
        for unit in seen.in_play(1 - seat)
        if not unit.activated and unit.id != seen.active and seen.card(unit).actions
    ]
    return Search(board, seat, rng, samples, plan_orders(Outlook(seen), waiting, rng))
