"""The recorded games that an event's public pages may link to."""

from collections.abc import Sequence

from replays.models import StoredGame
from tournaments.models import Event
from tournaments.publishing.public_event import Replay
from tournaments.visibility import may_link_game


def replays_at(events: Sequence[Event]) -> dict[int, Replay]:
    """By table. A game that may not be seen is left out, as if it had not been recorded."""
    by_key = {event.pk: event for event in events}
    games = StoredGame.objects.filter(table__event__in=events).select_related("table")
    return {
        game.table.pk: Replay(
            game.public_id, game.final_hash, game.simulated, game.amended, game.table.seat_of_a
        )
        for game in games
        if may_link_game(by_key[game.table.event_id], game)
    }
