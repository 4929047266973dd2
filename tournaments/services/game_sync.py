"""Keeping an event's recorded games in step with its settings, results and players' names.

An event's games are those that it started or took over, whether or not their table still stands.
Someone else's game, which staff have merely linked to a table, keeps its owner's settings.
"""

from contextlib import suppress
from typing import cast
from uuid import uuid4

from django.db.models import OuterRef, Q, QuerySet, Subquery

from replays import services as games
from replays.access import site_access
from replays.models import Seat, StoredGame
from runewars_core.engine import board
from runewars_core.engine.errors import Refused
from runewars_core.site.refusals import Refusal
from tournaments.models import Entrant, Event, Result, Table
from tournaments.selectors.table_packs import pack_for_game
from tournaments.visibility import limit_on_game


def own_games(event: Event) -> QuerySet[StoredGame]:
    seats = Seat.objects.filter(entrants__event=event)
    return StoredGame.objects.filter(pk__in=seats.values("game")).exclude(event_label="")


def adopt(event: Event, table: Table, *, visibility: str = "", spectator_delay: int = 0) -> None:
    """Make a table's game the event's. Without `visibility`, it keeps the choices that it has."""
    game = table.game
    assert game
    follow_event(event, game)
    games.check_against(game=game, pack_id=pack_for_game(table))
    if visibility:
        changes = {"visibility": visibility, "spectator_delay": spectator_delay}
        games.update_game(access=site_access(game), changes=changes)
    for entrant in table.players:
        seat = game.seat(table.seat_of(entrant))
        Entrant.seats.through.objects.filter(seat=seat).delete()
        entrant.seats.add(seat)
        _name_seat(seat, entrant)


def follow_settings(event: Event) -> None:
    for game in own_games(event):
        follow_event(event, game)


def follow_event(event: Event, game: StoredGame) -> None:
    games.limit_game(
        game=game,
        label=event.name,
        visibility=limit_on_game(event, played=game.played),
        spectator_delay=event.spectator_delay,
    )


def in_a_game(result: Result, seat_of_a: int) -> board.Result:
    """The result of a table that was played, by seat."""
    a, b = result.score_a, result.score_b
    winner = {"a": seat_of_a, "b": 1 - seat_of_a}.get(result.winner)
    ending = cast("board.Ending", result.ending if winner is not None else "played")
    return board.Result(winner, (b, a) if seat_of_a else (a, b), ending)


def follow_result(table: Table) -> None:
    """A record that was ended by hand with an earlier result of its table takes the newest."""
    game = table.game if table.game_id and table.was_played else None
    if not (game and table.result and game.event_label and game.at_table) or game.uploaded:
        return
    earlier = Result.objects.filter(table=table).exclude(pk=table.result.pk)
    if outdated := [in_a_game(result, table.seat_of_a) for result in earlier]:
        newest = in_a_game(table.result, table.seat_of_a)
        with suppress(Refused, Refusal):  # A log that is full must not hold up the event.
            games.replace_typed_result(game=game, outdated=outdated, result=newest)


def give_seats_to_accounts(event: Event) -> None:
    """Before an event is deleted. An account must still find its games, to take its name off."""
    holders = event.entrants.exclude(user=None)
    no_dials = Q(game__finished=True) | Q(game__mode="table")
    seats = Seat.objects.filter(no_dials, user=None, claimed=True, entrants__in=holders)
    seats.update(user=Subquery(holders.filter(seats=OuterRef("pk")).values("user")[:1]))


def follow_name(event: Event, entrant: Entrant) -> None:
    for seat in entrant.seats.select_related("game"):
        if entrant.erased or seat.game.event_label:
            _name_seat(seat, entrant)


def erase_from_games(event: Event, entrant: Entrant) -> None:
    """Call this before the name is erased. It covers linked games too, and the games' notes."""
    at_its_tables = Q(table__a=entrant) | Q(table__b=entrant)
    its_own = StoredGame.objects.filter(at_its_tables | Q(pk__in=entrant.seats.values("game")))
    games.erase_name(games=its_own, names=[entrant.name])
    accounts = {entrant.user_id, *entrant.seats.values_list("user", flat=True)} - {None}
    everywhere = StoredGame.objects.filter(
        Q(table__event=event) | Q(pk__in=entrant.seats.values("game"))
    )
    games.unsign_notes(games=everywhere, authors=accounts)


def revoke_seats(event: Event, entrant: Entrant) -> None:
    """The seats stay the player's, who is led back to them by the new private link."""
    for seat in entrant.seats.exclude(game__event_label=""):
        Seat.objects.filter(pk=seat.pk).update(link_key=uuid4(), last_key=None, user=None)


def _name_seat(seat: Seat, entrant: Entrant) -> None:
    access = site_access(seat.game)
    games.rename_seat(access=access, seat=seat.number, name=entrant.label)
    if entrant.erased:
        Seat.objects.filter(pk=seat.pk).update(user=None)
        if seat.game.title:
            games.update_game(access=access, changes={"title": ""})
