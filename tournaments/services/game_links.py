"""Keeping an event's recorded games in step with its settings and its players' names.

Only games that carry the event's label are touched. Someone else's game, which staff have merely
linked to a table, stays as its owner has it.
"""

from uuid import uuid4

from django.db.models import Q, QuerySet

from replays import services as games
from replays.access import site_access
from replays.models import Game, Seat, Visibility
from tournaments.models import Entry, Event, Table


def label_for(event: Event) -> str:
    return event.name


def visibility_for(event: Event) -> Visibility:
    """A game shows both armies, so it is private for as long as the lists are."""
    if event.hidden or not event.pairings_public or not (event.lists_shown or event.finished_at):
        return Visibility.PRIVATE
    return Visibility.PUBLIC if event.listed else Visibility.UNLISTED


def game_settings(event: Event) -> dict[str, str | int]:
    return {
        "visibility": visibility_for(event),
        "spectator_delay": event.spectator_delay,
        "event_label": label_for(event),
    }


def own_games(event: Event) -> QuerySet[Game]:
    return Game.objects.filter(table__event=event).exclude(event_label="")


def follow_settings(event: Event, before: dict[str, str | int]) -> None:
    changes = {name: value for name, value in game_settings(event).items() if value != before[name]}
    for game in own_games(event) if changes else ():
        games.update_game(access=site_access(game), changes=changes)


def _recorded_tables(event: Event, entry: Entry) -> QuerySet[Table]:
    return event.tables.filter(Q(a=entry) | Q(b=entry), game__in=own_games(event))


def follow_name(event: Event, entry: Entry) -> None:
    for table in _recorded_tables(event, entry):
        name_seats(table)


def revoke_seats(event: Event, entry: Entry) -> None:
    """The seats stay the player's, who is led back to them by the new private link."""
    for table in _recorded_tables(event, entry):
        seat = Seat.objects.filter(game=table.game, number=table.seat_of(entry))
        seat.update(link_key=uuid4(), last_key=None, user=None)


def name_seats(table: Table) -> None:
    assert table.game
    access = site_access(table.game)
    for entry in table.players:
        games.rename_seat(access=access, seat=table.seat_of(entry), name=entry.label)
        if entry.erased:
            table.game.seats.filter(number=table.seat_of(entry)).update(user=None)
    if table.game.title and any(entry.erased for entry in table.players):
        games.update_game(access=access, changes={"title": ""})
