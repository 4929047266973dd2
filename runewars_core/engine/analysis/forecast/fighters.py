"""A unit as numbers: what it scores with each count of wounds left, and what its attacks do."""

from functools import cached_property
from itertools import accumulate
from math import ceil

from runewars_core.engine import geometry
from runewars_core.engine.analysis.forecast.boxes import Box
from runewars_core.engine.analysis.forecast.plans import Planner, skill_worth
from runewars_core.engine.analysis.forecast.weapons import (
    NO_BLOW,
    Blow,
    Faces,
    blow_of,
    mean_icons,
    weapon_of,
)
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import AttackKind, Icon
from runewars_core.engine.geometry import Body, Edge, Point, Pose
from runewars_core.engine.rules import space
from runewars_core.engine.rules.abilities.stats import defense, stat, wound_threshold
from runewars_core.engine.rules.combat.targets import dice_of
from runewars_core.engine.rules.frames import Referee
from runewars_core.engine.rules.movement.reform import EngagedReform
from runewars_core.engine.rules.objective_tokens import objective
from runewars_core.engine.rules.position import contacts_of
from runewars_core.engine.rules.score import unit_value
from runewars_core.engine.unit import Unit

BANE = 2.0  # in points; a boon is worth half as much
_TRAY = 10  # in the introductory battle, which is won on trays
_KINDS: tuple[AttackKind, ...] = ("melee", "ranged")


