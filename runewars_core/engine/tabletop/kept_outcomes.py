"""What a recorded part of a game did, as changes by hand to a board that has since been mended.

A unit that moved stands where it was recorded. Losses and tokens count from the mended board, so
that the correction is not lost again.
"""

from collections.abc import Iterable, Iterator

from runewars_core.engine import commands as cmd
from runewars_core.engine.board import SEATS, Board
from runewars_core.engine.errors import Refused
from runewars_core.engine.rules.abilities.stats import wound_threshold
from runewars_core.engine.rules.adjustments import adjust
from runewars_core.engine.rules.frames import Referee
from runewars_core.engine.unit import Unit


def kept_changes(before: Board, after: Board, mended: Board) -> tuple[cmd.AnyChange, ...]:
    """The changes that do to `mended` what took the recorded game from `before` to `after`."""
    changes = [
        change
        for key, unit in after.units.items()
        for change in _unit_changes(before.units[key], unit, mended.units[key], mended)
    ]
    changes.sort(key=lambda change: not isinstance(change, cmd.MoveUnit | cmd.Occupy))
    return meaningful([*changes, *_mat_changes(before, after, mended)], mended)


def meaningful(changes: Iterable[cmd.AnyChange], board: Board) -> tuple[cmd.AnyChange, ...]:
    """Without those that mean nothing on this board, such as moving a unit that is destroyed."""
    kept = []
    for change in changes:
        ref = Referee(board)
        try:
            adjust(change, ref)
        except Refused:
            continue
        board = ref.board
        kept.append(change)
    return tuple(kept)


def _strength(unit: Unit, threshold: int) -> int:
    """The wounds that it can still take."""
    wounds = [f.wounds for tray in unit.trays for f in tray.figures if not f.upgrade]
    return 0 if unit.destroyed else unit.figures * threshold - max(wounds, default=0)


def _unit_changes(before: Unit, after: Unit, now: Unit, board: Board) -> Iterator[cmd.AnyChange]:
    if now.destroyed and not before.destroyed:
        return
    if after.in_play and after.pose and after.pose != before.pose:
        yield cmd.MoveUnit(now.id, after.pose)
        if after.terrain:
            yield cmd.Occupy(now.id, after.terrain)
    for upgrade in after.upgrades:
        was = before.upgrade(upgrade.id)
        if was and was.state != upgrade.state:
            yield cmd.SetUpgrade(now.id, upgrade.id, upgrade.state)
    for token in sorted({*before.tokens, *after.tokens}):
        if change := after.count(token) - before.count(token):
            yield cmd.SetTokens(now.id, token, max(0, now.count(token) + change))
    threshold = wound_threshold(board, now)
    if change := _strength(after, threshold) - _strength(before, threshold):
        left = max(0, _strength(now, threshold) + change)
        yield cmd.SetFigures(now.id, -(-left // threshold), -left % threshold)


def _mat_changes(before: Board, after: Board, now: Board) -> Iterator[cmd.AnyChange]:
    if after.energy not in (before.energy, now.energy):
        yield cmd.SetEnergy(after.energy)
    for key, piece in after.terrain.items():
        if key not in before.terrain or before.terrain[key].pose != piece.pose:
            yield cmd.MoveTerrain(piece.pose, key, piece.card)
    for key, was in before.markers.items():
        marker = after.markers.get(key)
        if marker != was:
            yield cmd.MoveMarker(key, marker.point, marker.unit) if marker else cmd.MoveMarker(key)
    for key, new in after.markers.items():
        if key not in before.markers:
            yield cmd.MoveMarker(key, new.point, new.unit, new.seat)
    for seat in SEATS:
        if change := after.objective_tokens[seat] - before.objective_tokens[seat]:
            yield cmd.SetObjectiveTokens(seat, max(0, now.objective_tokens[seat] + change))
