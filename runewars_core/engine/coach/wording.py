"""The coach's findings in the reader's language."""

from runewars_core.engine.board import Board
from runewars_core.engine.coach.findings import Fault, Gain, Luck, Mistake, Review, Waste, WasteKind
from runewars_core.engine.rulebook.names import card_name, order_name, unit_name, word
from runewars_core.engine.text import _, gettext_noop
from runewars_core.engine.unit import Order
from runewars_core.engine.value import Value

# A sentence about one mistake, and a name for the habit.
_FAULTS: dict[Fault, tuple[str, str]] = {
    "flank-charged": (
        gettext_noop("This left its flank open to a charge by %(other)s."),
        gettext_noop("Leaving a flank open"),
    ),
    "flanked": (
        gettext_noop("This let %(other)s attack its flank."),
        gettext_noop("Leaving a flank open"),
    ),
    "missed-charge": (
        gettext_noop("This charge was likely to meet nobody, which costs a panic token."),
        gettext_noop("Charging at nothing"),
    ),
    "collision": (
        gettext_noop(
            "This was likely to run into %(other)s without a charge, and so without an attack."
        ),
        gettext_noop("Running into the enemy without a charge"),
    ),
    "ally": (
        gettext_noop("This was likely to run into its ally, %(other)s."),
        gettext_noop("Getting in your own way"),
    ),
    "blocks-ally": (
        gettext_noop("This left it in the way of its ally, %(other)s."),
        gettext_noop("Getting in your own way"),
    ),
    "idle": (
        gettext_noop("This attack was likely to have no target when its turn came."),
        gettext_noop("Attacking with no target"),
    ),
    "pinned": (
        gettext_noop("It was likely to be engaged when its turn came, and so unable to march."),
        gettext_noop("Marching while engaged"),
    ),
    "disengage": (
        gettext_noop("This broke off the fight, which costs a panic token."),
        gettext_noop("Breaking off a fight"),
    ),
    "destroyed": (
        gettext_noop("This risked its destruction by %(other)s."),
        gettext_noop("Taking needless losses"),
    ),
    "no-flank-charge": (
        gettext_noop("This passed up a charge at the flank of %(other)s."),
        gettext_noop("Passing up a charge"),
    ),
    "no-charge": (
        gettext_noop("This passed up a charge at %(other)s."),
        gettext_noop("Passing up a charge"),
    ),
    "no-attack": (
        gettext_noop("This passed up an attack on %(other)s."),
        gettext_noop("Passing up an attack"),
    ),
    "charged": (
        gettext_noop("This left it open to a charge by %(other)s."),
        gettext_noop("Letting the enemy charge first"),
    ),
    "struck-first": (
        gettext_noop("This let %(other)s strike first."),
        gettext_noop("Striking second"),
    ),
    "terrain": (
        gettext_noop("This ran it into terrain."),
        gettext_noop("Running into terrain"),
    ),
    "shot": (
        gettext_noop("This left it under fire from %(other)s."),
        gettext_noop("Standing under fire"),
    ),
    "turned-away": (
        gettext_noop("This left it facing away from %(other)s."),
        gettext_noop("Facing the wrong way"),
    ),
    "weak-attack": (
        gettext_noop("This was likely to deal fewer wounds than it could."),
        gettext_noop("Hitting less hard than you could"),
    ),
    "losses": (
        gettext_noop("This was likely to cost it more wounds than it needed to take."),
        gettext_noop("Taking needless losses"),
    ),
    "objective": (
        gettext_noop("This passed up an objective token."),
        gettext_noop("Passing up the objective"),
    ),
    "far": (
        gettext_noop("This left it too far from %(other)s to matter next round."),
        gettext_noop("Staying out of the fight"),
    ),
    "no-opening": (
        gettext_noop("This left it with a poorer chance to attack %(other)s next round."),
        gettext_noop("Staying out of the fight"),
    ),
    "exposed": (
        gettext_noop("This left it within reach of %(other)s for the next round."),
        gettext_noop("Ending the round within reach"),
    ),
    "flank-exposed": (
        gettext_noop("This left its flank open to %(other)s for the next round."),
        gettext_noop("Leaving a flank open"),
    ),
    "enemy-free": (
        gettext_noop("This gave %(other)s a better attack on the rest of the army next round."),
        gettext_noop("Leaving an ally uncovered"),
    ),
    "no-support": (
        gettext_noop("This left its ally, %(other)s, with a poorer attack next round."),
        gettext_noop("Getting in your own way"),
    ),
    "token-race": (
        gettext_noop("This lost ground in the race for an objective token."),
        gettext_noop("Passing up the objective"),
    ),
    "banes": (
        gettext_noop("This was likely to leave it with more banes than it needed to have."),
        gettext_noop("Letting banes pile up"),
    ),
    "position": (
        gettext_noop("This left it worse placed for the next round."),
        gettext_noop("Ending the round badly placed"),
    ),
}
_GAINS: dict[Gain, str] = {
    "flank-charge": gettext_noop(
        "The better order has a good chance to charge %(other)s in the flank."
    ),
    "flank-attack": gettext_noop("The better order strikes %(other)s in the flank."),
    "charge": gettext_noop("The better order has a good chance to charge %(other)s."),
    "melee": gettext_noop("The better order attacks %(other)s."),
    "ranged": gettext_noop("The better order shoots at %(other)s."),
    "strike-first": gettext_noop("The better order strikes before %(other)s can."),
    "objective": gettext_noop("The better order takes an objective token."),
    "kills": gettext_noop("The better order has a good chance to finish off %(other)s."),
    "harder": gettext_noop("The better order hits harder."),
    "safer": gettext_noop("The better order takes fewer wounds from %(other)s."),
    "opening": gettext_noop(
        "The better order lines it up on the enemy's %(other)s for next round."
    ),
    "out-of-reach": gettext_noop("The better order leaves it safer from %(other)s next round."),
    "nearer-token": gettext_noop("The better order gains ground on an objective token."),
    "position": "",
}
# What a fault's own sentence already says of the better order.
_IMPLIED: dict[Fault, tuple[Gain, ...]] = {
    "no-flank-charge": ("flank-charge",),
    "no-charge": ("charge",),
    "no-attack": ("melee", "ranged"),
    "struck-first": ("strike-first",),
    "objective": ("objective",),
    "weak-attack": ("harder",),
    "losses": ("safer",),
    "turned-away": ("opening",),
    "far": ("opening",),
    "no-opening": ("opening",),
    "exposed": ("out-of-reach",),
    "flank-exposed": ("out-of-reach",),
    "token-race": ("nearer-token",),
}
_WASTES: dict[WasteKind, str] = {
    "action": gettext_noop("Cancelled actions"),
    "modifier": gettext_noop("Cancelled modifiers"),
    "missed-charge": gettext_noop("Missed charges"),
    "collision": gettext_noop("Collisions without a charge"),
    "ally": gettext_noop("Moves into an ally"),
    "unused-card": gettext_noop("Cards never used"),
}
_CANCELLATIONS = {
    "ENG-6": gettext_noop("no %(action)s while engaged"),
    "ENG-7": gettext_noop("no room for a %(action)s while engaged"),
    "MOVE-4": gettext_noop("no speed left for a %(action)s"),
    "TOK-4": gettext_noop("an immobilize token cancelled its %(action)s"),
    "TOK-6": gettext_noop("no dice left for a %(action)s"),
}
_LOST_MODIFIERS = {
    "MOD-1": gettext_noop("the modifier does not count, as its colour is not the action's"),
    "TOK-3": gettext_noop("a stun token cancelled its modifier"),
    "TOK-4": gettext_noop("an immobilize token cancelled its modifier"),
}


