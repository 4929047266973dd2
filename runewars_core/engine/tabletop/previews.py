"""What would happen, for a player who is still making up their mind. Nothing here is saved."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import asdict, replace

from runewars_core.engine import commands as cmd
from runewars_core.engine import geometry
from runewars_core.engine.board import Board, Marker, TerrainPiece
from runewars_core.engine.decide import State, decide, open_decisions
from runewars_core.engine.decisions import Decision
from runewars_core.engine.errors import Refused, Stale
from runewars_core.engine.game import Game
from runewars_core.engine.geometry import Pose, rounded_pose
from runewars_core.engine.present.drawing.scene import Scene, scene_of
from runewars_core.engine.present.narration import Line, lines_of
from runewars_core.engine.rulebook.names import unit_name, word
from runewars_core.engine.rules import space
from runewars_core.engine.rules.adjustments import adjust
from runewars_core.engine.rules.frames import Placement, Referee, checked_pose
from runewars_core.engine.tabletop import scribe
from runewars_core.engine.text import _
from runewars_core.engine.unit import Order
from runewars_core.engine.value import Value

PATH_STEPS = 8
NUDGES = (4, 10, 18, 28, 40)  # millimetres by which a drop that missed is pulled in


class PlacementQuery(Value, frozen=True, tag_field="preview", tag="place"):
    """May it stand here?"""

    decision: str
    pose: Pose


class PathsQuery(Value, frozen=True, tag_field="preview", tag="paths"):
    """Where could this order take the unit, if nothing else moved first?"""

    unit: str
    action: cmd.Count
    modifier: cmd.Count | None = None


class ChangesQuery(Value, frozen=True, tag_field="preview", tag="changes"):
    """How would the table look after these changes, or after set-up is ended with them?"""

    changes: cmd.Changes
    ending_setup: bool = False


AnyQuery = PlacementQuery | PathsQuery | ChangesQuery


class PossibleMove(Struct):
    id: str
    pose: Pose
    path: Sequence[Pose]


class Layout(Struct):
    """The parts of a screen that changes by hand can alter."""

    scene: Scene
    poses: dict[str, Pose | None]
    terrain: dict[str, TerrainPiece]
    markers: dict[str, Marker]
    energy: tuple[str, ...]
    objective_tokens: tuple[int, int]
    first_player: int


class ChangedLayout(Layout):
    lines: list[Line]


def layout_of(board: Board) -> Layout:
    poses = {unit.id: unit.pose for unit in board.in_play()}
    rest = (board.terrain, board.markers, board.energy, board.objective_tokens, board.first_player)
    return Layout(scene_of(board), poses, *rest)


def legal_pose(game: Game, seats: Sequence[int], query: PlacementQuery) -> Pose:
    """The pose asked about, or a legal one close by."""
    state = (scribe.propose(game).game if game.board.mode == "table" else game).state
    placing = state.stack[-1] if state.stack else None
    ref = Referee(state.board, state.stack[:-1])
    asked = isinstance(placing, Placement) and placing.seat(ref) in seats
    if not (isinstance(placing, Placement) and asked and query.decision == str(state.sequence)):
        raise Stale("GAME-8", _("That decision has already been answered."))
    return pulled_in(ref, placing, query.pose)


def pulled_in(ref: Referee, placing: Placement, pose: Pose) -> Pose:
    dropped = checked_pose(ref.board, pose)
    fault = placing.fault(ref, dropped)
    if fault is None:
        return dropped
    for near in (placing.snapped(ref, dropped), *_nudged(dropped)):
        if placing.fault(ref, near) is None:
            return near
    raise fault


def _nudged(pose: Pose) -> Iterator[Pose]:
    for distance in NUDGES:
        for bearing in (90, 270, 0, 180, 45, 135, 225, 315):
            yield rounded_pose(*Pose(pose.x, pose.y, bearing).point(0, distance), pose.facing)


def template_paths(board: Board, decision: Decision) -> dict[str, Sequence[Pose]]:
    """By option, the way along its template as far as the unit gets."""
    unit = board.units.get(decision.unit)
    if unit is None or not unit.in_play:
        return {}
    shape, measures = space.trays_at(board, unit), board.catalogue.measures
    paths: dict[str, Sequence[Pose]] = {}
    for option in decision.options:
        if option.template and option.pose:
            poses = geometry.path_poses(shape, option.template, measures, steps=PATH_STEPS)
            paths[option.id] = [*poses[: int(option.fraction * PATH_STEPS) + 1], option.pose]
    return paths


def possible_moves(seen: Board, query: PathsQuery) -> list[PossibleMove] | None:
    """Reveal the order on a copy of the board as this player sees it, and stop at the move.

    None if there is no such unit, or no such setting of its dials.
    """
    if not seen.setup.settings.path_previews:
        raise Refused("Q25", _("Previews are off in this game."))
    try:
        unit = seen.units[query.unit]
        card = seen.card(unit)
        action = (card.actions or ())[query.action]
        modifier = None if query.modifier is None else (card.modifiers or ())[query.modifier]
    except LookupError:
        return None
    if seen.phase != "command":
        return []
    state = State(replace(seen, mode="table", phase="activation"), (), 0)
    command: cmd.AnyCommand | None = cmd.Reveal("0", unit.id, Order(action, modifier))
    while command:
        outcome = decide(state, unit.seat, command)
        state = State(outcome.board, outcome.stack, 0)
        if state.board.active != unit.id:
            break
        decision = open_decisions(state)[0]
        if decision.kind == "path":
            paths = template_paths(state.board, decision)
            return [PossibleMove(key, path[-1], path) for key, path in paths.items()]
        command = decision.default_answer()
    return []


def changed(
    board: Board, changes: Sequence[cmd.AnyChange], names: tuple[str, str]
) -> tuple[Board, list[Line]]:
    """The board after changes by hand, and the changes in words."""
    ref, lines = Referee(board), []
    for change in changes:
        before, told = ref.board, len(ref.events)
        adjust(change, ref)
        lines += lines_of(before, ref.events[told:], names)
        if isinstance(change, cmd.PerformAction):  # which has no event until it is carried out
            action = word(change.action)
            if change.action in ("march", "shift"):
                action = f"{action} {change.speed}"
            text = _("%(unit)s takes an extra action: %(action)s.")
            lines.append(
                Line(text % {"unit": unit_name(board, change.unit), "action": action}, "plain")
            )
    return ref.board, lines


def after_changes(board: Board, query: ChangesQuery, names: tuple[str, str]) -> ChangedLayout:
    board, lines = changed(board, query.changes, names)
    return ChangedLayout(**asdict(layout_of(board)), lines=lines)


def after_recorded_changes(
    game: Game, seat: int | None, query: ChangesQuery, names: tuple[str, str]
) -> ChangedLayout:
    """A recorder makes changes on the board as the engine's proposal would leave it."""
    proposed = scribe.propose(game).game
    if not query.ending_setup:
        return after_changes(proposed.board, query, names)
    ended = decide(proposed.state, seat, cmd.Checkpoint(query.changes)).board
    return ChangedLayout(**asdict(layout_of(replace(ended, phase="setup", round=0))), lines=[])
