"""Rounds of bots' games as photos would give them, and the marking of guesses against the truth."""

from collections import Counter, defaultdict
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine.armies import random_army
from runewars_core.engine.board import Board
from runewars_core.engine.bots import play_on
from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.game import new_game
from runewars_core.engine.geometry import rounded_pose
from runewars_core.engine.history.apply import apply, opening_board
from runewars_core.engine.setup import Settings


class Round(NamedTuple):
    before: Board
    after: Board
    moves: dict  # each surviving unit's moves that count, if it made any


def bot_events(seed, bot="tactical"):
    """Every event of a 200-point game between random armies."""
    rng, cards = Random(seed), builtin_catalogue()
    armies = random_army(rng, cards), random_army(rng, cards)
    *_, game = play_on(new_game(Settings("standard"), armies, cards).settled(rng), (bot, bot), rng)
    return [event for entry in game.entries for event in entry.events]


def counted(move, facing):
    """A move as it is compared, from the facing before it; None if it counts as no move."""
    if move.how == "reform":
        return "reform" if abs((move.pose.facing - facing + 180) % 360 - 180) >= 15 else None
    template = move.template
    if template is None or move.fraction < 1 / 20:
        return None
    speed = template.speed if move.fraction == 1 else None
    return template.kind, template.direction, template.side, speed


def all_counted(moves, facing):
    facings = [facing, *(move.pose.facing for move in moves)]
    return [each for each in map(counted, moves, facings) if each]


def rounds_of(events):
    board, before, moves = opening_board(events[0]), None, defaultdict(list)
    for event in events[1:]:
        if before and isinstance(event, ev.RoundStarted | ev.GameEnded):
            yield Round(before, board, {u.id: moves[u.id] for u in board.in_play() if moves[u.id]})
        if before and isinstance(event, ev.UnitMoved) and before.units[event.unit].in_play:
            moves[event.unit] += all_counted([event], board.units[event.unit].pose.facing)
        board = apply(board, event)
        if isinstance(event, ev.RoundStarted):
            before, moves = board, defaultdict(list)


def photographed(board, rng, mm=6, degrees=4):
    """With normal errors of those standard deviations in x, y and facing, and no contacts.

    A destroyed unit is not in a photo, so it has no pose.
    """

    def seen(unit):
        if not unit.in_play:
            return replace(unit, pose=None, contacts={})
        x, y, facing = unit.pose.x, unit.pose.y, unit.pose.facing
        pose = rounded_pose(rng.gauss(x, mm), rng.gauss(y, mm), rng.gauss(facing, degrees))
        return replace(unit, pose=pose, contacts={})

    return replace(board, units={key: seen(unit) for key, unit in board.units.items()})


def photographed_rounds(events, seed):
    rng = Random(seed)
    for before, after, moves in rounds_of(events):
        yield Round(photographed(before, rng), photographed(after, rng), moves)


def marks(round_, guesses):
    """A unit that did not move, but is said to have, counts against `sure` and as `invented`."""
    tally = Counter(moved=len(round_.moves))
    for key, guess in guesses.items():
        truth, facing = round_.moves.get(key, []), round_.before.units[key].pose.facing
        named = [all_counted(each.moves, facing) for each in (guess, *guess.alternatives)]
        if truth:
            tally.update(right=named[0] == truth, offered=truth in named, sure=guess.sure)
            tally.update(sure_and_right=guess.sure and named[0] == truth)
        elif named[0]:
            tally.update(invented=1, sure=guess.sure)
    return tally
