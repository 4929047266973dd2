"""A table's recorded game: starting or attaching it, and the result that it proposes.

A game only ever proposes. The table's result is confirmed as any other, and never waits on it.
"""

from dataclasses import dataclass, field, replace
from typing import Literal
from uuid import UUID, uuid5

from django.db import transaction
from django.utils.translation import gettext as _

from replays import selectors as game_selectors
from replays import services as games
from replays.access import access_to, site_access
from replays.models import Pace, StoredGame, Visibility
from runewars_core.engine.armies import Army
from runewars_core.engine.catalogue.names import DOUBTFUL
from runewars_core.packs.selectors import version_by_id
from runewars_core.site.refusals import Conflict, Forbidden, Invalid
from tournaments import selectors
from tournaments.models import Event, GameRequest, Report, Result, Table
from tournaments.permissions import Actor, Permission, require
from tournaments.rules import Ending
from tournaments.selectors.scenarios import game_settings
from tournaments.selectors.table_packs import pack_for_game
from tournaments.services import game_sync
from tournaments.services.results import confirm, file_report
from tournaments.services.seating import require_unfinished
from tournaments.services.transaction import announce, lock, record, service
from tournaments.slips import HIGHEST_SCORE, Side, Slip, settle
from tournaments.visibility import needs_agreement


@service(Permission.SEE_EVENT, changes_one_table=True)
def start_game(
    *, event: Event, actor: Actor, key: UUID, table: Table, mode: Literal["online", "table"]
) -> Table:
    """Start the table's game from its two lists, online or as a record of the real table.

    While lists are hidden, a player only asks. It starts once the opponent or staff ask the same.
    """
    require(event, actor, Permission.PLAY if table.side_of(actor.entrant) else Permission.RULE)
    require_unfinished(event)
    if table.game and table.game.mode == mode:
        return table  # The opponent pressed first.
    require_free(table)
    armies_at(table)
    if needs_agreement(event, actor, table) and not _agreed(event, actor, table, mode):
        return table
    GameRequest.objects.filter(table=table).delete()
    table.game = create_game_at(event, table, key, mode)
    table.seat_of_a, table.game_proposed = 0, False
    table.save()
    game_sync.adopt(event, table, visibility=Visibility.PUBLIC)
    record(event, actor, "game-started", table=table, mode=mode)
    return table


def armies_at(table: Table) -> tuple[Army, Army]:
    first, second = (selectors.army_at(table, entrant) for entrant in table.players)
    if first is None or second is None:
        raise Conflict(_("Both players must hand in a list before their game can be recorded."))
    return first, second


def create_game_at(
    event: Event, table: Table, key: UUID, mode: Literal["online", "table"]
) -> StoredGame:
    """From the table's two lists and the round's cards."""
    first_seat, second_seat = (
        games.SeatHolder(player.label, user=player.user if mode == "table" else None, seated=True)
        for player in table.players
    )
    return games.create_game(
        user=None,
        key=uuid5(key, f"table {table.pk} {event.revision}"),
        settings=game_settings(event, table.round, mode),
        armies=armies_at(table),
        players=(first_seat, second_seat),
        event_label=event.name,
        visibility=Visibility.PRIVATE,
        simulated=event.simulated,
        pack=version_by_id(pack_for_game(table)),
        pace=Pace(event.pace) if event.is_league else Pace.LIVE,
    )


def _agreed(event: Event, actor: Actor, table: Table, mode: str) -> bool:
    """Whether the opponent has asked for this kind of game. If not, the actor now has."""
    if not table.is_out:
        raise Conflict(_("This table already has its result."))
    asked = table.game_request
    if asked and asked.mode == mode:
        return asked.asker != actor.entrant
    (opponent,) = (entrant for entrant in table.players if entrant != actor.entrant)
    request = {"asker": actor.entrant, "opponent": opponent, "mode": mode, "game": None}
    GameRequest.objects.update_or_create(table=table, defaults=request)
    record(event, actor, "game-requested", table=table, mode=mode)
    return False


@service(Permission.SEE_EVENT, changes_one_table=True)
def decline_game(*, event: Event, actor: Actor, key: UUID, table: Table) -> Table:
    """Turn down a request to start the table's game, or withdraw one's own."""
    require(event, actor, Permission.PLAY if table.side_of(actor.entrant) else Permission.RULE)
    if table.game_id:
        raise Conflict(_("%(table)s already has a recorded game.") % {"table": table})
    if table.game_request:
        GameRequest.objects.filter(table=table).delete()
        record(event, actor, "game-declined", table=table)
    return table


@service(Permission.ENTER_RESULTS)
def attach_game(
    *,
    event: Event,
    actor: Actor,
    key: UUID,
    table: Table,
    game: StoredGame,
    seat_of_a: int = 0,
    accept: bool = False,
) -> Table:
    """Link a stored game to a table. `accept` also confirms its result, if the table has none."""
    manages = access_to(game, actor.user).manages
    if Table.objects.filter(game=game).exists() or (game.event_label and not manages):
        raise Conflict(_("That game already belongs to a table."))
    if not manages and game.visibility == Visibility.PRIVATE:
        raise Forbidden(_("That game is private. Ask whoever made it to share it."))
    # An event hands out the seats of its own games, and with them any dial that is still hidden.
    secret = not (game.finished or game.uploaded or game.at_table)
    attach(event, actor, table, game, seat_of_a, adopt=manages and not secret, accept=accept)
    return table


