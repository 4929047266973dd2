"""The sequences of templates and reforms that a unit might make in a round, and how often.

A weight is a prior: 1 is one ordinary setting of the dials. Runes, tokens and whether a card is
exhausted are not read, because a checkpoint may leave them out or hold last round's.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import ActionKind, Amount, Clause, Modifier
from runewars_core.engine.geometry import EDGES, Edge, Template
from runewars_core.engine.rules import paths
from runewars_core.engine.rules.phases.actions import CURVES
from runewars_core.engine.unit import Order, Unit

PLAIN_ACTION = 1.5  # several modifiers leave an action's move as it is
BONUS_REFORM = 1.5
BONUS_MOVE = 0.5
CARD_CHANGE = 0.5  # a card of its own changes a move's speed or template
OWN_CARD = 0.3  # a card of its own gives it another move
OTHERS_CARD = 0.03  # another unit's card, or a morale card, does
CLOSING_IN = 0.5
OFF_THE_DIALS = 0.01
STANDING = 6.0  # all the orders that move nothing
RUNE_SPEEDS = (1, 2, 3, 4)


class Step(NamedTuple):
    how: Literal["march", "shift", "close-in", "reform"]
    template: Template | None = None


Steps = tuple[Step, ...]
Weighted = list[tuple[Steps, float]]
# For each sequence, the weight of each order that gives it. None: no dial is involved.
Plans = dict[Steps, dict[Order | None, float]]
REFORM = Step("reform")


def dialled_plans(board: Board, unit: Unit) -> Plans:
    """What an action and its modifier can do. Dials that are unknown allow any one action."""
    card, boosts = board.card(unit), _boosts(board, unit)
    plans: Plans = defaultdict(lambda: defaultdict(float))
    if not card.actions:
        for steps, weight in _any_action(board):
            plans[steps][None] += weight
    for action in card.actions or ():
        plain = _action(board, action.kind, action.speed, boosts)
        for steps, weight in plain:
            plans[steps][Order(action)] += weight * PLAIN_ACTION
        for modifier in card.modifiers or ():
            order = Order(action, modifier)
            if not order.matches and "white-modifier" not in boosts:
                continue
            if modifier.action:
                bonus = _action(board, modifier.action, modifier.speed, boosts)
                share = BONUS_REFORM if modifier.action == "reform" else BONUS_MOVE
                for steps, weight in _then(plain or [((), 0.5)], bonus):
                    plans[steps][order] += weight * share
            elif modifier.kind not in ("defend", "enhance") and action.kind != "reform":
                for steps, weight in _action(board, action.kind, action.speed, boosts, modifier):
                    plans[steps][order] += weight
    return plans


def all_plans(board: Board, unit: Unit, *, may_close_in: bool) -> Plans:
    """The dials' plans, each also with one move from a card before or after it."""
    dialled = dialled_plans(board, unit)
    plans: Plans = defaultdict(lambda: defaultdict(float))
    extras: dict[Steps, float] = defaultdict(float)
    for steps, weight in _card_moves(board, unit):
        extras[steps] += weight
    if may_close_in:
        for template in paths.templates(board, 1, ["straight"], EDGES):
            extras[Step("close-in", template),] += CLOSING_IN / len(EDGES)
    for steps, weight in _any_action(board):
        plans[steps][None] += weight * OFF_THE_DIALS
    for extra, share in extras.items():
        plans[extra][None] += share * STANDING
    for steps, orders in dialled.items():
        ways = [(steps, 1.0)]
        for extra, share in extras.items():
            ways += [(extra + steps, share / 2), (steps + extra, share / 2)]
        for way, share in ways:
            if len(way) <= 3 and way.count(REFORM) <= 1:
                for order, weight in orders.items():
                    plans[way][order] += weight * share
    return plans


def _then(first: Weighted, second: Weighted) -> Weighted:
    """Two reforms running cannot be told from one."""
    return [
        (one if one == other == (REFORM,) else one + other, weight * share)
        for one, weight in first
        for other, share in second
    ]


