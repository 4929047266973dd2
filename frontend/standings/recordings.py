"""Where a recorded game is watched: on the site, or in a file of its own."""

from frontend.review.files import standalone_html
from replays import selectors
from replays.access import Access
from replays.models import StoredGame
from runewars_core.engine.present.recording import Recording
from tournaments.publishing.public_event import PublicEvent, PublicTable, Replay


def replay_url(replay: Replay) -> str:
    return StoredGame(public_id=replay.id).get_absolute_url()


def standalone_replay(event: PublicEvent, table: PublicTable, home: str) -> bytes:
    """The game as a spectator saw it, under the event's names and with a link to `home`."""
    assert table.replay
    assert table.b
    game = StoredGame.objects.select_related("table").get(public_id=table.replay.id)
    names = (table.a.label, table.b.label)
    recording = Recording(
        tuple(selectors.entries_of(Access(game), side="spectator")),
        players=(names[1], names[0]) if game.table.seat_of_a else names,
        title=f"{event.name} · {event.round_of[table.round].name}",
        simulated=game.simulated,
    )
    return standalone_html(recording, back=(home, event.name), lines_of_sight=False).encode()
