"""Public pages are kept until their event changes, so a change to one of its games must count."""

from collections.abc import Collection
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from replays.models import StoredGame
from replays.signals import settings_changing
from runewars_core.packs.models import Pack
from runewars_core.site.accounts.people import status_changed
from runewars_core.site.models import User
from tournaments.models import Event
from tournaments.publishing.services import redraw_events_of
from tournaments.services.transaction import announce, lock


@receiver(settings_changing)
def game_changing(game: StoredGame, **_: Any) -> None:
    """In the same transaction, so that no crash leaves a private game's link on a kept page."""
    for event in Event.objects.filter(tables__game=game):
        lock(event)
        announce(event)


@receiver([post_save, pre_delete], sender=StoredGame)
def game_changed(instance: StoredGame, created: bool = False, **_: Any) -> None:
    """The game may have been attached to a table between that signal and its own lock."""
    if not created:
        for event in Event.objects.filter(tables__game=instance):
            # Afterwards, because events are locked before games and never the other way round.
            transaction.on_commit(partial(announce, event))


@receiver(post_save, sender=Pack)
def pack_changed(instance: Pack, update_fields: Collection[str] | None = None, **_: Any) -> None:
    """Hiding a pack takes its name off its events' pages."""
    if "hidden" in (update_fields or ()):
        for event in Event.objects.filter(pack__pack=instance):
            announce(event)


@receiver(status_changed)
def account_changed(user: User, **_: Any) -> None:
    """A suspension takes the links to its profile off its events' pages."""
    redraw_events_of(user)
