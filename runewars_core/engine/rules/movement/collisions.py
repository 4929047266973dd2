"""What a collision does, with an enemy or with terrain (MOVE-8 to MOVE-10, TER-1 to TER-4)."""

from typing import ClassVar, Literal

from runewars_core.engine import events as ev
from runewars_core.engine import geometry
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.geometry import Edge
from runewars_core.engine.rulebook.names import card_name
from runewars_core.engine.rules import space
from runewars_core.engine.rules.abilities.stats import stat
from runewars_core.engine.rules.abilities.windows import window
from runewars_core.engine.rules.combat import tokens
from runewars_core.engine.rules.combat.damage import harm
from runewars_core.engine.rules.combat.targets import ChooseTarget
from runewars_core.engine.rules.engagement import SquareUp
from runewars_core.engine.rules.frames import DECLINE, Choice, Frame, Referee, Step
from runewars_core.engine.rules.position import relocate
from runewars_core.engine.text import _
from runewars_core.engine.unit import Boost
from runewars_core.engine.value import Value

# A boost that lasts the activation, and so tells its later steps that it has been cut short.
HALTED = "halted"
# Another, for a march out of terrain: the board's deeds hold only marches along a template.
MARCHED_OUT = "marched-out"


class Manoeuvre(Value, frozen=True):
    """A march or shift as ordered."""

    kind: Literal["march", "shift"]
    speed: int
    steerer: int  # the seat that makes its choices
    speed_change: int = 0
    curve: Literal["turn", "wheel"] | None = None
    charge: bool = False
    may_turn: bool = False
    directions: tuple[Edge, ...] = geometry.EDGES
    while_engaged: bool = False
    no_disengage: bool = False
    stays_put_in_terrain: bool = False  # neither enters nor leaves
    may_wheel: bool = False
    granted_by: str = ""  # the unit whose skill gave it


def disengage(ref: Referee, unit_id: str, cause: str) -> None:
    if not stat(ref.board, ref.unit(unit_id), "no-disengage-panic"):
        tokens.give(ref, unit_id, "panic", 1, cause)


class Collide(Step, frozen=True):
    """Terrain acts first, and may be entered; enemies are met after that."""

    unit: str
    manoeuvre: Manoeuvre
    obstacles: tuple[str, ...]
    leading: Edge = "front"

    def run(self, ref: Referee) -> None:
        board, seat = ref.board, ref.unit(self.unit).seat
        enemies, pieces = [], []
        for key in self.obstacles:
            ref.emit(ev.Collided(self.unit, key, self.manoeuvre.charge))
            met = board.occupant(key) if key in board.terrain else board.units.get(key)
            if key in board.terrain:
                pieces.append(key)
            if met is not None and met.seat != seat:
                enemies.append(met.id)
        meeting = MeetEnemies(self.unit, self.manoeuvre.charge, tuple(enemies), self.leading)
        if pieces and not self.manoeuvre.stays_put_in_terrain:
            ref.push(EnterTerrain(self.unit, self.manoeuvre.steerer, tuple(pieces), meeting))
        else:
            ref.push(meeting)
        for key in pieces:
            cause = board.terrain[key].card
            deadly = space.terrain_keyword(board, key, "deadly")
            ref.push(*harm(ref, self.unit, cause, damage=deadly))
            tokens.give(ref, self.unit, "panic", space.terrain_keyword(board, key, "taxing"), cause)


class MeetEnemies(Step, frozen=True):
    unit: str
    charge: bool
    enemies: tuple[str, ...]
    leading: Edge = "front"

    def run(self, ref: Referee) -> None:
        board, unit = ref.board, ref.unit(self.unit)
        enemies = tuple(key for key in self.enemies if ref.unit(key).in_play)
        if not enemies:
            if self.charge and not stat(board, unit, "no-missed-charge-panic"):
                tokens.give(ref, unit.id, "panic", 1, "MOVE-10")
            return
        frames: list[Frame] = [SquareUp(unit.id, enemies[0], self.leading)]
        for enemy in enemies:
            hit = "charged" if self.charge else "struck"
            frames += window(ref, "collision", unit.id, enemy, detail="moving")
            frames += window(ref, "collision", enemy, unit.id, detail=hit)
        if self.charge:
            frames.append(ChooseTarget(unit.id, "melee", only=enemies, optional=True))
        ref.push(*frames)
        if self.charge:
            for enemy in enemies:
                tokens.give(ref, enemy, "panic", stat(board, unit, "impact"), "impact")
        elif not stat(board, unit, "no-collision-panic"):
            tokens.give(ref, unit.id, "panic", 1, "MOVE-8")


class EnterTerrain(Choice, frozen=True):
    rule: ClassVar[str] = "TER-1"
    unit: str
    steerer: int
    pieces: tuple[str, ...]
    otherwise: MeetEnemies

    def seat(self, ref: Referee) -> int:
        return self.steerer

    def options(self, ref: Referee) -> list[Option]:
        board, unit = ref.board, ref.unit(self.unit)
        options = []
        for key in self.pieces:
            card = board.catalogue.terrain[board.terrain[key].card]
            if len(unit.trays) <= card.capacity and board.occupant(key) is None:
                label = _("Enter %(terrain)s") % {"terrain": card_name(board, card.id)}
                options.append(Option(key, label, terrain=key))
        return [*options, Option(DECLINE, _("Stay outside"))]

    def ask(self, ref: Referee) -> Decision:
        prompt = _("Does %(unit)s enter the terrain?") % {"unit": ref.name(self.unit)}
        return self.decision(ref, "enter-terrain", prompt)

    def chosen(self, ref: Referee, option: Option) -> None:
        if option.id == DECLINE:
            self.skip(ref)
            return
        occupy(ref, self.unit, option.terrain)
        if ref.board.active == self.unit:
            ref.emit(ev.BoostGained(self.unit, Boost(HALTED, 1, "activation"), "TER-2"))
        # Entering a piece that an enemy touches is a collision with that enemy (Q9).
        enemies = tuple(ref.unit(self.unit).contacts)
        for enemy in enemies:
            ref.emit(ev.Collided(self.unit, enemy, self.otherwise.charge))
        ref.push(MeetEnemies(self.unit, self.otherwise.charge, enemies))

    def skip(self, ref: Referee) -> None:
        ref.push(self.otherwise)


def occupy(ref: Referee, unit_id: str, piece: str) -> None:
    board, unit = ref.board, ref.unit(unit_id)
    centre = space.piece_body(board, board.terrain[piece]).centre
    current = unit.pose or board.terrain[piece].pose
    pose = geometry.pose_at(space.trays_at(board, unit, current), centre, current.facing)
    relocate(ref, ev.UnitMoved(unit_id, pose, "enter", terrain=piece))