class Advice(Value, frozen=True):
    """A mistake, in words."""

    round: int
    seat: int
    unit: str
    unit_name: str
    entry: int
    played: str
    better: str
    loss: float
    kind: Fault
    why: str


class WastedOrder(Value, frozen=True):
    kind: WasteKind
    seat: int
    unit: str
    round: int | None
    entry: int | None
    text: str


def advice(board: Board, mistake: Mistake) -> Advice:
    def sentence(text: str, other: str) -> str:
        return text and _(text) % {"other": other and unit_name(board, other)}

    fault = sentence(_FAULTS[mistake.fault][0], mistake.fault_unit)
    said = mistake.gain in _IMPLIED.get(mistake.fault, ())
    said |= mistake.gain == "safer" and mistake.gain_unit == mistake.fault_unit
    gain = "" if said else sentence(_GAINS[mistake.gain], mistake.gain_unit)
    return Advice(
        mistake.round,
        mistake.seat,
        mistake.unit,
        unit_name(board, mistake.unit),
        mistake.entry,
        dials_name(mistake.played.order),
        dials_name(mistake.better.order),
        mistake.loss,
        mistake.fault,
        f"{fault} {gain}".strip(),
    )


def dials_name(order: Order) -> str:
    """With its initiative, since a dial may show the same action twice."""
    counted = order if order.matches else Order(order.action)
    values = {"order": order_name(counted), "initiative": order.action.initiative}
    return _("%(order)s (initiative %(initiative)d)") % values


