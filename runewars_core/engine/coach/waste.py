"""Orders that came to nothing, and cards that were never used. These are facts, not judgements."""

from collections.abc import Iterator, Sequence

from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import UpgradeCard
from runewars_core.engine.coach.findings import Waste, WasteKind
from runewars_core.engine.history import log
from runewars_core.engine.history.apply import apply
from runewars_core.engine.unit import Order, Unit

_HELD_GROUND = "D14"  # the player's own choice not to move
_STEERING = ("turn", "wheel", "charge", "turning_charge")


def wasted_orders(entries: Sequence[log.Logged]) -> list[Waste]:
    found: list[Waste] = []
    board = log.opening(entries)
    activation: list[ev.Event] = []
    start = board
    for entry in log.not_undone(entries):
        for event in entry.events:
            if isinstance(event, ev.ActivationStarted):
                start, activation = board, []
            activation.append(event)
            if board.active and (event == ev.ActivationEnded(board.active) or _ends_game(event)):
                unit = start.units[board.active]
                found += [
                    Waste(kind, unit.seat, unit.id, start.round, entry.sequence, what, cause)
                    for kind, what, cause in waste_in(start, unit, activation)
                ]
            board = apply(board, event)
    return found


def _ends_game(event: ev.Event) -> bool:
    return isinstance(event, ev.GameEnded) and event.result.ending == "destroyed"


def waste_in(
    board: Board, unit: Unit, events: Sequence[ev.Event]
) -> Iterator[tuple[WasteKind, str, str]]:
    """In one activation that began on `board`: each kind, with what it is about and its cause."""
    order = next((e.order for e in events if isinstance(e, ev.OrderRevealed)), None)
    bumped: dict[str, bool] = {}  # by unit: whether in a charge
    charged = False
    for event in events:
        match event:
            case ev.ActionCancelled(unit.id, action, cause) if cause != _HELD_GROUND:
                if not (order and action != order.action.kind and _was_filler(board, unit, order)):
                    yield "action", action, cause
            case ev.ModifierCancelled(unit.id, cause):
                if cause != "MOD-1" or (order and _had_a_modifier(board, unit, order)):
                    yield "modifier", "", cause
            case ev.UnitMoved(unit=unit.id, charge=True):
                charged = True
            case ev.Collided(unit.id, obstacle, charge):
                met = board.units.get(obstacle) or board.occupant(obstacle)
                if met and met.id != unit.id:
                    bumped[met.id] = bumped.get(met.id, False) or charge
    enemies = {key: charge for key, charge in bumped.items() if board.units[key].seat != unit.seat}
    if charged and not enemies:
        yield "missed-charge", "", "MOVE-10"
    elif enemies and not any(enemies.values()):
        yield "collision", next(iter(enemies)), "MOVE-8"
    elif bumped and not enemies:
        yield "ally", next(iter(bumped)), ""


def _had_a_modifier(board: Board, unit: Unit, order: Order) -> bool:
    """The dial always shows something, and a wrong colour may be the only way to march straight."""
    return any(
        Order(order.action, modifier).matches
        and modifier.kind not in _STEERING
        and modifier.action is None
        for modifier in board.card(unit).modifiers or ()
    )


def _was_filler(board: Board, unit: Unit, order: Order) -> bool:
    """A bonus skill is no loss where the dial offered nothing else for that action."""
    skill = order.modifier is not None and order.modifier.action == "skill"
    return skill and not _had_a_modifier(board, unit, order)


def unused_cards(entries: Sequence[log.Logged]) -> list[Waste]:
    """The upgrades that do nothing unless their player chooses, and that were never chosen."""
    board = log.opening(entries)
    used = {
        (event.unit, event.card.partition("#")[0])
        for entry in log.not_undone(entries)
        for event in entry.events
        if isinstance(event, ev.AbilityUsed)
    }
    return [
        Waste("unused-card", unit.seat, unit.id, 0, 0, card)
        for unit in board.units.values()
        for card in dict.fromkeys(upgrade.card for upgrade in unit.upgrades)
        if _waits_to_be_used(board.catalogue.upgrades[card]) and (unit.id, card) not in used
    ]


def _waits_to_be_used(card: UpgradeCard) -> bool:
    if not card.abilities or card.keywords or card.figure or card.building:
        return False
    return all(ability.optional or ability.when == "skill" for ability in card.abilities)
