"""What the printable battle report holds: the armies, each round, and the analysis."""

from itertools import groupby
from typing import Any, NamedTuple

from runewars_core.engine import events as ev
from runewars_core.engine.analysis import TurningPoint, analyse
from runewars_core.engine.board import SEATS, Board
from runewars_core.engine.history import log
from runewars_core.engine.present.drawing.action_marks import actions
from runewars_core.engine.present.drawing.pictures import mat_svg
from runewars_core.engine.present.drawing.scene import Scoreboard, mat_of, scoreboard_of
from runewars_core.engine.present.narration import Line, narrate
from runewars_core.engine.present.narration.passages import without_repeated_names
from runewars_core.engine.present.recording import Recording
from runewars_core.engine.rulebook.names import card_name, unit_name
from runewars_core.engine.text import _


class Chapter(NamedTuple):
    heading: str
    status: Scoreboard  # at its end
    picture: str
    paragraphs: list[list[Line]]


def _chapters(recording: Recording, boards: list[Board]) -> list[Chapter]:
    entries = recording.entries
    before = [boards[0], *boards]
    steps = zip(narrate(entries, recording.players), actions(entries), strict=True)
    kept = [(p, a) for p, a in steps if not (p.undone or log.retraction(entries[p.sequence - 1]))]
    chapters = []

    def chapter_board(sequence: int) -> Board:
        """Casting the runes starts a round. Any other entry that starts one ends the last."""
        casts = any(isinstance(event, ev.EnergyCast) for event in entries[sequence - 1].events[:1])
        return before[sequence if casts else sequence - 1]

    for _round, group in groupby(kept, lambda step: chapter_board(step[0].sequence).round):
        run = list(group)
        paragraphs: list[list[Line]] = []
        for passage, _action in run:
            gives_orders = ev.OrdersSet in map(type, entries[passage.sequence - 1].events)
            if passage.opens or gives_orders or not paragraphs:
                paragraphs.append([])
            paragraphs[-1] += [line for line in passage.lines if line.weight != "minor"]
        start, end = chapter_board(run[0][0].sequence), boards[run[-1][0].sequence - 1]
        heading = scoreboard_of(start).heading
        paths = {mark: None for _p, a in run for mark in a.marks.values() if mark.kind == "trace"}
        picture = mat_svg(end, paths, heading)
        told = [without_repeated_names(lines) for lines in paragraphs if lines]
        chapters.append(Chapter(heading, scoreboard_of(end), picture, told))
    return chapters


def _turning_point(board: Board, point: TurningPoint, player: str, what: str) -> tuple[str, str]:
    where = _("End of round %(round)d") % {"round": point.round}
    if point.unit:
        where = _("Round %(round)d") % {"round": point.round} + f" · {unit_name(board, point.unit)}"
    gain = _("Swing in %(what)s: %(swing)d to %(player)s")
    return where, gain % {"what": what, "swing": point.swing, "player": player}


def report_of(recording: Recording) -> dict[str, Any]:
    boards = list(log.boards(recording.entries))
    start, end = boards[0], boards[-1]
    analysis, names, status = analyse(recording.entries), recording.names, scoreboard_of(end)
    damage = {row.unit: row for row in analysis.damage}
    armies = [
        {
            "seat": seat,
            "name": names[seat],
            "faction": status.factions[seat],
            "score": status.scores[seat],
            "won": status.winner == seat,
            "luck": analysis.luck[seat],
            "luck_size": abs(analysis.luck[seat]),
            "units": [
                {
                    "name": unit_name(start, key),
                    "upgrades": [card_name(start, upgrade.id) for upgrade in unit.upgrades],
                    "trays": len(unit.trays),
                    "left": len(end.units[key].trays),
                    "damage": damage[key],
                }
                for key, unit in start.units.items()
                if unit.seat == seat
            ],
        }
        for seat in SEATS
    ]
    return {
        "status": status,
        "finished": end.result is not None,
        "armies": armies,
        "rolled": bool(analysis.attacks),
        "turning_points": [
            _turning_point(start, point, names[point.seat], status.scored_in)
            for point in analysis.turning_points
        ],
        "chapters": _chapters(recording, boards),
        "caveat": mat_of(start).caveat,
    }
