"""Shapes as SVG text. Whatever is written here from a user's words is escaped."""

import re
from collections.abc import Iterable
from functools import cache
from html import escape
from itertools import pairwise

from runewars_core.engine.geometry import Point
from runewars_core.engine.present.drawing.icons import ICONS
from runewars_core.engine.present.drawing.palette import NIGHT
from runewars_core.engine.present.drawing.shapes import (
    Box,
    Disc,
    Glyph,
    Polygon,
    Polyline,
    Shape,
    Text,
)
from runewars_core.engine.present.drawing.sprites import STAMPS

FONTS = "FiraGO, 'Fira Sans', system-ui, 'Segoe UI', Roboto, 'Liberation Sans', Arial, sans-serif"
ICON_STROKE = 2.8
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def plain(text: str) -> str:
    """One line, with no character that XML forbids."""
    return " ".join(_NOT_XML.sub(" ", text).split())


def _number(value: float) -> str:
    return f"{round(value, 2):g}"


def _colour(name: str, colour: str) -> str:
    # Drawing programs do not all read #rrggbbaa.
    opacity = f' {name}-opacity="{int(colour[7:], 16) / 255:.2f}"' if len(colour) > 7 else ""
    return f' {name}="{colour[:7] or "none"}"{opacity}'


def _paint(fill: str, stroke: str, width: float, dash: float = 0) -> str:
    paint = _colour("fill", fill)
    if stroke:
        paint += f'{_colour("stroke", stroke)} stroke-width="{_number(width)}"'
    return paint + (f' stroke-dasharray="{_number(dash)}"' if dash else "")


def _place(**numbers: float) -> str:
    return "".join([f' {name}="{_number(value)}"' for name, value in numbers.items()])


def element(shape: Shape) -> str:
    """Stamps and pins must have been flattened away."""
    match shape:
        case Polygon(points, fill, stroke, width, dash):
            corners = " ".join([f"{_number(x)},{_number(y)}" for x, y in points])
            return f'<polygon points="{corners}"{_paint(fill, stroke, width, dash)}/>'
        case Polyline(points, stroke, width, dash):
            corners = " ".join([f"{_number(x)},{_number(y)}" for x, y in points])
            return f'<polyline points="{corners}"{_paint("", stroke, width, dash)}/>'
        case Disc((x, y), radius, fill, stroke, width):
            return f"<circle{_place(cx=x, cy=y, r=radius)}{_paint(fill, stroke, width)}/>"
        case Box((x, y), (across, down), radius, fill, stroke, width):
            place = _place(x=x - across / 2, y=y - down / 2, width=across, height=down, rx=radius)
            return f"<rect{place}{_paint(fill, stroke, width)}/>"
        case Glyph((x, y), name, size, stroke):
            place = f"translate({_number(x - size / 2)} {_number(y - size / 2)})"
            return (
                f'<path d="{ICONS[name]}" transform="{place} scale({size / 24:.3f})"'
                f'{_paint("", stroke, ICON_STROKE)} stroke-linecap="round"/>'
            )
        case Text((x, y), text, size, fill, bold, anchor, length):
            looks = f' font-size="{_number(size)}" text-anchor="{anchor}"{_colour("fill", fill)}'
            looks += ' font-weight="700"' * bold
            if length:
                looks += f' textLength="{_number(length)}" lengthAdjust="spacingAndGlyphs"'
            return f"<text{_place(x=x, y=y + size * 0.35)}{looks}>{escape(plain(text))}</text>"
    raise TypeError(f"{shape} is not a flat shape")


def document(
    shapes: Iterable[Shape], size: tuple[int, int], title: str, background: str = NIGHT
) -> str:
    width, height = size
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" role="img" font-family="{FONTS}" stroke-linejoin="round">'
        f"<title>{escape(plain(title))}</title>"
        f'<rect width="{width}" height="{height}" fill="{background}"/>'
        f"{''.join(map(element, shapes))}</svg>"
    )


def _stamp_layer(shape: Shape) -> str:
    """A path in relative steps, so that a page can repeat it after a move to each place."""
    match shape:
        case Disc((x, y), radius, fill, stroke, width):
            r, across = _number(radius), _number(2 * radius)
            start = f"m{_number(x - radius)} {_number(y)}"
            steps = f"{start}a{r} {r} 0 1 0 {across} 0a{r} {r} 0 1 0-{across} 0z"
            return f'<path d="{steps}"{_paint(fill, stroke, width)}/>'
        case Polygon(points, fill, stroke, width):
            return f'<path d="{_steps(points)}z"{_paint(fill, stroke, width)}/>'
        case Polyline(points, stroke, width):
            return f'<path d="{_steps(points)}"{_paint("", stroke, width)}/>'
    raise TypeError(f"{shape} cannot be part of a stamp")


def _steps(points: tuple[Point, ...]) -> str:
    pairs = pairwise([(0, 0), *points])
    return "m" + " ".join([f"{_number(b[0] - a[0])} {_number(b[1] - a[1])}" for a, b in pairs])


@cache
def sheet() -> str:
    """The icons and stamps, for a page's modules to copy."""
    icons = [f'<path id="icon-{name}" d="{path}"/>' for name, path in ICONS.items()]
    stamps = [
        f'<g id="stamp-{name}">{"".join(map(_stamp_layer, art))}</g>'
        for name, art in STAMPS.items()
    ]
    return (
        f'<svg class="board-sheet" aria-hidden="true"><defs>{"".join(icons + stamps)}</defs></svg>'
    )
