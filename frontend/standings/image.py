"""The top of the standings as a picture, at the size that link previews use."""

import io

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from PIL import Image, ImageDraw

from runewars_core.engine.present.drawing.fonts import fitted, font
from tournaments.publishing.public_event import PublicEvent
from tournaments.publishing.tiebreak_sums import columns, local_decimals

WIDTH, HEIGHT, MARGIN = 1200, 630, 56
ROWS, ROW_HEIGHT, TABLE_TOP, COLUMN_WIDTH = 8, 49, 196, 120
INK, BAND, GILT, VELLUM, MUTED = "#171c2b", "#212840", "#dfb95f", "#f1ecdf", "#a9adb9"


def standings_image(event: PublicEvent) -> bytes:
    image = Image.new("RGB", (WIDTH, HEIGHT), INK)
    pen = ImageDraw.Draw(image)
    right, inner = WIDTH - MARGIN, WIDTH - 2 * MARGIN
    pen.rectangle((0, 0, WIDTH, 7), GILT)
    state = event.state_label + (" · " + _("Simulated") if event.simulated else "")
    _write(pen, (MARGIN, 46), state.upper(), 20, GILT, bold=True, room=inner)
    _write(pen, (MARGIN, 92), event.name, 46, VELLUM, bold=True, room=inner)
    details = [date_format(event.date, "j M Y"), event.venue]
    _write(pen, (MARGIN, 140), " · ".join(filter(None, details)), 22, MUTED, room=inner // 2)

    figures = columns(event)[:3]
    edges = [right - 16 - COLUMN_WIDTH * n for n in reversed(range(len(figures) + 1))]
    for edge, heading in zip(
        edges,
        [_("W–L–D") if event.has_draws else _("W–L"), *(c.short for c in figures)],
        strict=True,
    ):
        _write(pen, (edge, TABLE_TOP - 20), heading, 18, MUTED, bold=True, anchor="rm")
    for index, standing in enumerate(event.standings[:ROWS]):
        top = TABLE_TOP + index * ROW_HEIGHT
        middle, first = top + ROW_HEIGHT // 2, index == 0
        if index % 2 == 0:
            pen.rounded_rectangle((MARGIN, top, right, top + ROW_HEIGHT - 1), 6, BAND)
        colour = GILT if first else VELLUM
        place = str(standing.rank)
        _write(pen, (MARGIN + 44, middle), place, 26, GILT, bold=True, anchor="rm")
        name = event.entrants[standing.player.id].label
        _write(pen, (MARGIN + 68, middle), name, 27, colour, bold=first, room=edges[0] - 230)
        cells = [standing.win_loss]
        cells += [local_decimals(column.show(standing.figure(column))) for column in figures]
        for number, (edge, cell) in enumerate(zip(edges, cells, strict=True)):
            _write(pen, (edge, middle), cell, 25, colour, bold=number == 1, anchor="rm")

    shown = {"shown": min(ROWS, len(event.standings)), "players": len(event.standings)}
    _write(pen, (MARGIN, HEIGHT - 22), _("Top %(shown)s of %(players)s") % shown, 17, MUTED)
    _write(pen, (right, HEIGHT - 22), "Runewars Miniatures Game", 17, MUTED, anchor="rm")
    out = io.BytesIO()
    image.save(out, "PNG")
    return out.getvalue()


def _write(
    pen: ImageDraw.ImageDraw,
    at: tuple[int, int],
    text: str,
    size: int,
    colour: str,
    *,
    bold: bool = False,
    anchor: str = "lm",
    room: int = WIDTH,
) -> None:
    shown = fitted(text, size, bold, room)
    pen.text(at, shown, colour, font(size, bold, shown), anchor=anchor)
