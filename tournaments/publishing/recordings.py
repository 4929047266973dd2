"""The recorded games that an event's public pages may link to."""

from collections.abc import Sequence

from replays.models import Game, Visibility
from tournaments.models import Event
from tournaments.publishing.public import Replay


def replays_at(events: Sequence[Event]) -> dict[int, Replay]:
    """By table. A private or hidden game is left out, as if it had not been recorded."""
    games = Game.objects.filter(table__event__in=events, hidden=False)
    rows = games.exclude(visibility=Visibility.PRIVATE).values_list(
        "table", "public_id", "finished", "head", "simulated"
    )
    # Until a game ends, its hash would give its hidden dials away.
    return {
        table: Replay(public_id, head if finished else "", simulated)
        for table, public_id, finished, head, simulated in rows
    }
