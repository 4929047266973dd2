"""The chance to win, from the start of the first round to the end of the game."""

from collections.abc import Sequence

from runewars_core.engine import events as ev
from runewars_core.engine.analysis.evaluation import chance
from runewars_core.engine.coach.findings import Chances, EntryChance, RoundChance
from runewars_core.engine.history import log

_SETTLED = (ev.RoundStarted, ev.ActivationEnded, ev.CheckpointRecorded, ev.GameEnded)
MOST_POINTS = 400  # a 200-point game has about 100; past this, only rounds and the end are kept


def chances_of(entries: Sequence[log.Logged]) -> Chances:
    """Whatever was undone is left out."""
    rounds, course = [], list[EntryChance]()
    board = log.opening(entries)
    for entry in log.not_undone(entries):
        board = log.folded(board, entry)
        if not any(isinstance(event, _SETTLED) for event in entry.events):
            continue
        starts = any(isinstance(event, ev.RoundStarted) for event in entry.events)
        if starts or board.result or (board.round and len(course) < MOST_POINTS):
            course.append(EntryChance(entry.sequence, round(chance(board), 4)))
        if starts:
            rounds.append(RoundChance(board.round, course[-1].chance, entry.sequence))
    return Chances(tuple(rounds), tuple(course))
