"""Whatever the site writes it reads back, and a hostile file costs it little."""

import json
import socket
import tracemalloc
from uuid import uuid4

import httpx
import pytest
from django.test import Client

from replays import selectors
from replays.access import site_access
from runewars_core.engine import gamefile
from runewars_core.engine.errors import Unreadable
from runewars_core.site.accounts.tokens import create_token
from runewars_core.site.refusals import TooLarge
from tests.replays.stored_games import new_game, play_until
from tests.tournaments.event_day import Day, small_event
from tests.tournaments.publishing.published_events import record
from tournaments import eventfile, services, tasks
from tournaments.eventfile import reading, saving
from tournaments.files import Results, read_results, write_results
from tournaments.models import Event
from tournaments.rules import Ending, Player, Stage, TableResult


@pytest.fixture
def day(owner):
    day = small_event(owner, rounds=1)
    record(day, "Ana")
    return day


def games(data):
    tables = [table for round in json.loads(data)["rounds"] for table in round["tables"]]
    return [table["game"] for table in tables if "game" in table]


@pytest.mark.slow
def test_games_of_more_than_sixty_megabytes_are_read_one_at_a_time(day):
    contents = json.loads(eventfile.write(day.event))
    table = contents["rounds"][0]["tables"][0]
    contents["rounds"][0]["tables"] = [table] * (66 * 2**20 // len(table["game"]))
    data = json.dumps(contents).encode()
    tracemalloc.start()
    try:
        saved = eventfile.read(data, "large.json")
        assert all(part.game.fetch() == table["game"] for part in saved.rounds[0].tables)
        assert tracemalloc.get_traced_memory()[1] < len(data) / 10
    finally:
        tracemalloc.stop()


@pytest.mark.slow
@pytest.mark.parametrize("door", ["page", "api"])
def test_a_file_past_the_ordinary_limit_is_restored(live_site, day, settings, monkeypatch, door):
    monkeypatch.setattr(saving, "IN_MEMORY_BYTES", 100_000)
    bearer = {"Authorization": f"Bearer {create_token(user=day.user, name='t', key=uuid4())}"}
    with httpx.Client(base_url=live_site.url, trust_env=False, timeout=60) as http:
        data = http.get(f"/api/v1/events/{day.event.slug}/file/", headers=bearer).content
        files = {"file": ("day.runewars.json", data + b" " * settings.MAX_UPLOAD_BYTES)}
        if door == "api":
            answer = http.post("/api/v1/events/restore/", files=files, headers=bearer)
        else:
            browser = Client()
            browser.force_login(day.user)
            name = settings.SESSION_COOKIE_NAME
            http.cookies.set(name, browser.cookies[name].value)
            token = http.get("/organize/restore/").cookies[settings.CSRF_COOKIE_NAME]
            answer = http.post("/organize/restore/", files=files, headers={"X-CSRFToken": token})
    assert answer.status_code == {"api": 201, "page": 302}[door], answer.text
    restored = Event.objects.exclude(pk=day.event.pk).get()
    assert games(eventfile.write(restored)) == games(data) != []
    assert Day(day.user, event=restored).standings() == day.standings()


@pytest.mark.parametrize(
    ("path", "signed_in", "size"),
    [("restore", False, 2**27), ("import", True, 2**27), ("restore", True, 2**36)],
)
def test_any_other_large_body_is_refused_unread(live_site, owner, path, signed_in, size):
    token = create_token(user=owner, name="t", key=uuid4()) if signed_in else "rw_unknown"
    with socket.create_connection(("127.0.0.1", live_site.port), timeout=30) as connection:
        connection.sendall(
            f"POST /api/v1/events/{path}/ HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Authorization: Bearer {token}\r\nContent-Length: {size}\r\n\r\n".encode()
        )
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_a_file_of_countless_small_values_is_refused():
    data = b'{"format":"runewars-event","history":[{"details":{"a":[%b[]]}}]}' % (
        b"[]," * 5_000_000
    )
    with pytest.raises(Unreadable, match="10 million values"):
        eventfile.read(data, "hostile.json")


@pytest.mark.parametrize("limit", ["outline", "whole"])
def test_a_file_that_could_not_be_restored_is_not_called_saved(
    day, tmp_path, monkeypatch, settings, limit
):
    stick = tmp_path / "stick"
    stick.mkdir()
    if limit == "outline":
        monkeypatch.setattr(reading, "MOST_OUTLINE_BYTES", 100)
    else:
        settings.MAX_EVENT_FILE_BYTES = 100_000
    day.do.set_autosave_folder(folder=str(stick))
    tasks.autosave_what_is_due()
    day.event.refresh_from_db()
    assert "may hold up to" in day.event.autosave_error
    assert not list(stick.iterdir())


@pytest.mark.slow
def test_a_game_stops_growing_while_its_file_can_still_be_opened(user, monkeypatch):
    game = new_game(user)
    monkeypatch.setattr(gamefile, "MAX_BYTES", game.size + 8_000)
    with pytest.raises(TooLarge, match="opened again"):
        play_until(game)
    game.refresh_from_db()
    assert game.length > 1
    assert gamefile.read_game(selectors.export_of(site_access(game))).damage is None


def test_a_list_with_a_unit_of_any_size_that_is_taken_is_restored(day):
    army = {"faction": "daqan", "units": [{"card": "spearmen", "width": 99, "ranks": 1}]}
    day.do.submit_list(entrant=day["Ben"], army=json.dumps(army))
    saved = eventfile.read(eventfile.write(day.event), "day.json")
    restored = eventfile.restore_event(user=day.user, key=uuid4(), saved=saved)
    assert restored.entrants.get(name="Ben").army["units"][0]["width"] == 99


def largest_results(name, absent_rounds=0):
    players = [Player(str(n), name(n), n + 1, name(n)) for n in range(2000)]
    played = [
        TableResult(
            round, str(n), str(1000 + (n + round) % 1000), 150, 50, winner=str(n), table=n + 1
        )
        for round in range(absent_rounds + 1, 31)
        for n in range(1000)
    ]
    missed = [
        TableResult(round, player.id, ending=Ending.ABSENT)
        for round in range(1, absent_rounds + 1)
        for player in players
    ]
    return Results(tuple(players), (*missed, *played))


@pytest.mark.slow
def test_the_largest_events_results_are_read_back():
    results = largest_results(lambda n: f"{n:04}".ljust(80, "a"), absent_rounds=29)
    read = read_results(write_results(results, "json", standings=[]), "results.json")
    assert read.games == results.games


@pytest.mark.slow
def test_thirty_rounds_and_a_cut_are_imported(user):
    swiss = [TableResult(round, "1", "2", 150, 50) for round in range(1, 31)]
    players = (Player("1", "Ana", 1), Player("2", "Ben", 2))
    results = Results(players, (*swiss, TableResult(31, "1", "2", 50, 150, stage=Stage.CUT)))
    event = services.import_event(user=user, key=uuid4(), results=results, settings={"name": "L"})
    assert Day(user, event=event).standings()[0][0] == "Ben"
