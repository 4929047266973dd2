"""Effects that lift a unit and put it down elsewhere."""

from runewars_core.engine import events as ev
from runewars_core.engine import geometry
from runewars_core.engine.abilities.clauses import Effect
from runewars_core.engine.abilities.effects.flow import EffectChoice
from runewars_core.engine.abilities.scope import Use
from runewars_core.engine.board import Board
from runewars_core.engine.cards.model import PlayedCard
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.geometry import Pose
from runewars_core.engine.names import unit_name
from runewars_core.engine.rules import space
from runewars_core.engine.rules.frames import Referee
from runewars_core.engine.rules.position import relocate
from runewars_core.engine.text import _


def _places_behind(board: Board, unit_id: str) -> list[tuple[str, Pose]]:
    unit = board.units[unit_id]
    enemies = [board.units[key] for key in unit.contacts if not board.units[key].terrain]
    return [
        (enemy.id, pose)
        for enemy in enemies
        for pose in geometry.aligned_poses(
            space.trays_at(board, unit), space.trays_at(board, enemy), "rear"
        )
        if not space.clash(board, space.trays_at(board, unit, pose), without=(unit.id,))
    ]


class StepBehind(Effect, frozen=True):
    def possible(self, board: Board, use: Use) -> bool:
        return bool(_places_behind(board, use.unit))

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(PickPlaceBehind(use))

    def words(self, card: PlayedCard | None) -> str:
        return _("place this unit squared up against the rear of an enemy that it is engaged with")


class PickPlaceBehind(EffectChoice, frozen=True):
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

    def ask(self, ref: Referee) -> Decision:
        return self.question(ref, "pick-place", _("choose a position."))

    def chosen(self, ref: Referee, option: Option) -> None:
        assert option.pose is not None
        relocate(ref, ev.UnitMoved(self.use.unit, option.pose, "place"))
