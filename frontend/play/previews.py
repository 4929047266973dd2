"""What would happen, for a player who is still making up their mind. Nothing here is saved."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.utils.translation import gettext as _
from msgspec.structs import replace

from replays import selectors, store
from replays.access import Access
from runewars_core.engine import commands as cmd
from runewars_core.engine import geometry
from runewars_core.engine.board import Board
from runewars_core.engine.decide import State, decide, open_decisions
from runewars_core.engine.decisions import Decision
from runewars_core.engine.errors import Refused, Stale
from runewars_core.engine.geometry import Pose, rounded_pose
from runewars_core.engine.present.drawing.scene import scene_of
from runewars_core.engine.present.narration import Line, lines_of
from runewars_core.engine.rulebook.names import unit_name, word
from runewars_core.engine.rules import space
from runewars_core.engine.rules.adjustments import adjust
from runewars_core.engine.rules.frames import Placement, Referee, checked_pose
from runewars_core.engine.tabletop import scribe
from runewars_core.engine.unit import Order
from runewars_core.engine.value import Value, tag_of
from runewars_core.site.refusals import Forbidden, Invalid

PATH_STEPS = 8
NUDGES = (4, 10, 18, 28, 40)  # millimetres by which a drop that missed is pulled in


class Question(Value, frozen=True, tag_field="preview", tag=tag_of):
    pass


class Place(Question, frozen=True):
    """May it stand here?"""

    decision: str
    pose: Pose


class Paths(Question, frozen=True):
    """Where could this order take the unit, if nothing else moved first?"""

    unit: str
    action: cmd.Count
    modifier: cmd.Count | None = None


class Changes(Question, frozen=True):
    """How would the table look after these changes, or after set-up is ended with them?"""

    changes: cmd.Changes
    ending_setup: bool = False


AnyQuestion = Place | Paths | Changes


def answer(access: Access, question: AnyQuestion) -> dict[str, Any]:
    if not (access.seats or access.judge):
        raise Forbidden(_("Only its players and judges may play in this game."))
    try:
        if isinstance(question, Place):
            return {"pose": _legal_pose(access, question)}
        if isinstance(question, Paths):
            return {"paths": _paths(selectors.view_of(access).board, question)}
        return _after_changes(access, question)
    except Refused as refusal:  # an expected answer here, and no failure of the request
        return {"refusal": {"message": refusal.message, "rule": refusal.rule}}


def table_of(board: Board) -> dict[str, Any]:
    """The parts of a screen that changes by hand can alter."""
    return {
        "scene": scene_of(board),
        "poses": {unit.id: unit.pose for unit in board.in_play()},
        "terrain": board.terrain,
        "markers": board.markers,
        "energy": board.energy,
        "objective_tokens": board.objective_tokens,
        "first_player": board.first_player,
    }


def _legal_pose(access: Access, question: Place) -> Pose:
    battle = store.load(access.game)
    if access.game.at_table:
        battle = scribe.propose(battle).game
    state = battle.state
    placing = state.stack[-1] if state.stack else None
    ref = Referee(state.board, state.stack[:-1])
    asked = isinstance(placing, Placement) and placing.seat(ref) in access.seats
    if not (isinstance(placing, Placement) and asked and question.decision == str(state.sequence)):
        raise Stale("GAME-8", _("That decision has already been answered."))
    dropped = checked_pose(ref.board, question.pose)
    fault = placing.fault(ref, dropped)
    if fault is None:
        return dropped
    for pose in (placing.snapped(ref, dropped), *_nudged(dropped)):
        if placing.fault(ref, pose) is None:
            return pose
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


def _paths(seen: Board, question: Paths) -> list[dict[str, Any]]:
    """Reveal the order on a copy of the board as this player sees it, and stop at the move."""
    if not seen.setup.settings.path_previews:
        raise Refused("Q25", _("Previews are off in this game."))
    try:
        unit = seen.units[question.unit]
        card = seen.card(unit)
        action = (card.actions or ())[question.action]
        modifier = None if question.modifier is None else (card.modifiers or ())[question.modifier]
    except LookupError:
        raise Invalid(_("There is no such unit, or no such setting of its dials.")) from None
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
            return [{"id": key, "pose": path[-1], "path": path} for key, path in paths.items()]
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


def _after_changes(access: Access, question: Changes) -> dict[str, Any]:
    board = selectors.view_of(access).board
    if access.game.at_table and access.seats:
        battle = scribe.propose(store.load(access.game)).game
        board = battle.board
        if question.ending_setup:
            ended = decide(battle.state, access.seat, cmd.Checkpoint(question.changes))
            board = replace(ended.board, phase="setup", round=0)
            return {**table_of(board), "lines": []}
    board, lines = changed(board, question.changes, access.game.names)
    return {**table_of(board), "lines": lines}
