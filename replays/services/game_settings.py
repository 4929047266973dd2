"""A game's settings, and the one way to remove it."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from replays import signals, store
from replays.access import Access, apply_stricter
from replays.models import StoredGame, Visibility
from replays.services import jobs, photos, renders
from replays.services.locking import lock
from runewars_core.site import live
from runewars_core.site.refusals import Conflict, Forbidden, Invalid
from runewars_core.site.triggers import allow_purge

SETTINGS = frozenset({"title", "visibility", "spectator_delay"})
MODERATED = frozenset({"hidden", "simulated"})
_CHOICES = (
    *("visibility", "own_visibility", "event_visibility"),
    *("spectator_delay", "own_delay", "event_delay"),
)


@transaction.atomic
def update_game(*, access: Access, changes: Mapping[str, Any]) -> StoredGame:
    """It locks the game's event, so call it before anything else that locks the game."""
    access.require_manager()
    if unknown := changes.keys() - SETTINGS - MODERATED:
        raise Invalid(_("A game has no setting “%(name)s”.") % {"name": min(unknown)})
    if changes.keys() & MODERATED and not access.moderates:
        raise Forbidden(_("Only the site's owner may change that."))
    game = access.game
    signals.settings_changing.send(StoredGame, game=game)
    lock(game)
    shown = (game.title, game.simulated)
    for name, value in changes.items():
        setattr(game, name, value)
    game.clean_fields(exclude=[f.name for f in StoredGame._meta.fields if f.name not in changes])
    game.own_visibility = changes.get("visibility", game.own_visibility)
    game.own_delay = changes.get("spectator_delay", game.own_delay)
    apply_stricter(game)
    game.save(update_fields={*changes, *_CHOICES})
    if (game.title, game.simulated) != shown:
        renders.redraw(game)
    live.publish(game.channel)
    return game


@transaction.atomic
def limit_game(*, game: StoredGame, label: str, visibility: str, spectator_delay: int) -> None:
    """Hold a game to what its event allows. The caller has locked the event."""
    wanted = (label[:200], visibility, spectator_delay)
    if wanted != (game.event_label, game.event_visibility, game.event_delay):
        lock(game)
        game.event_label, game.event_visibility, game.event_delay = wanted
        _put_in_force(game)
        for branch in game.branches.filter(event_label=""):  # It shows the same armies.
            limit_game(game=branch, label="", visibility=visibility, spectator_delay=0)


@transaction.atomic
def release_game(*, game: StoredGame) -> None:
    """Part a game from its event. What was in force becomes its own choice, so nothing opens."""
    lock(game)
    game.own_visibility, game.own_delay = game.visibility, game.spectator_delay
    game.event_label, game.event_visibility, game.event_delay = "", Visibility.PUBLIC, 0
    _put_in_force(game)
    check_against(game=game, pack_id=game.pack_id)
    for branch in game.branches.filter(event_label=""):
        release_game(game=branch)


@transaction.atomic
def check_against(*, game: StoredGame, pack_id: UUID | None) -> None:
    """Have the check compare the game with this pack. The game itself never changes."""
    if game.check_pack_id != pack_id:
        lock(game)
        game.check_pack_id, game.check_status = pack_id, ""
        game.save(update_fields=["check_pack", "check_status"])
        jobs.recheck(games=[game])


def _put_in_force(game: StoredGame) -> None:
    apply_stricter(game)
    game.save(update_fields=["event_label", *_CHOICES])
    live.publish(game.channel)


def purge_game(*, access: Access) -> None:
    """Remove a whole game, with its notes, its photos and its rendered files."""
    access.require_manager()
    game = access.game
    with allow_purge():
        signals.settings_changing.send(StoredGame, game=game)
        lock(game)
        if game.event_label and not access.moderates:
            raise Conflict(_("This game is part of an event's record, so it cannot be deleted."))
        renders.discard(game.jobs.all())
        photos.discard(game.photos.all())
        live.publish(game.channel)
        store.forget(game)
        game.branches.update(origin=game.origin)  # so that they still follow its event
        StoredGame.objects.filter(pk=game.pk).delete()
