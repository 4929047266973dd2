"""The scores of games in play, as a spectator may see them.

They are apart from `PublicEvent` because they change with no write to the event.
"""

from collections.abc import Iterable, Mapping
from functools import partial

from django.db.models import F

from replays import selectors
from replays.access import Access
from replays.models import StoredGame, Visibility
from replays.selectors import RunningScore
from tournaments.cache import StampedCache
from tournaments.publishing.public_event import PublicTable

#: By the game's id. The scores are in the order of the table's players, and not of the seats.
RunningScores = Mapping[str, RunningScore]

_scores = StampedCache[RunningScore](2000)


def running_scores(tables: Iterable[PublicTable]) -> RunningScores:
    """Of the tables that await their result, and have a game that the public may see."""
    replays = {table.replay.id: table.replay for table in tables if table.replay and not table.game}
    games = StoredGame.objects.filter(public_id__in=replays, hidden=False).order_by("pk")
    games = games.annotate(events_delay=F("table__event__spectator_delay"))
    found = {}
    for game in games.exclude(visibility=Visibility.PRIVATE) if replays else ():
        # Someone else's game does not take the event's delay, but the event's pages do.
        game.spectator_delay = max(game.spectator_delay, vars(game)["events_delay"] or 0)
        spectator = Access(game)
        seen = str(selectors.visible_length(spectator))
        now = _scores.get_or_set(game.public_id, seen, partial(selectors.running_score, spectator))
        a = replays[game.public_id].seat_of_a
        found[game.public_id] = now._replace(scores=(now.scores[a], now.scores[1 - a]))
    return found


def score_at(table: PublicTable, scores: RunningScores) -> RunningScore | None:
    return scores.get(table.replay.id) if table.replay else None
