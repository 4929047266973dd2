import datetime

import pytest

from runewars_core.site.refusals import Conflict, Forbidden, Invalid
from tests.tournaments.event_day import Day, field
from tournaments import selectors
from tournaments.permissions import actor_for


def at(time):
    return datetime.datetime.fromisoformat(f"2030-05-04T{time}:00+00:00")


@pytest.fixture
def set_time(monkeypatch):
    return lambda time: monkeypatch.setattr("django.utils.timezone.now", lambda: at(time))


@pytest.fixture
def day(user, set_time):
    set_time("10:00")
    day = Day(user, *field(8))
    day.seat("P01 P02", "P03 P04", "P05 P06", "P07 P08")
    return day


@pytest.fixture
def judge(day, make_user):
    return day.staff(make_user("jo", display_name="Jo"), "judge")


@pytest.mark.rule("EV-21")
def test_the_clock_runs_from_its_start_not_from_publishing(day, set_time):
    set_time("10:07")
    assert (day.round.ends_at, day.round.seconds_left()) == (None, 90 * 60)
    day.do.start_clock(round=day.round)
    assert day.round.ends_at == at("11:37")
    with pytest.raises(Conflict):
        day.do.start_clock(round=day.round)


@pytest.mark.rule("EV-22")
def test_time_for_one_table_and_for_the_room(day, judge, set_time):
    set_time("10:07")
    day.do.start_clock(round=day.round)
    judge.give_ruling(table=day.table("P07"), ruling="A long look at an arc", minutes=6)
    day.do.add_time(round=day.round, minutes=10, reason="Power cut")
    ends = {table.number: table.ends_at for table in selectors.tables_of(day.event)}
    assert ends == {1: at("11:47"), 2: at("11:47"), 3: at("11:47"), 4: at("11:53")}
    assert [(e.minutes, e.by, e.reason) for e in selectors.extensions_of(day.round)] == [
        (6, "Jo", "A long look at an arc"),
        (10, "Kari", "Power cut"),
    ]


def test_a_pause_holds_the_time_left(day, set_time):
    day.do.start_clock(round=day.round)
    set_time("10:30")
    day.do.pause_clock(round=day.round)
    set_time("10:50")
    assert day.round.seconds_left() == 3600
    day.do.resume_clock(round=day.round)
    assert day.round.ends_at == at("11:50")


def test_calls_queue_in_order_and_a_table_has_one(day, judge):
    first = day.player("P05").call_judge(note="Line of sight")
    second = day.player("P01").call_judge()
    assert day.player("P06").call_judge() == first
    assert list(selectors.open_calls(day.event)) == [first, second]
    assert judge.take_call(call=first).by == "Jo"
    judge.give_ruling(table=day.table("P05"), ruling="Clear")
    with pytest.raises(Forbidden):
        day.player("P03").close_call(call=second)
    day.player("P02").close_call(call=second)
    assert not selectors.open_calls(day.event)


def test_an_appeal_is_for_a_marshal(day, judge, make_user):
    day.player("P01").call_judge(appeal=True)
    with pytest.raises(Forbidden):
        judge.give_ruling(table=day.table("P01"), ruling="As I said")
    day.staff(make_user("mo"), "marshal").give_ruling(table=day.table("P01"), ruling="Upheld")
    assert not selectors.open_calls(day.event)


def test_a_call_that_waited_through_a_rounds_turn_does_not_go_to_the_new_table(user):
    day = Day(user, "Ana", "Ben", "Cy", "Dee")
    day.seat("Ana Ben", "Cy Dee")
    then, elsewhere = day.table("Ana"), day.table("Cy")
    day.score("Ana", 90, 10)
    day.score("Cy", 90, 10)
    day.start_round()
    ana, now = day.player("Ana"), day.table("Ana")

    with pytest.raises(Conflict, match="round is over"):
        ana.call_judge(note="Range", table_id=then.pk)
    assert not selectors.open_calls(day.event)
    assert ana.call_judge(appeal=True, table_id=then.pk).table == then
    assert ana.call_judge(table_id=now.pk).table == now
    assert ana.call_judge(appeal=True, table_id=elsewhere.pk).table == now


@pytest.mark.rule("OP-32")
def test_a_warning_and_then_a_game_loss(day, judge):
    table, late = day.table("P01"), day["P01"]
    with pytest.raises(Invalid, match="who gets"):
        judge.give_ruling(table=table, ruling="Late", penalty="warning", minutes=5)
    assert day.table("P01").extra_minutes == 0
    judge.give_ruling(table=table, ruling="Late", penalty="warning", offender=late)
    judge.give_ruling(table=table, ruling="Stalling", penalty="game-loss", offender=late)
    assert [p.kind for p in selectors.penalties_of(day.event, table)] == ["warning", "game-loss"]
    assert (day.record("P01"), day.record("P02")) == ((0, 0), (8, 70))
    with pytest.raises(Forbidden):
        judge.give_ruling(table=table, ruling="Out", penalty="disqualification", offender=late)


def test_an_offender_without_a_penalty_is_refused(day, client, user):
    client.force_login(user)
    address = f"/api/v1/events/{day.event.slug}/tables/{day.table('P01').pk}/ruling/"
    answer = client.post(address, {"ruling": "Late", "offender": 1}, "application/json")
    assert (answer.status_code, list(answer.json()["error"]["fields"])) == (400, ["penalty"])
    assert not day.event.calls.exists()


def test_a_leader_does_not_rule_on_their_own_game(day, user):
    playing = day.by(actor_for(day.event, user, day["P01"].token))
    with pytest.raises(Forbidden, match="own game"):
        playing.give_ruling(table=day.table("P01"), ruling="I win")
