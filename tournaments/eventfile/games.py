"""Recorded games inside an event file. They go as a spectator sees them: with no hidden dial."""

from uuid import uuid4

from django.db import transaction

from replays import selectors, services
from replays.access import Access, site_access
from runewars_core.packs.models import PackVersion
from runewars_core.site.models import User
from tournaments.eventfile.format import GameText, SavedTable
from tournaments.models import Event, Table
from tournaments.services import game_sync
from tournaments.visibility import may_link_game


def game_text(table: Table) -> GameText | None:
    """A game that is merely linked goes only as far as anyone may now see it."""
    game = table.game
    if game is None or not may_link_game(table.event, game, insider=True):
        return None
    access = site_access(game) if game.event_label else Access(game)
    return GameText(lambda: selectors.export_of(access).decode())


def restore_game(
    event: Event, user: User, table: Table, saved: SavedTable, pack: PackVersion | None
) -> None:
    assert saved.game is not None
    read = services.read_game_file(
        data=saved.game.fetch().encode(),
        name=f"{table.round}, {table}",
        key=uuid4(),
        user=user,
        restored=True,
        pack=pack,
        pace=saved.game_pace,
    )
    read.game.hidden = True  # until its event is released
    with transaction.atomic():  # Only its table leads to it, if the restore is given up.
        table.game = services.keep_game(read)
        table.save(update_fields=["game"])
    game_sync.adopt(
        event, table, visibility=saved.game_visibility, spectator_delay=saved.game_delay
    )
    services.check_against(game=table.game, pack_id=table.game.pack_id)
