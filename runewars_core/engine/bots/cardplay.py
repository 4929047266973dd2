"""Whether to use a card, and on whom: judged from the card's data, never from its name."""

from runewars_core.engine.analysis.card_value import enemies_near, rough_gain
from runewars_core.engine.bots.position_value import Outlook
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.effects.shared.attacks import AddIcons, FightInColumn
from runewars_core.engine.effects.shared.boosts import Boost
from runewars_core.engine.effects.shared.figures import Wound
from runewars_core.engine.effects.shared.flow import leaves
from runewars_core.engine.rules.abilities.clauses import Clauses, effect
from runewars_core.engine.rules.abilities.scope import Use
from runewars_core.engine.rules.combat.attack import damage_total
from runewars_core.engine.rules.frames import DECLINE, Referee
from runewars_core.engine.unit import Unit

_BANES = {"blight": 4.0, "stun": 3.0, "immobilize": 2.0, "panic": 1.0}


def _swing(outlook: Outlook, clauses: Clauses, use: Use) -> float | None:
    """The points by which effects on rolled dice change the attack, if that is all they do."""
    ref, effects = Referee(outlook.board), [effect(clause) for clause in clauses]
    attack = ref.board.attack
    if not (attack and attack.dice and all(isinstance(e, Boost | AddIcons) for e in effects)):
        return None

    def taken() -> float:
        total = damage_total(ref, ref.board.attacks[-1])
        wounds = total.damage // total.defense + total.mortal_strikes
        morale = ref.board.attacks[-1].icons("morale")
        return outlook.strengths.loss(ref.unit(attack.defender), wounds) + morale

    before = taken()
    for each in effects:
        each.resolve(ref, use)
    return (taken() - before) * (1 if ref.unit(attack.attacker).seat == use.seat else -1)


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
    use = Use(unit.id, option.card, decision.seat, decision.unit, x=option.count or 0)
    if unit.ranks <= unit.width and any(isinstance(e, FightInColumn) for e in leaves(ability.do)):
        return -1.0
    gain = swing = _swing(outlook, ability.do, use)
    if gain is None:
        gain = rough_gain(board, ability.do, use) * max(
            1, use.x if ability.cost.get("or_more") else 1
        )
    if ability.cost.get("surges"):  # they are lost if not spent
        return 0.01 + gain / max(1, use.x) + 0.01 * use.x
    price = 0.3 * bool(ability.cost)
    for leaf in leaves(tuple(ability.cost.get("pay", ()))):
        price += outlook.strengths.loss(unit, 1) if isinstance(leaf, Wound) else abs(leaf.value())
    if ability.cost.get("discard") and option.card in board.catalogue.upgrades:
        price += board.catalogue.upgrades[option.card].cost or 0
    # A rough gain is trusted more when the unit is fighting.
    fighting = swing is None and (unit.engaged or bool(board.attacks))
    return gain - price * (0.5 if fighting else 1.0)


def rate_unit(outlook: Outlook, decision: Decision, option: Option) -> float:
    """Also of an effect for a unit. An ally that must be harmed is one that enemies stand near."""
    unit = outlook.board.units.get(option.unit)
    if option.id == DECLINE or unit is None:
        return float(option.id != DECLINE)
    if option.detail == "harm" and unit.seat == decision.seat:
        return enemies_near(outlook.board, unit) / 10 - 1 - outlook.strengths.loss(unit, 1) / 100
    return 1 + interest(outlook, unit, decision.seat)


def rate_tray(outlook: Outlook, decision: Decision, option: Option) -> float:
    """Each tray costs its raiser a wound, so it stops well short of its last."""
    spare = outlook.strengths[outlook.board.units[decision.unit]].health > 3
    return 0.5 if option.id == DECLINE else float(spare)


def rate_initiative(outlook: Outlook, decision: Decision, option: Option) -> float:
    """Sooner when it is fighting."""
    wanted = "1" if outlook.board.units[decision.unit].engaged else DECLINE
    return float(option.id == wanted)


def rate_discard(outlook: Outlook, decision: Decision, option: Option) -> float:
    board = outlook.board
    cost = board.catalogue.upgrades[option.card.partition("#")[0]].cost or 0
    ours = decision.unit in board.units and board.units[decision.unit].seat == decision.seat
    return -cost if ours and board.units[decision.unit].upgrade(option.card) else cost


def rate_bane(outlook: Outlook, decision: Decision, option: Option) -> float:
    """The bane that hurts most, whether it is being given or taken away."""
    return _BANES.get(option.token, 0.0)
