"""A player's game for a table whose result is already in. The opponent or staff must agree.

The game never bears on that result.
"""

from collections.abc import Sequence
from uuid import UUID, uuid5

from django.utils.translation import gettext as _

from replays import services as games
from replays.access import Access, access_to, site_access
from replays.models import StoredGame, Visibility
from runewars_core.engine.commands import DeclareResult
from runewars_core.site.refusals import Conflict, Forbidden, Invalid
from tournaments.models import Event, GameRequest, Table
from tournaments.permissions import Actor, Permission, require
from tournaments.services import game_sync
from tournaments.services.games import armies_at, attach, create_game_at, require_free
from tournaments.services.transaction import record, service


@service(Permission.PLAY)
def offer_game(
    *,
    event: Event,
    actor: Actor,
    key: UUID,
    table: Table,
    game: StoredGame | None = None,
    seat_of_a: int = 0,
    seat_tokens: Sequence[str] = (),
) -> Table:
    """Ask to attach a finished game of one's own to one's table, once its result is in.

    Without a game, it asks for a new one of the two lists and the result, to fill in afterwards.
    """
    if not table.side_of(actor.entrant):
        raise Forbidden(_("That is not your table."))
    require_free(table)
    if not table.was_played:
        raise Conflict(_("A game can be added once its table has been played and has its result."))
    if seat_of_a not in (0, 1):
        raise Invalid(_("A seat is 0 or 1."), field="seat_of_a")
    if game is None:
        armies_at(table)
    elif access_to(game, actor.user, seat_tokens).manages:
        _require_attachable(game)
    else:
        raise Forbidden(_("Only whoever made a game may offer it."))
    (opponent,) = (entrant for entrant in table.players if entrant != actor.entrant)
    asked = table.game_request
    if asked and asked.asker == opponent:
        raise Conflict(_("Your opponent has already asked. Agree to that, or refuse it first."))
    assert actor.entrant
    GameRequest.objects.filter(table=table).delete()  # An agreement names the request that it saw.
    GameRequest.objects.create(
        table=table,
        asker=actor.entrant,
        opponent=opponent,
        mode=GameRequest.LATE,
        game=game,
        seat_of_a=seat_of_a,
    )
    record(event, actor, "game-requested", table=table, mode="table")
    return table


def _require_attachable(game: StoredGame) -> None:
    if game.event_label or Table.objects.filter(game=game).exists():
        raise Conflict(_("That game already belongs to a table."))
    if not game.finished:
        raise Conflict(_("That game is not over. Enter its result first."))


@service(Permission.SEE_EVENT)
def agree_to_game(
    *, event: Event, actor: Actor, key: UUID, table: Table, request: int | None = None
) -> Table:
    """Agree to the game that a player has offered for a table. It becomes the event's."""
    require(event, actor, Permission.PLAY if table.side_of(actor.entrant) else Permission.RULE)
    asked = table.game_request
    if asked is None or not asked.is_late or request not in (None, asked.pk):
        raise Conflict(_("That request has been withdrawn or changed. Look again."))
    if asked.asker == actor.entrant:
        raise Forbidden(_("Your opponent or the event's staff must agree."))
    if asked.game:
        _require_attachable(asked.game)
    game = asked.game or _of_the_result(event, table, key)
    attach(
        event, actor, table, game, asked.seat_of_a if asked.game else 0, adopt=True, accept=False
    )
    if not asked.game:
        game_sync.adopt(event, table, visibility=Visibility.PUBLIC)
    asked.delete()
    return table


def _of_the_result(event: Event, table: Table, key: UUID) -> StoredGame:
    game = create_game_at(event, table, key, "table")
    ending = _declared(table, seat_of_a=0)
    games.submit(access=site_access(game), key=uuid5(key, "result"), commands=[ending])
    return game


def end_as_confirmed(*, access: Access, key: UUID) -> None:
    """End a record with its table's confirmed result. It proposes nothing, as the table has one.

    A player asks for it, because the end shows their photos, and a slip may be for another table.
    """
    access.require_player_or_judge()
    if access.game.finished:  # The opponent pressed first.
        return
    table = Table.objects.filter(game=access.game).first()
    if table is None or not table.game_is_left_open:
        raise Conflict(_("This game's table has no confirmed result."))
    ending = _declared(table, table.seat_of_a)
    games.submit(access=access, key=key, commands=lambda game: [] if game.finished else [ending])


def _declared(table: Table, seat_of_a: int) -> DeclareResult:
    assert table.result
    return DeclareResult(game_sync.in_a_game(table.result, seat_of_a))
