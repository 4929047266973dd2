"""One-offs of the Latari Elves, card by card. Data: `catalogue/data/latari.toml`."""

from collections.abc import Iterator
from typing import ClassVar, cast, get_args

import shapely

from runewars_core.engine import events as ev
from runewars_core.engine import geometry
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import Icon, PlayedCard
from runewars_core.engine.decisions import Decision, Option, Region
from runewars_core.engine.effects.shared.choices import EffectChoice, prompt_for
from runewars_core.engine.effects.shared.conditions import STATES
from runewars_core.engine.errors import Refused
from runewars_core.engine.geometry import Pose, rounded_pose
from runewars_core.engine.rulebook.names import word
from runewars_core.engine.rules import space
from runewars_core.engine.rules.abilities.clauses import Effect
from runewars_core.engine.rules.abilities.glossary import NUMBERS, PERMISSIONS
from runewars_core.engine.rules.abilities.scope import Use
from runewars_core.engine.rules.combat.targets import SIDE_ARCS, shot
from runewars_core.engine.rules.frames import Placement, Referee
from runewars_core.engine.rules.setup import regions
from runewars_core.engine.text import _
from runewars_core.engine.text import gettext_noop as N_
from runewars_core.engine.unit import Unit

# Ambush Predator
PERMISSIONS["unseen"] = N_("%(unit)s cannot be the target of a ranged attack")
# Hedge Shroud
NUMBERS["fixed-defense"] = N_("a defense equal to %(number)s")
# Legendary Prowess
STATES["duelling"] = (
    N_("%(unit)s is engaged with this unit alone"),
    lambda b, u, use: list(u.contacts) == [use.unit],
)
# Martial Magic
PERMISSIONS["longest-range"] = N_("the ranged attacks of %(unit)s reach only to range %(number)s")
# Packleader's Spear
PERMISSIONS["stays-exhausted"] = N_("only this card's own text can ready it")
# Warsong Herald
PERMISSIONS["no-friendly-fire"] = N_(
    "%(unit)s takes no morale test when an ally shoots into its melee"
)


# Avenger of Latariana
class ForfeitActivation(Effect, frozen=True):
    text: ClassVar[str] = N_("reveal this unit's order and skip its activation this round")
    worth: ClassVar[float] = -1.0

    def possible(self, board: Board, use: Use) -> bool:
        unit = board.units[use.unit]
        return unit.in_play and not unit.activated and board.active != unit.id

    def resolve(self, ref: Referee, use: Use) -> None:
        unit = ref.unit(use.unit)
        if unit.order:
            ref.emit(ev.OrderRevealed(unit.id, unit.order))
        ref.emit(ev.ActivationEnded(unit.id))


# Flank Fire
def _shoots_sideways(board: Board, unit: Unit, use: Use, *, only: bool) -> bool:
    enemy = use.who(board, "defender")
    if enemy is None or unit.terrain:
        return only and enemy is not None
    ahead = shot(board, unit, enemy, ("front",)) is not None
    return ahead != only and shot(board, unit, enemy, SIDE_ARCS) is not None


PERMISSIONS["side-arcs"] = N_("%(unit)s may also make ranged attacks from its side arcs")
STATES["shooting-sideways"] = (
    N_("%(unit)s shoots from a side arc or from terrain"),
    lambda b, u, use: _shoots_sideways(b, u, use, only=True),
)
STATES["either-arc"] = (
    N_("%(unit)s could shoot from either its front or a side arc"),
    lambda b, u, use: _shoots_sideways(b, u, use, only=False),
)


# Greenwatch Herald
class PlaceOvergrowth(Effect, frozen=True):
    nearest: int
    farthest: int

    def possible(self, board: Board, use: Use) -> bool:
        return board.units[use.unit].in_play

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(PlaceOvergrowthToken(use.unit, use, self.nearest, self.farthest))

    def words(self, card: PlayedCard | None) -> str:
        text = _(
            "place a token at range %(nearest)d–%(farthest)d, which counts as overgrown terrain"
        )
        return text % {"nearest": self.nearest, "farthest": self.farthest}


class PlaceOvergrowthToken(Placement, frozen=True):
    rule: ClassVar[str] = "MOD-6"
    samples: ClassVar[int] = 12
    unit: str
    use: Use
    nearest: int
    farthest: int

    def seat(self, ref: Referee) -> int:
        return self.use.seat

    def candidates(self, ref: Referee) -> Iterator[Pose]:
        return (rounded_pose(x, y, 90) for x, y in regions.spots(0, 0, *ref.board.setup.area))

    def fault(self, ref: Referee, pose: Pose) -> Refused | None:
        board = ref.board
        disc = geometry.disc_body((pose.x, pose.y), board.catalogue.measures.token_diameter)
        ranged = self.nearest <= space.range_to(board, ref.unit(self.unit), disc) <= self.farthest
        if ranged and geometry.on_mat(disc, board.setup.area):
            return None
        message = _("The token goes on the table, at range %(nearest)d–%(farthest)d of the unit.")
        return Refused(self.rule, message % {"nearest": self.nearest, "farthest": self.farthest})

    def ask(self, ref: Referee) -> Decision:
        board, measures = ref.board, ref.board.catalogue.measures
        shape, segment = space.body(board, ref.unit(self.unit)), measures.range_segment
        reach = shape.polygon.buffer(self.farthest * segment + measures.token_diameter, 8)
        area = regions.cleared(reach, [shape], (self.nearest - 1) * segment)
        area = area.intersection(shapely.box(0, 0, *board.setup.area))
        return Decision(
            seat=self.use.seat,
            kind="place-overgrowth",
            form="place",
            rule=self.rule,
            prompt=prompt_for(ref, self.use, _("place an overgrowth token.")),
            options=self.options(ref),
            region=Region("token", within=regions.outlines(area)),
        )

    def placed(self, ref: Referee, pose: Pose) -> None:
        ref.emit(ev.OvergrowthPlaced(self.unit, (pose.x, pose.y)))


# Prince Faolan
def _champion(board: Board, unit: Unit, use: Use) -> bool:
    kept = [upgrade.card for upgrade in unit.upgrades if upgrade.state != "discarded"]
    return any("champion" in board.catalogue.upgrades[card].slots for card in kept)


STATES["champion"] = (N_("%(unit)s has a champion upgrade"), _champion)


class CancelModifier(Effect, frozen=True):
    text: ClassVar[str] = N_("cancel this unit's modifier")
    worth: ClassVar[float] = -1.0

    def possible(self, board: Board, use: Use) -> bool:
        unit = board.units[use.unit]
        return board.active == unit.id and unit.revealed and not unit.modifier_cancelled

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.emit(ev.ModifierCancelled(use.unit, use.card))


# The Spirit Sword
def _showing(board: Board) -> list[Icon]:
    return [icon for icon in get_args(Icon) if board.attack and board.attack.icons(icon)]


class RemoveIcon(Effect, frozen=True):
    text: ClassVar[str] = N_("remove 1 icon of your choice")

    def possible(self, board: Board, use: Use) -> bool:
        return bool(_showing(board))

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(PickIcon(use))


class PickIcon(EffectChoice, frozen=True):
    asks: ClassVar = "pick-icon", N_("which icon do you remove?")

    def options(self, ref: Referee) -> list[Option]:
        return [Option(icon, word(icon), detail=icon) for icon in _showing(ref.board)]

    def chosen(self, ref: Referee, option: Option) -> None:
        ref.emit(ev.IconsChanged(cast(Icon, option.id), -1, self.use.card))
