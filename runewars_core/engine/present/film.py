"""A recording as the browser's viewer plays it: for each entry, what changed in the scene.

The browser only merges these changes, so it needs no rule and no second `apply`.
"""

from collections.abc import Iterator
from typing import Any

from runewars_core.engine import events as ev
from runewars_core.engine.analysis import Analysis, analyse
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.completeness import is_automatic
from runewars_core.engine.catalogue.model import PlayedCard
from runewars_core.engine.catalogue.names import display_name, doubts
from runewars_core.engine.effects.describe import describe_card
from runewars_core.engine.history import log
from runewars_core.engine.history.amendments import mended_away
from runewars_core.engine.present.drawing.action_marks import MovePath, actions
from runewars_core.engine.present.drawing.scene import Mat, SceneMaker, Scoreboard, mat_of
from runewars_core.engine.present.drawing.shapes import Item
from runewars_core.engine.present.drawing.sight import sight_marks
from runewars_core.engine.present.narration import Chip, Line, narrate
from runewars_core.engine.present.narration.rounds import modifier_chip
from runewars_core.engine.present.recording import Players, Recording
from runewars_core.engine.rulebook.names import action_name, unit_name, word
from runewars_core.engine.text import _
from runewars_core.engine.unit import Unit
from runewars_core.engine.value import Value

MOST_SIGHT_LINES = 60_000  # a 200-point game has about 6,000
# By id: the fields that differ, a whole item if it is new, or None if it has gone.
ItemChanges = dict[str, dict[str, Any] | None]


class Highlight(Value, frozen=True):
    """A moment for the timeline."""

    kind: str  # an icon's name
    seat: int | None
    text: str


class FilmStep(Value, frozen=True):
    items: ItemChanges = {}
    marks: ItemChanges = {}
    status: Scoreboard | None = None  # None: as before
    motions: tuple[MovePath, ...] = ()
    lines: tuple[Line, ...] = ()
    opens: bool = False
    highlights: tuple[Highlight, ...] = ()
    checkpoint: int | None = None  # the round that it ends, if it is one


class CardText(Value, frozen=True):
    name: str
    sentences: tuple[str, ...]
    doubts: tuple[str, ...]


class UnitSheet(Value, frozen=True):
    name: str
    seat: int
    facts: tuple[tuple[str, str], ...]
    cards: tuple[CardText, ...]  # its own, then its upgrades
    actions: tuple[Chip, ...]
    modifiers: tuple[Chip, ...]


class Film(Value, frozen=True):
    since: int  # the steps are for the entries after this one
    steps: tuple[FilmStep, ...]
    undone: tuple[int, ...]  # the rest is about the whole game so far
    names: Players
    finished: bool
    table: Mat
    units: dict[str, UnitSheet]
    analysis: Analysis
    mended: tuple[int, ...] = ()  # entries that amendments have left out: their steps are empty


def film_of(recording: Recording, since: int = 0) -> Film:
    entries = recording.entries
    since = min(since, len(entries))
    boards = list(log.boards(entries))
    mended = mended_away(entries)
    if max(mended, default=0) >= since:  # The steps that were sent may no longer be the story.
        since = 0
    kept = {entry.sequence for entry in log.not_undone(entries)} | mended
    undone = [e.sequence for e in entries if e.sequence not in kept and not log.retraction(e)]
    return Film(
        since,
        tuple(_steps(recording, boards, since, mended)),
        tuple(undone),
        recording.names,
        boards[-1].result is not None,
        mat_of(boards[0]),
        {key: _sheet(boards[0], unit) for key, unit in boards[0].units.items()},
        analyse(entries),
        tuple(sorted(mended)),
    )


def sights_of(recording: Recording) -> dict[str, dict[int, ItemChanges]]:
    """For a viewer with no server to ask: by unit and entry, how its lines of sight changed.

    A game that would take more than `MOST_SIGHT_LINES` has none.
    """
    positions: dict[int, Board] = {}
    last = None
    mended = mended_away(recording.entries)
    for at, board in enumerate(log.boards(recording.entries), 1):
        placed = board.terrain, [(u.id, u.pose, u.cells, u.terrain) for u in board.in_play()]
        if placed != last and at not in mended:
            positions[at], last = board, placed
    pairs = [len(list(b.in_play(0))) * len(list(b.in_play(1))) for b in positions.values()]
    if 2 * sum(pairs) > MOST_SIGHT_LINES:
        return {}
    sights: dict[str, dict[int, ItemChanges]] = {}
    for unit in log.opening(recording.entries).units:
        old: dict[str, Item] = {}
        for at, board in positions.items():
            new = sight_marks(board, unit)
            if changes := _changes(old, new):
                sights.setdefault(unit, {})[at] = changes
            old = new
    return sights


