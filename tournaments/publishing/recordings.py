"""The recorded games that an event's public pages may link to."""

from collections.abc import Sequence

from tournaments.models import Event
from tournaments.publishing.public import Replay


def replays_at(events: Sequence[Event]) -> dict[int, Replay]:
    """By table. Tables hold no recorded game yet."""
    return {}
