"""Long work holds the write lock no longer for a larger file, and is never seen half done."""

import json
import sys
import threading
from contextlib import contextmanager, suppress
from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.utils import timezone

from frontend.accounts.moderation import KINDS
from replays.models import StoredGame
from replays.selectors import library
from runewars_core.engine.commands import Concede
from runewars_core.packs import services as packs
from runewars_core.packs.selectors import listed_packs
from runewars_core.site.db import long_writes
from runewars_core.site.db.backup import write_backup
from runewars_core.site.refusals import Conflict
from tests.replays.stored_games import game_file, send
from tests.tournaments.event_day import ARMY, Day
from tests.tournaments.files.test_history import read
from tests.tournaments.long_work import history_sheet, results_sheet
from tests.tournaments.publishing.published_events import claim
from tournaments import eventfile, services, tasks
from tournaments.eventfile import restoring, saving
from tournaments.files import read_results
from tournaments.models import Entrant, Event, Table
from tournaments.notices.calendars import feed_path
from tournaments.publishing import services as publishing
from tournaments.publishing.selectors import claimed_entrants, entrants_named
from tournaments.services import staged_events

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]
sqlite_only = pytest.mark.skipif(connection.vendor != "sqlite", reason="It has the one writer.")


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(long_writes, "ROWS_AT_ONCE", 10)
    monkeypatch.setattr(long_writes, "PAUSE_SECONDS", 0)


@contextmanager
def longest_write():
    """The most Python calls made, and the most rows changed, in one write transaction."""
    most, begun = SimpleNamespace(calls=0, rows=0), SimpleNamespace(calls=0, rows=0)

    def count(_frame, what, _argument):
        if connection_.in_transaction:
            begun.calls += what == "call"
        else:
            sys.setprofile(None)
            most.calls = max(most.calls, begun.calls)
            most.rows = max(most.rows, connection_.total_changes - begun.rows)

    def watch(execute, sql, *others):
        done = execute(sql, *others)
        if sql == "BEGIN IMMEDIATE":
            begun.calls, begun.rows = 0, connection_.total_changes
            sys.setprofile(count)
        return done

    connection.ensure_connection()
    connection_ = connection.connection
    with connection.execute_wrapper(watch):
        yield most


def imported(user, players, rounds=2):
    results = read_results(results_sheet(players, rounds), "results.csv")
    return services.import_event(user=user, key=uuid4(), results=results, settings={"name": "Big"})


def restored(user, data):
    return eventfile.restore_event(user=user, key=uuid4(), saved=eventfile.read(data, "file"))


def delete(day):
    services.delete_event(event=day.event, actor=day.organizer)


def importing(user, players):
    return lambda: imported(user, players)


def restoring_a_file(user, players):
    data = eventfile.write(imported(user, players))
    return lambda: restored(user, data)


