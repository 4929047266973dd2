"""Where a recorded game is watched: on the site, or in a file of its own."""

from replays.models import Game
from tournaments.publishing.public import PublicEvent, PublicTable, Replay


def replay_url(replay: Replay) -> str:
    return Game(public_id=replay.id).get_absolute_url()


def standalone_replay(event: PublicEvent, table: PublicTable) -> bytes:
    raise NotImplementedError