def habit_name(fault: Fault) -> str:
    return _(_FAULTS[fault][1])


def waste_name(kind: WasteKind) -> str:
    return _(_WASTES[kind])


def wasted_order(board: Board, waste: Waste) -> WastedOrder:
    text = f"{unit_name(board, waste.unit)}: {_what_was_wasted(board, waste)}"
    return WastedOrder(
        waste.kind, waste.seat, waste.unit, waste.round or None, waste.entry or None, text
    )


def _what_was_wasted(board: Board, waste: Waste) -> str:
    match waste.kind:
        case "action" if waste.cause.startswith("ATK"):
            return _("no target for a %(action)s") % {"action": word(waste.what)}
        case "action":
            text = _CANCELLATIONS.get(waste.cause) or gettext_noop("no %(action)s takes place")
            return _(text) % {"action": word(waste.what)}
        case "modifier":
            return _(_LOST_MODIFIERS.get(waste.cause) or gettext_noop("modifier cancelled"))
        case "missed-charge":
            return _("its charge met no enemy")
        case "collision" | "ally":
            return _("it ran into %(other)s") % {"other": unit_name(board, waste.what)}
        case "unused-card":
            return card_name(board, waste.what)


def luck_rows(luck: Luck) -> list[tuple[str, float]]:
    rows = [
        (_("Armies and set-up"), luck.setup),
        (_("Dice"), luck.dice),
        (_("Morale cards"), luck.morale),
        (_("Runes"), luck.runes),
        (_("Orders and other choices"), luck.play),
    ]
    return [*rows, (_("Not recorded"), luck.unrecorded)] if luck.unrecorded else rows


def luck_verdict(review: Review, names: tuple[str, str]) -> str:
    """Which weighed more. Empty where too much of the game is not on record to say."""
    luck = review.luck
    fortune = luck.dice + luck.morale + luck.runes
    if not any(review.activations) or abs(luck.unrecorded) > max(abs(fortune), abs(luck.play)):
        return ""
    values = {"lucky": names[fortune < 0], "able": names[luck.play < 0]}
    if abs(fortune) < 0.05:
        even = abs(luck.play) < 0.05
        text = (
            _("Luck and play were both about even.")
            if even
            else _("Luck was about even, and play favoured %(able)s.")
        )
    elif abs(luck.play) < 0.05:
        text = _("Play was about even, and luck favoured %(lucky)s.")
    elif (fortune < 0) == (luck.play < 0):
        text = _("Both luck and play favoured %(able)s.")
    elif abs(fortune) > abs(luck.play):
        text = _("Play favoured %(able)s, but luck favoured %(lucky)s by more.")
    else:
        text = _("Luck favoured %(lucky)s, but play favoured %(able)s by more.")
    return text % values