def deleting(user, players):
    day = Day(user, event=imported(user, 20, players // 10))
    return lambda: delete(day)


def importing_history(user, players):
    sheet = history_sheet(1, players).replace(b"Cup", b"Cup of %d" % players)
    return lambda: services.import_history(user=user, history=read(sheet))


@sqlite_only
@pytest.mark.parametrize("work", [importing, restoring_a_file, deleting, importing_history])
def test_the_longest_write_does_not_grow_with_the_event(user, work):
    found = []
    for players in (20, 80):
        run = work(user, players)
        with longest_write() as most:
            run()
        found.append(most)
    small, large = found
    assert 0 < large.rows <= small.rows + 2
    assert large.calls < 1.3 * small.calls


@sqlite_only
@pytest.mark.parametrize("casual", [False, True])
def test_games_for_stored_events_are_worked_out_before_the_lock(make_user, casual):
    """They must appear at once, so their rows are one transaction, with next to no Python."""
    calls = []
    for events in (2, 8):
        user = make_user(f"keeper-{events}")
        services.import_history(user=user, history=read(history_sheet(events, 1, casual=casual)))
        history = read(history_sheet(events, 20, casual=casual))
        with longest_write() as most:
            assert services.import_history(user=user, history=history).new_games == 19 * events
        calls.append(most.calls)
    assert calls[1] - calls[0] < 25 * 19 * 6, "saving one row by the ORM makes hundreds"


@sqlite_only
def test_no_download_takes_the_write_lock(user, client, tmp_path):
    event = imported(user, 4)
    client.force_login(user)
    with longest_write() as most:
        assert client.get(f"/api/v1/events/{event.slug}/file/").status_code == 200
        assert client.get(f"/events/{event.slug}/publishing/site.zip").status_code == 200
        write_backup(tmp_path / "backup.zip", lambda *_: None)
    assert most.calls == 0


def test_a_game_for_a_table_is_read_before_the_lock(user, monkeypatch):
    day, reading = Day(user, "Ana", "Ben"), sys.modules["replays.services.create"]
    day.start_round()
    locked, read_game = [], reading.read_game

    def watched(*arguments):
        locked.append(connection.in_atomic_block)
        return read_game(*arguments)

    monkeypatch.setattr(reading, "read_game", watched)
    table = day.do.upload_game(table=day.table("Ana"), data=game_file(), name="game.jsonl")
    assert (locked, table.game.finished) == ([False], True)


def meanwhile(write):
    def on_its_own_connection():
        write()
        connection.close()

    thread = threading.Thread(target=on_its_own_connection, daemon=True)
    thread.start()
    thread.join(25)
    assert not thread.is_alive(), "it waited for a lock"


def test_a_file_is_of_one_moment_while_the_day_goes_on(user, monkeypatch):
    day, part = Day(user, "Ana", "Ben"), saving._part
    day.start_round()

    def interrupted(*arguments, **others):
        monkeypatch.setattr(saving, "_part", part)
        meanwhile(lambda: Day(user, event=Event.objects.get()).score("Ana", 100, 50))
        return part(*arguments, **others)

    monkeypatch.setattr(saving, "_part", interrupted)
    saved = json.loads(eventfile.write(day.event))
    assert Table.objects.get().result
    assert not saved["rounds"][0]["tables"][0].get("results")
    assert "result-confirmed" not in [action["action"] for action in saved["history"]]


@pytest.fixture
def full_day(make_user):
    """Another organizer's listed event, with a pack of its own and a public game."""
    organizer = make_user("olga")
    pack = packs.create_pack(user=organizer, key=uuid4(), document={"name": "House"})
    type(pack).objects.update(imported=True)
    day = Day(organizer, pack=pack.newest, listed=True, lists_shown=True)
    day.add("Ana", army=ARMY)
    day.add("Ben", army=ARMY)
    day.start_round()
    send(day.do.start_game(table=day.table("Ana"), mode="online").game, 0, Concede())
    day.score("Ana", 100, 50)
    return day


def rows():
    return {model._meta.label: model._base_manager.count() for model in apps.get_models()}


def seen_by(user):
    found = [Event.objects.all(), library(), user.games.filter(hidden=False), listed_packs(user)]
    found += [entrants_named("Ana"), *(kind.search("") for kind in KINDS.values())]
    return [len(each) for each in found]


@contextmanager
def killed_in(monkeypatch, module, name):
    """Nothing that would tidy up is run, as when the process is stopped."""
    with monkeypatch.context() as patch, suppress(SystemExit):
        patch.setattr(module, name, lambda *_, **__: sys.exit())
        patch.setattr(staged_events.Staging, "discard_unreleased", lambda _: None)
        yield
        pytest.fail("It was not stopped.")


def sweep_later():
    Event.staged_only.update(staged_at=timezone.now() - staged_events.ABANDONED_AFTER)
    tasks.discard_abandoned_imports()


def test_a_killed_restore_is_never_seen_and_leaves_nothing(user, full_day, monkeypatch):
    data = eventfile.write(full_day.event).replace(b"test-open", b"other-open")
    before, seen = rows(), seen_by(user)
    with killed_in(monkeypatch, restoring, "release_event"):
        restored(user, data)
    tasks.discard_abandoned_imports()
    grown = {label for label, count in rows().items() if count > before[label]}
    assert {"tournaments.Result", "replays.LogEntry", "packs.Pack"} <= grown
    assert seen_by(user) == seen
    sweep_later()
    assert rows() == before
    event = restored(user, data)
    assert (event.slug, event.pack.pack.owner) == ("other-open", user)
    assert event.pack.pack.slug.startswith("house-")
    assert not event.tables.get().game.hidden


def test_a_restore_that_slept_past_the_sweep_releases_nothing(user, full_day, monkeypatch):
    data, before = eventfile.write(full_day.event), rows()
    monkeypatch.setattr(restoring, "announce", lambda _: Event.staged_only.update(staged_at=None))
    with pytest.raises(Conflict, match="took too long"):
        restored(user, data)
    assert rows() == before


def test_a_name_erased_during_a_restore_does_not_come_back(user, full_day, monkeypatch):
    data = eventfile.write(full_day.event)
    monkeypatch.setattr(
        restoring, "announce", lambda _: full_day.do.erase_name(entrant=full_day["Ana"])
    )
    with pytest.raises(Conflict, match="changed during the import"):
        restored(user, data)
    assert not Entrant.objects.filter(name="Ana").exists()


def test_a_restore_sent_twice_at_once_makes_one_event(user, monkeypatch):
    saved, key = eventfile.read(eventfile.write(imported(user, 4)), "file"), uuid4()
    made = []

    def again(_event):
        monkeypatch.undo()
        made.append(eventfile.restore_event(user=user, key=key, saved=saved))

    monkeypatch.setattr(restoring, "announce", again)
    assert [eventfile.restore_event(user=user, key=key, saved=saved)] == made
    assert Event._base_manager.count() == 2


def test_a_killed_deletion_is_gone_at_once_and_finished_later(user, full_day, client, monkeypatch):
    claim(full_day, "Ana", user)
    ana, event = full_day["Ana"], full_day.event
    links = [f"/events/{event.slug}/", f"/p/{ana.token}/", feed_path(ana)]
    links += [f"/join/{event.signup_token}/", f"/find/{event.find_token}/"]
    assert 404 not in {client.get(link).status_code for link in links}
    with killed_in(monkeypatch, staged_events, "_let_games_go"):
        delete(full_day)
    assert Table.objects.exists()
    assert {client.get(link).status_code for link in links} == {404}
    assert not claimed_entrants(user)
    assert not entrants_named("Ana")
    sweep_later()
    assert not any(count for label, count in rows().items() if label.startswith("tournaments"))
    assert StoredGame.objects.get().event_label == ""
    assert user.seats.count() == 1


@sqlite_only
def test_a_run_of_transactions_pauses_for_other_writers(user, monkeypatch):
    clock = SimpleNamespace(now=0, pauses=[])
    fake = SimpleNamespace(monotonic=lambda: clock.now, sleep=clock.pauses.append)
    monkeypatch.setattr(long_writes, "time", fake)
    monkeypatch.setattr(long_writes, "PAUSE_SECONDS", 0.13)
    with long_writes.giving_way():
        for _write in range(7):
            with transaction.atomic():
                clock.now += 0.1
                user.save()
    assert clock.pauses == pytest.approx([0.13, 0.13])


@sqlite_only
def test_a_long_record_loses_its_name_an_event_at_a_time(user, make_user, monkeypatch):
    monkeypatch.setattr(publishing, "ERASED_AT_ONCE", 1)
    calls = []
    for events in (2, 6):
        player = make_user(f"ana-{events}")
        for _event in range(events):
            claim(Day(user, "Ana", "Ben"), "Ana", player)
        with longest_write() as most:
            assert publishing.remove_my_name(user=player, key=uuid4()) == events
        calls.append(most.calls)
    assert calls[1] < 1.3 * calls[0]
    assert not entrants_named("Ana")
