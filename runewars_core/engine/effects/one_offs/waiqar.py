"""One-offs of Waiqar the Undying, card by card. Data: `catalogue/data/waiqar.toml`."""

from collections.abc import Iterator
from typing import ClassVar

import shapely
from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine import geometry
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import Amount, PlayedCard
from runewars_core.engine.decisions import Option, Region
from runewars_core.engine.effects.shared.attacks import AddDice
from runewars_core.engine.effects.shared.choices import EffectChoice
from runewars_core.engine.effects.shared.conditions import STATES
from runewars_core.engine.effects.shared.figures import (
    FigurePlace,
    expendable,
    figure_options,
    wound_figure,
    wounded_figures,
)
from runewars_core.engine.effects.shared.placing import PickPlace, PlaceByCard, is_clear
from runewars_core.engine.errors import Refused
from runewars_core.engine.geometry import Pose
from runewars_core.engine.rulebook.names import word
from runewars_core.engine.rules import formation, space
from runewars_core.engine.rules.abilities.amounts import LARGEST, amount, so_many
from runewars_core.engine.rules.abilities.clauses import (
    Clauses,
    Effect,
    Perform,
    can_start,
    effects_words,
)
from runewars_core.engine.rules.abilities.glossary import PERMISSIONS
from runewars_core.engine.rules.abilities.nouns import noun
from runewars_core.engine.rules.abilities.scope import Role, Use, role_name
from runewars_core.engine.rules.abilities.targets import targets
from runewars_core.engine.rules.frames import Referee
from runewars_core.engine.rules.phases.rounds import regenerate
from runewars_core.engine.rules.position import contacts_of, overlap_fault
from runewars_core.engine.rules.setup import regions
from runewars_core.engine.text import _
from runewars_core.engine.text import gettext_noop as N_
from runewars_core.engine.unit import Unit

# Ankaur Maro
STATES["foreign"] = (
    N_("%(unit)s is of another faction"),
    lambda b, u, use: b.card(u).faction != b.setup.armies[u.seat].faction,
)
# Death Knights
PERMISSIONS["ignores-mortal-strikes"] = N_(
    "%(unit)s ignores %(number)s of the mortal strikes of each attack"
)
# Lingering Dead
PERMISSIONS["trays-linger"] = N_(
    "while %(unit)s has a figure left, its emptied trays stay until the end of the phase"
)
# Mark of Vengeance
STATES["this-unit"] = (N_("%(unit)s is this unit"), lambda b, u, use: u.id == use.unit)
# Wraiths
PERMISSIONS["passes-through"] = N_(
    "%(unit)s may move through units and terrain, if it ends clear of them"
)
# Violent Forces
PERMISSIONS["unstable-trays"] = N_(
    "the skill of %(unit)s adds up to 1 tray per unstable rune instead"
)


class SetDice(AddDice, frozen=True):
    """That many dice of the colour, in place of those in the pool."""

    def possible(self, board: Board, use: Use) -> bool:
        return bool(board.attacks)

    def resolve(self, ref: Referee, use: Use) -> None:
        kept = tuple([colour for colour in ref.board.attacks[-1].pool if colour != self.colour])
        added = (self.colour,) * amount(ref.board, self.count, use)
        ref.emit(ev.PoolChanged(kept + added, use.card))

    def words(self, card: PlayedCard | None) -> str:
        values = {
            "old": noun(self.colour, plural=True),
            "new": so_many(self.count, self.colour, card),
        }
        return _("replace its %(old)s with %(new)s") % values


# Executioner
def _doomed(unit: Unit) -> dict[str, FigurePlace]:
    return {key: place for key, place in wounded_figures(unit).items() if expendable(unit, place)}


class Execute(Effect, frozen=True):
    worth: ClassVar[float] = -8.0
    off: Role

    def possible(self, board: Board, use: Use) -> bool:
        return any(_doomed(unit) for unit in targets(board, self.off, use))

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(*(PickVictim(use, unit.id) for unit in targets(ref.board, self.off, use)))

    def words(self, card: PlayedCard | None) -> str:
        return _("destroy 1 wounded figure of %(unit)s") % {"unit": role_name(self.off)}


class PickVictim(EffectChoice, frozen=True):
    asks: ClassVar = "pick-figure", N_("choose a figure.")
    unit: str

    def options(self, ref: Referee) -> list[Option]:
        return figure_options(ref, ref.unit(self.unit), _doomed(ref.unit(self.unit)))

    def chosen(self, ref: Referee, option: Option) -> None:
        wound_figure(ref, self.unit, _doomed(ref.unit(self.unit))[option.id], LARGEST, self.use)


