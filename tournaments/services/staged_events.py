"""Events that are too large to store, or to delete, in one transaction.

Such an event is `staged`: it has no organizer and no address, and `Event`'s managers leave it out.
An import fills it in short transactions, and one more releases it, so none is seen half stored.
A deletion stages it first, and then empties it. A sweep clears whatever a kill has left.
"""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from replays import services as games
from replays.access import site_access
from replays.models import StoredGame
from runewars_core.packs.models import STAGED, Pack
from runewars_core.site.db.long_writes import batches, giving_way
from runewars_core.site.refusals import Conflict
from runewars_core.site.slugs import unguessable
from runewars_core.site.triggers import allow_purge
from tournaments.models import Event, Receipt
from tournaments.services.game_sync import own_games
from tournaments.services.transaction import validate

ABANDONED_AFTER = datetime.timedelta(minutes=10)


class Staging:
    """The events of one import."""

    def __init__(self) -> None:
        self._ids: list[int] = []

    def add(self, event: Event) -> None:
        mark_staged(event)
        validate(event)
        self.keep_alive()
        event.save()
        self._ids.append(event.pk)

    def keep_alive(self) -> None:
        self._update(staged_at=timezone.now())

    def release(self) -> None:
        """Inside the last transaction, which must also give each an address and an organizer."""
        self._update(staged=False, staged_at=None)

    def _update(self, **values: object) -> None:
        alive = Event.staged_only.filter(pk__in=self._ids, staged_at__isnull=False)
        if alive.update(**values) < len(self._ids):
            raise Conflict(_("The import took too long, and nothing was saved. Try again."))

    def discard_unreleased(self) -> None:
        discard(Event.staged_only.filter(pk__in=self._ids))


@contextmanager
def staging() -> Iterator[Staging]:
    staged = Staging()
    with giving_way():
        try:
            yield staged
        finally:
            staged.discard_unreleased()


def mark_staged(event: Event) -> None:
    event.staged, event.staged_at, event.slug = True, timezone.now(), STAGED + unguessable(20)


def staged_packs(event: Event) -> QuerySet[Pack]:
    """Those that came in the same file. Their addresses begin with the staged event's."""
    return Pack.objects.filter(slug__startswith=f"{event.slug}-")


def discard(events: QuerySet[Event]) -> None:
    """It is safe to run twice at once."""
    with giving_way():
        for event in events.filter(staged=True):
            _let_games_go(event)
            for rows in (
                *(Receipt.objects.filter(event=event), event.history.all()),
                *(event.calls.all(), event.penalties.all(), event.casual_games.all()),
                *(event.tables.all(), event.stages.all(), event.entrants.all()),
            ):
                _delete(rows)
            with allow_purge():
                Event.staged_only.filter(pk=event.pk).delete()
                staged_packs(event).delete()


def _let_games_go(event: Event) -> None:
    """A deleted event's games stay. Those of an import that failed go with it."""
    theirs = own_games(event) if event.deleted else StoredGame.objects.filter(table__event=event)
    for pk in list(theirs.values_list("pk", flat=True)):
        with transaction.atomic():
            for game in StoredGame.objects.select_for_update().filter(pk=pk):
                if event.deleted:
                    games.release_game(game=game)
                else:
                    games.purge_game(access=site_access(game))


def _delete(rows: QuerySet[Any]) -> None:
    for batch in batches(list(rows.order_by().values_list("pk", flat=True))):
        with allow_purge():
            rows.model.objects.filter(pk__in=batch).only("pk").delete()


def discard_abandoned() -> None:
    """What an import or a deletion left when its process was stopped."""
    silent = Q(staged_at__lt=timezone.now() - ABANDONED_AFTER) | Q(staged_at=None)
    if Event.staged_only.filter(silent).exists():
        # An import that was only asleep must not release what is being cleared.
        Event.staged_only.filter(silent).update(staged_at=None)
        discard(Event.staged_only.filter(staged_at=None))
