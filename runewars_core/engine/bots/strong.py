"""The `strong` bot: it searches for its orders, and for where each move should end.

Most choices of cards, dice and tokens are left to `tactical`: they need no look-ahead.
"""

from random import Random

from msgspec.structs import replace

from runewars_core.engine.analysis import card_value
from runewars_core.engine.analysis.forecast.field import Field
from runewars_core.engine.analysis.unit_value import Strengths
from runewars_core.engine.board import Board
from runewars_core.engine.bots import battle_line, mid_round, rerolls, tactical
from runewars_core.engine.bots.expecting import search_for
from runewars_core.engine.bots.random_bot import choosing
from runewars_core.engine.commands import AnyCommand, Choose, ChooseMany, Dials, SetOrders
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.rules.frames import DECLINE
from runewars_core.engine.setup import ROUNDS


def answer(board: Board, decision: Decision, rng: Random) -> AnyCommand:
    if decision.form == "orders":
        # The last rounds are quick to search, and settle the close games.
        samples = 24 if board.round >= ROUNDS - 1 else 12
        orders = search_for(board, decision.seat, rng, samples).best_orders()
        units = [option.unit for option in decision.options]
        return SetOrders(decision.id, {key: orders.get(key, Dials(0, 0)) for key in units})
    if len(decision.options) == 1 and decision.form == "choice":
        return choosing(decision, decision.options[0])
    if decision.kind in battle_line.ANSWERS and board.phase == "setup":
        return battle_line.ANSWERS[decision.kind](board, decision)
    if decision.kind == "reroll" and rerolls.can_weigh(board):
        return ChooseMany(decision.id, rerolls.best_rerolls(board, decision))
    if decision.kind == "spend-panic":
        return choosing(decision, _panic_to_spend(board, decision))
    if decision.kind == "choose-morale":
        return choosing(decision, max(decision.options, key=lambda o: _harm(board, decision, o)))
    if decision.kind == "activate":
        return choosing(decision, _first_to_act(board, decision))
    if option := mid_round.best_option(board, decision, rng):
        return choosing(decision, option)
    command = tactical.answer(board, decision, rng)
    if isinstance(command, Choose) and decision.kind in ("use-ability", "spend-surges"):
        wanted = next(option for option in decision.options if option.id == command.option)
        others = tuple(o for o in decision.options if o.id == DECLINE or o.detail != wanted.detail)
        if others and mid_round.moves_for_the_worse(board, decision.seat, wanted, rng):
            return answer(board, replace(decision, options=others), rng)
    return command


def _first_to_act(board: Board, decision: Decision) -> Option:
    """In the order that the search took for granted."""
    field = Field(board)
    places = {field.fighters[index].unit.id: place for place, index in enumerate(field.vanguard)}
    return min(decision.options, key=lambda option: places.get(option.unit, len(places)))


def _panic_to_spend(board: Board, decision: Decision) -> Option:
    """The mildest morale cards do little, so a lone token waits for a test that it can raise."""
    options, attack = sorted(decision.options, key=lambda option: option.count or 0), board.attack
    mild = options[-1].count == 1 and attack is not None and not attack.icons("morale")
    return options[0] if mild and board.round < ROUNDS - 1 else options[-1]


def _harm(board: Board, decision: Decision, option: Option) -> float:
    """Roughly the points that a morale card would cost the unit, if the choice is the enemy's."""
    card, unit = board.catalogue.morale.get(option.card), board.units.get(decision.unit)
    if card is None or unit is None or not unit.trays:
        return 0.0
    worth = Strengths(board)[unit].worth
    costs = [
        board.catalogue.upgrades[u.card].cost or 0 for u in unit.upgrades if u.state != "discarded"
    ]
    harms = {
        "remove-tray": worth / len(unit.trays) if len(unit.trays) > 1 else 0.0,
        "attack-itself": worth / 4,
        "discard-upgrade": 1.5 * max(costs, default=0),
        "act": 4.0 if unit.engaged else 3.0,
    }
    harm = sum(harms.get(clause["do"], 1.0) for clause in card.do)
    harm += 0.1 * card_value.weight(card.do)
    return harm if unit.seat != decision.seat else -harm
