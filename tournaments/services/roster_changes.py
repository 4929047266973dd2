"""What rounds do when a player comes or goes. All run under the event's lock."""

from collections.abc import Sequence

from tournaments.models import Entrant, Event
from tournaments.permissions import Actor
from tournaments.services import pools
from tournaments.services.seating import join_late, leave_draft


def take_in(event: Event, actor: Actor, entrants: Sequence[Entrant]) -> None:
    """For players who are to be paired from now on."""
    if not event.plays_in_pools:
        join_late(event, entrants)
    elif entrants:
        pools.join(event, actor, entrants)


def take_out(event: Event, actor: Actor, entrant: Entrant) -> None:
    """For a player who is no longer to be paired."""
    if event.plays_in_pools:
        pools.follow_draft(event)
    else:
        leave_draft(event, entrant)
    if event.is_league:
        pools.call_off_fixtures(event, actor, entrant)
