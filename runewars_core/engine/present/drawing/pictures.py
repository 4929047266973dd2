"""A recording as a file: one position as SVG or PNG, or a run of them as GIF or MP4.

These are pure functions. Each raises `Unreadable` for a size or an entry out of range.
"""

from collections.abc import Callable, Iterable, Iterator
from importlib.util import find_spec
from io import BytesIO

from runewars_core.engine.board import Board
from runewars_core.engine.errors import Unreadable
from runewars_core.engine.history import log
from runewars_core.engine.present.drawing import movies, vector
from runewars_core.engine.present.drawing.action_marks import action_of
from runewars_core.engine.present.drawing.animation import Painter, Still, frames
from runewars_core.engine.present.drawing.captions import Caption
from runewars_core.engine.present.drawing.picture_layout import PictureLayout
from runewars_core.engine.present.drawing.projection import MARGIN, camera, projected
from runewars_core.engine.present.drawing.raster import Canvas
from runewars_core.engine.present.drawing.scene import scene_of
from runewars_core.engine.present.drawing.shapes import Item, Shape, Text
from runewars_core.engine.present.narration import leading_up_to, narrate
from runewars_core.engine.present.recording import Recording
from runewars_core.engine.text import _

DRAWING_VERSION = 2  # raise it when pictures change, so that cached ones are drawn again
NARROWEST, WIDEST, WIDEST_MOVIE = 320, 3840, 1920
PREVIEW_SIZE = (1200, 630)
THUMBNAIL_SIZE = (720, 378)
_IN_A_PAGE, _IN_A_POST = 0.55, 0.75  # pixels a millimetre
Progress = Callable[[int, int], object]  # frames done, and frames in all


def checked_size(width: int, widest: int) -> tuple[int, int]:
    """16 to 9, in even numbers, as video needs."""
    if not NARROWEST <= width <= widest:
        message = _("This picture can be from %(least)d to %(most)d pixels wide, not %(width)d.")
        raise Unreadable(message % {"least": NARROWEST, "most": widest, "width": width})
    return width // 2 * 2, round(width * 9 / 32) * 2


def checked_entry(recording: Recording, at: int | None) -> int:
    """By default the last."""
    last = len(recording.entries)
    if at is not None and not 1 <= at <= last:
        message = _("There is no entry %(entry)d: this game has entries 1 to %(last)d.")
        raise Unreadable(message % {"entry": at, "last": last})
    return at or last


def _position(recording: Recording, at: int | None, layout: PictureLayout) -> list[Shape]:
    entries = recording.entries[: checked_entry(recording, at)]
    scene = scene_of(log.fold(entries))
    marks = action_of(entries, len(entries) - 1).marks
    recent = narrate(entries, recording.players, max(0, len(entries) - 20))
    lines = Caption(recent[-1].lines, leading_up_to(recent))
    mat = layout.mat([*scene.items.values(), *marks.values()])
    return mat + layout.surround(scene.status, lines)


def svg(
    recording: Recording, at: int | None = None, width: int = 1280, flipped: bool = False
) -> bytes:
    layout = PictureLayout(recording, checked_size(width, WIDEST), flipped)
    shapes = _position(recording, at, layout)
    return vector.document(shapes, layout.size, recording.heading).encode()


def _mat(board: Board, marks: Iterable[Item], scale: float) -> tuple[list[Shape], tuple[int, int]]:
    across, down = (length + 2 * MARGIN for length in board.setup.area)
    size = (round(across * scale), round(down * scale))
    view = camera(board.setup.area, (0, 0, *size), flipped=False)
    return projected([*scene_of(board).items.values(), *marks], view), size


def mat_svg(board: Board, marks: Iterable[Item], title: str) -> str:
    """The mat alone, on no background, to set in a page."""
    return vector.document(*_mat(board, marks, _IN_A_PAGE), title, background="none")


def mat_png(board: Board, marks: Iterable[Item]) -> bytes:
    """The same for forums and blogs, which seldom take SVG."""
    shapes, size = _mat(board, marks, _IN_A_POST)
    file = BytesIO()
    Canvas(size).paint(shapes).finished().save(file, "PNG", compress_level=3)
    return file.getvalue()


def png(
    recording: Recording, at: int | None = None, width: int = 1280, flipped: bool = False
) -> bytes:
    return _png(recording, at, PictureLayout(recording, checked_size(width, WIDEST), flipped))


def preview(recording: Recording, at: int | None = None) -> bytes:
    """A PNG of the shape that link previews have."""
    return _png(recording, at, PictureLayout(recording, PREVIEW_SIZE))


def thumbnail(recording: Recording) -> bytes:
    """A PNG of the last position with no words, which could not be read at its size."""
    board = log.fold(recording.entries)
    view = camera(board.setup.area, (0, 0, *THUMBNAIL_SIZE), flipped=False)
    items = [item for item in scene_of(board).items.values() if item.kind not in ("label", "sign")]
    shapes = [shape for shape in projected(items, view) if not isinstance(shape, Text)]
    return _encoded(THUMBNAIL_SIZE, shapes)


def _png(recording: Recording, at: int | None, layout: PictureLayout) -> bytes:
    return _encoded(layout.size, _position(recording, at, layout))


def _encoded(size: tuple[int, int], shapes: list[Shape]) -> bytes:
    file = BytesIO()
    Canvas(size).paint(shapes).finished().save(file, "PNG", compress_level=3)
    return file.getvalue()


def _frames(recording: Recording, start: int, end: int | None, between: int) -> list[Still]:
    start, end = checked_entry(recording, start), checked_entry(recording, end)
    if start > end:
        message = _("The range starts at entry %(start)d, after its end at entry %(end)d.")
        raise Unreadable(message % {"start": start, "end": end})
    return frames(recording, start, end, between)


def _painted(
    painter: Painter, run: list[Still], progress: Progress | None
) -> Iterator[movies.Timed]:
    for done, frame in enumerate(run, 1):
        yield painter.paint(frame), frame.milliseconds
        if progress:
            progress(done, len(run))


def gif(
    recording: Recording,
    start: int = 1,
    end: int | None = None,
    width: int = 960,
    progress: Progress | None = None,
    flipped: bool = False,
) -> bytes:
    painter = Painter(PictureLayout(recording, checked_size(width, WIDEST_MOVIE), flipped))
    run = _frames(recording, start, end, between=3)
    samples = [painter.paint(run[len(run) * part // 4]) for part in range(4)]
    return movies.gif_of(_painted(painter, run, progress), movies.shared_palette(samples))


def video_available() -> bool:
    return find_spec("av") is not None


def mp4(
    recording: Recording,
    start: int = 1,
    end: int | None = None,
    width: int = 1280,
    progress: Progress | None = None,
    flipped: bool = False,
) -> bytes:
    if not video_available():
        message = _("MP4 needs the video extra. Add it with %(run)s or %(pip)s, or make a GIF.")
        commands = {"run": "`./run install video`", "pip": '`pip install ".[video]"`'}
        raise Unreadable(message % commands)
    painter = Painter(PictureLayout(recording, checked_size(width, WIDEST_MOVIE), flipped))
    run = _frames(recording, start, end, between=6)
    return movies.mp4_of(_painted(painter, run, progress), painter.layout.size)
