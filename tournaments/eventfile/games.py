"""Recorded games inside an event file. They go as a spectator sees them: with no hidden dial."""

from uuid import uuid4

from replays import selectors, services
from replays.access import Access, site_access
from replays.models import Visibility
from runewars_core.site.models import User
from tournaments.models import Event, Table
from tournaments.services import game_links


def game_text(table: Table) -> str | None:
    """A game that is merely linked goes only as far as anyone may now see it."""
    game = table.game
    if game is None or game.hidden:
        return None
    if not game.event_label and game.visibility == Visibility.PRIVATE:
        return None
    return selectors.export_of(site_access(game) if game.event_label else Access(game)).decode()


def restore_game(event: Event, user: User, table: Table, text: str) -> None:
    table.game = services.store_game(
        data=text.encode(), name=f"{table.round}, {table}", key=uuid4(), user=user, restored=True
    )
    table.save(update_fields=["game"])
    services.update_game(access=site_access(table.game), changes=game_links.game_settings(event))
    game_links.name_seats(table)
