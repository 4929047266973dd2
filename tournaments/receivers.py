"""What events hear from recorded games and from their own services."""

from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet
from django.dispatch import receiver

from replays.access import judges, photo_moderators
from replays.keepers import organizers
from replays.models import StoredGame
from replays.signals import result_changed, score_changed, turn_changed
from runewars_core.site import live
from runewars_core.site.live import own_channels
from runewars_core.site.models import User
from tournaments import services, tasks
from tournaments.models import Event, Staff, Table, new_token
from tournaments.models.event import CHANNEL_PREFIX
from tournaments.my_day.memory import shown_in
from tournaments.services.autosave import autosave_asked
from tournaments.services.list_checks import lists_due

own_channels.compare(CHANNEL_PREFIX, shown_in)


@judges
def leads_its_event(game: StoredGame, user: User) -> bool:
    """Not at one's own table, even without opening the seat: a judge can empty the opponent's."""
    tables = Table.objects.filter(game=game, event__staff__user=user, event__hidden=False)
    return any(user.pk not in players for players in tables.values_list("a__user", "b__user"))


@photo_moderators
def leads_its_players(game: StoredGame, user: User) -> bool:
    """Anyone can attach a stranger's game to a table, so a player there must be the game's too."""
    accounts = {game.owner_id, *(seat.user_id for seat in game.both_seats)} - {None}
    tables = Table.objects.filter(game=game, event__staff__user=user, event__hidden=False)
    return tables.filter(Q(a__user__in=accounts) | Q(b__user__in=accounts)).exists()


@organizers
def organizer_of_its_event() -> QuerySet[Staff, Any]:
    staff = Staff.objects.filter(role=Staff.Role.ORGANIZER, event__tables__game=OuterRef("pk"))
    return staff.order_by().values("user")


@receiver(result_changed)
def pass_on_the_result(game: StoredGame, **_: object) -> None:
    # Services lock an event and then its games, so this must not do so the other way round.
    # If it is lost after the commit, a sweep finds the table.
    if table := Table.objects.filter(game=game, event__staged=False).first():
        transaction.on_commit(lambda: services.propose_result(table=table), robust=True)


@receiver(score_changed)
def pass_on_the_score(game: StoredGame, **_: object) -> None:
    """Of a delayed game, even the moment is kept back. A sweep tells of it."""
    if not game.spectator_delay:
        tables = Table.objects.filter(game=game, event__spectator_delay=0)
        for slug in tables.values_list("event__slug", flat=True):
            live.publish(Event(slug=slug).scores_channel)


@receiver(turn_changed)
def pass_on_the_turn(game: StoredGame, **_: object) -> None:
    """A league player's page says whose move it is."""
    if game.event_label:
        fixtures = Table.objects.filter(game=game).exclude(due_at=None)
        for table in fixtures.select_related("a__event", "b__event"):
            live.publish(*(entrant.page_channel for entrant in table.players))


@receiver(autosave_asked)
def queue_autosave(event: Event, **_: object) -> None:
    transaction.on_commit(lambda: tasks.autosave.delay(event.pk), robust=True)


@receiver(lists_due)
def queue_list_check(event: Event, **_: object) -> None:
    transaction.on_commit(lambda: tasks.check_lists.delay(event.pk), robust=True)


@receiver(user_logged_out)
def end_staff_addresses(user: User | None, **_: object) -> None:
    """Or the next person at that phone could get back in from its history."""
    for staff in Staff.objects.filter(user=user) if user else ():
        Staff.objects.filter(pk=staff.pk).update(token=new_token())
