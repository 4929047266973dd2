"""One-offs of the Daqan Lords, card by card. Data: `catalogue/data/daqan.toml`."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine import geometry
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import PlayedCard
from runewars_core.engine.commands import Answer, SetOrders
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.effects.shared.choices import EffectChoice, prompt_for
from runewars_core.engine.effects.shared.conditions import STATES
from runewars_core.engine.effects.shared.placing import PickPlace, PlaceByCard, is_clear
from runewars_core.engine.errors import Refused
from runewars_core.engine.geometry import Pose
from runewars_core.engine.rulebook.names import unit_name
from runewars_core.engine.rules import formation, space
from runewars_core.engine.rules.abilities.clauses import Effect
from runewars_core.engine.rules.abilities.glossary import GRANTED, NUMBERS, PERMISSIONS
from runewars_core.engine.rules.abilities.scope import Role, Use, role_name
from runewars_core.engine.rules.abilities.stats import grants, stat
from runewars_core.engine.rules.abilities.targets import targets
from runewars_core.engine.rules.frames import DECLINE, Choice, Frame, Question, Referee
from runewars_core.engine.rules.movement.leaving_terrain import SNAP
from runewars_core.engine.rules.phases.activation import INITIATIVE_HOOKS, START_HOOKS, activate
from runewars_core.engine.rules.phases.rounds import dialled
from runewars_core.engine.rules.position import overlap_fault
from runewars_core.engine.rules.setup.deployment import Deploy
from runewars_core.engine.text import _
from runewars_core.engine.text import gettext_noop as N_
from runewars_core.engine.unit import Order, Unit

# Lance Corporal
STATES["mismatched"] = (
    N_("the colours of its dials do not match"),
    lambda b, u, use: u.revealed and u.order and u.order.modifier and not u.order.matches,
)
PERMISSIONS["white-modifier"] = N_("the modifier of %(unit)s counts as white")
GRANTED["white-modifier"] = N_("count the modifier of %(unit)s as white")
# Piercing Strike
NUMBERS["pierced"] = N_("−%(number)s defense (to no less than 2)")
# Sweeping Strikes
PERMISSIONS["reaches-around"] = N_(
    "%(unit)s may make melee attacks on any enemy at range 1, as if front to front"
)
# Raven-Pennon Bearer
PERMISSIONS["shifts-initiative"] = N_(
    "you may exhaust this card to raise or lower the initiative of %(unit)s by 1"
)


def _ask_to_shift(board: Board, unit: Unit, revealed: Order | None) -> Iterator[Frame]:
    if stat(board, unit, "shifts-initiative"):
        yield ShiftInitiative(unit.id, revealed)


def _pay_for_shift(ref: Referee, unit: Unit, order: Order) -> None:
    ready = [upgrade.id for upgrade in unit.upgrades if order.sooner and upgrade.state == "ready"]
    for upgrade in [key for key in ready if grants(ref.board, key, "shifts-initiative")][:1]:
        ref.emit(ev.UpgradeChanged(unit.id, upgrade, "exhausted"))


INITIATIVE_HOOKS.append(_ask_to_shift)
START_HOOKS.append(_pay_for_shift)


class ShiftInitiative(Choice, frozen=True):
    """Online it is settled in secret before anyone activates, since asking later would tell the
    opponent the unit's initiative. In person it is asked with the `order` that was revealed."""

    rule: ClassVar[str] = "GAME-3"
    unit: str
    order: Order | None = None

    def options(self, ref: Referee) -> list[Option]:
        return [
            Option("1", _("One lower: it acts sooner")),
            Option("-1", _("One higher: it acts later")),
            Option(DECLINE, _("Leave it")),
        ]

    def ask(self, ref: Referee) -> Decision:
        prompt = _("Exhaust a card to change the initiative of %(unit)s?")
        prompt %= {"unit": ref.name(self.unit)}
        return self.decision(ref, "shift-initiative", prompt, topic="shift-initiative")

    def chosen(self, ref: Referee, option: Option) -> None:
        unit, sooner = ref.unit(self.unit), 0 if option.id == DECLINE else int(option.id)
        if self.order:
            activate(ref, unit, replace(self.order, sooner=sooner))
        elif unit.order:
            ref.emit(ev.OrderChanged(unit.id, unit.seat, replace(unit.order, sooner=sooner)))

    def skip(self, ref: Referee) -> None:
        if self.order:
            activate(ref, ref.unit(self.unit), self.order)


