"""How a picture is laid out: the mat, the scoreboard, a caption and the small print.

A long mat has the scoreboard above it and the caption below. A square one has both beside it.
Layout is in units of which the picture is 1280 across.
"""

from collections.abc import Iterable, Iterator
from typing import Literal

from runewars_core.engine.board import SEATS
from runewars_core.engine.geometry import Point
from runewars_core.engine.history import log
from runewars_core.engine.present.drawing.captions import Caption, caption
from runewars_core.engine.present.drawing.fonts import fitted, width_of
from runewars_core.engine.present.drawing.labels import plate
from runewars_core.engine.present.drawing.palette import GOLD, MUTED, PAPER, RUNES
from runewars_core.engine.present.drawing.projection import camera, flattened, projected, upright
from runewars_core.engine.present.drawing.scene import Scoreboard, mat_of
from runewars_core.engine.present.drawing.shapes import Glyph, Item, Polyline, Shape, Text
from runewars_core.engine.present.drawing.vector import plain
from runewars_core.engine.present.narration import Line
from runewars_core.engine.present.recording import Recording
from runewars_core.engine.text import _

ACROSS = 1280
Anchor = Literal["start", "middle", "end"]


def _words(
    at: Point,
    text: str,
    size: float,
    room: float,
    fill: str = PAPER,
    anchor: Anchor = "start",
    *,
    bold: bool = False,
) -> Text:
    shown = fitted(plain(text), size, bold, room)
    return Text(at, shown, size, fill, bold, anchor, width_of(shown, size, bold))


class PictureLayout:
    def __init__(self, recording: Recording, size: tuple[int, int], flipped: bool = False) -> None:
        self.size, self.names, self.title = size, recording.names, recording.title
        mat = mat_of(log.opening(recording.entries))
        self.small_print = (_("A simulated game.") if recording.simulated else "", mat.caveat)
        self.unit = size[0] / ACROSS
        self.down = size[1] / self.unit
        self.beside = mat.area[0] < 1.4 * mat.area[1]
        window = (0, 0, self.down, self.down) if self.beside else (0, 56, ACROSS, self.down - 132)
        left, top, width, height = (length * self.unit for length in window)
        self.view = camera(mat.area, (left, top, width, height), flipped)

    def mat(self, items: Iterable[Item]) -> list[Shape]:
        return projected(items, self.view)

    def surround(self, status: Scoreboard, lines: Caption) -> list[Shape]:
        art = self._beside(status, lines) if self.beside else self._around(status, lines)
        return flattened(art, upright((0, 0), self.unit))

    def _around(self, status: Scoreboard, lines: Caption) -> Iterator[Shape]:
        yield from self._player(status, 0, (64, 31), 380, 1)
        yield from self._player(status, 1, (ACROSS - 64, 31), 380, -1)
        moment = " · ".join(filter(None, (status.heading, status.detail)))
        yield _words((ACROSS / 2, 19), moment, 17, 330, anchor="middle", bold=True)
        yield from self._runes(status, (ACROSS / 2 - 64, 43))
        yield from caption(lines, (28, self.down - 62), 18, ACROSS - 56, 2)
        small_print = " ".join(filter(None, self.small_print))
        yield _words((ACROSS - 28, self.down - 12), small_print, 11, 820, MUTED, "end")
        about = " · ".join(filter(None, (self.title, status.scenario)))
        yield _words((28, self.down - 12), about, 11, 390, MUTED)

    def _beside(self, status: Scoreboard, lines: Caption) -> Iterator[Shape]:
        left = self.down + 16
        room = ACROSS - left - 32
        yield _words((left, 44), self.title or status.scenario or "Runewars", 18, room, GOLD)
        for seat in SEATS:
            yield from self._player(status, seat, (left + 36, 104 + 66 * seat), room - 90, 1)
        yield Polyline(((left, 214), (left + room, 214)), "#3a4260", 1.5)
        moment = " · ".join(filter(None, (status.heading, status.detail)))
        yield _words((left, 246), moment, 21, room - 160, bold=True)
        yield from self._runes(status, (left + room - 136, 246))
        yield from caption(lines, (left, 300), 22, room, int((self.down - 370) / 31))
        notes = [Line(text, "plain") for text in self.small_print if text]
        yield from caption(Caption(notes), (left, self.down - 46), 12, room, 2, MUTED)

    def _player(
        self, status: Scoreboard, seat: int, at: Point, room: float, way: int
    ) -> Iterator[Shape]:
        anchor: Anchor = "start" if way > 0 else "end"
        x, y = at[0] + 48 * way, at[1]
        yield from plate(at, seat, str(status.scores[seat]), 23)
        yield _words((x, y - 9), self.names[seat], 21, room - 30, anchor=anchor, bold=True)
        won = status.winner == seat
        first = status.winner is None and status.round > 0 and status.first_player == seat
        details = [_("Winner")] * won + [_("First player")] * first
        details += [status.factions[seat]] * (status.factions[seat] != self.names[seat])
        text = " · ".join(details)
        yield _words((x, y + 13), text, 14, room, GOLD if won else MUTED, anchor)

    def _runes(self, status: Scoreboard, at: Point) -> Iterator[Shape]:
        for index, runes in enumerate(status.runes):
            x, colour = at[0] + 50 * index, RUNES[runes.rune] if runes.count else "#7c8294"
            yield Glyph((x, at[1]), runes.rune, 18, colour)
            yield Text((x + 20, at[1]), str(runes.count), 17, colour, True)
