"""A report's first draft: a few sentences a round, on charges, losses, objectives and the score.

A player is each sentence's subject, so that no verb has to agree with a unit's name.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import dist

from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine.board import SEATS, Board
from runewars_core.engine.history import log
from runewars_core.engine.history.apply import apply
from runewars_core.engine.present.battle_report.rounds import stops_short
from runewars_core.engine.present.battle_report.writing import CONCLUSION, INTRODUCTION
from runewars_core.engine.present.drawing.scene import scoreboard_of
from runewars_core.engine.present.narration import narrate
from runewars_core.engine.present.recording import Players, Recording
from runewars_core.engine.rulebook.names import card_name, unit_name
from runewars_core.engine.rules.score import totals
from runewars_core.engine.text import _, ngettext
from runewars_core.engine.unit import Unit

MOST_CHARGES = 3  # told in one round
STOOD_STILL = 25  # millimetres: a checkpoint's positions are not exact


@dataclass
class _Round:
    start: Board
    end: Board
    events: list[ev.Event] = field(default_factory=list)

    def has(self, kind: type[ev.Event]) -> bool:
        return any(isinstance(event, kind) for event in self.events)

    @property
    def swing(self) -> int:
        """Toward seat 0."""
        return _lead(self.end) - _lead(self.start)


def draft_of(recording: Recording) -> dict[str, str]:
    """By section. A round of which the record says nothing, as with photos alone, has none."""
    rounds, names = _rounds(recording), recording.names
    played = {
        number: one
        for number, one in rounds.items()
        if number and (one.has(ev.ActivationStarted) or one.has(ev.CheckpointRecorded))
    }
    sentences = {
        INTRODUCTION: _introduction(rounds[0].end, names),
        "0": _set_up(rounds[0].end, names),
        **{str(number): _round(one, names) for number, one in played.items()},
        CONCLUSION: _conclusion(recording, played),
    }
    return {name: text for name, told in sentences.items() if (text := " ".join(told))}


def _rounds(recording: Recording) -> dict[int, _Round]:
    board = log.opening(recording.entries)
    rounds: dict[int, _Round] = {}
    for entry in log.not_undone(recording.entries):
        for event in entry.events:
            board = apply(board, event)
            current = rounds.setdefault(board.round, _Round(board, board))
            current.events.append(event)
            # A result that is typed in, or a concession, is no swing on the mat.
            current.end = replace(board, result=None) if board.result else board
    return rounds


def _lead(board: Board) -> int:
    first, second = totals(board)
    return first - second


def _listed(names: list[str]) -> str:
    if len(names) == 1:
        return names[0]
    return _("%(first)s and %(second)s") % {"first": ", ".join(names[:-1]), "second": names[-1]}


def _introduction(board: Board, names: Players) -> Iterator[str]:
    factions = scoreboard_of(board).factions
    if names == factions:
        yield _("%(first)s against %(second)s") % {"first": names[0], "second": names[1]} + "."
    else:
        first, second = (f"{name} ({side})" for name, side in zip(names, factions, strict=True))
        yield _("%(first)s faces %(second)s.") % {"first": first, "second": second}
    settings = board.setup.settings
    chosen = (board.deployment or settings.deployment, board.objective or settings.objective)
    if cards := [card_name(board, card) for card in chosen if card]:
        yield _("The scenario: %(cards)s.") % {"cards": ", ".join(cards)}


def _set_up(board: Board, names: Players) -> Iterator[str]:
    if pieces := list(dict.fromkeys(card_name(board, p.card) for p in board.terrain.values())):
        yield _("The terrain: %(pieces)s.") % {"pieces": _listed(pieces)}


def _round(one: _Round, names: Players) -> Iterator[str]:
    losses = list(_destroyed(one, names)) or list(_heaviest_loss(one, names))
    told = [*list(_charges(one, names))[:MOST_CHARGES], *losses, *_objectives(one, names)]
    yield from told or [_("Neither army loses a tray.")]
    yield from _score(one, names)


def _charges(one: _Round, names: Players) -> Iterator[str]:
    units, met = one.end.units, set()

    def told(text: str, unit: Unit, enemy: str) -> str:
        values = {"unit": unit_name(one.end, unit.id), "enemy": unit_name(one.end, enemy)}
        return text % {"player": names[unit.seat], **values}

    for event in one.events:
        if isinstance(event, ev.Collided) and event.obstacle in units:
            unit = units[event.unit]
            met.add(frozenset((unit.id, event.obstacle)))
            if event.charge and units[event.obstacle].seat != unit.seat:
                yield told(_("%(player)s charges %(enemy)s with %(unit)s."), unit, event.obstacle)
    if not one.has(ev.CheckpointRecorded):
        return
    accepted = {
        event.inferred.unit: any(move.charge for move in event.inferred.moves)
        for event in one.events
        if isinstance(event, ev.MovesInferred) and event.inferred.moves
    }
    for unit in sorted(units.values(), key=lambda unit: -_travelled(one, unit)):
        charged = accepted.get(unit.id, _travelled(one, unit) > STOOD_STILL)
        for enemy, edges in unit.contacts.items():
            pair = frozenset((unit.id, enemy))
            new = pair not in met and enemy not in one.start.units[unit.id].contacts
            if new and "front" in edges and charged:
                met.add(pair)
                yield told(_("%(player)s likely charges %(enemy)s with %(unit)s."), unit, enemy)


def _travelled(one: _Round, unit: Unit) -> float:
    start, end = one.start.units[unit.id].pose, unit.pose
    return dist((start.x, start.y), (end.x, end.y)) if start and end else 0


def _destroyed(one: _Round, names: Players) -> Iterator[str]:
    board = one.end
    last_blow = {e.unit: e.by for e in one.events if isinstance(e, ev.FiguresWounded)}
    for seat in SEATS:
        lost = [
            unit.id
            for unit in board.units.values()
            if unit.seat == seat and unit.destroyed and not one.start.units[unit.id].destroyed
        ]
        if not lost:
            continue
        values = {"player": names[seat], "units": _listed([unit_name(board, u) for u in lost])}
        by, fought = last_blow.get(lost[0], ""), list(one.start.units[lost[0]].contacts)
        if len(lost) == 1 and by and board.units[by].seat != seat:
            text = _("%(player)s loses %(units)s to %(enemy)s.")
            yield text % {**values, "enemy": unit_name(board, by)}
        elif len(lost) == len(fought) == 1 and one.has(ev.CheckpointRecorded):
            text = _("%(player)s loses %(units)s, likely to %(enemy)s.")
            yield text % {**values, "enemy": unit_name(board, fought[0])}
        else:
            yield _("%(player)s loses %(units)s.") % values


def _heaviest_loss(one: _Round, names: Players) -> Iterator[str]:
    lost = {
        key: len(one.start.units[key].trays) - len(unit.trays)
        for key, unit in one.end.units.items()
    }
    for seat in SEATS:
        key = max((key for key in lost if one.end.units[key].seat == seat), key=lost.__getitem__)
        if (count := lost[key]) > 0:
            text = ngettext(
                "%(player)s loses %(count)d tray of %(unit)s.",
                "%(player)s loses %(count)d trays of %(unit)s.",
                count,
            )
            yield text % {"player": names[seat], "count": count, "unit": unit_name(one.end, key)}


def _objectives(one: _Round, names: Players) -> Iterator[str]:
    carriers = defaultdict(list)
    for event in one.events:
        if isinstance(event, ev.MarkerPlaced) and event.how == "picked-up" and event.marker.unit:
            unit = one.end.units[event.marker.unit]
            carriers[unit.seat].append(unit_name(one.end, unit.id))
    for seat in SEATS:
        if (count := one.end.objective_tokens[seat] - one.start.objective_tokens[seat]) > 0:
            text = ngettext(
                "%(player)s scores %(count)d objective token.",
                "%(player)s scores %(count)d objective tokens.",
                count,
            )
            yield text % {"player": names[seat], "count": count}
        elif units := list(dict.fromkeys(carriers[seat])):
            text = _("%(player)s takes an objective with %(units)s.")
            yield text % {"player": names[seat], "units": _listed(units)}


def _score(one: _Round, names: Players) -> Iterator[str]:
    if not one.swing:
        return
    before, after, scores = _lead(one.start), _lead(one.end), totals(one.end)
    leader = int(after < 0)
    if not after:
        text = _("The score is level, %(high)d to %(low)d.")
    elif before * after <= 0:
        text = _("%(leader)s takes the lead, %(high)d to %(low)d.")
    elif abs(after) > abs(before):
        text = _("%(leader)s pulls further ahead, %(high)d to %(low)d.")
    else:
        text = _("%(other)s closes the gap, and trails %(low)d to %(high)d.")
    players = {"leader": names[leader], "other": names[1 - leader]}
    yield text % {**players, "high": max(scores), "low": min(scores)}


def _conclusion(recording: Recording, played: dict[int, _Round]) -> Iterator[str]:
    ends = [
        entry.sequence
        for entry in log.not_undone(recording.entries)
        if any(isinstance(event, ev.GameEnded) for event in entry.events)
    ]
    if not ends:
        return
    (ending,) = narrate(recording.entries[: ends[-1]], recording.players, ends[-1] - 1)
    yield ending.lines[-1].text
    number = max(played, key=lambda number: abs(played[number].swing), default=0)
    if number and (swing := played[number].swing) and not stops_short(recording):
        text = _("The largest swing comes in round %(round)d: %(swing)d to %(player)s.")
        yield text % {"round": number, "swing": abs(swing), "player": recording.names[swing < 0]}
