"""Saying ahead where the rest of an army goes, while the opponent is placing theirs."""

from collections.abc import Sequence

from msgspec.structs import replace

from runewars_core.engine import commands as cmd
from runewars_core.engine.decide import State
from runewars_core.engine.decisions import Decision
from runewars_core.engine.errors import Stale
from runewars_core.engine.game import Game
from runewars_core.engine.geometry import Pose
from runewars_core.engine.rules.abilities.stats import stat
from runewars_core.engine.rules.setup.deployment import ChooseDeployment, Deploy
from runewars_core.engine.standing.model import Spot
from runewars_core.engine.text import _
from runewars_core.engine.value import Value
from runewars_core.engine.view import seen_board


class DeploymentQuery(Value, frozen=True, tag_field="preview", tag="deploy-ahead"):
    """With a pose: may the unit go there? Without: what would its player be asked?"""

    unit: str
    pose: Pose | None = None


def planned_deployment(decision: Decision, spots: Sequence[Spot]) -> cmd.AnyCommand | None:
    offered = {option.unit for option in decision.options}
    for spot in spots:
        if decision.kind == "deploy-unit" and spot.unit in offered:
            return cmd.Choose(decision.id, spot.unit)
        if decision.kind == "deploy" and spot.unit == decision.unit:
            return cmd.Place(decision.id, spot.pose)
    return None


def still_to_deploy(game: Game, seat: int) -> list[str]:
    """None before deployment has begun, since zones and terrain may not be settled."""
    board = game.board
    if board.phase != "setup" or board.mode != "online" or game.finished or not game.resumable:
        return []
    if not any(isinstance(frame, ChooseDeployment) for frame in game.state.stack):
        return []
    return [
        unit.id
        for unit in board.units.values()
        if unit.seat == seat
        and unit.pose is None
        and not unit.destroyed
        and not (board.terrain and stat(board, unit, "arrives-late"))
    ]


def rehearsal(game: Game, seat: int, spots: Sequence[Spot], unit_id: str) -> State:
    """As if it were this unit's turn to deploy, with the others where they are planned."""
    waiting = still_to_deploy(game, seat)
    if unit_id not in waiting:
        raise Stale("SCO-2", _("That unit is not waiting to be deployed."))
    board = seen_board(game.board, seat)
    planned = {
        spot.unit: replace(board.units[spot.unit], pose=spot.pose)
        for spot in spots
        if spot.unit in waiting and spot.unit != unit_id
    }
    return State(replace(board, units=board.units | planned), (Deploy(unit_id),), 0)
