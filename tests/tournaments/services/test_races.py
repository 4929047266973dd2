"""Writes that arrive together, each on its own connection. Run on both databases.

`at_once` leaves their order to chance, and `overlapping` forces it.
"""

import threading
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from django.db import connection, transaction

from runewars_core.site.refusals import Conflict
from tests.fixtures.prerequisites import wait_until
from tests.tournaments.event_day import ARMY, Day, field, small_event
from tournaments import selectors
from tournaments.models import Event
from tournaments.slips import Slip

pytestmark = pytest.mark.django_db(transaction=True)


def made(day, write, before_each_query=lambda sql: None):
    """Whether the write, on a `Day` of its own, was made."""

    def watched(execute, sql, *rest):
        before_each_query(sql)
        return execute(sql, *rest)

    try:
        mine = Day(day.user, event=Event.objects.get(pk=day.event.pk))
        with connection.execute_wrapper(watched):
            write(mine)
    except Conflict:
        return False
    finally:
        connection.close()
    return True


def at_once(day, *writes):
    gate = threading.Barrier(len(writes))
    with ThreadPoolExecutor(len(writes)) as pool:
        running = [pool.submit(made, day, lambda d, w=w: (gate.wait(), w(d))) for w in writes]
        return [write.result() for write in running]


def overlapping(day, first, second):
    """`second` reads the event as it was, and goes as far as it can before `first` commits."""
    queries = []
    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        first(day)
        later = pool.submit(made, day, second, queries.append)
        wait_until(lambda: later.done() or is_waiting(queries), "the second write")
    return later.result()


def is_waiting(queries):
    if connection.vendor == "sqlite":
        return "BEGIN IMMEDIATE" in queries
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        return cursor.fetchone()


def pair(day):
    day.do.pair_round()


def test_two_organizers_pair_at_once(user):
    day = Day(user, *field(9))
    assert sorted(at_once(day, pair, pair, pair)) == [False, False, True]
    assert (day.event.rounds.count(), day.event.tables.count()) == (1, 5)


def test_an_organizer_pairs_while_another_is_pairing(user):
    day = Day(user, *field(9))
    assert not overlapping(day, pair, pair)
    assert (day.event.rounds.count(), day.event.tables.count()) == (1, 5)


def test_the_round_closes_while_its_last_result_arrives(user):
    day = small_event(user, rounds=1)
    day.seat("Ana Cy", "Dee Eli", "Ben")
    day.score("Ana", 140, 100)
    day.report("Eli", 15, 170)
    assert overlapping(day, lambda d: d.report("Dee", 170, 15), pair)
    assert day.pairings() == {"Ana-Dee", "Ben-Eli", "Cy bye"}


def test_pairing_waits_for_a_report_that_is_half_written(user):
    day, queries, later = Day(user, "Ana", "Ben", "Cy", "Dee", swiss_rounds=2), [], []
    day.seat("Ana Ben", "Cy Dee")
    day.score("Cy", 120, 90)
    day.report("Ana", 140, 100)

    def meanwhile(sql):
        if sql.startswith('INSERT INTO "tournaments_result"'):
            later.append(pool.submit(made, day, pair, queries.append))
            wait_until(lambda: later[0].done() or is_waiting(queries), "the organizer")

    with ThreadPoolExecutor(1) as pool:
        assert made(day, lambda d: d.report("Ben", 100, 140), meanwhile)
    assert later[0].result()
    assert day.pairings() == {"Ana-Cy", "Ben-Dee"}


def test_a_late_report_does_not_change_a_round_that_is_closing(user):
    day = small_event(user, rounds=1)
    day.seat("Ana Cy", "Dee Eli", "Ben")
    day.score("Ana", 140, 100)
    day.report("Eli", 170, 15)

    def close(day):
        day.score("Dee", 170, 15)
        pair(day)

    assert not overlapping(day, close, lambda d: d.report("Dee", 15, 170))
    assert (day.record("Dee")[0], day.pairings()) == (15, {"Ana-Dee", "Ben-Eli", "Cy bye"})


@pytest.mark.parametrize("order", [1, -1], ids=["the correction first", "the cut first"])
def test_a_correction_meets_a_cut(user, order):
    day = small_event(user, kind="swiss-cut", swiss_rounds=2, cut_size=2)
    writes = [lambda d: d.score("Eli", 170, 15, round=2, reason="Backwards"), pair]
    assert overlapping(day, *writes[::order])
    assert day.pairings() == {"Ana-Eli"}


