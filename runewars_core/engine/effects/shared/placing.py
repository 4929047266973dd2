"""Effects that lift a unit and put it down elsewhere."""

from collections.abc import Iterator
from typing import ClassVar

from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import PlayedCard
from runewars_core.engine.decisions import Decision, Option, Region
from runewars_core.engine.effects.shared.choices import EffectChoice, prompt_for
from runewars_core.engine.errors import Refused
from runewars_core.engine.geometry import Pose
from runewars_core.engine.rules import space
from runewars_core.engine.rules.abilities.clauses import Effect
from runewars_core.engine.rules.abilities.scope import Role, Use, role_name
from runewars_core.engine.rules.abilities.targets import targets
from runewars_core.engine.rules.frames import Placement, Referee
from runewars_core.engine.rules.position import relocate
from runewars_core.engine.rules.setup.deployment import Deploy
from runewars_core.engine.text import _
from runewars_core.engine.text import gettext_noop as N_
from runewars_core.engine.unit import Unit


def is_clear(board: Board, unit: Unit, pose: Pose) -> bool:
    return not space.clash(board, space.trays_at(board, unit, pose), without=(unit.id,))


class PickPlace(EffectChoice, frozen=True):
    asks: ClassVar = "pick-place", N_("choose a position.")

    def chosen(self, ref: Referee, option: Option) -> None:
        assert option.pose is not None
        relocate(ref, ev.UnitMoved(self.use.unit, option.pose, "place"))


class PlaceByCard(Placement, frozen=True):
    rule: ClassVar[str] = "MOD-6"
    unit: str
    use: Use

    def seat(self, ref: Referee) -> int:
        return self.use.seat

    def region(self, ref: Referee) -> Region:
        return Region("unit")

    def ask(self, ref: Referee) -> Decision:
        return Decision(
            seat=self.use.seat,
            kind="place-unit",
            form="place",
            rule=self.rule,
            prompt=prompt_for(ref, self.use, _("place %(unit)s.") % {"unit": ref.name(self.unit)}),
            unit=self.unit,
            options=self.options(ref),
            region=self.region(ref),
        )

    def placed(self, ref: Referee, pose: Pose) -> None:
        relocate(ref, ev.UnitMoved(self.unit, pose, "place"))


class Redeploy(Effect, frozen=True):
    unit: Role = "it"
    range: int | None = None  # of "self"

    def possible(self, board: Board, use: Use) -> bool:
        return any(unit.in_play for unit in targets(board, self.unit, use))

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(
            *(DeployAgain(u.id, use.unit, self.range) for u in targets(ref.board, self.unit, use))
        )

    def words(self, card: PlayedCard | None) -> str:
        text = _("redeploy %(unit)s")
        if self.range:
            text = _("redeploy %(unit)s within range %(range)d of this unit, in your zone")
        return text % {"unit": role_name(self.unit), "range": self.range}


class DeployAgain(Deploy, frozen=True):
    leader: str
    range: int | None

    def legal(self, ref: Referee) -> Iterator[Pose]:
        """A deployment's shortcuts know nothing of the leader."""
        return (pose for pose in super().legal(ref) if self.fault(ref, pose) is None)

    def fault(self, ref: Referee, pose: Pose) -> Refused | None:
        board, leader = ref.board, ref.unit(self.leader)
        shape = space.trays_at(board, ref.unit(self.unit), pose)
        if self.range and leader.in_play and space.range_to(board, leader, shape) > self.range:
            message = _("It must be within range %(range)d of %(unit)s.")
            return Refused(self.rule, message % {"range": self.range, "unit": ref.name(leader.id)})
        return super().fault(ref, pose)

    def skip(self, ref: Referee) -> None:
        """It stays where it is."""
