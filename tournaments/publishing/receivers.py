"""Public pages are kept until their event changes, so a change to one of its games must count."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from replays.models import Game
from runewars_core.site import live
from tournaments.models import Event


@receiver([post_save, pre_delete], sender=Game)
def game_changed(instance: Game, created: bool = False, **_: Any) -> None:
    """Its settings, not its moves: those are saved without this signal."""
    if not created:
        for event in Event.objects.filter(tables__game=instance):
            # Afterwards, because events are locked before games and never the other way round.
            transaction.on_commit(partial(_announce, event))


def _announce(event: Event) -> None:
    Event.objects.filter(pk=event.pk).update(revision=F("revision") + 1)
    live.publish(event.channel, event.public_channel)