def _any_action(board: Board) -> Weighted:
    ways: Weighted = [((REFORM,), 2.0)]
    for speed in RUNE_SPEEDS:
        ways += _along(board, "march", speed, ["straight"], ("front",))
        ways += _along(board, "march", speed, ["turn", "wheel"], ("front",))
    ways += _along(board, "shift", 1, ["straight"], EDGES)
    ways += _along(board, "shift", 2, ["straight"], EDGES)
    return ways + [(steps, weight / 3) for steps, weight in _then(ways, [((REFORM,), 1.0)])]


def _action(
    board: Board,
    kind: ActionKind,
    speed: Amount,
    boosts: dict[str, int],
    modifier: Modifier | None = None,
    directions: tuple[Edge, ...] = EDGES,
) -> Weighted:
    """The ways to carry out one action; none if it is not a move."""
    if kind == "reform":
        return [((REFORM,), 1.0)]
    if kind != "march" and kind != "shift":
        return []
    curve = CURVES.get(modifier.kind) if modifier else None
    change = modifier.speed_change if modifier else 0
    if curve and "curves-keep-speed" in boosts:
        change = max(0, change)
    printed = [speed] if isinstance(speed, int) else RUNE_SPEEDS
    changes = {change + boosts.get("speed", 0): CARD_CHANGE, change: 1.0}
    kinds: dict[paths.TemplateKind, float] = {
        each: CARD_CHANGE for each in CURVES.values() if f"{kind}-may-{each}" in boosts
    }
    kinds[curve or "straight"] = 1.0
    directions = ("front",) if kind == "march" else directions
    return [
        (steps, weight * by_speed * by_kind / len(printed))
        for base in printed
        for by, by_speed in changes.items()
        for each, by_kind in kinds.items()
        if base + by > 0
        for steps, weight in _along(board, kind, base + by, [each], directions)
    ]


def _along(
    board: Board,
    how: Literal["march", "shift"],
    speed: int,
    kinds: list[paths.TemplateKind],
    directions: tuple[Edge, ...],
) -> Weighted:
    templates = paths.templates(board, speed, kinds, directions)
    return [((Step(how, template),), 1 / len(templates)) for template in templates]


def _card_moves(board: Board, unit: Unit) -> Iterator[tuple[Steps, float]]:
    """The moves that cards on the mat, or in the morale deck, could give it."""
    for holder in board.in_play():
        for clause in _clauses(board, holder):
            if (clause.get("unit", "self") == "self") == (holder.id == unit.id):
                yield from _granted(board, clause, OWN_CARD if holder is unit else OTHERS_CARD)
    for card in board.catalogue.morale.values():
        for clause in _nested(card.do):
            yield from _granted(board, clause, OTHERS_CARD / 3)


def _granted(board: Board, clause: Clause, share: float) -> Weighted:
    if clause.get("do") != "act":
        return []
    kind = clause["action"]
    boosts = {f"{kind}-may-turn": 1} if clause.get("may_turn") else {}
    directions: tuple[Edge, ...] = ("left", "right") if clause.get("sideways") else EDGES
    ways = _action(board, kind, clause.get("speed", 0), boosts, directions=directions)
    return [(steps, weight * share) for steps, weight in ways]


def _boosts(board: Board, unit: Unit) -> dict[str, int]:
    """The stats that its own cards can change, whatever their conditions."""
    changes = [clause for clause in _clauses(board, unit) if clause.get("do") == "boost"]
    return {c["stat"]: by if isinstance(by := c.get("by", 1), int) else 1 for c in changes}


def _clauses(board: Board, unit: Unit) -> Iterator[Clause]:
    for key in (unit.card, *(upgrade.card for upgrade in unit.upgrades)):
        for ability in board.setup.cards[key].abilities or ():
            yield from _nested(ability.do)


def _nested(part: Any) -> Iterator[Clause]:
    if isinstance(part, dict):
        yield part
        part = list(part.values())
    if isinstance(part, list | tuple):
        for each in part:
            yield from _nested(each)