# Lord Hawthorne
LONGEST_SIDE = 4  # of a unit that is reshaped, in trays


def _other_widths(unit: Unit) -> list[int]:
    count = len(unit.trays)
    widths = [
        w for w in range(1, LONGEST_SIDE + 1) if count % w == 0 and count // w <= LONGEST_SIDE
    ]
    return [width for width in widths if width != unit.width and unit.pose is None]


class Reshape(Effect, frozen=True):
    """Only before set-up, when no figure upgrade has taken its place."""

    worth: ClassVar[float] = 0.0
    unit: Role = "it"

    def possible(self, board: Board, use: Use) -> bool:
        return any(_other_widths(unit) for unit in targets(board, self.unit, use))

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(*(PickShape(use, unit.id) for unit in targets(ref.board, self.unit, use)))

    def words(self, card: PlayedCard | None) -> str:
        text = _("rearrange into full ranks, at most 4 wide and 4 deep, the trays of %(unit)s")
        return text % {"unit": role_name(self.unit)}


class PickShape(EffectChoice, frozen=True):
    unit: str

    def options(self, ref: Referee) -> list[Option]:
        unit, label = ref.unit(self.unit), _("%(width)d wide, %(ranks)d deep")
        shapes = [
            Option(str(w), label % {"width": w, "ranks": len(unit.trays) // w}, count=w)
            for w in _other_widths(unit)
        ]
        return [*shapes, Option(DECLINE, _("Keep its shape"), count=unit.width)]

    def ask(self, ref: Referee) -> Decision:
        prompt = _("choose a shape for %(unit)s.") % {"unit": ref.name(self.unit)}
        return replace(self.question(ref, "reshape", prompt), unit=self.unit)

    def chosen(self, ref: Referee, option: Option) -> None:
        if option.id != DECLINE:
            unit, width = ref.unit(self.unit), int(option.id)
            per_tray = ref.board.card(unit).figures_per_tray
            trays = formation.full_trays(width, len(unit.trays) // width, per_tray)
            ref.emit(ev.FormationChanged(unit.id, trays, None, self.use.card))


# Lord of Subterfuge. In person, looking at dials or setting them leaves no event.
class SeeOrder(Effect, frozen=True):
    worth: ClassVar[float] = -0.5
    of: Role = "it"

    def possible(self, board: Board, use: Use) -> bool:
        return any(not unit.revealed for unit in targets(board, self.of, use))

    def resolve(self, ref: Referee, use: Use) -> None:
        for unit in targets(ref.board, self.of, use):
            if unit.order:
                ref.emit(ev.OrderSeen(unit.id, unit.order))

    def words(self, card: PlayedCard | None) -> str:
        return _("look at the dials of %(unit)s") % {"unit": role_name(self.of)}


class ResetOrder(SeeOrder, frozen=True):
    worth: ClassVar[float] = 1.0

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(
            *(SetAgain(unit.id, use) for unit in targets(ref.board, self.of, use) if unit.order)
        )

    def words(self, card: PlayedCard | None) -> str:
        return _("change the dials of %(unit)s") % {"unit": role_name(self.of)}


class SetAgain(Question, frozen=True):
    rule: ClassVar[str] = "GAME-2"
    unit: str
    use: Use

    def advance(self, ref: Referee) -> bool:
        return False

    def ask(self, ref: Referee) -> Decision:
        prompt = _("set a new order for %(unit)s.") % {"unit": ref.name(self.unit)}
        return Decision(
            seat=self.seat(ref),
            kind="reset-orders",
            form="orders",
            rule=self.rule,
            prompt=prompt_for(ref, self.use, prompt),
            unit=self.unit,
            options=(Option(self.unit, ref.name(self.unit), unit=self.unit),),
        )

    def answer(self, ref: Referee, command: Answer) -> None:
        if not isinstance(command, SetOrders) or command.orders.keys() != {self.unit}:
            raise self.refusal()
        unit = ref.unit(self.unit)
        ref.emit(ev.OrderChanged(unit.id, unit.seat, dialled(ref, unit, command.orders[unit.id])))


# Seasoned Pathfinder
PERMISSIONS["arrives-late"] = N_(
    "%(unit)s is not deployed with its army, unless there is no terrain"
)


class Arrive(Effect, frozen=True):
    text: ClassVar[str] = N_(
        "place this unit touching any terrain, clear of units and objective tokens"
    )

    def possible(self, board: Board, use: Use) -> bool:
        unit = board.units[use.unit]
        return unit.pose is None and not unit.destroyed

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(PlaceAtTerrain(use.unit, use))


class PlaceAtTerrain(PlaceByCard, frozen=True):
    samples: ClassVar[int] = 36

    def _pieces(self, board: Board) -> list[geometry.Body]:
        return [space.piece_body(board, piece) for piece in board.terrain.values()]

    def candidates(self, ref: Referee) -> Iterator[Pose]:
        shape = space.trays_at(ref.board, ref.unit(self.unit), Pose(0, 0, 90))
        for count in (8, 37):
            for piece in self._pieces(ref.board):
                yield from geometry.touching_poses(shape, piece, ("rear",), count)

    def snapped(self, ref: Referee, pose: Pose) -> Pose:
        shape = space.trays_at(ref.board, ref.unit(self.unit), pose)
        near = [
            piece for piece in self._pieces(ref.board) if geometry.distance(shape, piece) < SNAP
        ]
        snaps = [geometry.snap_to(shape, piece, edge) for piece in near for edge in geometry.EDGES]
        moves = [(abs(complex(s.x - pose.x, s.y - pose.y)), s) for s in snaps if s]
        moved, nearest = min(moves, key=lambda move: move[0], default=(SNAP, pose))
        return nearest if moved < SNAP else pose

    def fault(self, ref: Referee, pose: Pose) -> Refused | None:
        board = ref.board
        shape = space.trays_at(board, ref.unit(self.unit), pose)
        if not any(geometry.touches(shape, piece) for piece in self._pieces(board)):
            return Refused(self.rule, _("It must touch a piece of terrain."))
        discs = [space.marker_body(board, marker) for marker in board.markers.values()]
        others = [*(space.body(board, unit) for unit in board.in_play()), *filter(None, discs)]
        if any(geometry.touches(shape, other) for other in others):
            return Refused(self.rule, _("It must touch no unit and no objective token."))
        return overlap_fault(board, shape, self.rule, self.unit)

    def skip(self, ref: Referee) -> None:
        ref.push(Deploy(self.unit))


# Wraith Step
def _places_behind(board: Board, unit_id: str) -> list[tuple[str, Pose]]:
    unit = board.units[unit_id]
    enemies = [board.units[key] for key in unit.contacts if not board.units[key].terrain]
    return [
        (enemy.id, pose)
        for enemy in enemies
        for pose in geometry.aligned_poses(
            space.trays_at(board, unit), space.trays_at(board, enemy), "rear"
        )
        if is_clear(board, unit, pose)
    ]


class StepBehind(Effect, frozen=True):
    text: ClassVar[str] = N_(
        "place this unit squared up against the rear of an enemy that it is engaged with"
    )

    def possible(self, board: Board, use: Use) -> bool:
        return bool(_places_behind(board, use.unit))

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(PickPlaceBehind(use))


class PickPlaceBehind(PickPlace, frozen=True):
    def options(self, ref: Referee) -> list[Option]:
        label = _("Behind %(enemy)s, position %(number)d")
        return [
            Option(
                f"place-{number}",
                label % {"enemy": unit_name(ref.board, enemy), "number": number},
                pose=pose,
            )
            for number, (enemy, pose) in enumerate(_places_behind(ref.board, self.use.unit), 1)
        ]
