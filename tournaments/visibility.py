"""Who may see an event's lists and games, and when the event itself may be named.

Pages, the API, files and the static site all ask here. The limit on a game is copied to its row by
`services.game_links`, and `replays.access` then decides who sees that game by any door.
"""

from django.db.models import Exists, OuterRef, Q

from replays.models import StoredGame, Visibility
from tournaments.models import Entrant, Event, Staff, Table
from tournaments.permissions import Actor, Permission, allows

STRANGER = Actor()


def lists_are_public(event: Event) -> bool:
    return allows(event, STRANGER, Permission.SEE_LISTS)


def may_see_list(event: Event, actor: Actor, entrant: Entrant, *, opponent: bool = False) -> bool:
    """`opponent` says that the actor meets this entrant at a published table."""
    if entrant == actor.entrant or (opponent and event.lists_to_opponents):
        return True
    return allows(event, actor, Permission.SEE_LISTS)


def needs_agreement(event: Event, actor: Actor, table: Table) -> bool:
    """A game shows both lists, so neither player may start it alone while those are hidden.

    In a league it also locks them, and the opponent may be asleep.
    """
    return bool(table.side_of(actor.entrant)) and (event.is_league or not lists_are_public(event))


def limit_on_game(event: Event, *, played: bool) -> Visibility:
    """The most that an event shows of a game. Its end opens only the games that were played."""
    armies_shown = lists_are_public(event) or (played and event.finished_at is not None)
    if not (armies_shown and allows(event, STRANGER, Permission.SEE_PAIRINGS)):
        return Visibility.PRIVATE
    return Visibility.PUBLIC if event.listed else Visibility.UNLISTED


def may_link_game(event: Event, game: StoredGame, *, insider: bool = False) -> bool:
    """Whether the event may lead someone to a table's game. An insider sits there, or is staff.

    Someone else's game is not the event's to close, but the event need not point at it.
    """
    if game.hidden:
        return False
    shared = game.visibility != Visibility.PRIVATE
    if insider:
        return shared or bool(game.event_label)
    return shared and limit_on_game(event, played=game.played) != Visibility.PRIVATE


def seasons_may_name() -> Q:
    """Of the links between seasons and events, those whose address and players may be given."""
    organizes = Staff.objects.filter(
        event=OuterRef("event"), user=OuterRef("season__owner"), role=Staff.Role.ORGANIZER
    )
    allowed = Q(event__listed=True) | Q(season__owner__is_superuser=True) | Exists(organizes)
    return Q(allowed, event__hidden=False)


def stays_unlisted(event: Event) -> bool:
    """Whether ending the event must not list it: the organizer has already chosen otherwise."""
    unlisted = Q(action="settings-changed", details__changes__has_key="listed")
    ended_before = Q(action__in=("event-finished", "event-reopened"))
    return not event.listed and event.history.filter(unlisted | ended_before).exists()
