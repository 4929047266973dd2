"""The coach's findings about a game, and about a player's last games."""

from collections.abc import Callable
from typing import NamedTuple

import msgspec
from django.core.cache import cache
from django.db.models import QuerySet
from django.http import HttpRequest

from replays import coaching, store
from replays.access import Access, holds
from replays.models import Job, StoredGame
from replays.selectors.library import games_of
from runewars_core import __version__
from runewars_core.engine.coach.chances import chances_of
from runewars_core.engine.coach.findings import Chances, Review
from runewars_core.engine.coach.habits import Habits, ReviewedGame, habits_of
from runewars_core.site.refusals import Conflict

KEPT_SECONDS = 7 * 86_400
LAST_GAMES = 20


class Coached(NamedTuple):
    chances: Chances
    job: Job | None = None  # for the game as it now stands
    review: Review | None = None
    outdated: bool = False  # there was a review, before an amendment or an upgrade
    withheld: str = ""  # why there is no coach


class LastGames(NamedTuple):
    habits: Habits
    games: dict[str, StoredGame]  # by id, newest first
    unreviewed: list[StoredGame]
    pending: list[StoredGame]


def coached(access: Access, before_estimating: Callable[[], None]) -> Coached:
    """Empty while the game, or one that it was copied from, is being played."""
    game = access.game
    try:
        coaching.require_coachable(game)
    except Conflict as refusal:
        return Coached(Chances((), ()), withheld=refusal.message)
    key, made = coaching.coach_key(game), list(game.jobs.filter(kind=Job.Kind.COACH))
    job = next((one for one in made if one.content_key == key), None)
    return Coached(_chances(game, before_estimating), job, _review(job), bool(made) and not job)


def _review(job: Job | None) -> Review | None:
    return msgspec.convert(job.report, Review) if job and job.status == Job.Status.DONE else None


def _chances(game: StoredGame, before_estimating: Callable[[], None]) -> Chances:
    if game.uploaded and not game.verdict:  # A file's cards may be anything until it is checked.
        return Chances((), ())
    key = f"chances:{__version__}:{coaching.coach_key(game)}"
    kept = cache.get(key)
    if kept is None:
        before_estimating()
        kept = msgspec.json.encode(chances_of(store.load(game).entries))
        cache.set(key, kept, KEPT_SECONDS)
    return msgspec.json.decode(kept, type=Chances)


def own_branches(request: HttpRequest, game: StoredGame) -> QuerySet[StoredGame]:
    """Newest first."""
    return games_of(request).filter(origin=game)


def last_games(request: HttpRequest) -> LastGames:
    """Of those in which the visitor held one side. A branch would repeat its original's rounds."""
    over = (
        games_of(request)
        .filter(
            ~coaching.copies_live_game(),
            finished=True,
            played=True,
            origin_sequence=None,
            uploaded=False,
        )
        .exclude(check_status__in=coaching.UNSOUND)
    )
    seats: dict[StoredGame, int] = {}
    for game in over.order_by("-played_at", "-pk")[: 5 * LAST_GAMES]:
        held = [seat.number for seat in game.both_seats if holds(request, seat)]
        if len(held) == 1 and len(seats) < LAST_GAMES:
            seats[game] = held[0]
    keys = [coaching.coach_key(game) for game in seats]
    jobs = {job.game_id: job for job in Job.objects.filter(game__in=seats, content_key__in=keys)}
    reviews = {game: review for game in seats if (review := _review(jobs.get(game.pk)))}
    pending = [game for game in seats if game.pk in jobs and jobs[game.pk].pending]
    return LastGames(
        habits_of(
            [ReviewedGame(game.public_id, seats[game], one) for game, one in reviews.items()]
        ),
        {game.public_id: game for game in seats},
        [game for game in seats if game not in reviews and game not in pending],
        pending,
    )
