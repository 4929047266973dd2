"""The computer's clock is set in the middle of a round."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from runewars_core.site.jobs.sweeps import run_sweeps
from runewars_core.site.refusals import Conflict
from tests.tournaments.event_day import small_event
from tournaments import eventfile, tasks
from tournaments.models import HistoryEntry
from tournaments.services import clock_jumps


@pytest.fixture
def set_clock(monkeypatch):
    true_time = timezone.now
    monkeypatch.setattr(clock_jumps, "_watch", clock_jumps._Watch())

    def set_clock(minutes):
        def now():
            return true_time() + timedelta(minutes=minutes)

        monkeypatch.setattr(timezone, "now", now)
        monkeypatch.setitem(vars(HistoryEntry._meta.get_field("at")), "_get_default", now)

    return set_clock


@pytest.fixture
def day(owner, set_clock):
    day = small_event(owner, rounds=1)
    day.do.start_clock(round=day.seat("Ana Cy", "Dee Eli", "Ben"))
    return day


def minutes_left(day):
    return round(day.round.seconds_left() / 60)


def desk(client, day):
    client.force_login(day.user)
    return client.get(f"/events/{day.event.slug}/desk/").text


def saved_tables(folder):
    (file,) = folder.glob("*-round-2.runewars.json")
    return json.loads(file.read_bytes())["rounds"][-1]["tables"]


def test_results_are_saved_after_the_clock_is_put_back(day, set_clock, tmp_path):
    day.do.set_autosave_folder(folder=str(tmp_path))
    tasks.autosave_what_is_due()
    set_clock(-60)
    day.score("Ana", 140, 100)
    tasks.autosave_what_is_due()
    assert saved_tables(tmp_path)[0]["results"][0]["score_a"] == 140


def test_a_save_that_fails_for_any_cause_shows_at_the_desk(day, client, tmp_path, monkeypatch):
    day.do.set_autosave_folder(folder=str(tmp_path))
    with monkeypatch.context() as broken:
        broken.setattr(eventfile, "save_to_folder", lambda *_: {}["damaged"])
        tasks.autosave_what_is_due()
    assert "could not be saved" in desk(client, day)
    tasks.autosave_what_is_due()
    assert "could not be saved" not in desk(client, day)


@pytest.mark.parametrize(("minutes", "words"), [(-60, "put back 60"), (45, "put forward 45")])
def test_the_desk_offers_to_mend_the_rounds_clock(day, client, set_clock, minutes, words):
    assert "clock/mend/" not in desk(client, day)
    set_clock(minutes)
    assert words in desk(client, day)
    assert minutes_left(day) == 90 - minutes
    day.do.mend_clock(round=day.round)
    with pytest.raises(Conflict):
        day.do.mend_clock(round=day.round)
    run_sweeps()
    assert minutes_left(day) == 90
    assert "clock/mend/" not in desk(client, day)


def test_the_offer_can_be_declined(day, set_clock):
    set_clock(-60)
    run_sweeps()
    day.do.keep_clock(round=day.round)
    run_sweeps()
    assert (minutes_left(day), day.round.clock_jump) == (150, 0)


def test_a_clock_that_is_put_right_again_needs_no_mending(day, set_clock):
    for minutes in (-60, 0):
        set_clock(minutes)
        run_sweeps()
    assert (minutes_left(day), day.round.clock_jump) == (90, 0)


def test_a_jump_during_a_pause_costs_nothing_and_one_before_it_is_mended(day, set_clock):
    day.do.pause_clock(round=day.round)
    set_clock(-60)
    day.do.resume_clock(round=day.round)
    run_sweeps()
    assert (minutes_left(day), day.round.clock_jump) == (90, 0)
    set_clock(-90)
    day.do.pause_clock(round=day.round)
    day.do.mend_clock(round=day.round)
    assert minutes_left(day) == 90


def test_a_clock_put_back_while_the_site_was_stopped_is_noticed(day, set_clock, monkeypatch):
    set_clock(-60)
    monkeypatch.setattr(clock_jumps, "_watch", clock_jumps._Watch())
    run_sweeps()
    day.do.mend_clock(round=day.round)
    assert minutes_left(day) == 90
