"""A game's settings, and the one way to remove it."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from replays import signals, store
from replays.access import Access
from replays.models import Game
from replays.services import renders
from replays.services.writing import lock
from runewars_core.site import live
from runewars_core.site.refusals import Conflict, Forbidden, Invalid
from runewars_core.site.triggers import allow_purge

SETTINGS = frozenset({"title", "visibility", "spectator_delay"})
MODERATED = frozenset({"hidden", "event_label", "simulated"})


@transaction.atomic
def update_game(*, access: Access, changes: Mapping[str, Any]) -> Game:
    """It locks the game's event, so call it before anything else that locks the game."""
    access.require_manager()
    if unknown := changes.keys() - SETTINGS - MODERATED:
        raise Invalid(_("A game has no setting “%(name)s”.") % {"name": min(unknown)})
    if changes.keys() & MODERATED and not access.moderates:
        raise Forbidden(_("Only the site's owner may change that."))
    game = access.game
    signals.settings_changing.send(Game, game=game)
    lock(game)
    shown = (game.title, game.simulated)
    for name, value in changes.items():
        setattr(game, name, value[:200] if name == "event_label" else value)
    game.clean_fields(exclude=[f.name for f in Game._meta.fields if f.name not in changes])
    game.save(update_fields=changes)
    if (game.title, game.simulated) != shown:
        renders.redraw(game)
    live.publish(game.channel)
    return game


def purge_game(*, access: Access) -> None:
    """Remove a whole game, with its notes and its rendered files."""
    access.require_manager()
    game = access.game
    with allow_purge():
        signals.settings_changing.send(Game, game=game)
        lock(game)
        if game.event_label and not access.moderates:
            raise Conflict(_("This game is part of an event's record, so it cannot be deleted."))
        renders.discard(game.jobs.all())
        live.publish(game.channel)
        store.forget(game)
        Game.objects.filter(pk=game.pk).delete()
