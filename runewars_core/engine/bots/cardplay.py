"""Whether to use a card, and on whom: judged from the card's data, never from its name."""

from collections.abc import Iterator
from typing import Any

from runewars_core.engine.abilities.windows import ChooseSkill
from runewars_core.engine.board import Board
from runewars_core.engine.bots.outlook import Outlook
from runewars_core.engine.cards.model import Ability, AttackKind, Clause
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.rules.frames import DECLINE, Referee
from runewars_core.engine.unit import Unit

# Roughly in points. An effect that is not listed counts 1.5.
_WEIGHTS = {
    "recast": 0.3,
    "wound": 3.5,
    "remove-tray": 7.0,
    "discard-upgrade": 4.0,
    "act": 3.0,
    "damage": 2.0,
}
_HARMS = ("damage", "wound", "remove-tray")
_BANES = {"blight": 4.0, "stun": 3.0, "immobilize": 2.0, "panic": 1.0}


def _effects(value: Any) -> Iterator[Clause]:
    """The effects that do something themselves, however deep inside choices and branches."""
    if isinstance(value, dict):
        inner = [found for held in value.values() for found in _effects(held)]
        yield from inner or ([value] if isinstance(value.get("do"), str) else [])
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _effects(item)


def weight(clauses: Any) -> float:
    """How much the effects matter, for good or ill."""
    return sum(_WEIGHTS.get(effect["do"], 1.5) for effect in _effects(clauses))


def _abilities(board: Board, unit: Unit) -> Iterator[Ability]:
    for key in (unit.card, *(u.card for u in unit.upgrades if u.state == "ready")):
        yield from board.setup.cards[key].abilities or ()


def spends_surges(board: Board, unit: Unit, kind: AttackKind) -> bool:
    return any(a.cost.get("surges") and a.during in (None, kind) for a in _abilities(board, unit))


def skill_worth(board: Board, unit: Unit) -> float:
    """The best skill that the unit could use as things stand; 0 if it has none."""
    offers = ChooseSkill(unit.id).offers(Referee(board))
    return max([weight(offer.ability.do) for offer in offers], default=0.0)


def interest(outlook: Outlook, unit: Unit, seat: int) -> float:
    """How much an effect on this unit would matter: an enemy before an ally, a fighter first."""
    strength = outlook.strengths[unit]
    if unit.seat == seat:
        return (1 + unit.engaged + 0.3 * unit.banes) * strength.worth / 1000
    return 1 + strength.worth / strength.health / strength.defense + 0.5 * unit.engaged


def rate_ability(outlook: Outlook, decision: Decision, option: Option) -> float:
    board = outlook.board
    card = board.setup.cards.get(option.card)
    ability = next((a for a in (card and card.abilities) or () if a.id == option.detail), None)
    if option.id == DECLINE or ability is None:
        return float(option.id != DECLINE)
    unit = board.units[option.unit]
    gain = weight(ability.do) * max(1, (option.count or 0) if ability.cost.get("or_more") else 1)
    if ability.cost.get("surges"):
        return gain / max(1, option.count or 0) + 0.01 * (option.count or 0)
    # What harms the unit or spends its card is kept for when it is fighting.
    price = sum(weight(e) for e in _effects(ability.cost.get("pay", ())) if e["do"] in _HARMS)
    if ability.cost.get("discard") and option.card in board.catalogue.upgrades:
        price += board.catalogue.upgrades[option.card].cost or 0
    fighting = unit.engaged or bool(board.attacks)
    return gain - price * (0.3 if fighting else 1.0)


def rate_discard(outlook: Outlook, decision: Decision, option: Option) -> float:
    board = outlook.board
    cost = board.catalogue.upgrades[option.card.partition("#")[0]].cost or 0
    ours = decision.unit in board.units and board.units[decision.unit].seat == decision.seat
    return -cost if ours and board.units[decision.unit].upgrade(option.card) else cost


def rate_bane(outlook: Outlook, decision: Decision, option: Option) -> float:
    """The bane that hurts most, whether it is being given or taken away."""
    return _BANES.get(option.token, 0.0)
