"""The mat, and what lies flat on it: zones, terrain and objective tokens."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

import shapely

from runewars_core.engine.board import Board, Marker, TerrainPiece
from runewars_core.engine.catalogue.model import Card, TerrainCard
from runewars_core.engine.catalogue.names import display_name, doubts
from runewars_core.engine.geometry import Area, Point, Pose
from runewars_core.engine.present.drawing.label_placement import Signed
from runewars_core.engine.present.drawing.palette import FRAME, GOLD, INK, MAT, PAPER, SIDES
from runewars_core.engine.present.drawing.shapes import (
    ORIGIN,
    Box,
    Disc,
    Item,
    Polygon,
    Polyline,
    Shape,
    Stamp,
    Text,
    rectangle,
    ring,
    text_width,
    tidy,
)
from runewars_core.engine.rulebook.names import word
from runewars_core.engine.text import _, gettext_noop

RIM = 14.0  # of the frame around the mat
STAND_IN = "*"

_KEYWORDS = {
    "cover": gettext_noop("Cover %(value)s"),
    "fortified": gettext_noop("Fortified %(value)s"),
    "deadly": gettext_noop("Deadly %(value)s"),
    "taxing": gettext_noop("Taxing %(value)s"),
    "elevated": gettext_noop("Elevated"),
    "exposed": gettext_noop("Exposed"),
}
# A piece looks like what it does, so a card from an override file is drawn sensibly too.
_LOOKS = {
    "deadly": ("#5a3d2b", "stake"),
    "taxing": ("#35564f", "reeds"),
    "cover": ("#26492c", "tree"),
    "fortified": ("#77705f", "stone"),
    "elevated": ("#978f7b", "stone"),
}


def is_stand_in(card: Card) -> bool:
    return any(
        mark in ("assumed", "missing") for part, mark in card.sure.items() if part != "core_set"
    )


@lru_cache(maxsize=8)
def mat(area: Area) -> Item:
    width, depth = area
    scatter = Random(1)
    art: list[Shape] = [
        Polygon(rectangle(-RIM, -RIM, width + RIM, depth + RIM), FRAME),
        Polygon(rectangle(0, 0, width, depth), MAT),
    ]
    for patch in range(min(24, round(width * depth / 90_000))):
        across, along = scatter.uniform(0.08, 0.2) * depth, scatter.uniform(0.06, 0.14) * depth
        at = scatter.uniform(across, width - across), scatter.uniform(along, depth - along)
        art.append(Polygon(ring(at, across, along, 24), "#58744c" if patch % 2 else "#526c48"))
    for _tuft in range(min(80, round(width * depth / 28_000))):
        at = round(scatter.uniform(10, width - 10)), round(scatter.uniform(10, depth - 10))
        art.append(Stamp(at, "grass"))
    for side, y in zip(SIDES, (-RIM / 2, depth + RIM / 2), strict=True):
        art.append(Polyline(tidy([(0, y), (width, y)]), side.tray, RIM / 2))
    return Item("ground", ORIGIN, tuple(art))


def zone(board: Board, seat: int) -> Item:
    """Plain to see during set-up; afterwards only an outline, as some objectives still count it."""
    card = board.catalogue.deployments.get(board.deployment)
    dash = 14 if card and card.sure.get("zones") == "assumed" else 0
    fill, stroke = ("38", "ff") if board.phase == "setup" else ("12", "55")
    colour = SIDES[seat].bright
    art = [Polygon(tidy(z), colour + fill, colour + stroke, 2.5, dash) for z in board.zones[seat]]
    return Item("zone", ORIGIN, tuple(art), _("Deployment zone"), seat)


@lru_cache(maxsize=64)
def _scenery(outline: tuple[Point, ...], stamp: str) -> tuple[Shape, ...]:
    inner, scatter = shapely.Polygon(outline).buffer(-13), Random(2)
    jitter = 0 if stamp == "stone" else 4
    down = 20 if stamp == "stone" else 27
    spots = [
        (column * 31 + row % 2 * 15 + scatter.randint(-jitter, jitter), row * down)
        for row in range(5, -6, -1)
        for column in range(-6, 7)
    ]
    return tuple([Stamp(at, stamp) for at in spots if shapely.contains_xy(inner, *at)])


def terrain_keywords(card: TerrainCard) -> list[str]:
    return [_(_KEYWORDS.get(k.keyword, k.keyword)) % {"value": k.value} for k in card.keywords]


class Terrain(NamedTuple):
    item: Item
    sign: tuple[Shape, ...]
    signed: Signed


def terrain(board: Board, piece: TerrainPiece) -> Terrain:
    card = board.catalogue.terrain[piece.card]
    has = {keyword.keyword for keyword in card.keywords}
    fill, stamp = next((look for key, look in _LOOKS.items() if key in has), ("#85868c", "rock"))
    outline = tidy(card.outline)
    dash = 9 if card.sure.get("outline") == "assumed" else 0
    rim = Polygon(outline, "", "#b6f07a" if piece.overgrown else "#f6f2e9b0", 2.5, dash)
    art = (Polygon(outline, fill), *_scenery(outline, stamp), rim)
    name = display_name(card) + STAND_IN * is_stand_in(card)
    traits = terrain_keywords(card) + [_("Overgrown")] * piece.overgrown
    traits += [_("Trap: %(bane)s") % {"bane": word(bane)} for bane in piece.traps.values()]
    capacity = _("Capacity %(trays)d") % {"trays": card.capacity}
    title = ". ".join([display_name(card), capacity, *traits, *doubts(card, board.catalogue)])
    sign, half_size = _sign(name, " · ".join(traits + [capacity] * bool(card.capacity)))
    corners = tidy([Pose(0, 0, piece.pose.facing).point(*corner) for corner in outline])
    return Terrain(
        Item("terrain", piece.pose, art, title, outline=outline),
        sign,
        Signed((piece.pose.x, piece.pose.y), corners, half_size),
    )


def _sign(name: str, details: str) -> tuple[tuple[Shape, ...], Point]:
    rows = [row for row in ((name, 13.0), (details, 11.5)) if row[0]]
    width, height = max((text_width(*row) for row in rows), default=0) + 10, 14 * len(rows) + 4
    top = -7 * (len(rows) - 1)
    words = [
        Text((0, top + 14 * i), text, size, PAPER, i == 0, length=text_width(text, size))
        for i, (text, size) in enumerate(rows)
    ]
    return (Box((0, 0), (width, height), 4, INK + "8c"), *words), (width / 2, height / 2)


def objective_token(at: Point, seat: int, radius: float) -> tuple[Shape, ...]:
    side = SIDES[seat]
    inner = radius * 0.62
    return (
        Disc(at, radius, GOLD, INK, 1.5),
        Polygon(ring(at, inner * 1.2, inner * 1.2, 4), side.trim)
        if seat
        else Disc(at, inner, side.tray),
    )


def overgrowth(board: Board, point: Point) -> Item:
    radius = board.catalogue.measures.token_diameter / 2
    art = (Disc((0, 0), radius, "#3f7d32", "#b6f07a", 2.5), Disc((0, 0), radius / 3, "#b6f07a"))
    return Item("mark", Pose(*point, 90), art, _("Overgrowth token"))


def marker(board: Board, token: Marker, point: Point) -> Item:
    radius = board.catalogue.measures.token_diameter / 2
    halo = Disc((0, 0), radius * 2, GOLD + "38")
    art = (halo, *objective_token((0, 0), token.seat, radius))
    outline = ring((0, 0), radius, radius, 12)
    return Item("marker", Pose(*point, 90), art, _("Objective token"), token.seat, outline)
