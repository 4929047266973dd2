"""The sequences of templates and reforms that a unit might make in a round, and how often.

A weight is a prior: 1 is one ordinary setting of the dials. Runes, tokens and whether a card is
exhausted are not read, because a checkpoint may leave them out or hold last round's.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from msgspec import Struct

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
OFF_THE_DIALS = 0.01
RAREST = 0.01  # a rarer pairing of a card with the dials costs more time than it is worth
STANDING = 6.0  # all the orders that move nothing
RUNE_SPEEDS = (1, 2, 3, 4)
MOST_STEPS = 3


class Timing(NamedTuple):
    """How often a card's move comes before the dials' moves, after them, and with none."""

    before: float
    after: float
    alone: float


# A unit's own cards, by their window. Those that cost no action are used most rounds.
OWN_CARDS = {
    "command.after": Timing(1.0, 0.0, STANDING),
    "activation.before_reveal": Timing(1.5, 0.0, STANDING),
    "action.after": Timing(0.0, 1.0, 0.3),
    "activation.after": Timing(0.0, 0.7, STANDING / 2),
    "end_phase.before": Timing(0.0, 0.7, STANDING / 2),
    "round.end": Timing(0.0, 0.7, STANDING / 2),
}
OWN_CARD = Timing(0.05, 0.1, 1.0)
OTHERS_CARD = Timing(0.02, 0.02, 0.2)
MORALE_CARD = Timing(0.005, 0.005, 0.06)


class Step(Struct, frozen=True, gc=False, cache_hash=True):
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


def all_plans(board: Board, unit: Unit, *, closing_in: float) -> Plans:
    """The dials' plans, each also with one move from a card before or after it."""
    dialled = dialled_plans(board, unit)
    plans: Plans = defaultdict(lambda: defaultdict(float))
    for steps, weight in _any_action(board):
        plans[steps][None] += weight * OFF_THE_DIALS
    extras = list(_card_moves(board, unit))
    if closing_in:
        for template in paths.templates(board, 1, ["straight"], EDGES):
            extras.append(((Step("close-in", template),), closing_in, Timing(0.0, 1.0, STANDING)))
    before: dict[Steps, float] = defaultdict(float, {(): 1.0})
    after: dict[Steps, float] = defaultdict(float)
    for extra, share, timing in extras:
        plans[extra][None] += share * timing.alone
        before[extra] += share * timing.before
        after[extra] += share * timing.after
    for steps, orders in dialled.items():
        least = RAREST / sum(orders.values())
        ways = [(extra + steps, share) for extra, share in before.items() if share >= least]
        ways += [(steps + extra, share) for extra, share in after.items() if share >= least]
        for way, share in ways:
            if len(way) <= MOST_STEPS and way.count(REFORM) <= 1:
                # Hundreds of plain dicts of numbers are nothing to the garbage collector.
                weights = plans.setdefault(way, {})
                for order, weight in orders.items():
                    weights[order] = weights.get(order, 0.0) + weight * share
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


def _card_moves(board: Board, unit: Unit) -> Iterator[tuple[Steps, float, Timing]]:
    """The moves that cards on the mat, or in the morale deck, could give it."""
    given = [
        (clause, OWN_CARDS.get(when, OWN_CARD) if holder.id == unit.id else OTHERS_CARD)
        for holder in board.in_play()
        for when, clause in _clauses(board, holder)
        if (clause.get("unit", "self") == "self") == (holder.id == unit.id)
    ]
    for card in board.catalogue.morale.values():
        given += [(clause, MORALE_CARD) for clause in _nested(card.do)]
    for clause, timing in given:
        if clause.get("do") == "act":
            kind, speed = clause["action"], clause.get("speed", 0)
            boosts = {f"{kind}-may-turn": 1} if clause.get("may_turn") else {}
            directions: tuple[Edge, ...] = ("left", "right") if clause.get("sideways") else EDGES
            for steps, share in _action(board, kind, speed, boosts, directions=directions):
                yield steps, share, timing


def _boosts(board: Board, unit: Unit) -> dict[str, int]:
    """The stats that its own cards can change, whatever their conditions."""
    changes = [clause for _when, clause in _clauses(board, unit) if clause.get("do") == "boost"]
    return {c["stat"]: by if isinstance(by := c.get("by", 1), int) else 1 for c in changes}


def _clauses(board: Board, unit: Unit) -> Iterator[tuple[str, Clause]]:
    for key in (unit.card, *(upgrade.card for upgrade in unit.upgrades)):
        for ability in board.setup.cards[key].abilities or ():
            for clause in _nested(ability.do):
                yield ability.when, clause


def _nested(part: Any) -> Iterator[Clause]:
    if isinstance(part, dict):
        yield part
        part = list(part.values())
    if isinstance(part, list | tuple):
        for each in part:
            yield from _nested(each)
