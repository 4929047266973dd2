"""Which round each photo of a batch shows, by the time at which it was taken."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from runewars_core.engine.setup import ROUNDS

SAME_MOMENT = timedelta(seconds=30)  # a second try, or the other half of the table


def rounds_by_time(times: Sequence[datetime | None], filled: Collection[int]) -> list[int]:
    """The rounds that are not `filled`, in order, for photos that are in order of time.

    Those that are left over go with the last round.
    """
    free = (round for round in range(ROUNDS + 1) if round not in filled)
    rounds: list[int] = []
    for before, taken in zip([None, *times], times, strict=False):
        again = before and taken and taken - before < SAME_MOMENT
        rounds.append(rounds[-1] if again else next(free, ROUNDS))
    return rounds