# Necromancer
class Regenerate(Effect, frozen=True):
    count: Amount

    def possible(self, board: Board, use: Use) -> bool:
        unit, count = board.units[use.unit], max(0, amount(board, self.count, use))
        return unit.in_play and formation.refilled(board, unit, count) != unit.trays

    def resolve(self, ref: Referee, use: Use) -> None:
        regenerate(ref, use.unit, amount(ref.board, self.count, use), use.card)

    def words(self, card: PlayedCard | None) -> str:
        figures = {"figures": so_many(self.count, "figures", card)}
        return _("put %(figures)s back in the empty slots of this unit's trays") % figures


# Lord Vorun'thul
def _pounces(board: Board, unit: Unit, reach: int) -> Iterator[tuple[str, str, Pose]]:
    shape = space.trays_at(board, unit)
    for enemy in board.in_play(1 - unit.seat):
        if not space.in_range(board, unit, enemy, reach + 1 + unit.ranks):
            continue
        body = space.body(board, enemy)
        for edge in ("front",) if enemy.terrain else geometry.EDGES:
            if enemy.terrain:
                poses = list(geometry.touching_poses(shape, body, ("front",), 12))
            else:
                poses = geometry.aligned_poses(shape, body, edge)
            for pose in poses:
                near = space.range_to(board, unit, shape.at(pose)) <= reach
                if near and is_clear(board, unit, pose):
                    there = replace(unit, pose=pose, terrain="")
                    if space.sight(board, unit, there):
                        yield enemy.id, edge, pose


class Pounce(Effect, frozen=True):
    """Usable only if the first effect of `after` is possible."""

    worth: ClassVar[float] = 6.0
    range: int
    after: Clauses

    def possible(self, board: Board, use: Use) -> bool:
        unit = board.units[use.unit]
        ready = unit.in_play and can_start(board, self.after, use)
        return ready and any(_pounces(board, unit, self.range))

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(PickPounce(use, self.range), Perform(self.after, use))

    def words(self, card: PlayedCard | None) -> str:
        return _(
            "place this unit squared up against an enemy, within range %(range)d and in line of "
            "sight of where it stands; then %(then)s"
        ) % {"range": self.range, "then": effects_words(self.after, card)}


class PickPounce(PickPlace, frozen=True):
    range: int

    def options(self, ref: Referee) -> list[Option]:
        label = _("%(enemy)s, %(edge)s edge, position %(number)d")
        places = _pounces(ref.board, ref.unit(self.use.unit), self.range)
        return [
            Option(
                f"place-{number}",
                label % {"enemy": ref.name(enemy), "edge": word(edge), "number": number},
                pose=pose,
            )
            for number, (enemy, edge, pose) in enumerate(places, 1)
        ]


# Vorun'thul the Cursed
class Withdraw(Effect, frozen=True):
    range: int

    def possible(self, board: Board, use: Use) -> bool:
        frame = PlaceApart(use.unit, use, self.range)
        return board.units[use.unit].in_play and any(frame.legal(Referee(board)))

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(PlaceApart(use.unit, use, self.range))

    def words(self, card: PlayedCard | None) -> str:
        text = _("place this unit at range %(range)d of where it stands, engaged with no enemy")
        return text % {"range": self.range}


class PlaceApart(PlaceByCard, frozen=True):
    range: int

    def candidates(self, ref: Referee) -> Iterator[Pose]:
        board, unit = ref.board, ref.unit(self.unit)
        gap = (self.range - 0.5) * board.catalogue.measures.range_segment
        shape, start = space.trays_at(board, unit), space.body(board, unit)
        for turn in (180, 0):
            for bearing in range(0, 360, 30):
                (dx, dy), far = geometry.heading(bearing), gap + 0.8 * (start.radius + shape.radius)
                centre = start.centre[0] + dx * far, start.centre[1] + dy * far
                yield geometry.pose_at(shape, centre, bearing + turn)

    def fault(self, ref: Referee, pose: Pose) -> Refused | None:
        board, unit = ref.board, ref.unit(self.unit)
        shape = space.trays_at(board, unit, pose)
        if space.range_to(board, unit, shape) != self.range:
            message = _("It must be at range %(range)d of where it stands.")
            return Refused(self.rule, message % {"range": self.range})
        if contacts_of(board, replace(unit, terrain=""), shape):
            return Refused(self.rule, _("It must touch no enemy."))
        return overlap_fault(board, shape, self.rule, self.unit)

    def region(self, ref: Referee) -> Region:
        board, unit = ref.board, ref.unit(self.unit)
        start, segment = space.body(board, unit), board.catalogue.measures.range_segment
        reach = start.polygon.buffer(
            self.range * segment + 2 * space.trays_at(board, unit).radius, 8
        )
        area = regions.cleared(reach, [start], (self.range - 1) * segment)
        return Region("unit", within=regions.outlines(area & shapely.box(0, 0, *board.setup.area)))
