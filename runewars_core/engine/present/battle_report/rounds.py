"""A record divided into its rounds, with the diagrams that a report can show."""

from collections import defaultdict
from math import dist
from typing import Any, NamedTuple

from msgspec.structs import replace

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.history import log
from runewars_core.engine.present.battle_report.writing import heading_of
from runewars_core.engine.present.drawing.action_marks import RecentAction, actions, arrow
from runewars_core.engine.present.drawing.palette import GOLD
from runewars_core.engine.present.drawing.pictures import mat_png, mat_svg
from runewars_core.engine.present.drawing.scene import scoreboard_of
from runewars_core.engine.present.drawing.shapes import ORIGIN, Disc, Item, Shape
from runewars_core.engine.present.recording import PinnedNote, Recording
from runewars_core.engine.rules.score import totals
from runewars_core.engine.setup import ROUNDS
from runewars_core.engine.text import _

TAPPED_RADIUS = 60  # millimetres, of a note's circle that has no second point


class Diagram(NamedTuple):
    board: Board
    marks: tuple[Item, ...]
    title: str
    caption: str = ""

    def svg(self) -> str:
        return mat_svg(self.board, self.marks, self.title)

    def png(self) -> bytes:
        return mat_png(self.board, self.marks)


class Round(NamedTuple):
    sequences: list[int]  # of its entries that were not undone
    diagram: Diagram | None  # None if the record does not say where the units stood


def rounds_of_entries(recording: Recording) -> list[int]:
    """By sequence, from 0. Casting the runes starts a round; any other start ends the last one."""
    numbers, before = [0], 0
    for entry, board in zip(recording.entries, log.boards(recording.entries), strict=True):
        casts = any(isinstance(event, ev.EnergyCast) for event in entry.events[:1])
        numbers.append(board.round if casts else before)
        before = board.round
    return numbers


def rounds_of(recording: Recording) -> dict[str, Round]:
    """By the name of each one's section."""
    entries, numbers = recording.entries, rounds_of_entries(recording)
    boards, done = list(log.boards(entries)), list(actions(entries))
    sequences = defaultdict(list)
    for entry in log.not_undone(entries):
        sequences[str(numbers[entry.sequence])].append(entry.sequence)
    rounds = {}
    for name, run in sequences.items():
        end = boards[run[-1] - 1]
        shown = ev.UnitMoved if name == "0" else (ev.ActivationStarted, ev.CheckpointRecorded)
        recorded = any(isinstance(event, shown) for at in run for event in entries[at - 1].events)
        paths = [mark for at in run for mark in _paths_begun(done, at)] if name != "0" else []
        diagram = Diagram(end, tuple(paths), heading_of(name), _caption(end))
        rounds[name] = Round(run, diagram if recorded else None)
    return rounds


def stops_short(recording: Recording) -> int:
    """The last round recorded, if a result typed in afterwards shows that more happened. Else 0."""
    entries, end = list(log.not_undone(recording.entries)), log.fold(recording.entries)
    typed = any(isinstance(entry.command, cmd.DeclareResult) for entry in entries)
    if not (typed and end.result) or end.result.scores == totals(replace(end, result=None)):
        return 0
    numbers, told = rounds_of_entries(recording), (ev.ActivationStarted, ev.CheckpointRecorded)
    recorded = (one for one in entries if any(isinstance(event, told) for event in one.events))
    last = max((numbers[entry.sequence] for entry in recorded), default=0)
    return last if last < ROUNDS else 0


def _paths_begun(done: list[RecentAction], at: int) -> list[Item]:
    """An entry's marks include those of the entries before it, even from the last checkpoint."""
    earlier = done[at - 2].marks
    marks = done[at - 1].marks.items()
    return [mark for key, mark in marks if mark.kind == "trace" and earlier.get(key) is not mark]


def _caption(end: Board) -> str:
    first, second = scoreboard_of(end).scores
    text = _("At its end, with the moves made. The score: %(first)s to %(second)s.")
    return text % {"first": first, "second": second}


def note_diagram(recording: Recording, note: PinnedNote) -> Diagram | None:
    """The moment that a note was drawn on, if it has a drawing."""
    if not note.marks:
        return None
    board = log.fold(recording.entries[: max(1, note.sequence)])
    art = tuple([shape for mark in note.marks for shape in _drawn(mark)])
    return Diagram(board, (Item("mark", ORIGIN, art),), _("A note's drawing"))


def _drawn(mark: dict[str, Any]) -> list[Shape]:
    points = [(x, y) for x, y in mark["points"]]
    if mark["shape"] == "arrow":
        return arrow(points, GOLD, 7)
    return [Disc(points[0], dist(points[0], points[-1]) or TAPPED_RADIUS, "", GOLD, 7)]
