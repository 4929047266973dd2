"""What is ahead of a player whose game is over."""

from typing import Literal

from tournaments.models import Entrant, Event, Table
from tournaments.selectors.rounds import plan_of

Outlook = Literal["another-round", "maybe-the-cut", "last-round", "beaten", "champion", "left"]


def outlook_of(event: Event, entrant: Entrant, table: Table) -> Outlook:
    """`table` is theirs in the latest round, and has its result."""
    assert table.result
    round = table.round
    if entrant.status != Entrant.Status.ACTIVE:
        return "left"
    if round.in_cut and table.result.winner != table.side_of(entrant):
        return "beaten"
    if round.in_cut:
        return "champion" if round.players_left == 2 else "another-round"
    plan = plan_of(event)
    if round.number < plan.rounds:
        return "another-round"
    return "maybe-the-cut" if plan.cut else "last-round"
