"""Choosing among each unit's routes, and saying how sure the choice is."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from runewars_core.engine.board import Board
from runewars_core.engine.events import UnitMoved
from runewars_core.engine.geometry import Pose, Template
from runewars_core.engine.reconstruct.finder import RouteFinder
from runewars_core.engine.reconstruct.fitting import LEAST_FRACTION
from runewars_core.engine.reconstruct.noise import UNEXPLAINED
from runewars_core.engine.reconstruct.routes import Route
from runewars_core.engine.reconstruct.surroundings import (
    Place,
    PlayOrder,
    poses_at_width,
    stood_still,
)
from runewars_core.engine.rules import space
from runewars_core.engine.unit import Order, Unit
from runewars_core.engine.value import Value

SURE_OF_ONE = 0.94  # the chance from which one whole template, or a lone reform, is called sure
SURE = 0.99  # and anything else, which more often hides a move that no plan has
ALTERNATIVES = 3
CHARGE_FITS = 4.0  # how much likelier a charge is if it met an enemy, and less likely if not
LAST = 100  # in place of the initiative of a move that no order gave


class Guess(Value, frozen=True):
    """One account of a unit's round. Its last move ends exactly where the unit did."""

    moves: tuple[UnitMoved, ...]
    # The likeliest dials, with a modifier only if it shaped the moves. None: no dial gave them.
    order: Order | None
    chance: float  # that the templates and reforms are these; for a "place", that none fit


class LikelyMoves(Guess, frozen=True):
    sure: bool  # of the moves; several orders may give the same ones
    alternatives: tuple[Guess, ...]  # the next best first


class _Candidate(Struct, frozen=True, gc=False):
    weight: float
    moves: tuple[UnitMoved, ...]
    order: Order | None
    blocker: Place | None = None


def likely_moves(before: Board, after: Board) -> dict[str, LikelyMoves]:
    """The moves of each unit that moved and survived, in the likely order of their activations.

    Of `after` it reads only what a photo shows: each unit's pose, trays, terrain and whether it is
    destroyed. The poses on both boards may be a few millimetres and degrees out.
    """
    ends = {unit.id: _as_seen(unit, after.units[unit.id]) for unit in before.in_play()}
    routes = {
        unit.id: list(RouteFinder(before, ends, unit).routes())
        for unit in before.in_play()
        if _may_have_moved(before, unit, ends[unit.id])
    }
    # Who stood in whose way depends on who went first, which a first pass tells.
    drafts = {key: list(_candidates(each, PlayOrder())) for key, each in routes.items()}
    initiatives = _initiatives({key: _ranked(ends[key], each) for key, each in drafts.items()})
    followers = _followers(drafts)
    guesses = {
        key: _ranked(ends[key], _candidates(each, PlayOrder(initiatives, followers[key])))
        for key, each in routes.items()
    }
    initiatives = _initiatives(guesses)
    likely = {}
    for key in sorted(guesses, key=lambda key: initiatives.get(key, LAST)):
        best, *others = guesses[key]
        if best.moves:
            runners_up = tuple([guess for guess in others if guess.moves][:ALTERNATIVES])
            likely[key] = LikelyMoves(
                best.moves, best.order, best.chance, _is_sure(best), runners_up
            )
    return likely


def _initiatives(guesses: Mapping[str, list[Guess]]) -> dict[str, float]:
    return {key: best.order.action.initiative for key, (best, *_) in guesses.items() if best.order}


def _followers(drafts: Mapping[str, list[_Candidate]]) -> dict[str, dict[str, float]]:
    """For each unit, the chance that each other was stopped by it after it had moved."""
    followers: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for key, candidates in drafts.items():
        total = UNEXPLAINED + sum(each.weight for each in candidates)
        for each in candidates:
            if each.blocker and each.blocker.when == "end":
                followers[each.blocker.obstacle][key] += each.weight / total
    return followers


def _is_sure(guess: Guess) -> bool:
    first, *later = guess.moves
    if first.how == "place":
        return False
    plain = not later and first.fraction == 1
    return guess.chance >= (SURE_OF_ONE if plain else SURE)


def _as_seen(unit: Unit, end: Unit) -> Unit:
    return replace(
        unit, pose=end.pose, trays=end.trays, terrain=end.terrain, destroyed=end.destroyed
    )


def _may_have_moved(board: Board, start: Unit, end: Unit) -> bool:
    if not (start.pose and end.pose and end.in_play and end.trays):
        return False
    if start.terrain or end.terrain:
        return start.terrain != end.terrain
    unmoved = poses_at_width(space.trays_at(board, start), end.width)
    return not any(stood_still(pose, end.pose) for pose in unmoved)


def _ranked(end: Unit, candidates: Iterable[_Candidate]) -> list[Guess]:
    """One guess for each sequence of templates and reforms, the likeliest first."""
    assert end.pose is not None
    placed = UnitMoved(end.id, end.pose, "place", terrain=end.terrain)
    alike: dict[object, list[_Candidate]] = {"place": [_Candidate(UNEXPLAINED, (placed,), None)]}
    for moves, group in groupby(candidates, key=lambda each: each.moves):
        alike.setdefault(_outline(moves), []).extend(group)
    weights = {key: sum(each.weight for each in group) for key, group in alike.items()}
    total = sum(weights.values())
    guesses = []
    for key in sorted(weights, key=lambda key: -weights[key]):
        if weights[key] > total / 1000:
            best = max(alike[key], key=lambda each: each.weight)
            chance = round(weights[key] / total, 3)
            guesses.append(Guess(_finished(best, end.pose), best.order, chance))
    return guesses


def _candidates(routes: list[Route], play: PlayOrder) -> Iterator[_Candidate]:
    """Each route with each order that gives it."""
    for route in routes:
        blocker = route.blocker
        chances: dict[int | None, float] = {}
        for order, weight in route.orders.items():
            initiative = order.action.initiative if order and play.initiatives else None
            if initiative not in chances:
                chances[initiative] = route.chance(initiative, play)
            if _charges(order):
                weight *= CHARGE_FITS if blocker and blocker.kind == "enemy" else 1 / CHARGE_FITS
            yield _Candidate(weight * chances[initiative], route.moves, order, blocker)


def _charges(order: Order | None) -> bool:
    return bool(order and order.modifier and order.modifier.kind.endswith("charge"))


def _outline(moves: tuple[UnitMoved, ...]) -> tuple[Template | None, ...]:
    """What can be told from two boards: a template that was cut short hides its speed."""
    return tuple(
        replace(move.template, speed=0) if move.template and move.fraction < 1 else move.template
        for move in moves
        if move.how == "reform" or (move.template and move.fraction >= LEAST_FRACTION)
    )


def _finished(candidate: _Candidate, end: Pose) -> tuple[UnitMoved, ...]:
    moves = list(candidate.moves)
    if _charges(candidate.order):
        marches = [i for i, move in enumerate(moves) if move.how in ("march", "shift", "leave")]
        charge = next((i for i in marches if moves[i].fraction < 1), marches[-1])
        moves[charge] = replace(moves[charge], charge=True)
    return (*moves[:-1], replace(moves[-1], pose=end)) if moves else ()
