"""What is ahead of a player whose game is over."""

from collections.abc import Callable
from typing import Literal

from tournaments.models import Entrant, Event, Table
from tournaments.rules.event_types import Plan
from tournaments.selectors.results import bracket_of
from tournaments.selectors.rounds import progress_of

Outlook = Literal["another-round", "maybe-the-cut", "last-round", "beaten", "champion", "left"]


def outlook_of(plan: Plan, entrant: Entrant, table: Table) -> Outlook:
    """`table` is theirs in the latest round, and has its result."""
    assert table.result
    round = table.round
    if entrant.status != Entrant.Status.ACTIVE:
        return "left"
    if round.in_cut and table.result.winner != table.side_of(entrant):
        return "beaten"
    if round.in_cut:
        return "champion" if round.players_left == 2 else "another-round"
    if round.number < plan.rounds:
        return "another-round"
    return "maybe-the-cut" if plan.cut else "last-round"


def who_may_play_again(event: Event) -> Callable[[Entrant], bool]:
    """Whether a league may yet give a fixture to a player who has none."""
    progress, bracket = progress_of(event), bracket_of(event)
    if progress.next_stage is None or bracket is None:
        return lambda _entrant: progress.next_stage is not None
    waiting = {
        player for round in bracket.rounds for m in round if not m.decided for player in (m.a, m.b)
    }
    beaten = bracket.beaten_semi_finalists if event.third_place else ()
    return lambda entrant: entrant.player in waiting or entrant.player in beaten