def test_both_players_report_at_once(user):
    day = Day(user, "Ana", "Ben")
    day.start_round()
    assert overlapping(
        day, lambda d: d.report("Ana", 140, 100), lambda d: d.report("Ben", 100, 140)
    )
    assert day.table("Ana").results.count() == 1


def test_the_last_two_tables_report_at_once_and_one_sees_that_it_is_last(user, monkeypatch):
    day, told = Day(user, "Ana", "Ben", "Cy", "Dee"), []
    day.seat("Ana Ben", "Cy Dee")
    day.report("Ana", 140, 100)
    day.report("Cy", 120, 90)
    revision = day.event.revision
    monkeypatch.setattr("tournaments.services.results.ask_for_autosave", told.append)
    assert overlapping(day, lambda d: d.report("Ben", 100, 140), lambda d: d.report("Dee", 90, 120))
    assert len(told) == 1
    assert Event.objects.get().revision == revision + 2
    assert {table.revision for table in day.event.tables.all()} == {revision + 1, revision + 2}


def test_a_report_does_not_wait_for_one_at_another_table(user):
    if connection.vendor == "sqlite":
        pytest.skip("SQLite has one writer at a time")
    day, others = Day(user, "Ana", "Ben", "Cy", "Dee"), []
    day.seat("Ana Ben", "Cy Dee")
    with ThreadPoolExecutor(1) as pool:

        def meanwhile(sql):
            if sql.startswith('INSERT INTO "tournaments_receipt"'):
                others.append(pool.submit(made, day, lambda d: d.report("Cy", 120, 90)).result(30))

        assert made(day, lambda d: d.report("Ana", 140, 100), meanwhile)
    assert others == [True]


@pytest.mark.parametrize(("second", "is_made"), [("Ana", True), ("Cy", False)])
def test_a_reports_key_is_sent_again_before_its_answer(user, second, is_made):
    day, key = Day(user, "Ana", "Ben", "Cy", "Dee"), uuid4()
    day.seat("Ana Ben", "Cy Dee")

    def report(name):
        return lambda d: d.player(name).report_result(key=key, table=d.table(name), slip=Slip(9, 0))

    assert overlapping(day, report("Ana"), report(second)) == is_made
    assert day.event.history.filter(action="result-reported").count() == 1


def test_a_games_settings_are_saved_while_its_events_are(client, owner):
    """Both lock the event and the game, so in another order they would wait for each other."""
    day, queries, later = Day(owner), [], []
    for name in ("Ana", "Ben"):
        day.add(name, army=ARMY)
    day.start_round()
    game = day.do.start_game(table=day.table("Ana"), mode="online").game
    client.force_login(owner)
    form = {"name_0": "Anna", "name_1": "Ben", "title": "Final", "visibility": game.visibility}

    def rename(day):
        day.do.update_event(changes={"name": "Renamed"})

    def meanwhile(execute, sql, *rest):
        if sql.startswith('UPDATE "replays_seat"') and not later:
            later.append(pool.submit(made, day, rename, queries.append))
            wait_until(lambda: is_waiting(queries), "the organizer")
        return execute(sql, *rest)

    with ThreadPoolExecutor(1) as pool, connection.execute_wrapper(meanwhile):
        page = client.post(f"/games/{game.public_id}/settings/", {**form, "spectator_delay": 0})
    game.refresh_from_db()
    assert (page.status_code, game.names[0], later[0].result()) == (302, "Anna", True)


def test_two_results_for_one_table(user):
    day = Day(user, "Ana", "Ben")
    day.start_round()
    writes = [
        lambda d, slip=slip: d.do.enter_result(table=d.table("Ana"), slip=slip, version=0)
        for slip in (Slip(100, 0), Slip(0, 100))
    ]
    assert sorted(at_once(day, *writes)) == [False, True]
    assert day.table("Ana").results.count() == 1


@pytest.mark.rule("EV-20")
def test_one_write_sent_twice_at_once(user):
    day, key = Day(user, "Ana", "Ben"), uuid4()
    day.start_round()
    writes = [lambda d: d.do.add_time(key=key, round=d.round, minutes=10)] * 2
    assert at_once(day, *writes) == [True, True]
    assert day.round.minutes == 100


def test_the_last_place_goes_to_one_player(user):
    day = Day(user, "Ana", player_cap=2)
    at_once(day, lambda d: d.add("Ben"), lambda d: d.add("Cy"))
    assert sorted(e.status for e in selectors.roster(day.event)) == ["active", "active", "waiting"]
