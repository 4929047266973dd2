"""The `random` bot: it picks among the dial settings and options at random."""

from random import Random

from runewars_core.engine.board import Board
from runewars_core.engine.commands import AnyCommand, Choose, ChooseMany, Dials, Place, SetOrders
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.rules.hand_scoring import CLAIM, NO_TOKENS


def answer(board: Board, decision: Decision, rng: Random) -> AnyCommand:
    if decision.kind == CLAIM:  # A bot cannot read the objective's text.
        return Choose(decision.id, NO_TOKENS)
    if decision.form == "orders":
        cards = {option.unit: board.card(board.units[option.unit]) for option in decision.options}
        dials = {
            key: Dials(
                rng.randrange(len(card.actions or ())), rng.randrange(len(card.modifiers or ()))
            )
            for key, card in cards.items()
        }
        return SetOrders(decision.id, dials)
    if decision.form == "many":
        picked = rng.sample(decision.options, rng.randint(decision.least, decision.most))
        return ChooseMany(decision.id, tuple(option.id for option in picked))
    return choosing(decision, rng.choice(decision.options))


def choosing(decision: Decision, option: Option) -> AnyCommand:
    if decision.form == "place" and option.pose:
        return Place(decision.id, option.pose)
    return Choose(decision.id, option.id)
