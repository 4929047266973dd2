"""Answers by a player's defaults. Where one calls for judgement, the easy bot's is used."""

from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from runewars_core.engine import commands as cmd
from runewars_core.engine.board import Board
from runewars_core.engine.bots import tactical
from runewars_core.engine.catalogue.model import Ability
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.rulebook.names import card_name
from runewars_core.engine.rules.abilities.wording import outcome_words, sentence
from runewars_core.engine.rules.frames import DECLINE
from runewars_core.engine.standing.model import Defaults

DICE = ("reroll", "flanking-die", "remove-dice", "pick-die", "pick-face", "swap-die", "pick-icon")
DAMAGE = ("assign-damage", "lose-tray", "fill-gap")
MORALE = ("spend-panic", "choose-morale")
BANES = ("spend-stun", "spend-immobilize", "spend-blight")
PROPOSED = ("rally", "square-up", "seat-figure", "stop-short")
ROUTINE = ("inspire-bane", "inspire-upgrade", "close-in")
# What a card goes on to ask, once it is being used.
FROM_CARDS = (
    *("skill", "pick-unit", "pick-units", "pick-effect", "pick-bane", "pick-upgrade"),
    *("add-tray", "recast-energy", "shift-initiative"),
)


class OptionalAbility(NamedTuple):
    card: str  # its name
    words: str


def optional_abilities(board: Board, seat: int) -> dict[str, OptionalAbility]:
    """By topic, those that a player's army may be asked about. A skill goes with the dials."""
    army, cards = board.setup.armies[seat], board.setup.cards
    keys = dict.fromkeys(key for unit in army.units for key in (unit.card, *unit.upgrades))
    return {
        topic_of(key, ability): OptionalAbility(
            card_name(board, key), sentence(outcome_words(ability, cards[key]))
        )
        for key in keys
        for ability in cards[key].abilities or ()
        if ability.optional and ability.when != "skill" and not ability.when.startswith("setup")
    }


def default_answer(
    board: Board, decision: Decision, defaults: Defaults, rng: Random
) -> cmd.AnyCommand | None:
    kind = decision.kind
    if kind in ("use-ability", "spend-surges"):
        return _ability(board, decision, defaults, rng)
    if (kind in PROPOSED and defaults.routine) or (kind in BANES and defaults.banes == "keep"):
        return decision.default_answer()
    judged = (
        (DICE, defaults.dice),
        (DAMAGE, defaults.damage),
        (MORALE, defaults.morale),
        (ROUTINE, defaults.routine),
        (BANES, defaults.banes == "spend"),
        (FROM_CARDS, defaults.abilities == "judge"),
    )
    if any(kind in kinds and wanted for kinds, wanted in judged):
        return tactical.answer(board, decision, rng)
    return None


def _ability(
    board: Board, decision: Decision, defaults: Defaults, rng: Random
) -> cmd.AnyCommand | None:
    """One ability that the player wants to be asked about makes it their question."""
    offered = [option for option in decision.options if option.id != DECLINE]
    rules = {option.id: _rule(board, decision, option, defaults) for option in offered}
    if "ask" in rules.values():
        return None
    always = [option for option in offered if rules[option.id] == "use"]
    choices = always or [o for o in decision.options if rules.get(o.id) != "decline"]
    return tactical.answer(board, replace(decision, options=tuple(choices)), rng)


def _rule(board: Board, decision: Decision, option: Option, defaults: Defaults) -> str:
    """Ask, use, decline, or judge."""
    card = board.setup.cards.get(option.card)
    ability = next((a for a in (card and card.abilities) or () if a.id == option.detail), None)
    if ability is None:
        return "ask"
    if not ability.optional:  # Only its place in the order is open.
        return "judge" if defaults.routine else "ask"
    if own := defaults.cards.get(topic_of(option.card, ability)):
        return own
    if decision.kind == "spend-surges":
        return {"ask": "ask", "spend": "judge", "keep": "decline"}[defaults.surges]
    if defaults.abilities == "free":
        return "ask" if ability.cost else "judge"
    return defaults.abilities


def topic_of(card: str, ability: Ability) -> str:
    return f"{card} {ability.id}"
