"""A game as a run of captioned frames, with each move played along its template."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace
from PIL import Image

from runewars_core.engine.board import Board
from runewars_core.engine.geometry import Pose
from runewars_core.engine.history import log
from runewars_core.engine.present.drawing.action_marks import RecentAction, actions
from runewars_core.engine.present.drawing.captions import Caption
from runewars_core.engine.present.drawing.picture_layout import PictureLayout
from runewars_core.engine.present.drawing.raster import Canvas
from runewars_core.engine.present.drawing.scene import SceneMaker, scoreboard_of
from runewars_core.engine.present.drawing.shapes import Item
from runewars_core.engine.present.narration import Line, leading_up_to, narrate
from runewars_core.engine.present.recording import Recording

MOST_FRAMES = 1500
_MOVE_MILLISECONDS = 480
_LAST_MILLISECONDS = 4000
_FLAT = ("ground", "zone", "terrain")


class Still(NamedTuple):
    board: Board
    marks: dict[str, Item]
    caption: Caption
    milliseconds: int
    poses: dict[str, Pose] = {}  # of units on the move


def _reading_time(lines: tuple[Line, ...]) -> int:
    letters = sum([len(line.text) for line in lines if line.weight != "minor"])
    return min(2400, 600 + 80 * (letters // 8))


def _moving(before: Board, action: RecentAction, caption: Caption, count: int) -> Iterator[Still]:
    traces = {key: mark for key, mark in action.marks.items() if mark.kind == "trace"}
    path = [(motion.unit, pose) for motion in action.motions for pose in motion.poses[1:]]
    for step in range(1, count + 1 if path else 0):
        poses = dict(path[: max(1, len(path) * step // (count + 1))])
        yield Still(before, traces, caption, _MOVE_MILLISECONDS // count, poses)


def frames(recording: Recording, start: int, end: int, between: int) -> list[Still]:
    """One for each entry with something to say, after `between` for its moves."""
    entries = recording.entries[:end]
    boards = list(log.boards(entries))
    passages = narrate(entries, recording.players, start - 1)
    found: list[Still] = []
    for passage, action in zip(passages, actions(entries, start - 1), strict=True):
        at, lines = passage.sequence, passage.lines
        worth_it = not passage.undone and any(line.weight != "minor" for line in lines)
        if not (worth_it or at in (start, end)):
            continue
        caption = Caption(lines, leading_up_to(passages[: at - start + 1][-20:]))
        if at > start:
            found += _moving(boards[at - 2], action, caption, between)
        pause = _LAST_MILLISECONDS if at == end else _reading_time(lines)
        found.append(Still(boards[at - 1], action.marks, caption, pause))
    if len(found) > MOST_FRAMES:
        still = [frame for frame in found if not frame.poses]
        return [*still[: -1 : len(still) // MOST_FRAMES + 1], still[-1]]
    return found


class Painter:
    """Keeps the mat and the terrain from one frame to the next."""

    def __init__(self, layout: PictureLayout) -> None:
        self.layout = layout
        self.scenes = SceneMaker()
        self.flat: list[Item] = []
        self.background: Canvas | None = None

    def paint(self, frame: Still) -> Image.Image:
        layout = self.layout
        items = {**self.scenes.scene(frame.board).items, **frame.marks}
        for unit, pose in frame.poses.items():
            for key in {unit, f"label:{unit}"} & items.keys():
                items[key] = replace(items[key], pose=pose)
        flat = [item for item in items.values() if item.kind in _FLAT]
        if flat != self.flat:
            self.flat, self.background = flat, Canvas(layout.size).paint(layout.mat(flat))
        canvas = Canvas(layout.size, self.background)
        canvas.paint(layout.mat([item for item in items.values() if item.kind not in _FLAT]))
        return canvas.paint(layout.surround(scoreboard_of(frame.board), frame.caption)).finished()
