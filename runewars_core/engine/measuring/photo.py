"""Readings from points marked on a photo, in which a sheet of paper lies flat beside the pieces."""

from math import dist
from typing import Annotated, Literal

from msgspec import Meta, Struct

from runewars_core.engine.catalogue.model import MOST_OUTLINE_POINTS
from runewars_core.engine.errors import Unreadable
from runewars_core.engine.homography import Point, as_rectangle, homography, mapped, rectangle
from runewars_core.engine.measuring.curves import angle_through, fitted_angle
from runewars_core.engine.measuring.outlines import centred
from runewars_core.engine.measuring.quantities import CURVES
from runewars_core.engine.text import _

PAPER = {"a4": (297.0, 210.0), "letter": (279.4, 215.9)}
SMALLEST_SHEET = 0.22  # its long side, as a share of the photo's
FARTHEST = 2000  # millimetres from the sheet

_Share = Annotated[float, Meta(ge=-1, le=2)]
_Pixels = Annotated[int, Meta(ge=1, le=100_000)]
_Mark = tuple[_Share, _Share]  # of the photo's width and height
_Marks = Annotated[list[_Mark], Meta(min_length=2, max_length=MOST_OUTLINE_POINTS)]


class MarkedPhoto(Struct):
    paper: Literal["a4", "letter"]
    size: tuple[_Pixels, _Pixels]
    sheet: tuple[_Mark, _Mark, _Mark, _Mark]  # in any order
    # By quantity: a length's two ends, or a curve's, a point between them and any that were
    # found along its edge.
    lengths: Annotated[dict[str, _Marks], Meta(max_length=100)] = {}
    outlines: Annotated[dict[str, _Marks], Meta(max_length=100)] = {}


class PhotoReadings(Struct):
    readings: dict[str, float] = {}
    outlines: dict[str, list[Point]] = {}
    problems: dict[str, str] = {}  # by the key of what could not be read
    warning: str = ""


def read_photo(photo: MarkedPhoto) -> PhotoReadings:
    """Raises `Unreadable` if the four corners cannot be a sheet's."""
    (width, height), sides = photo.size, PAPER[photo.paper]
    corners = as_rectangle([(u * width, v * height) for u, v in photo.sheet], photo.size, sides)
    to_table = homography(corners, rectangle(sides))
    result = PhotoReadings()
    if max(dist(*corners[:2]), dist(*corners[2:])) < SMALLEST_SHEET * max(photo.size):
        result.warning = _("The sheet is small in this photo, so lengths may be out. Go closer.")

    def on_table(marks: list[Point]) -> list[Point]:
        points = [mapped(to_table, (u * width, v * height)) for u, v in marks]
        if not all(dist(point, (0, 0)) < FARTHEST for point in points):
            raise Unreadable(_("That is too far from the sheet to be measured."))
        return points

    arcs: dict[str, list[tuple[float, float]]] = {kind: [] for kind in CURVES}
    for key, marks in photo.lengths.items():
        try:
            start, end, *between = on_table(marks)
            chord, kind = dist(start, end), key.partition("_")[0]
            if between and kind in arcs:
                arcs[kind].append((_angle(start, end, *between), chord))
            result.readings[key] = round(chord, 1)
        except Unreadable as error:
            result.problems[key] = str(error)
    for kind, found in arcs.items():
        if found:  # A slip in a mark matters less to a long template's angle.
            mean = sum(a * chord**2 for a, chord in found) / sum(chord**2 for _a, chord in found)
            result.readings[f"{kind}_angle"] = round(mean, 1)
    for key, marks in photo.outlines.items():
        try:
            result.outlines[key] = centred(on_table(marks))
        except Unreadable as error:
            result.problems[key] = str(error)
    return result


def _angle(start: Point, end: Point, between: Point, *edge: Point) -> float:
    if max(dist(start, between), dist(between, end)) >= 0.9 * dist(start, end):
        raise Unreadable(_("Mark the two ends first, and then the middle of the same edge."))
    return fitted_angle(start, end, between, edge) or angle_through(start, end, between)
