"""Each player's `MyDay`: for one, for a few or for the whole room, in the same few queries."""

from collections.abc import Collection
from datetime import datetime

from tournaments import selectors
from tournaments.models import Entrant, Event, Table
from tournaments.my_day import shown
from tournaments.my_day.games import Seat
from tournaments.my_day.room import Room, Rows

ACTIVE, WAITING = Entrant.Status.ACTIVE, Entrant.Status.WAITING


def days_in(room: Room, only: Collection[int] | None = None) -> dict[Entrant, shown.MyDay]:
    """`only` holds entrants' ids."""
    rows = Rows(room, only)
    return {me: _day(room, rows, me) for me in rows.players}


def day_of(event: Event, entrant_id: int) -> shown.MyDay | None:
    return next(iter(days_in(Room(event), [entrant_id]).values()), None)


def _day(room: Room, rows: Rows, me: Entrant) -> shown.MyDay:
    event = room.event
    seats = [Seat(room, rows, me, table) for table in rows.tables[me.pk]]
    latest = next((seat for seat in seats if seat.table.round is room.round), None)
    current = None if event.is_league else latest
    playing = current if current and current.table.is_game else None
    results = tuple(seat.result() for seat in seats if not seat.table.is_out)
    rank = room.ranks.get(me.player) if results else None
    left_open = tuple(record for seat in seats if (record := seat.open_record()))
    late = tuple(asked for seat in seats if (asked := seat.late_request()))
    on_the_clock = playing and playing.table.is_out and not event.finished_at
    my_list = None if event.is_league else _my_list(room, me)
    in_play = event.is_league and not event.finished_at
    return shown.MyDay(
        shown.Frame(event.slug, event.is_league, me.zone.key, rows.people[me.pk]),
        heading=event.name,
        news=room.news,
        status=_status(room, me),
        clock=playing.clock() if playing and on_the_clock else None,
        now=_now(room, me, seats, current),
        requests=shown.Requests(left_open, late) if left_open or late else None,
        help=_help(room, rows, me, playing),
        about=room.about,
        rank=rank and shown.Rank(*rank, pool=None if event.finished_at else me.pool),
        results=results,
        list_check=my_list.handed_in if my_list else None,
        list_lock=my_list,
        stage_lists=_stage_lists(room, me) if event.is_league else (),
        availability=shown.Availability(me.shared_contact) if in_play else None,
        leaving=_leaving(room, me),
    )


def _status(room: Room, me: Entrant) -> shown.Status | None:
    if me.status == WAITING:
        return shown.Status("waiting", sum(pk <= me.pk for pk in room.waiting_list))
    if me.status != ACTIVE:
        return shown.Status("left")
    expected = room.event.requires_check_in and not me.checked_in
    return shown.Status("expected") if expected else None


def _now(room: Room, me: Entrant, seats: list[Seat], current: Seat | None) -> shown.Now | None:
    event, round = room.event, room.round
    if event.finished_at:
        return shown.Now("finished", rank=room.ranks.get(me.player))
    if current and current.table.is_game:
        return shown.Now("table", table=current.my_table())
    if event.is_league and (fixtures := _fixtures(seats)):
        return shown.Now("fixtures", fixtures=fixtures)
    if me.status != ACTIVE:
        return None
    if round is None:
        return shown.Now("signed-up")
    if event.is_league:
        return shown.Now("resting" if room.may_play_again(me) else "out")
    if current and current.table.kind == Table.Kind.BYE:
        return shown.Now("through" if round.in_cut else "bye", room.names[round.pk])
    return shown.Now("out") if round.in_cut else shown.Now("no-table", room.names[round.pk])


def _fixtures(seats: list[Seat]) -> tuple[shown.Fixture, ...]:
    """The one that is due next, and then the rest by how urgent they are."""
    seats = [seat for seat in seats if seat.table.is_out and seat.table.is_fixture]
    seats.sort(key=lambda seat: (seat.table.due_at, seat.table.round_id, seat.table.pk))
    fixtures = [seat.fixture() for seat in seats]
    return (*fixtures[:1], *sorted(fixtures[1:], key=_urgency))


def _urgency(fixture: shown.Fixture) -> tuple[bool, datetime]:
    return not fixture.awaits_me, fixture.agreed_time or fixture.due_at


def _help(room: Room, rows: Rows, me: Entrant, playing: Seat | None) -> shown.Help:
    call = rows.calls.get((playing.table.pk, None) if playing else (None, me.pk))
    recording = playing.recording() if playing else None
    return shown.Help(
        recording,
        recording_first=bool(recording and playing and not playing.table.is_out),
        may_call=bool(room.round) and not (room.event.finished_at or room.event.is_league),
        call_id=call.pk if call else None,
        judge=call.by if call else "",
    )


def _handed_in(event: Event, holder: Entrant) -> shown.ListText | None:
    text = holder.army_text
    return shown.ListText(text, holder.pack_id, event.points_limit) if text else None


def _my_list(room: Room, me: Entrant) -> shown.MyList:
    event = room.event
    may_change = selectors.may_hand_in_list(event, me, begun=bool(room.round))
    deadline = event.list_deadline if may_change else None
    urged = may_change and not (room.round or me.army_legal)
    return shown.MyList(_handed_in(event, me), bool(me.army_legal), may_change, urged, deadline)


def _stage_lists(room: Room, me: Entrant) -> tuple[shown.MyList, ...]:
    lists: list[shown.MyList] = []
    stages = selectors.list_stages(room.event)
    for stage in stages:
        staged, holder = selectors.in_stage(room.event, me, stage)
        may_change = selectors.may_change_list(room.event, me, stage)
        lists.append(
            shown.MyList(
                _handed_in(staged, holder),
                bool(holder.army_legal),
                may_change,
                urged=may_change and not (room.round or lists or holder.army_legal),
                deadline=staged.list_deadline if may_change else None,
                points_limit=staged.points_limit,
                stage_id=stage.pk if stage else None,
                stage_name=room.stage_names[stage] if len(stages) > 1 else None,
            )
        )
    return tuple(lists)


def _leaving(room: Room, me: Entrant) -> shown.Leaving:
    may_drop = me.status in (ACTIVE, WAITING) and not room.event.finished_at
    effect = room.effects_of_leaving.get(me.number) if may_drop else None
    return shown.Leaving(me.token, me.user_id, may_drop, effect)
