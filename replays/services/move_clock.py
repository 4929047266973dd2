"""How much of their time for a move each player of an online game has used.

As on a chess clock, time runs for whoever is awaited. A player cannot wind back their own clock:
not by a request, whether it is withdrawn or refused, nor by a move that they could take back.
"""

from collections.abc import Sequence
from datetime import datetime

from replays.models import StoredGame
from runewars_core.engine import events as ev
from runewars_core.engine.history.log import Entry
from runewars_core.engine.history.undo import is_telling
from runewars_core.site.db.rows import update_row


def press_clock(game: StoredGame, fresh: Sequence[Entry], *, since: datetime) -> None:
    """After new entries, while `game.awaited` still says who was awaited before them."""
    used = [game.seconds_used_0, game.seconds_used_1]
    if len(game.awaited) == 1 and all(seat.claimed for seat in game.both_seats):
        used[game.awaited[0]] += max(0, int((game.played_at - since).total_seconds()))
    for entry in fresh:
        for seat in _starting_afresh(entry):
            used[seat] = 0
    if used != [game.seconds_used_0, game.seconds_used_1]:
        game.seconds_used_0, game.seconds_used_1 = used
        update_row(game, ["seconds_used_0", "seconds_used_1"])


def _starting_afresh(entry: Entry) -> tuple[int, ...]:
    if entry.seat is None:
        return 0, 1
    for event in entry.events:
        if isinstance(event, ev.ConsentAnswered):
            return (0, 1) if event.agreed else (event.seat,)
    asks = any(isinstance(event, ev.ConsentAsked) for event in entry.events)
    return (0, 1) if is_telling(entry) and not asks else (1 - entry.seat,)
