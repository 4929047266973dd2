"""Writes that arrive together, each on its own connection. Run on both databases."""

import threading
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from django.db import connection

from runewars_core.site.refusals import Conflict
from tests.tournaments.day import Day, field, small_event
from tournaments import selectors
from tournaments.models import Event
from tournaments.slips import Slip

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(day, *writes):
    """Which of the writes were made. Each is given a `Day` of its own."""
    gate = threading.Barrier(len(writes))

    def run(write):
        try:
            mine = Day(day.user, event=Event.objects.get(pk=day.event.pk))
            gate.wait()
            write(mine)
        except Conflict:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(len(writes)) as pool:
        return list(pool.map(run, writes))


def test_two_organizers_pair_at_once(user):
    day = Day(user, *field(9))
    assert sorted(at_once(day, *[lambda d: d.do.pair_round()] * 3)) == [False, False, True]
    assert (day.event.rounds.count(), day.event.tables.count()) == (1, 5)


def test_a_result_arrives_as_the_round_closes(user):
    day = small_event(user, rounds=1)
    day.seat("Ana Cy", "Dee Eli", "Ben")
    day.score("Ana", 140, 100)
    day.report("Eli", 15, 170)
    _, paired = at_once(day, lambda d: d.report("Dee", 170, 15), lambda d: d.do.pair_round())
    if not paired:
        day.do.pair_round()
    assert day.pairings() == {"Ana-Dee", "Ben-Eli", "Cy bye"}


def test_a_correction_meets_a_cut(user):
    day = small_event(user, kind="swiss-cut", swiss_rounds=2, cut_size=2)
    made = at_once(
        day,
        lambda d: d.score("Eli", 170, 15, round=2, reason="Backwards"),
        lambda d: d.do.pair_round(),
    )
    assert (made, day.pairings()) == ([True, True], {"Ana-Eli"})


def test_two_results_for_one_table(user):
    day = Day(user, "Ana", "Ben")
    day.start_round()
    writes = [
        lambda d, slip=slip: d.do.enter_result(table=d.table("Ana"), slip=slip, version=0)
        for slip in (Slip(100, 0), Slip(0, 100))
    ]
    assert sorted(at_once(day, *writes)) == [False, True]
    assert day.table("Ana").results.count() == 1


def test_one_write_sent_twice_at_once(user):
    """EV-20."""
    day, key = Day(user, "Ana", "Ben"), uuid4()
    day.start_round()
    writes = [lambda d: d.do.add_time(key=key, round=d.round, minutes=10)] * 2
    assert at_once(day, *writes) == [True, True]
    assert day.round.minutes == 100


def test_the_last_place_goes_to_one_player(user):
    day = Day(user, "Ana", player_cap=2)
    at_once(day, lambda d: d.add("Ben"), lambda d: d.add("Cy"))
    assert sorted(e.status for e in selectors.roster(day.event)) == ["active", "active", "waiting"]
