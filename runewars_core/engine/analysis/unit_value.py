"""What units and their attacks are worth, in points. Bots judge everything in that unit."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from runewars_core.engine import odds
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import AttackKind, Icon
from runewars_core.engine.rules.abilities.amounts import printed
from runewars_core.engine.rules.abilities.stats import defense, stat, wound_threshold
from runewars_core.engine.rules.combat.targets import dice_of
from runewars_core.engine.rules.objective_tokens import objective
from runewars_core.engine.rules.score import unit_value
from runewars_core.engine.unit import Order, Unit

_TRAY = 10  # in the introductory battle, which is won on trays
# Beyond these the exact odds are slow, and a rough figure ranks the choices as well.
_MOST_DICE, _MOST_REROLLS = 5, 3

_Faces = tuple[tuple[str, tuple[tuple[Icon, ...], ...]], ...]


class Strength(NamedTuple):
    worth: float
    health: int  # the wounds that it can still take
    defense: int
    protected: int
    brutal: int
    lethal: int
    precise: int
    dice: dict[AttackKind, tuple[str, ...]]
    pace: float  # millimetres in its longest march
    reach: float  # in its longest charge
    charges_at: int  # the earliest initiative at which it can


class Strengths:
    """The units of one board, each measured when first asked for."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._faces: _Faces = tuple(board.catalogue.dice.items())
        self._known: dict[str, Strength] = {}
        self._blows: dict[tuple[object, ...], float] = {}

    def __getitem__(self, unit: Unit) -> Strength:
        if unit.id not in self._known:
            self._known[unit.id] = _measure(self.board, unit)
        return self._known[unit.id]

    def loss(self, unit: Unit, wounds: float) -> float:
        """The points that the unit's owner loses with that many wounds."""
        strength = self[unit]
        return strength.worth * min(1.0, wounds / strength.health)

    def blow(
        self,
        attacker: Unit,
        defender: Unit,
        kind: AttackKind,
        *,
        flanking: bool = False,
        flanked: bool = False,
        threat: int = 0,
        icons: tuple[Icon, ...] = (),
        guard: int = 0,
    ) -> float:
        """The points that an attack should take. `guard` adds defense; threat 0 is the front's."""
        key = (attacker.id, defender.id, kind, flanking, flanked, threat, icons, guard)
        if key in self._blows:
            return self._blows[key]
        ours, theirs = self[attacker], self[defender]
        if kind not in ours.dice:
            return 0.0
        advanced = self.board.setup.advanced
        pool = ours.dice[kind] + (("red",) if flanking and advanced else ())
        rerolling = advanced and not flanked
        wounds = _mean_wounds(
            self._faces,
            pool[:_MOST_DICE],
            max(0, (threat or attacker.width) + ours.brutal),
            theirs.defense + guard,
            min(_MOST_REROLLS, attacker.full_ranks - 1 + ours.precise) if rerolling else 0,
            icons.count("hit"),
            ours.lethal - theirs.protected,
        )
        wounds = wounds * max(1.0, len(pool) / _MOST_DICE) + icons.count("mortal_strike")
        self._blows[key] = self.loss(defender, wounds)
        return self._blows[key]


def orders_of(board: Board, unit: Unit) -> list[tuple[int, int, Order]]:
    """Each setting of the unit's two dials. A modifier whose colour fails is left out of it."""
    card = board.card(unit)
    return [
        (first, second, Order(action, modifier if Order(action, modifier).matches else None))
        for first, action in enumerate(card.actions or ())
        for second, modifier in enumerate(card.modifiers or ())
    ]


def _measure(board: Board, unit: Unit) -> Strength:
    card, threshold = board.card(unit), wound_threshold(board, unit)
    health = max(1, unit.figures * threshold - unit.wounds)
    bought = unit.trays_bought
    cost: float = unit_value(card, bought, bought)
    if board.setup.settings.kind == "introductory":
        cost = (cost + _TRAY * bought) / 2
    worth = cost * health / max(health, bought * card.figures_per_tray * threshold)
    worth += sum(
        board.catalogue.upgrades[upgrade.card].cost or 0
        for upgrade in unit.upgrades
        if upgrade.state != "discarded"
    )
    worth += (objective(board).value or 0) * sum(m.unit == unit.id for m in board.markers.values())

    lengths = (0.0, *board.catalogue.measures.straight)
    pace, reach, charges_at = lengths[1], 0.0, 99
    for _first, _second, order in orders_of(board, unit):
        action, modifier = order.action, order.modifier
        if action.kind == "march":
            speed = printed(board, action.speed) + (modifier.speed_change if modifier else 0)
            length = lengths[max(0, min(speed, len(lengths) - 1))]
            pace = max(pace, length)
            if modifier and modifier.kind == "charge":
                reach, charges_at = max(reach, length), min(charges_at, action.initiative)
    kinds: tuple[AttackKind, ...] = ("melee", "ranged")
    dice = {kind: pool for kind in kinds if (pool := dice_of(board, unit, kind))}
    if "melee" in dice and stat(board, unit, "melee-at-range"):
        dice.setdefault("ranged", dice["melee"])
    return Strength(
        worth=worth,
        health=health,
        defense=max(1, defense(board, unit)),
        protected=stat(board, unit, "protected"),
        brutal=stat(board, unit, "brutal"),
        lethal=stat(board, unit, "lethal"),
        precise=max(0, stat(board, unit, "precise")),
        dice=dice,
        pace=pace,
        reach=reach,
        charges_at=charges_at,
    )


@lru_cache(maxsize=8192)
def _mean_wounds(
    faces: _Faces,
    pool: tuple[str, ...],
    threat: int,
    armour: int,
    rerolls: int,
    hits: int,
    extra: int,
) -> float:
    attack = odds.Attack(
        dice=Counter(pool),
        threat=threat,
        defense=armour,
        rerolls=rerolls,
        hits=hits,
        lethal=max(0, extra),
        protected=max(0, -extra),
    )
    return float(odds.estimated_odds(attack, dict(faces)).mean)
