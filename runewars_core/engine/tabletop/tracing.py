"""Making a round's checkpoint from its photo, long after the round was played.

A draft is a list of changes to the board as it stood just before the checkpoint. A unit that it
does not name stays where it was.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.board import SEATS, Board
from runewars_core.engine.catalogue.names import display_name
from runewars_core.engine.errors import Refused, Stale
from runewars_core.engine.game import Game
from runewars_core.engine.geometry import Point, Pose
from runewars_core.engine.history import log
from runewars_core.engine.present.drawing.labels import short_name
from runewars_core.engine.rules import formation, recorder_commands, space
from runewars_core.engine.rules.adjustments import adjust
from runewars_core.engine.rules.frames import Referee
from runewars_core.engine.rules.objective_tokens import objective
from runewars_core.engine.rules.setup.scenario import zones_differ
from runewars_core.engine.tabletop import mending, screen
from runewars_core.engine.tabletop.snapping import Snap, Stroke, snapped
from runewars_core.engine.text import _
from runewars_core.engine.unit import Unit
from runewars_core.engine.value import Value

# A unit's width must be right before it is placed, and all must stand before any is put against
# another or into terrain.
_ORDER: tuple[type[cmd.Change], ...] = (
    *(cmd.SetScenario, cmd.MoveTerrain, cmd.SetUpgrade, cmd.SetFigures),
    *(cmd.MoveUnit, cmd.Occupy, cmd.Collide),
)
MARCH_REACH = 5  # trays ahead of a unit that are worth having in view


class Progress(NamedTuple):
    checkpoints: dict[int, cmd.Checkpoint]  # by round
    ended: int  # how many rounds the log has been through, set-up among them
    waiting: int | None  # the round to trace next; None once the log has reached the game's end

    def is_open(self, round: int) -> bool:
        """A round starts from the one before, so they are traced in order."""
        return round < self.ended or round == self.waiting


class DraftQuery(Value, frozen=True):
    """How does the board look with these changes, and with a stroke for a unit or for terrain?"""

    changes: cmd.Changes = ()
    stroke: Stroke | None = None
    unit: str = ""


class DraftShown(screen.BoardShown):
    pose: Pose | None  # what the stroke gave
    snap: Snap
    inside: str
    missing_tokens: list[int]  # by seat: its objective's tokens that are not on the mat
    tokens_mark_units: bool
    asks_zone: bool  # who took the red zone matters, and the record does not say


class UnitToPlace(Struct):
    short_name: str
    figures_by_trays: list[int]  # the figures that it has with no tray left, with one, and so on
    look_at: Sequence[Point]  # where it is likely to be found


def progress_of(game: Game) -> Progress:
    checkpoints, round, over = {}, 0, False
    for entry in log.not_undone(game.entries):
        if isinstance(entry.command, cmd.Checkpoint):
            checkpoints[round] = entry.command
        for event in entry.events:
            if isinstance(event, ev.RoundStarted):
                round = event.round
            elif isinstance(event, ev.GameEnded):
                over = not isinstance(entry.command, cmd.DeclareResult | cmd.Concede | cmd.Forfeit)
    return Progress(checkpoints, round + over, None if over else round)


def board_before(game: Game, round: int) -> Board:
    """The board that the round's checkpoint changes."""
    return mending.draft(game, mending.SetCheckpoint(round), upto=True).board


def checkpoint_edit(
    game: Game, round: int, changes: Sequence[cmd.AnyChange]
) -> mending.SetCheckpoint:
    if not progress_of(game).is_open(round):
        raise Stale("GAME-8", _("Finish the earlier rounds first."))
    return mending.SetCheckpoint(round, in_order(changes, board_before(game, round)))


def in_order(changes: Sequence[cmd.AnyChange], before: Board) -> tuple[cmd.AnyChange, ...]:
    """The changes in an order that works, without the moves of units that they destroy."""
    gone = {c.unit for c in changes if isinstance(c, cmd.SetFigures) and not c.figures}

    def rank(change: cmd.AnyChange) -> int:
        if isinstance(change, cmd.SetFigures | cmd.SetUpgrade):
            unit = before.units.get(change.unit)
            if unit and unit.pose is None:  # only a unit on the mat can lose figures
                return len(_ORDER)
        return _ORDER.index(type(change)) if type(change) in _ORDER else len(_ORDER)

    moves = cmd.MoveUnit | cmd.Occupy | cmd.Collide | cmd.MoveMarker
    kept = [c for c in changes if not (before.round and isinstance(c, moves) and c.unit in gone)]
    return tuple(sorted(kept, key=rank))


