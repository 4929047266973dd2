"""Where a recorded game is watched: on the site, or in a file of its own."""

from tournaments.publishing.public import PublicEvent, PublicTable, Replay


def replay_url(replay: Replay) -> str:
    return f"/games/{replay.id}/"


def standalone_replay(event: PublicEvent, table: PublicTable, *, back: str) -> bytes:
    raise NotImplementedError
