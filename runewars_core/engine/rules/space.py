"""The board as shapes: who touches, sees and is in range of whom (LOS, ENG-1, TER-7 to TER-10).

A unit that occupies terrain has the piece's outline for every measurement. Its own pose only says
where to draw it.
"""

from collections.abc import Collection

from runewars_core.engine import geometry
from runewars_core.engine.board import Board, Marker, TerrainPiece
from runewars_core.engine.geometry import Body, Edge, Pose, Sight
from runewars_core.engine.rule_changes import RuleChange
from runewars_core.engine.unit import Unit

LONGEST_RANGE = 5


def trays_at(board: Board, unit: Unit, pose: Pose | None = None) -> Body:
    """The unit's own trays, where they stand or at another pose."""
    pose = pose or unit.pose
    if pose is None:
        raise ValueError(f"unit {unit.id} is not on the table")
    latest = board.setup.latest_bodies
    trays, shape = latest.get(unit.id, (None, None))
    if shape is not None and trays is unit.trays:
        if shape.pose == pose:
            return shape
        shape = shape.at(pose)
    else:
        shape = geometry.unit_body(pose, unit.cells, board.setup.catalogue.measures.tray)
    if pose is unit.pose or unit.pose is None:
        latest[unit.id] = unit.trays, shape
    return shape


def piece_body(board: Board, piece: TerrainPiece) -> Body:
    return geometry.outline_body(board.setup.catalogue.terrain[piece.card].outline, piece.pose)


def marker_body(board: Board, marker: Marker) -> Body | None:
    diameter = board.catalogue.measures.token_diameter
    return None if marker.point is None else geometry.disc_body(marker.point, diameter)


def body(board: Board, unit: Unit) -> Body:
    if unit.terrain:
        return piece_body(board, board.terrain[unit.terrain])
    return trays_at(board, unit)


def obstacles(board: Board, *, without: Collection[str] = ()) -> dict[str, Body]:
    """The units and terrain that stand in the way, by id (MOVE-5)."""
    # The rules ask about one board many times over, so the latest shapes are kept.
    memo = board.setup.memo
    units, trays = memo.get("trays", (None, {}))
    if units is not board.units:
        trays = {u.id: trays_at(board, u) for u in board.in_play() if not u.terrain}
        memo["trays"] = board.units, trays
    terrain, pieces = memo.get("pieces", (None, {}))
    if terrain is not board.terrain:
        pieces = {key: piece_body(board, piece) for key, piece in board.terrain.items()}
        memo["pieces"] = board.terrain, pieces
    found: dict[str, Body] = trays | pieces
    for key in without:
        found.pop(key, None)
    return found


def terrain_keyword(board: Board, piece: str, keyword: str) -> int:
    if not piece:
        return 0
    keywords = board.catalogue.terrain[board.terrain[piece].card].keywords
    return sum([int(k.value) for k in keywords if k.keyword == keyword])


def range_between(board: Board, unit: Unit, other: Unit) -> int:
    """The range of the nearest parts, whatever lies between."""
    if unit.id == other.id or other.id in unit.contacts:
        return 1
    return range_to(board, unit, body(board, other))


def in_range(board: Board, unit: Unit, other: Unit, reach: int) -> bool:
    """Quicker than `range_between`, where only a limit matters."""
    if unit.id == other.id or other.id in unit.contacts:
        return reach >= 1
    return geometry.in_range(body(board, unit), body(board, other), reach, board.catalogue.measures)


def seen_through(board: Board) -> list[str]:
    """The Exposed pieces, but for those that a unit occupies: it blocks as any unit (TER-8)."""
    exposed = [key for key in board.terrain if terrain_keyword(board, key, "exposed")]
    if board.before(RuleChange.OCCUPANT_BLOCKS_SIGHT):
        return exposed
    return [key for key in exposed if board.occupant(key) is None]


def sight(
    board: Board, unit: Unit, target: Unit, arcs: tuple[Edge, ...] = ("front",)
) -> Sight | None:
    """The shortest line of sight from one unit to another, if there is one."""
    source, seen, measures = body(board, unit), body(board, target), board.catalogue.measures
    if not (unit.terrain or any(geometry.in_arc(source, seen, measures, arc) for arc in arcs)):
        return None
    blockers: list[Body] = []
    if not terrain_keyword(board, unit.terrain, "elevated"):
        clear = (unit.id, target.id, unit.terrain, target.terrain, *seen_through(board))
        blockers = list(obstacles(board, without=clear).values())
    return geometry.line_of_sight(
        source, seen, blockers=blockers, measures=measures, arcs=None if unit.terrain else arcs
    )


def in_arc(board: Board, unit: Unit, target: Unit, arcs: tuple[Edge, ...], reach: int) -> bool:
    """Whether part of the target lies in those arcs at that range, whatever stands between."""
    measures = board.catalogue.measures
    line = geometry.line_of_sight(
        body(board, unit),
        body(board, target),
        blockers=(),
        measures=measures,
        arcs=None if unit.terrain else arcs,
    )
    return line is not None and geometry.range_band(line.length, measures) <= reach


def range_to(board: Board, unit: Unit, shape: Body) -> int:
    gap = geometry.distance(body(board, unit), shape)
    return geometry.range_band(gap, board.catalogue.measures)


def overgrown(board: Board) -> list[Body]:
    """The overgrown terrain, and the tokens that count as it."""
    diameter = board.catalogue.measures.token_diameter
    pieces = [piece_body(board, piece) for piece in board.terrain.values() if piece.overgrown]
    return pieces + [geometry.disc_body(point, diameter) for point in board.overgrowth]


def flanks(unit: Unit, enemy: Unit) -> bool:
    """ENG-11."""
    if "front" not in unit.contacts.get(enemy.id, ()):
        return False
    return any(edge != "front" for edge in enemy.contacts[unit.id])


def clash(board: Board, shape: Body, *, without: Collection[str] = ()) -> str:
    """What the shape would overlap: a unit, a terrain piece, the mat's edge, or nothing."""
    if not geometry.on_mat(shape, board.setup.area):
        return geometry.MAT_EDGE
    for key, obstacle in geometry.near(shape, obstacles(board, without=without)).items():
        if geometry.overlaps(shape, obstacle):
            return key
    return ""
