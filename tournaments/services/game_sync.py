"""Keeping an event's recorded games in step with its settings and its players' names.

An event's games are those that it started or took over, whether or not their table still stands.
Someone else's game, which staff have merely linked to a table, keeps its owner's settings.
"""

from uuid import uuid4

from django.db.models import Q, QuerySet

from replays import services as games
from replays.access import site_access
from replays.models import Seat, StoredGame
from tournaments.models import Entry, Event, Table
from tournaments.visibility import limit_on_game


def own_games(event: Event) -> QuerySet[StoredGame]:
    seats = Seat.objects.filter(entries__event=event)
    return StoredGame.objects.filter(pk__in=seats.values("game")).exclude(event_label="")


def adopt(event: Event, table: Table, *, visibility: str = "", spectator_delay: int = 0) -> None:
    """Make a table's game the event's. Without `visibility`, it keeps the choices that it has."""
    game = table.game
    assert game
    follow_event(event, game)
    if visibility:
        changes = {"visibility": visibility, "spectator_delay": spectator_delay}
        games.update_game(access=site_access(game), changes=changes)
    for entry in table.players:
        seat = game.seat(table.seat_of(entry))
        Entry.seats.through.objects.filter(seat=seat).delete()
        entry.seats.add(seat)
        _name_seat(seat, entry)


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


def release_games(event: Event) -> None:
    """Before an event is deleted. An account must still find its games, to take its name off."""
    for entry in event.entries.exclude(user=None):
        no_dials = Q(game__finished=True) | Q(game__mode="table")
        entry.seats.filter(no_dials, user=None, claimed=True).update(user=entry.user)
    for game in own_games(event):
        games.release_game(game=game)


def follow_name(event: Event, entry: Entry) -> None:
    for seat in entry.seats.select_related("game"):
        if entry.erased or seat.game.event_label:
            _name_seat(seat, entry)


def erase_from_games(event: Event, entry: Entry) -> None:
    """While the entry still has its name: from its games, linked ones too, and from their notes."""
    at_its_tables = Q(table__a=entry) | Q(table__b=entry)
    its_own = StoredGame.objects.filter(at_its_tables | Q(pk__in=entry.seats.values("game")))
    games.erase_name(games=its_own, names=[entry.name])
    accounts = {entry.user_id, *entry.seats.values_list("user", flat=True)} - {None}
    everywhere = StoredGame.objects.filter(
        Q(table__event=event) | Q(pk__in=entry.seats.values("game"))
    )
    games.unsign_notes(games=everywhere, authors=accounts)


def revoke_seats(event: Event, entry: Entry) -> None:
    """The seats stay the player's, who is led back to them by the new private link."""
    for seat in entry.seats.exclude(game__event_label=""):
        Seat.objects.filter(pk=seat.pk).update(link_key=uuid4(), last_key=None, user=None)


def _name_seat(seat: Seat, entry: Entry) -> None:
    access = site_access(seat.game)
    games.rename_seat(access=access, seat=seat.number, name=entry.label)
    if entry.erased:
        Seat.objects.filter(pk=seat.pk).update(user=None)
        if seat.game.title:
            games.update_game(access=access, changes={"title": ""})