def upload_game(
    *,
    event: Event,
    actor: Actor,
    key: UUID,
    table: Table,
    data: bytes,
    name: str,
    seat_of_a: int = 0,
    accept: bool = False,
) -> Table:
    """Store a game file and attach it to a table. It is read before the event is locked."""
    require(event, actor, Permission.ENTER_RESULTS)
    read = games.read_game_file(
        data=data, name=name, key=uuid5(key, str(table.pk)), user=actor.user
    )
    upload = _Upload(data, seat_of_a, accept, read)
    return _upload_game(event=event, actor=actor, key=key, table=table, upload=upload)


@dataclass(frozen=True)
class _Upload:
    data: bytes
    seat_of_a: int
    accept: bool
    read: games.ReadGame = field(compare=False)


@service(Permission.ENTER_RESULTS)
def _upload_game(*, event: Event, actor: Actor, key: UUID, table: Table, upload: _Upload) -> Table:
    require_free(table)
    game = games.keep_game(upload.read)
    attach(event, actor, table, game, upload.seat_of_a, adopt=True, accept=upload.accept)
    games.update_game(access=site_access(game), changes={"visibility": Visibility.PUBLIC})
    return table


def require_free(table: Table) -> None:
    if not table.is_game or table.round.draft:
        raise Conflict(_("There is no game at that table."))
    if table.game_id:
        raise Conflict(_("%(table)s already has a recorded game.") % {"table": table})


def attach(
    event: Event,
    actor: Actor,
    table: Table,
    game: StoredGame,
    seat: int,
    *,
    adopt: bool,
    accept: bool,
) -> None:
    require_free(table)
    if seat not in (0, 1):
        raise Invalid(_("A seat is 0 or 1."), field="seat_of_a")
    table.game, table.seat_of_a, table.game_proposed = game, seat, False
    table.save()
    if adopt:
        game_sync.adopt(event, table)
    record(event, actor, "game-attached", table=table)
    _follow_game(event, table)
    if accept and not table.result and (report := table.reports.filter(side=Report.GAME).first()):
        if report.stand_in:
            require(event, actor, Permission.CONFIGURE)
        final = settle(report.slip.as_typed(), event.scoring_rules)
        confirm(event, actor, table, final, Result.Source.GAME)


@service(Permission.CORRECT)
def detach_game(*, event: Event, actor: Actor, key: UUID, table: Table) -> Table:
    """Unlink a table's game. The game itself, and any result, stay."""
    if table.game is None:
        raise Conflict(_("That table has no recorded game."))
    if table.game.event_label:
        games.release_game(game=table.game)
    table.reports.filter(side=Report.GAME).delete()
    table.game, table.game_proposed = None, False
    table.save()
    record(event, actor, "game-detached", table=table)
    return table


@service(Permission.CORRECT)
def recheck_games(*, event: Event, actor: Actor, key: UUID) -> None:
    """Have every recorded game checked against the rules again. No result changes."""
    count = games.recheck(games=StoredGame.objects.filter(table__event=event))
    record(event, actor, "games-rechecked", count=count)


@transaction.atomic
def propose_result(*, table: Table) -> None:
    """Bring a table's proposal into line with its game. It is safe to run any number of times."""
    event = table.event
    lock(event)
    fresh = event.tables.filter(pk=table.pk).first()
    if fresh and _follow_game(event, fresh):
        announce(event, only=fresh)


def _follow_game(event: Event, table: Table) -> bool:
    game = table.game
    if game is None or game.finished == table.game_proposed:
        return False
    table.game_proposed = game.finished
    table.save(update_fields=["game_proposed"])
    if game.event_label:  # It may have been played since the event ended.
        game_sync.follow_event(event, game)
        game_sync.follow_result(table)  # which may have been corrected just as the game ended
    table.reports.filter(side=Report.GAME).delete()  # At a table, the end can be taken back.
    if game.finished and not table.result:
        slip, stand_in = _proposal(event, table, game)
        file_report(table, Report.GAME, slip, stand_in=stand_in)
        record(event, Actor(), "game-proposed", table=table, new=slip.as_dict())
    return True


def _proposal(event: Event, table: Table, game: StoredGame) -> tuple[Slip, bool]:
    """The game's result at the organizer's token value, and whether a stand-in bears on it."""
    result = game_selectors.result_of(game)
    assert result
    scores, stand_in = list(result.scores), False
    card = result.objective
    if card and any(result.objective_tokens):
        named = selectors.objective_card(table.round.objective, table.cards)
        same = named is not None and named.id == card.id
        value = selectors.token_value(
            event, table.round.objective if same else card.name, table.cards
        )
        for seat, tokens in enumerate(result.objective_tokens):
            scores[seat] += tokens * (value - (card.value or 0)) if value is not None else 0
        # At a real table, or scoring by hand, the players award tokens by the real card.
        by_engine = not game.at_table and card.scoring != "by-hand"
        stand_in = value is None or (by_engine and card.sure.get("rule") in DOUBTFUL)
    scores = [min(max(score, 0), HIGHEST_SCORE) for score in scores]
    ending = Ending.CONCESSION if result.ending == "abandoned" else Ending(result.ending)
    slip = Slip(scores[table.seat_of_a], scores[1 - table.seat_of_a], ending)
    won = result.winner
    if ending in (Ending.PLAYED, Ending.TIME):
        won = None if scores[0] == scores[1] else int(scores[1] > scores[0])
    winner: Side = "" if won is None else "a" if won == table.seat_of_a else "b"
    return replace(slip, winner=winner), stand_in
