"""Bounds on a game from a file, whose cards and events are as untrusted as the rest of it.

These are not rules. They only make sure that every board can be drawn, scored and put into words.
Each check raises ValueError.
"""

from typing import Any

import msgspec

from runewars_core.engine import events as ev
from runewars_core.engine import geometry
from runewars_core.engine.board import SEATS, Board
from runewars_core.engine.cards.bounds import DEEPEST, odd_area, out_of_bounds, oversized
from runewars_core.engine.effects.validation import check_abilities
from runewars_core.engine.history.apply import apply
from runewars_core.engine.history.log import Entry
from runewars_core.engine.rules.inferred_moves import is_possible
from runewars_core.engine.rules.setup.game_creation import MOST_UNITS
from runewars_core.engine.unit import Unit

MOST_FILES_OR_RANKS = 40
MOST_EVENTS = 5_000  # in one entry
MOST_PIECES = 100  # of terrain, and of objective tokens
_IN_AN_ATTACK = (ev.AttackRevised, ev.DamageTotalled, ev.AttackEnded)  # `apply` refuses the others


def _require(condition: object, problem: str) -> None:
    if not condition:
        raise ValueError(problem)


def _bounded(value: Any) -> None:
    if found := oversized(value):
        raise ValueError(found[1])


def check_opening(board: Board) -> None:
    cards = board.catalogue
    _bounded(msgspec.to_builtins(board.setup))
    _require(len(board.units) <= 2 * MOST_UNITS, f"there are over {2 * MOST_UNITS} units")
    for key, cause in (
        *out_of_bounds(cards),
        *odd_area(board.setup.settings.kind, board.setup.area),
    ):
        raise ValueError(f"{key}: {cause.rstrip('.')}")
    for piece in cards.terrain.values():
        geometry.outline_body(piece.outline)
    check_abilities(cards)


def _check_unit(board: Board, unit: Unit) -> None:
    cards = board.catalogue
    _require(unit.seat in SEATS and unit.card in cards.units, "a unit has no seat or card")
    _require(unit.bought_as in ("", *cards.units), "a unit has no seat or card")
    _require(all(u.card in cards.upgrades for u in unit.upgrades), "an upgrade has no card")
    _require(all(key in cards.conditions for key in unit.conditions), "a condition has no card")
    _require(not unit.terrain or unit.terrain in board.terrain, "a unit is in missing terrain")
    cells, width = unit.cells, unit.width
    _require(len(set(cells)) == len(cells), "two trays share a place")
    _require(max(width, unit.ranks) <= MOST_FILES_OR_RANKS, "a unit is too large")
    whole = {(file, rank) for rank in range(unit.ranks - 1) for file in range(width)}
    in_line = all(0 <= file < width and rank >= 0 for file, rank in cells)
    _require(in_line and whole <= set(cells), "a unit's trays are not in ranks")
    for tray in unit.trays:
        _require(len(tray.figures) <= 9, "a tray holds too many figures")
        held = all(not f.upgrade or unit.upgrade(f.upgrade) for f in tray.figures)
        _require(held, "a figure has no upgrade card")


def _check_event(board: Board, event: ev.Event) -> None:
    _bounded(msgspec.to_builtins(event))
    named = [getattr(event, field) for field in ("unit", "enemy") if hasattr(event, field)]
    if isinstance(event, ev.Overruled | ev.FiguresWounded):
        named = [key for key in (event.unit, getattr(event, "by", "")) if key]
    _require(all(key in board.units for key in named), "there is no such unit")
    seats = {getattr(event, field, None) for field in ("seat", "red_seat")}
    _require(seats <= {None, *SEATS}, "there is no such seat")
    _require(board.attacks or not isinstance(event, _IN_AN_ATTACK), "no attack is under way")
    if isinstance(event, ev.MarkerPlaced):
        _require(event.marker.seat in SEATS, "there is no such seat")
    if isinstance(event, ev.UnitMoved) and (template := event.template):
        _require(template.kind == "straight" or template.side, "a curve has no side")
    if isinstance(event, ev.MovesInferred):
        _require(is_possible(board, event.inferred), "inferred moves name what does not exist")


def _check_board(board: Board, before: Board | None) -> None:
    if before is None or before.units is not board.units:
        for key, unit in board.units.items():
            if before is None or before.units[key] is not unit:
                _check_unit(board, unit)
    cards = board.catalogue
    _require(max(len(board.terrain), len(board.markers)) <= MOST_PIECES, "too many pieces")
    _require(all(p.card in cards.terrain for p in board.terrain.values()), "terrain has no card")
    carried = all(not m.unit or m.unit in board.units for m in board.markers.values())
    _require(carried, "there is no such unit")
    _require(board.deployment in ("", *cards.deployments), "there is no such deployment")
    _require(board.objective in ("", *cards.objectives), "there is no such objective")
    _require(len(board.zones) == 2 and board.first_player in SEATS, "there is no such seat")
    _require(all(len(zone) >= 3 for zones in board.zones for zone in zones), "a zone has no area")
    winners = {result.winner for result in (board.result, board.held_result) if result}
    _require(winners <= {None, *SEATS}, "there is no such seat")
    _require(max(len(board.overgrowth), len(board.morale_top)) <= MOST_PIECES, "too many pieces")
    _require(all(t.card in cards.morale for t in board.morale_top), "there is no such morale card")
    _require(len(board.deeds) <= MOST_EVENTS, "an activation goes on too long")
    _require(len(board.attacks) < DEEPEST, "attacks are nested too deep")
    for attack in board.attacks:
        _require({attack.attacker, attack.defender} <= board.units.keys(), "there is no such unit")
        colours = {*attack.pool, *(die.colour for die in attack.dice)}
        _require(colours <= cards.dice.keys(), "there is no such die")


def checked_fold(board: Board, entry: Entry) -> Board:
    """`log.folded`, checking the board after each event: it is told and drawn event by event."""
    _require(len(entry.events) <= MOST_EVENTS, f"an entry has over {MOST_EVENTS} events")
    _require(entry.seat in (None, *SEATS), "there is no such seat")
    for index, event in enumerate(entry.events):
        created = isinstance(event, ev.GameCreated)
        _require(not created or (entry.sequence, index) == (1, 0), "it is created twice")
        _check_event(board, event)
        before, board = board, apply(board, event)
        _check_board(board, None if created else before)
    _require(all(u.trays or u.destroyed for u in board.units.values()), "a unit has no trays")
    return board