class Fighter:
    def __init__(self, board: Board, unit: Unit, index: int) -> None:
        self.board, self.unit, self.index, self.seat = board, unit, index, unit.seat
        self.tray = board.catalogue.measures.tray
        self.half_width, self.half_depth = unit.width * self.tray / 2, unit.ranks * self.tray / 2
        self._boxes: dict[tuple[int, int, int, float], Box] = {}
        self._blows: dict[tuple[object, ...], Blow] = {}
        self._faces: Faces = tuple(board.catalogue.dice.items())
        self._count_health()

        self.defense = max(1, defense(board, unit))
        self.protected, self.lethal = stat(board, unit, "protected"), stat(board, unit, "lethal")
        self.brutal, self.precise = stat(board, unit, "brutal"), stat(board, unit, "precise")
        self.impact = stat(board, unit, "impact")
        self.collides_calmly = bool(stat(board, unit, "no-collision-panic"))
        self.dice = {kind: pool for kind in _KINDS if (pool := dice_of(board, unit, kind))}
        # An attack whose dice the runes count may have none this round, and some the next.
        self.dormant = {a.kind for a in board.card(unit).attacks if a.dice} - self.dice.keys()
        self.dice |= {
            a.kind: (min(a.dice),) for a in board.card(unit).attacks if a.kind in self.dormant
        }
        self.melee_at_range = "melee" in self.dice and bool(stat(board, unit, "melee-at-range"))
        if self.melee_at_range:
            self.dice.setdefault("ranged", self.dice["melee"])
        ranges = stat(board, unit, "longest-range") or space.LONGEST_RANGE
        self.range = ranges * board.catalogue.measures.range_segment * ("ranged" in self.dice)
        self.weapons = {k: weapon_of(board, unit, k, pool) for k, pool in self.dice.items()}
        self.skill_worth = skill_worth(board, unit) if unit.in_play else 0.0
        spent = sum(upgrade.state == "exhausted" for upgrade in unit.upgrades)
        self.burden = BANE * (unit.banes + 0.5 * spent - 0.5 * min(2, unit.count("inspiration")))
        self.blight = max(0, unit.count("blight") - unit.count("inspiration"))

        self.planner = Planner(board, unit, self.skill_worth > 0)
        self.plans = self.planner.plans()
        self._measure_dials()
        self.mobility = self.reach / board.catalogue.measures.straight[-1] + self.nimble
        self.hero = bool(board.card(unit).unique_name)

    def _count_health(self) -> None:
        """`trays`, `points` and `worth` are listed by the wounds that it can still take."""
        board, unit, prize = self.board, self.unit, objective(self.board)
        card = board.catalogue.units[unit.bought_as or unit.card]
        by_tray = [
            sum([max(1, wound_threshold(board, unit, f.upgrade) - f.wounds) for f in tray.figures])
            for tray in sorted(unit.trays, key=lambda tray: (tray.rank, -len(tray.figures)))
        ]
        self.health = max(1, sum(by_tray))
        starts = [0, *accumulate(by_tray[:-1])]
        self.trays = [sum(left > start for start in starts) for left in range(self.health + 1)]

        marked = (prize.value or 0) * sum(m.unit == unit.id for m in board.markers.values())
        bounty = marked if prize.scoring == "enemy-destroyed" else 0
        held = marked if prize.scoring in ("carried", "own-survives") else 0
        kept = [upgrade.card for upgrade in unit.upgrades if upgrade.state != "discarded"]
        extras = held + sum(board.catalogue.upgrades[key].cost or 0 for key in kept)

        def scored(trays: int) -> float:
            if board.setup.settings.kind == "introductory":
                return _TRAY * trays
            return unit_value(card, trays, unit.trays_bought)

        self.points = [scored(trays) + extras if trays else -bounty for trays in self.trays]
        whole = unit.trays_bought * card.figures_per_tray * wound_threshold(board, unit)
        self.wound_worth = scored(unit.trays_bought) / max(whole, self.health)
        self.wound_worth += (extras + bounty) / max(whole, self.health)
        self.worth = [self.wound_worth * left - bounty for left in range(self.health + 1)]

    def _measure_dials(self) -> None:
        """How far it goes in a round, and what its modifiers add. Banes pass, so are left out."""
        board, planner = self.board, self.planner
        plans = self.plans
        if planner.stunned or planner.immobilized:
            plans = planner.unhindered().plans()
        lengths = (0.0, *board.catalogue.measures.straight)
        self.pace, self.reach, self.turning_reach = lengths[1], 0.0, 0.0
        self.nimble = False  # it can move and reform in one round
        self.icons: dict[AttackKind, tuple[Icon, ...]] = dict.fromkeys(_KINDS, ())
        for plan in set(plans.values()):
            gone = 0.0
            for act in plan.acts:
                if act.kind == "march":
                    gone += lengths[min(act.speed, len(lengths) - 1)]
                    if act.charge and "straight" in act.curves:
                        self.reach = max(self.reach, gone)
                    if act.charge and "turn" in act.curves:
                        self.turning_reach = max(self.turning_reach, gone)
                elif act.kind == "reform":
                    self.nimble |= gone > 0
                elif act.kind in ("melee", "ranged"):
                    choices = self.icons[act.kind], act.icons
                    self.icons[act.kind] = max(choices, key=_wounding)
            self.pace = max(self.pace, gone)

    @cached_property
    def can_face_enemy(self) -> bool:
        """By a reform (REF-3). One that is not yet flanked is taken to have room."""
        board, unit = self.board, self.unit
        if unit.terrain or all("front" in edges for edges in unit.contacts.values()):
            return True
        return any(
            "front" in contact.edges
            for option in EngagedReform(unit.id, unit.seat).offered(Referee(board))
            for contact in contacts_of(board, unit, space.trays_at(board, unit, option.pose))
        )

    def box(self, centre: Point, facing: float, half_depth: float = 0.0) -> Box:
        """The same object for the same place, so that what is known of it is found again."""
        half_depth = half_depth or self.half_depth
        key = round(centre[0] * 4), round(centre[1] * 4), round(facing * 4) % 1440, half_depth
        if key not in self._boxes:
            self._boxes[key] = Box(centre, facing % 360, self.half_width, half_depth)
        return self._boxes[key]

    def thinned(self, box: Box, health: int) -> Box:
        """Without the ranks that it has lost."""
        half_depth = ceil(self.trays[health] / self.unit.width) * self.tray / 2
        if box.piece or half_depth >= box.half_depth:
            return box
        return self.box(box.pose.point(0, -half_depth), box.facing, half_depth)

    def box_at(self, pose: Pose) -> Box:
        return self.box(pose.point(0, -self.half_depth), pose.facing)

    def body(self, box: Box) -> Body:
        if box.piece:
            return space.piece_body(self.board, self.board.terrain[box.piece])
        return geometry.unit_body(box.pose, self.unit.cells, self.tray)

    def blow(
        self,
        enemy: "Fighter",
        kind: AttackKind,
        trays: int,
        *,
        edge: Edge = "front",
        flanking: bool = False,
        flanked: bool = False,
        icons: tuple[Icon, ...] = (),
        guard: int = 0,
        blight: int = 0,
    ) -> Blow:
        """Its attack with that many trays, by that edge of its own. `guard` adds defense."""
        key = enemy.index, kind, trays, edge, flanking, flanked, icons, guard, blight
        if key in self._blows:
            return self._blows[key]
        advanced, weapon = self.board.setup.advanced, self.weapons.get(kind)
        pool = (weapon.pool + ("red",) * (flanking and advanced))[blight:] if weapon else ()
        if not (weapon and pool):
            return NO_BLOW
        width = min(trays, self.unit.width) or 1
        ranks = trays // width
        blow = self._blows[key] = blow_of(
            self._faces,
            weapon._replace(pool=pool, icons=weapon.icons + icons),
            max(0, ranks - 1 + self.precise) if advanced and not flanked else 0,
            max(0, (ranks if edge in ("left", "right") else width) + self.brutal),
            self.lethal - enemy.protected,
            enemy.defense + guard,
        )
        return blow

    def upset(self, kind: AttackKind, icons: tuple[Icon, ...]) -> float:
        """The points that an attack's morale icons and surges should cost its target."""
        weapon = self.weapons.get(kind)
        if weapon is None:
            return 0.0
        icons += weapon.icons
        morale = mean_icons(self._faces, weapon.pool, "morale") + icons.count("morale")
        surges = mean_icons(self._faces, weapon.pool, "surge") + icons.count("surge")
        return BANE * morale + weapon.surge_worth * surges


def _wounding(icons: tuple[Icon, ...]) -> tuple[float, tuple[Icon, ...]]:
    return icons.count("hit") + 0.9 * icons.count("mortal_strike") + icons.count("surge") / 2, icons
