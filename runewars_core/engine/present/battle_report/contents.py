"""All that a battle report shows, for its page, its HTML file and its Markdown alike."""

from typing import NamedTuple

from runewars_core.engine import events as ev
from runewars_core.engine.analysis import TurningPoint, UnitWounds, analyse
from runewars_core.engine.board import SEATS, Board
from runewars_core.engine.history import log
from runewars_core.engine.present.battle_report.draft import draft_of
from runewars_core.engine.present.battle_report.rounds import (
    Diagram,
    Round,
    note_diagram,
    rounds_of,
    stops_short,
)
from runewars_core.engine.present.battle_report.writing import (
    INTRODUCTION,
    SECTIONS,
    PickedPhoto,
    Section,
    Writing,
    heading_of,
)
from runewars_core.engine.present.drawing.scene import Scoreboard, mat_of, scoreboard_of
from runewars_core.engine.present.narration import Line, narrate
from runewars_core.engine.present.narration.passages import without_repeated_names
from runewars_core.engine.present.recording import PinnedNote, Recording
from runewars_core.engine.rulebook.names import card_name, unit_name
from runewars_core.engine.text import _


class Chapter(NamedTuple):
    name: str
    heading: str
    text: str
    photos: tuple[PickedPhoto, ...]
    diagram: Diagram | None
    notes: list[tuple[PinnedNote, Diagram | None]]
    log: list[list[Line]]  # in paragraphs


class UnitRow(NamedTuple):
    name: str
    upgrades: list[str]
    trays: int
    left: int
    damage: UnitWounds


class ArmyTable(NamedTuple):
    seat: int
    name: str
    faction: str
    score: int
    won: bool
    luck: float
    units: list[UnitRow]

    @property
    def luck_size(self) -> float:
        return abs(self.luck)


class Contents(NamedTuple):
    title: str
    author: str
    labels: list[str]  # the scenario, and whether it is simulated, unfinished or partly recorded
    status: Scoreboard
    introduction: Chapter | None
    armies: list[ArmyTable]
    tracked: bool  # whether the record follows the units' losses, as photos alone do not
    dealt: bool  # whether it says who caused any, as checkpoints do not
    rolled: bool
    turning_points: list[tuple[str, str]]
    chapters: list[Chapter]
    caveat: str


def contents_of(recording: Recording, writing: Writing | None = None) -> Contents:
    """With no writing, it is the printable report: the draft, with the whole log under it."""
    rounds, printable = rounds_of(recording), writing is None
    if writing is None:
        draft = draft_of(recording)
        writing = Writing(tuple([Section(name, draft.get(name, ""), True) for name in SECTIONS]))
    logs = _logs(recording, rounds) if printable else {}
    chapters = {}
    for name, text, diagram, photos, notes in writing.sections:
        shown = rounds[name].diagram if diagram and name in rounds else None
        if text.strip() or photos or shown or notes or logs.get(name):
            drawn = [(note, note_diagram(recording, note)) for note in notes]
            chapters[name] = Chapter(
                name, heading_of(name), text.strip(), photos, shown, drawn, logs.get(name, [])
            )
    start, end = log.opening(recording.entries), log.fold(recording.entries)
    analysis, names, status = analyse(recording.entries), recording.names, scoreboard_of(end)
    damage = {row.unit: row for row in analysis.damage}
    last = stops_short(recording)
    labels = (
        status.scenario,
        _("Simulated") if recording.simulated else "",
        "" if end.result else _("Unfinished"),
        _("Losses recorded up to round %(round)d") % {"round": last} if last else "",
    )
    return Contents(
        title=writing.title.strip() or recording.heading,
        author=writing.author,
        labels=[label for label in labels if label],
        status=status,
        introduction=chapters.pop(INTRODUCTION, None),
        armies=[
            ArmyTable(
                seat,
                names[seat],
                status.factions[seat],
                status.scores[seat],
                status.winner == seat,
                analysis.luck[seat],
                _unit_rows(start, end, seat, damage),
            )
            for seat in SEATS
        ],
        tracked=any(one.diagram for name, one in rounds.items() if name != "0"),
        dealt=any(row.dealt for row in analysis.damage),
        rolled=bool(analysis.attacks),
        turning_points=[
            _turning_point(start, point, names[point.seat], status.scored_in)
            for point in (analysis.turning_points if printable else ())
        ],
        chapters=list(chapters.values()),
        caveat=mat_of(start).caveat,
    )


def _unit_rows(start: Board, end: Board, seat: int, damage: dict[str, UnitWounds]) -> list[UnitRow]:
    return [
        UnitRow(
            unit_name(start, key),
            [card_name(start, upgrade.id) for upgrade in unit.upgrades],
            len(unit.trays),
            len(end.units[key].trays),
            damage[key],
        )
        for key, unit in start.units.items()
        if unit.seat == seat
    ]


def _logs(recording: Recording, rounds: dict[str, Round]) -> dict[str, list[list[Line]]]:
    passages = narrate(recording.entries, recording.players)
    logs = {}
    for name, one in rounds.items():
        paragraphs: list[list[Line]] = []
        for sequence in one.sequences:
            passage, entry = passages[sequence - 1], recording.entries[sequence - 1]
            if passage.opens or ev.OrdersSet in map(type, entry.events) or not paragraphs:
                paragraphs.append([])
            paragraphs[-1] += [line for line in passage.lines if line.weight != "minor"]
        logs[name] = [without_repeated_names(lines) for lines in paragraphs if lines]
    return logs


def _turning_point(board: Board, point: TurningPoint, player: str, what: str) -> tuple[str, str]:
    where = _("End of round %(round)d") % {"round": point.round}
    if point.unit:
        where = _("Round %(round)d") % {"round": point.round} + f" · {unit_name(board, point.unit)}"
    gain = _("Swing in %(what)s: %(swing)d to %(player)s")
    return where, gain % {"what": what, "swing": point.swing, "player": player}
