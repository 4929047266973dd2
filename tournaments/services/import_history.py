"""Storing a history sheet: its new events, and its new games of events and of no event."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from uuid import UUID, uuid4

from django.db import transaction
from django.utils.translation import gettext as _
from msgspec.structs import replace

from runewars_core.engine.errors import Refused
from runewars_core.site.accounts.quotas import require_room
from runewars_core.site.models import User
from runewars_core.site.refusals import Conflict, Invalid, Refusal, TooLarge
from tournaments.files.history import History, PastEvent
from tournaments.models import CasualGame, Entrant, Event, Staff, Table
from tournaments.models.event import MOST_PLAYERS
from tournaments.permissions import Actor, Role, actor_for
from tournaments.quotas import EVENT_BYTES, ROW_BYTES
from tournaments.rules import Ending, Player, Stage, Status, TableResult
from tournaments.rules.played_cut import played_cut
from tournaments.selectors import results_of
from tournaments.selectors.history import casual_holder, imported_events
from tournaments.services import staged_events
from tournaments.services.events import found, update_event
from tournaments.services.history_plan import EventPlan, HistoryPlan, import_mark, plan_history
from tournaments.services.import_results import (
    add_entrants,
    add_games,
    require_size,
    set_structure,
    store_event,
    winning_side,
)
from tournaments.services.transaction import announce, lock, record, validate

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
        staged: list[Event] = []
        try:
            for one in staged_events.in_turns(one for one in plan.events if one.is_new):
                staged.append(_stage(one, user, time_zone))
            if _finish(user, plan, staged, before):
                return plan
        finally:
            left = Event.staged_only.filter(pk__in=[event.pk for event in staged])
            staged_events.discard(list(left.values_list("pk", flat=True)))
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


@transaction.atomic
def _stage(plan: EventPlan, user: User, time_zone: str) -> Event:
    past = plan.past
    plan.event = Event(imported_as=import_mark(past.date, past.name), staged=True)
    settings = {"name": past.name, "date": past.date, "time_zone": time_zone}
    with _naming(past):
        store_event(plan.event, user, uuid4(), past.results, settings, finished=True)
    return plan.event


@transaction.atomic
def _finish(
    user: User, plan: HistoryPlan, staged: Sequence[Event], before: set[tuple[int, int]]
) -> bool:
    """False if the plan is out of date, as when the same sheet was sent twice at once."""
    User.objects.select_for_update().get(pk=user.pk)
    if _finished_events(user) != before:
        return False
    require_room(user, _bytes_of(plan))
    for one in plan.events:
        if one.event and not one.is_new and one.games.new and not one.left_alone:
            with _naming(one.past):
                _extend(one.event, user, one)
    if plan.casual.new:
        _add_casual_games(user, plan)
    staged_events.release(staged, user)
    return True


def _bytes_of(plan: HistoryPlan) -> int:
    players = sum(len(one.past.results.players) - len(one.games.entrants) for one in plan.events)
    players += len(plan.history.casual_players) - len(plan.casual.entrants)
    rows = players * ROW_BYTES[Entrant] + plan.new_games * ROW_BYTES[Table]
    return plan.new_events * EVENT_BYTES + rows


def _with_newcomers(
    event: Event,
    known: Mapping[str, Entrant],
    players: Sequence[Player],
    games: Sequence[TableResult],
    factions: Mapping[str, str],
) -> dict[str, Entrant]:
    needed = {player for game in games for player in game.players} - known.keys()
    if event.entrants.count() + len(needed) > MOST_PLAYERS:
        raise TooLarge(_("An event holds up to %(most)s players.") % {"most": MOST_PLAYERS})
    return {**known, **add_entrants(event, [p for p in players if p.id in needed], factions)}


def _extend(event: Event, user: User, plan: EventPlan) -> None:
    """Add games to an event that is here. Its cut is worked out again from all of its games."""
    lock(event)
    sheet = plan.past.results
    new = [g for g in plan.new_games if g.b or g.stage is Stage.SWISS]  # a cut's byes follow
    by_id = _with_newcomers(event, plan.games.entrants, sheet.players, new, sheet.factions)
    event.tables.filter(round__stage=Stage.CUT, kind=Table.Kind.BYE).delete()
    players, stored = results_of(event)
    games = list(stored)
    seats = Counter((game.round, player) for game in games for player in game.players)
    for game in sorted(new, key=lambda game: game.round):
        a, b, winner = (id_ and by_id[id_].player for id_ in (game.a, game.b, game.winner))
        game = replace(game, a=a, b=b, winner=winner)
        while any(seats[game.round, player] for player in game.players):
            game = replace(game, round=game.round + 1)
        seats.update((game.round, player) for player in game.players)
        games.append(game)
    stages = [game.stage is Stage.CUT for game in sorted(games, key=lambda game: game.round)]
    if stages != sorted(stages) or len({(g.round, g.stage) for g in games}) > len(
        {g.round for g in games}
    ):
        raise _does_not_fit()
    if any(game.ending is Ending.DRAW for game in new) and event.scoring_rules.draw_points is None:
        event.scoring = {**event.scoring, "draw_points": sheet.scoring.draw_points}
    require_size(players, games)
    played = played_cut(players, games, event.scoring_rules)
    kept = {(game.round, game.a) for game in stored}
    if not kept <= {(game.round, game.a) for game in played.games}:
        raise _does_not_fit()

    entrants = {entrant.player: entrant for entrant in event.entrants.all()}
    for player in played.players:
        entrant = entrants[player.id]
        entrant.cut_seed = played.seeds.index(player.id) + 1 if player.id in played.seeds else None
        entrant.status = Status(player.status).value
    Entrant.objects.bulk_update(entrants.values(), ["cut_seed", "status"], batch_size=200)
    add_games(event, entrants, [g for g in played.games if (g.round, g.a) not in kept], played)
    set_structure(event, played)
    validate(event)
    event.save()
    record(event, Actor(Role.ORGANIZER, user), "event-imported")
    announce(event)


def _does_not_fit() -> Refusal:
    return Invalid(
        _("Its new games do not fit its stored cut. Delete the event, and import the sheet again.")
    )


def _add_casual_games(user: User, plan: HistoryPlan) -> None:
    holder = plan.holder
    if holder is None:
        holder = Event(name=_("Casual games"), casual=True, registration_open=False)
        found(holder, user, uuid4())
    lock(holder)
    new = [plan.history.casual_games[place] for place in plan.casual.new]
    players = [replace(player, status=Status.ACTIVE) for player in plan.history.casual_players]
    entrants = _with_newcomers(holder, plan.casual.entrants, players, [n.game for n in new], {})
    games = [
        CasualGame(
            event=holder,
            date=one.date,
            a=entrants[one.game.a],
            b=entrants[one.game.b or ""],
            faction_a=one.faction_a,
            faction_b=one.faction_b,
            score_a=one.game.score_a,
            score_b=one.game.score_b,
            ending=one.game.ending.value,
            winner=winning_side(one.game),
        )
        for one in new
    ]
    CasualGame.objects.bulk_create(games, batch_size=200)
    announce(holder)


def list_history(*, user: User, key: UUID) -> None:
    """List the events of the organizer's history sheets, and let casual games count in public."""
    for event in staged_events.in_turns(imported_events(user).filter(listed=False).order_by("pk")):
        update_event(event=event, actor=actor_for(event, user), key=key, changes={"listed": True})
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
