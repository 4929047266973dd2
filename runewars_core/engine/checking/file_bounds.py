"""Bounds on a game from a file, whose cards and events are as untrusted as the rest of it.

These are not rules. They only make sure that every board can be drawn, scored and put into words.
Each check raises ValueError.
"""

from typing import Any

import msgspec

from runewars_core.engine import events as ev
from runewars_core.engine import geometry
from runewars_core.engine.board import SEATS, Board
from runewars_core.engine.catalogue.model import CARD_SECTIONS, MOST_OUTLINE_POINTS
from runewars_core.engine.effects.validation import check_abilities
from runewars_core.engine.history.apply import apply
from runewars_core.engine.history.log import Entry
from runewars_core.engine.rules.inferred_moves import is_possible
from runewars_core.engine.rules.setup.game_creation import MOST_UNITS
from runewars_core.engine.unit import Unit

LARGEST_NUMBER = 100_000
LONGEST_TEXT = 2_000
LONGEST_LIST = 500
DEEPEST = 24
MOST_FILES_OR_RANKS = 40
MOST_EVENTS = 5_000  # in one entry
MOST_PIECES = 100  # of terrain, and of objective tokens
_IN_AN_ATTACK = (ev.AttackRevised, ev.DamageTotalled, ev.AttackEnded)  # `apply` refuses the others


def _require(condition: object, problem: str) -> None:
    if not condition:
        raise ValueError(problem)


def _bounded(value: Any, depth: int = 0) -> None:
    kind = type(value)
    if kind is str:
        _require(len(value) <= LONGEST_TEXT, f"a text is over {LONGEST_TEXT} characters")
    elif kind is int or kind is float:
        _require(abs(value) <= LARGEST_NUMBER, f"a number is over {LARGEST_NUMBER}")
    elif kind is dict or kind is list or kind is tuple:
        _require(len(value) <= LONGEST_LIST, f"a list has over {LONGEST_LIST} items")
        _require(depth < DEEPEST, f"values are nested over {DEEPEST} deep")
        for item in (*value, *value.values()) if kind is dict else value:
            _bounded(item, depth + 1)


def check_opening(board: Board) -> None:
    cards, measures = board.catalogue, board.catalogue.measures
    _bounded(msgspec.to_builtins(board.setup))
    _require(len(board.units) <= 2 * MOST_UNITS, f"there are over {2 * MOST_UNITS} units")
    sizes = (measures.tray, measures.range_segment, measures.token_diameter)
    templates = (*measures.straight, *measures.turn_radii, *measures.wheel_radii)
    angles = (measures.turn_angle, measures.wheel_angle)
    _require(all(1 <= mm <= 1000 for mm in sizes + templates), "a size is not 1 to 1,000 mm")
    _require(all(1 <= a <= 180 for a in angles) and 0 <= measures.arc_angle < 90, "an angle is odd")
    _require(measures.straight and measures.turn_radii and measures.wheel_radii, "no templates")
    _require(all(100 <= mm <= 10_000 for mm in board.setup.area), "the table is an odd size")
    _require(all(cards.dice.get(c) for c in ("red", "blue", "white")), "a die has no faces")
    _require(all(cards.energy), "an energy token has no faces")
    runes = [count for token in cards.energy for face in token for count in face.values()]
    _require(all(0 <= count <= 20 for count in runes), "an energy token has over 20 runes")
    _require(0 < sum(card.copies for card in cards.morale.values()) <= 500, "the deck is odd")
    _require(all(card.copies >= 0 for card in cards.morale.values()), "the deck is odd")
    keyed = [pair for name in CARD_SECTIONS for pair in getattr(cards, name).items()]
    _require(all(key == card.id for key, card in keyed), "a card's id is not its key")
    for unit_card in cards.units.values():
        _require(1 <= unit_card.figures_per_tray <= 9, "a tray holds 1 to 9 figures")
        _require(unit_card.wound_threshold >= 1, "a wound threshold is below 1")
    for piece in cards.terrain.values():
        points = len(piece.outline)
        _require(
            3 <= points <= MOST_OUTLINE_POINTS, f"an outline has 3 to {MOST_OUTLINE_POINTS} points"
        )
        _require(all(isinstance(k.value, int) for k in piece.keywords), "a keyword has no number")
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