def drafted(before: Board, changes: Sequence[cmd.AnyChange] = ()) -> Board:
    ref = Referee(before)
    if before.phase == "setup":
        recorder_commands.finish_assembly(ref)
    recorder_commands.set_as_it_stands(ref, in_order(changes, before))
    return ref.board


def draft_shown(before: Board, query: DraftQuery) -> DraftShown:
    board = drafted(before, query.changes)
    pose: Pose | None = None
    snap: Snap = ""
    inside = ""
    if query.stroke and query.unit:
        unit = board.units.get(query.unit)
        if unit is None or unit.destroyed:
            raise Refused("GAME-8", _("There is no such unit in this game."))
        pose, snap, inside = snapped(drafted(before), board, unit.id, query.stroke)
        entered = [cmd.Occupy(unit.id, inside)] if inside else []
        board = drafted(before, [*query.changes, cmd.MoveUnit(unit.id, pose), *entered])
    elif query.stroke:
        pose = query.stroke.pose(board)
    return DraftShown(
        **asdict(screen.board_shown(board)),
        pose=pose,
        snap=snap,
        inside=inside,
        missing_tokens=[_missing_tokens(board, seat) for seat in SEATS],
        tokens_mark_units=objective(board).placing == "own-unit",
        asks_zone=before.phase == "setup" and not any(before.zones) and zones_differ(board),
    )


def _missing_tokens(board: Board, seat: int) -> int:
    card = objective(board)
    placed = sum(marker.seat == seat for marker in board.markers.values())
    return 0 if card.placing == "none" else max(0, card.tokens - placed)


def units_to_place(before: Board) -> dict[str, UnitToPlace]:
    """In the order to ask for them. Engaged units seldom move, so they come last."""
    board = drafted(before)
    units = [unit for unit in board.units.values() if not unit.destroyed]
    return {
        unit.id: UnitToPlace(
            short_name(board, unit), _figures_by_trays(board, unit), _whereabouts(board, unit)
        )
        for unit in sorted(units, key=lambda unit: unit.engaged)
    }


def _figures_by_trays(board: Board, unit: Unit) -> list[int]:
    """A photo shows trays and not figures, so the trays that are left are taken to be full."""
    if unit.pose is None:
        return []
    most = {len(unit.trays): unit.figures}
    ref = Referee(board)
    for figures in range(unit.figures - 1, 0, -1):
        adjust(cmd.SetFigures(unit.id, figures), ref)
        most.setdefault(len(ref.unit(unit.id).trays), figures)
    per_tray = board.card(unit).figures_per_tray
    heavy = sum(
        per_tray - 1
        for tray in unit.trays
        if any(formation.is_heavy(board, figure) for figure in tray.figures)
    )
    counts = range(1, max(unit.trays_bought, len(unit.trays)) + 1)
    return [0, *(most.get(trays, trays * per_tray - heavy) for trays in counts)]


def _whereabouts(board: Board, unit: Unit) -> Sequence[Point]:
    if unit.pose is None:
        width, depth = board.setup.area
        own_half = [(0.0, unit.seat * depth), (width, depth / 2)]
        return [point for zone in board.zones[unit.seat] for point in zone] or own_half
    ahead = 0 if unit.engaged or unit.terrain else MARCH_REACH * board.catalogue.measures.tray
    return [*space.body(board, unit).outline, unit.pose.point(0, ahead)]


def unnamed_cards(before: Board) -> dict[str, list[tuple[str, str]]]:
    """The deployments and objectives to choose from, with their names, if set-up lacks one."""
    board, cards = drafted(before), before.catalogue
    asking = board.phase == "setup" and board.setup.settings.kind != "introductory"
    skirmish = board.setup.settings.kind == "skirmish"
    deployments = [card for card in cards.deployments.values() if card.skirmish == skirmish]
    return {
        deck: [(card.id, display_name(card)) for card in held if asking and not named]
        for deck, held, named in (
            ("deployment", deployments, board.deployment),
            ("objective", list(cards.objectives.values()), board.objective),
        )
    }
