"""Storing a history sheet: its new events, and its new games of events and of no event."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from runewars_core.engine.errors import Refused
from runewars_core.site.accounts.quotas import require_room
from runewars_core.site.db.long_writes import giving_way
from runewars_core.site.db.snapshots import snapshot
from runewars_core.site.models import User
from runewars_core.site.refusals import Conflict, Invalid, TooLarge
from runewars_core.site.slugs import unguessable_slug
from tournaments.files.history import History, PastEvent
from tournaments.models import Entrant, Event, Staff, Table
from tournaments.permissions import actor_for
from tournaments.quotas import EVENT_BYTES, ROW_BYTES
from tournaments.selectors.history import casual_holder, imported_events
from tournaments.services.events import update_event
from tournaments.services.extend_events import Additions
from tournaments.services.history_plan import EventPlan, HistoryPlan, import_mark, plan_history
from tournaments.services.import_results import require_size, stage_event
from tournaments.services.staged_events import Staging, staging
from tournaments.services.transaction import announce, lock, lock_all

ATTEMPTS = 3


def preview_history(*, user: User, history: History) -> HistoryPlan:
    """What importing would add. Nothing is stored."""
    for past in history.events:
        try:
            require_size(past.results.players, past.results.games)
        except TooLarge as error:
            raise TooLarge(f"{past.name} ({past.date}): {error.message}") from None
    return plan_history(user, history)


def import_history(*, user: User, history: History, time_zone: str = "UTC") -> HistoryPlan:
    """All that is new, or nothing. A second time adds nothing, so it needs no retry key."""
    for _attempt in range(ATTEMPTS):
        before = _finished_events(user)
        plan = preview_history(user=user, history=history)
        if not (plan.new_games or plan.new_events):
            return plan
        require_room(user, _bytes_of(plan))
        with staging() as staged:
            new = [_stage(staged, one, user, time_zone) for one in plan.events if one.is_new]
            if plan.casual.new and not plan.holder:
                plan.holder = Event(name=_("Casual games"), casual=True, registration_open=False)
                staged.add(plan.holder)
                new.append(plan.holder)
            additions = _additions(user, plan, before)
            if additions and _finish(user, plan, staged, new, additions, before):
                return plan
    raise Conflict(_("Your events changed during the import, and nothing was saved. Try again."))


def _finished_events(user: User) -> set[tuple[int, int]]:
    """What a plan rests on. An event that is being run takes no games from a sheet."""
    own = Event.with_casual.filter(staff__user=user, staff__role=Staff.Role.ORGANIZER)
    return set(own.exclude(finished_at=None, casual=False).values_list("pk", "revision"))


@contextmanager
def _naming(past: PastEvent) -> Iterator[None]:
    try:
        yield
    except (Invalid, Refused) as error:
        raise Invalid(f"{past.name} ({past.date}): {error.message}") from None


def _stage(staged: Staging, plan: EventPlan, user: User, time_zone: str) -> Event:
    past = plan.past
    plan.event = Event(imported_as=import_mark(past.date, past.name))
    settings = {"name": past.name, "date": past.date, "time_zone": time_zone}
    with _naming(past):
        stage_event(staged, plan.event, user, past.results, settings, finished=True)
    return plan.event


def _additions(user: User, plan: HistoryPlan, before: set[tuple[int, int]]) -> Additions | None:
    """None if the plan is out of date, as when the same sheet was sent twice at once."""
    additions = Additions()
    with snapshot():
        if _finished_events(user) != before:
            return None
        for one in plan.events:
            if one.event and not one.is_new and one.games.new and not one.left_alone:
                with _naming(one.past):
                    additions.add_games(one.event, user, one)
        if plan.holder and plan.casual.new:
            additions.add_casual_games(plan.holder, plan)
    additions.prepare()
    return additions


@transaction.atomic
def _finish(
    user: User,
    plan: HistoryPlan,
    staged: Staging,
    new: Sequence[Event],
    additions: Additions,
    before: set[tuple[int, int]],
) -> bool:
    """False if the plan is out of date."""
    User.objects.select_for_update().get(pk=user.pk)
    lock_all(event.pk for event in additions.events)
    if _finished_events(user) != before:
        return False
    require_room(user, _bytes_of(plan))
    staged.release()
    additions.write()
    for event in new:
        event.staged, event.staged_at, event.slug = False, None, unguessable_slug(event.name)
    Event.with_casual.bulk_update(new, ["slug"])
    Staff.objects.bulk_create(Staff(event=e, user=user, role=Staff.Role.ORGANIZER) for e in new)
    return True


def _bytes_of(plan: HistoryPlan) -> int:
    players = sum(len(one.past.results.players) - len(one.games.entrants) for one in plan.events)
    players += len(plan.history.casual_players) - len(plan.casual.entrants)
    rows = players * ROW_BYTES[Entrant] + plan.new_games * ROW_BYTES[Table]
    return plan.new_events * EVENT_BYTES + rows


def list_history(*, user: User, key: UUID) -> None:
    """List the events of the organizer's history sheets, and let casual games count in public."""
    with giving_way():
        for event in imported_events(user).filter(listed=False).order_by("pk"):
            actor = actor_for(event, user)
            update_event(event=event, actor=actor, key=key, changes={"listed": True})
    show_casual_games(user=user, shown=True)


def show_casual_games(*, user: User, shown: bool) -> None:
    if holder := casual_holder(user):
        Event.with_casual.filter(pk=holder.pk).update(listed=shown)


@transaction.atomic
def delete_casual_game(*, user: User, game_id: int) -> None:
    """A player goes with their last casual game, so that no name is left behind."""
    if holder := casual_holder(user):
        lock(holder)
        games = holder.casual_games
        games.filter(pk=game_id).delete()
        holder.entrants.exclude(pk__in=games.values("a")).exclude(pk__in=games.values("b")).delete()
        announce(holder)
