"""Who answers for a game: its event's organizer, or else whoever made it.

A game is listed only if its keeper is trusted, and it counts toward its keeper's quota.
"""

from collections.abc import Callable
from typing import Any

from django.db.models import (
    BigIntegerField,
    Case,
    Count,
    Exists,
    F,
    Q,
    QuerySet,
    Subquery,
    Sum,
    When,
)
from django.db.models.functions import Coalesce

from replays.models import BattleReport, Challenge, Job, Note, Photo, StoredGame
from runewars_core.site.accounts import quotas
from runewars_core.site.models import User

GAME_BYTES = 20_000  # its rows and its check's report
NOTE_BYTES = 10_000  # the most that editing can make of one
REPORT_BYTES = 250_000  # likewise, so that typing in one is never refused

Organizers = Callable[[], QuerySet[Any, Any]]
_organizers: list[Organizers] = []


def organizers(subquery: Organizers) -> Organizers:
    """Register a subquery for the account that runs the event of the game `OuterRef("pk")`."""
    _organizers.append(subquery)
    return subquery


def with_keepers() -> QuerySet[StoredGame]:
    """All games, each with a `keeper` to filter by: an account's id, or null."""
    keeper = Coalesce(
        *(Case(When(event_label__gt="", then=Subquery(subquery()))) for subquery in _organizers),
        "owner",
        output_field=BigIntegerField(),
    )
    return StoredGame.objects.alias(keeper=keeper)


def at_no_table() -> Q:
    return Q(*(~Exists(subquery()) for subquery in _organizers))


def keeper_of(game: StoredGame) -> User | None:
    if not game.event_label:
        return User.objects.filter(pk=game.owner_id).first() if game.owner_id else None
    row = with_keepers().filter(pk=game.pk).annotate(account=F("keeper"))
    return User.objects.filter(pk__in=row.values("account")).first()


def kept_by(users: QuerySet[User] | None) -> Q:
    return Q(keeper__isnull=True) if users is None else Q(keeper__in=users.values("pk"))


@quotas.meter
def _games_and_notes(users: QuerySet[User] | None) -> int:
    games = with_keepers().filter(kept_by(users))
    totals = games.aggregate(count=Count("pk"), size=Sum("size", default=0))
    notes = Note.objects.filter(Q(author=None) if users is None else Q(author__in=users))
    return int(totals["size"] + totals["count"] * GAME_BYTES + notes.count() * NOTE_BYTES)


@quotas.meter
def _challenges(users: QuerySet[User] | None) -> int:
    waiting = Challenge.objects.filter(Q(owner=None) if users is None else Q(owner__in=users))
    return waiting.count() * GAME_BYTES


@quotas.meter
def _photos(users: QuerySet[User] | None) -> int:
    photos = Photo.objects.filter(game__in=with_keepers().filter(kept_by(users)).values("pk"))
    return int(photos.aggregate(size=Sum("size", default=0))["size"])


@quotas.meter
def _coach_reviews(users: QuerySet[User] | None) -> int:
    games = with_keepers().filter(kept_by(users)).values("pk")
    reviews = Job.objects.filter(kind=Job.Kind.COACH, game__in=games)
    return int(reviews.aggregate(size=Sum("size", default=0))["size"])


@quotas.meter
def _battle_reports(users: QuerySet[User] | None) -> int:
    reports = BattleReport.objects.filter(Q(author=None) if users is None else Q(author__in=users))
    return reports.count() * REPORT_BYTES