def _changes(old: dict[str, Item], new: dict[str, Item]) -> ItemChanges:
    changes: ItemChanges = {key: None for key in old if key not in new}
    for key, item in new.items():
        was = old.get(key)
        if was != item:
            changes[key] = {
                name: getattr(item, name)
                for name in Item.__struct_fields__
                if was is None or getattr(was, name) != getattr(item, name)
            }
    return changes


def _steps(
    recording: Recording, boards: list[Board], since: int, mended: frozenset[int]
) -> Iterator[FilmStep]:
    entries = recording.entries
    played = list(actions(entries))
    maker = SceneMaker()
    old = maker.scene(boards[since - 1]) if since else None
    marks = played[since - 1].marks if since else {}
    for index, passage in enumerate(narrate(entries, recording.players, since), since):
        if passage.sequence in mended:
            yield FilmStep()
            continue
        scene = maker.scene(boards[index]) if old is None or entries[index].events else old
        action = played[index]
        yield FilmStep(
            _changes(old.items if old else {}, scene.items),
            _changes(marks, action.marks),
            None if old and old.status == scene.status else scene.status,
            action.motions,
            passage.lines,
            passage.opens,
            tuple(_highlights(boards[index], entries[index], recording.names)),
            _checkpoint(entries[index]),
        )
        old, marks = scene, action.marks


def _checkpoint(entry: log.Logged) -> int | None:
    return next((e.round for e in entry.events if isinstance(e, ev.CheckpointRecorded)), None)


def _highlights(board: Board, entry: log.Logged, names: Players) -> Iterator[Highlight]:
    def of(unit: str, kind: str, text: str) -> Highlight:
        return Highlight(kind, board.units[unit].seat, text % {"unit": unit_name(board, unit)})

    for event in entry.events:
        match event:
            case ev.Collided(unit, obstacle, True) if (
                obstacle in board.units and board.units[obstacle].seat != board.units[unit].seat
            ):
                yield of(unit, "charge", _("Charge: %(unit)s"))
            case ev.UnitDestroyed(unit):
                yield of(unit, "destroyed", _("Destroyed: %(unit)s"))
            case ev.ObjectiveScored(seat, tokens) if tokens > 0:
                yield Highlight("objective", seat, _("Objective: %(name)s") % {"name": names[seat]})
            case ev.MarkerPlaced(marker, "picked-up") if marker.unit:
                yield of(marker.unit, "objective", _("Objective token picked up: %(unit)s"))


def _card_text(card: PlayedCard, board: Board) -> CardText:
    by_hand = () if is_automatic(card) else (_("Played by hand."),)
    return CardText(
        display_name(card), tuple(describe_card(card)), (*by_hand, *doubts(card, board.catalogue))
    )


def _sheet(board: Board, unit: Unit) -> UnitSheet:
    card = board.card(unit)
    facts = [
        (_("Size"), f"{unit.width} × {unit.ranks}"),
        (_("Defense"), word(str(card.defense))),
        (_("Wound threshold"), str(card.wound_threshold)),
    ]
    for attack in card.attacks:
        dice = [f"{word(colour)} × {word(str(count))}" for colour, count in attack.dice.items()]
        facts.append((word(attack.kind).capitalize(), ", ".join(dice)))
    upgrades = [board.catalogue.upgrades[upgrade.card] for upgrade in unit.upgrades]
    return UnitSheet(
        unit_name(board, unit.id),
        unit.seat,
        tuple(facts),
        tuple(_card_text(each, board) for each in (card, *upgrades)),
        tuple(
            [
                Chip("dial", f"{a.initiative} · {action_name(a)}", (a.kind,), a.colour)
                for a in card.actions or ()
            ]
        ),
        tuple([modifier_chip(modifier) for modifier in card.modifiers or ()]),
    )
