"""The game's words for its things, in the reader's language."""

from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import Action, Amount, Modifier
from runewars_core.engine.catalogue.names import display_name
from runewars_core.engine.text import _, gettext_noop
from runewars_core.engine.unit import Order

_WORDS = {
    "inspiration": gettext_noop("inspiration"),
    "panic": gettext_noop("panic"),
    "stun": gettext_noop("stun"),
    "immobilize": gettext_noop("immobilize"),
    "blight": gettext_noop("blight"),
    "hit": gettext_noop("hit"),
    "surge": gettext_noop("surge"),
    "morale": gettext_noop("morale"),
    "accuracy": gettext_noop("accuracy"),
    "mortal_strike": gettext_noop("mortal strike"),
    "blank": gettext_noop("blank"),
    "red": gettext_noop("red"),
    "blue": gettext_noop("blue"),
    "white": gettext_noop("white"),
    "green": gettext_noop("green"),
    "yellow": gettext_noop("yellow"),
    "stable": gettext_noop("stable"),
    "unstable": gettext_noop("unstable"),
    "natural": gettext_noop("natural"),
    "march": gettext_noop("march"),
    "shift": gettext_noop("shift"),
    "reform": gettext_noop("reform"),
    "rally": gettext_noop("rally"),
    "skill": gettext_noop("skill"),
    "melee": gettext_noop("melee attack"),
    "ranged": gettext_noop("ranged attack"),
    "turn": gettext_noop("turn"),
    "wheel": gettext_noop("wheel"),
    "charge": gettext_noop("charge"),
    "turning_charge": gettext_noop("turning charge"),
    "defend": gettext_noop("defend"),
    "enhance": gettext_noop("enhance"),
    "bonus_action": gettext_noop("bonus action"),
    "fear": gettext_noop("fear"),
    "confusion": gettext_noop("confusion"),
    "doubt": gettext_noop("doubt"),
    "front": gettext_noop("front"),
    "rear": gettext_noop("rear"),
    "left": gettext_noop("left"),
    "right": gettext_noop("right"),
    "defensive": gettext_noop("defensive"),
    "dangerous": gettext_noop("dangerous"),
}


def word(key: str) -> str:
    """A token, icon, colour, rune, action, modifier, morale type, edge or kind of terrain."""
    return _(_WORDS[key]) if key in _WORDS else key


def face_name(face: str) -> str:
    """A face of a die or of an energy token."""
    return " + ".join([word(icon) for icon in face.split()])


def unit_name(board: Board, unit_id: str) -> str:
    unit = board.units[unit_id]
    name = display_name(board.card(unit))
    return f"{name} {unit.number}" if unit.number else name


def card_name(board: Board, card_id: str) -> str:
    """The name of any card in the game. An upgrade's id on a unit will do."""
    cards = board.catalogue
    key = card_id.partition("#")[0]
    card = (
        board.setup.cards.get(key)
        or cards.morale.get(key)
        or cards.terrain.get(key)
        or cards.objectives.get(key)
        or cards.deployments.get(key)
    )
    return display_name(card) if card else card_id


def _with_number(name: str, number: Amount) -> str:
    if isinstance(number, str):
        return f"{name} ({word(number)})"
    return f"{name} {number}" if number else name


def action_name(action: Action) -> str:
    return _with_number(word(action.kind), action.speed)


def modifier_name(modifier: Modifier) -> str:
    name = word(modifier.kind)
    if modifier.action:
        return f"{name}: {_with_number(word(modifier.action), modifier.speed)}"
    if modifier.icons:
        return f"{name}: {face_name(' '.join(modifier.icons))}"
    if modifier.speed_change:
        return f"{name} {modifier.speed_change:+d}".replace("-", "−")
    return _with_number(name, modifier.value)


def order_name(order: Order) -> str:
    action = action_name(order.action)
    return f"{action}, {modifier_name(order.modifier)}" if order.modifier else action
