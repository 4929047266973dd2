"""Luck apart from play. A roll's luck is the change in the expected chance to win across it.

The evaluator does not read dice, so the expectation is sampled: the activation is played out from
just before the roll, and from just after it. What luck does not explain is put down to play.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from random import Random
from statistics import fmean
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.analysis.evaluation import chance
from runewars_core.engine.board import Board
from runewars_core.engine.bots import bot_command
from runewars_core.engine.coach.findings import Luck
from runewars_core.engine.decide import State, decide, open_decisions, read_stack
from runewars_core.engine.errors import Refused
from runewars_core.engine.history import log
from runewars_core.engine.history.log import Entry
from runewars_core.engine.rules.phases.energy import CastEnergy

Source = Literal["dice", "morale", "runes"]
MOST_DECISIONS = 200  # in one playout: an activation takes about ten
_SOURCES: dict[type, Source] = {
    ev.DiceRolled: "dice",
    ev.AbilityRolled: "dice",
    ev.MoraleDrawn: "morale",
    ev.MoralePeeked: "morale",
    ev.EnergyCast: "runes",
}
_BY_HAND = cmd.Checkpoint | cmd.Adjust | cmd.KeepOutcome | cmd.DeclareResult


class _Moment(NamedTuple):
    entry: Entry
    board: Board  # after it


class _Roll(NamedTuple):
    """An attack's roll with its rerolls, a draw, or a cast."""

    source: Source
    before: _Moment
    after: _Moment


def luck_of(entries: Sequence[Entry], samples: int, progress: Callable[[float], None]) -> Luck:
    moments = list(_moments(entries))
    if len(moments) > 1 and isinstance(moments[-1].entry.command, cmd.Concede | cmd.Forfeit):
        del moments[-1]
    first = next((n for n, moment in enumerate(moments) if moment.board.round), len(moments) - 1)
    moments = moments[first:]
    start, final = chance(moments[0].board), chance(moments[-1].board)
    unrecorded = sum(
        chance(after.board) - chance(before.board)
        for before, after in pairwise(moments)
        if isinstance(after.entry.command, _BY_HAND)
    )
    rolls = _rolls(moments)
    known: dict[tuple[int, bool], float] = {}

    def expected(moment: _Moment, *, casting: bool = False) -> float:
        key = moment.entry.sequence, casting
        if key not in known:
            known[key] = _expected(moment, samples, casting=casting)
        return known[key]

    luck = Counter[Source]()
    for done, (source, before, after) in enumerate(rolls):
        progress(done / len(rolls))
        try:
            change = expected(after) - expected(before, casting=source == "runes")
        except (Refused, msgspec.DecodeError):  # It was played under rules that have changed since.
            continue
        luck.update({source: change})
    play = final - start - unrecorded - luck.total()
    parts = start - 0.5, luck["dice"], luck["morale"], luck["runes"], play, unrecorded, final
    return Luck(*(round(float(part), 4) for part in parts))


def _moments(entries: Sequence[Entry]) -> Iterator[_Moment]:
    board = log.opening(entries)
    for entry in log.not_undone(entries):
        board = log.folded(board, entry)
        yield _Moment(entry, board)


def _rolls(moments: Sequence[_Moment]) -> list[_Roll]:
    rolls: list[_Roll] = []
    for before, after in pairwise(moments):
        command = after.entry.command
        drawn = next((event for event in after.entry.events if type(event) in _SOURCES), None)
        if isinstance(command, cmd.EnterLosses):
            rolls.append(_Roll("dice", before, after))
        elif isinstance(command, cmd.Draw) and drawn:
            again = isinstance(drawn, ev.DiceRolled) and drawn.rerolled
            if again and rolls and rolls[-1].source == "dice":
                before = rolls.pop().before
            rolls.append(_Roll(_SOURCES[type(drawn)], before, after))
    return rolls


def _expected(moment: _Moment, samples: int, *, casting: bool) -> float:
    """The mean chance once the activation is over. The next cast is made only if `casting`."""
    entry = moment.entry
    state = State(replace(moment.board, mode="online"), read_stack(entry.stack), entry.sequence)
    rng = Random(entry.sequence)
    ends: list[float] = []
    known: dict[bytes, float] = {}  # Many rolls end alike, and weighing a board is the slow part.
    for _sample in range(samples):
        board, rolled = _played_out(state, rng, casting=casting)
        key = msgspec.json.encode((board.units, sorted(board.energy), board.markers, board.result))
        if key not in known:
            known[key] = chance(board)
        ends.append(known[key])
        if not rolled:
            break
    return fmean(ends)


def _played_out(state: State, rng: Random, *, casting: bool) -> tuple[Board, bool]:
    rolled = False
    for _step in range(MOST_DECISIONS):
        if not state.stack or (isinstance(state.stack[-1], CastEnergy) and not casting):
            break
        decision = next(iter(open_decisions(state)), None)
        if decision is None:
            break
        command = bot_command("tactical", state.board, decision, rng)
        outcome = decide(state, decision.seat, command)
        state = State(outcome.board, outcome.stack, state.sequence + 1)
        rolled, casting = rolled or decision.chance is not None, False
    return state.board, rolled
