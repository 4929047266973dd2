"""Army lists and an organizer's files, damaged and then used as far as they can be."""

import json
from random import Random
from uuid import uuid4

import pytest
from django.db import transaction

from replays.models import Photo, StoredGame
from runewars_core.engine import armies
from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.game import new_game
from runewars_core.engine.setup import Settings
from runewars_core.packs.models import Pack
from tests.engine.armies.test_battlescribe import ROSTER, packed
from tests.fuzz.damage import CELLS, MARKUP, WORDS, damaged_json, damaged_text, damaged_toml
from tests.fuzz.fuzz_loop import assert_pages_open, fuzz
from tests.soak.random_packs import random_pack
from tests.tournaments.event_day import ARMY, Day
from tests.tournaments.full_league import full_league
from tournaments import eventfile, files, selectors, services
from tournaments.models import Event
from tournaments.rules import rank


@pytest.mark.slow
def test_a_list_is_read_priced_written_and_played():
    catalogues = builtin_catalogue(), random_pack(Random(0))[1]

    def attempt(rng):
        cards = rng.choice(catalogues)
        army, way = armies.random_army(rng, cards), rng.random()
        if way < 0.45:
            data = damaged_text(rng, armies.write_text(army, cards, "Title").encode(), WORDS)
        elif way < 0.7:
            written = armies.write_json(army)
            data = damaged_json(rng, written.encode() if isinstance(written, str) else written)
        else:
            data = damaged_text(rng, rng.choice([ROSTER, packed({"list.ros": ROSTER})]), MARKUP)
        reading = armies.read_list(data, cards, name="list")
        json.dumps(armies.assess(reading, cards).as_json())
        armies.write_text(reading.army, cards, reading.title)
        selectors.unit_worths(reading.army, cards)
        new_game(Settings("standard", "table"), (reading.army, army), cards)

    fuzz(attempt, 100)


@pytest.fixture
def day(user):
    """A little of all that an event file holds, up to the first round of its cut."""
    day = Day(user, "Cy", "Dee", "Eli", kind="swiss-cut", swiss_rounds=2, cut_size=4)
    for name in ("Ana", "Ben"):
        day.add(name, army=ARMY, club="Keep")
    day.do.start_clock(round=day.seat("Ana Ben", "Cy Dee", "Eli"))
    day.do.start_game(table=day.table("Ana"), mode="table")
    day.player("Cy").call_judge(note="Range?")
    ruling = {"ruling": "Slow", "minutes": 5, "penalty": "warning", "offender": day["Cy"]}
    day.do.give_ruling(table=day.table("Cy"), **ruling)
    day.finish_round()
    day.score("Ana", 10, 150, reason="Backwards")
    day.play(1)
    day.do.start_clock(round=day.start_round())
    day.report(day.round.tables.first().a.name, 100, 50)
    day.do.update_event(changes={"lists_shown": True, "listed": True})
    return day


def open_some_pages(rng, client, event, count=12):
    pages = [
        *("", "rounds/1/", "rounds/3/", "players/4/", "bracket/", "lists/", "projector/"),
        *("files/results.xlsx", "files/results.csv", "files/results.json", "desk/"),
        *("desk/rounds/1/", "desk/rounds/3/edit/", "desk/history/", "desk/judges/"),
        *("desk/players/", "desk/players/4/", "desk/settings/", "desk/standings/"),
        *(f"tables/{table.pk}/" for table in event.tables.all()[:2]),
    ]
    calls = ("", "file/", "rounds/", "tables/", "history/", "calls/", "players/", "bracket/")
    addresses = [f"/events/{event.slug}/{page}" for page in pages]
    addresses += [f"/api/v1/events/{event.slug}/{call}" for call in calls]
    assert_pages_open(client, rng.sample([*addresses, "/events/", "/field/", "/players/"], count))


@pytest.mark.slow
def test_a_results_file_is_read_ranked_and_imported(day, client):
    client.force_login(day.user)
    sound = files.Results(*map(tuple, selectors.results_of(day.event)), day.event.scoring_rules)
    written = {form: files.write_results(sound, form) for form in ("csv", "xlsx", "json")}

    def attempt(rng):
        form = rng.choice(list(written))
        if form == "json":
            data = damaged_json(rng, written[form])
        else:
            data = damaged_text(rng, written[form], CELLS if form == "csv" else MARKUP)
        results = files.read_results(data, f"results.{form}")
        rank(results.players, results.games, results.scoring)
        files.write_results(results, rng.choice(list(written)))
        if rng.random() < 0.15:
            with transaction.atomic():
                given = {"results": results, "settings": {"name": "Imported"}}
                event = services.import_event(user=day.user, key=uuid4(), **given)
                open_some_pages(rng, client, event)
                transaction.set_rollback(True)

    fuzz(attempt, 80)


@pytest.mark.slow
def test_a_scoring_file_is_read_and_ranks_an_event(day):
    written = files.write_scoring(day.event.scoring_rules).encode()
    players, games = selectors.results_of(day.event)

    def attempt(rng):
        scoring = files.read_scoring(damaged_toml(rng, written), "scoring.toml")
        assert files.read_scoring(files.write_scoring(scoring).encode(), "again") == scoring
        rank(players, games, scoring)

    fuzz(attempt, 60)


@pytest.mark.slow
def test_an_event_file_is_restored_whole_or_not_at_all(day, client):
    client.force_login(day.user)
    written = eventfile.write(day.event)

    def attempt(rng):
        saved = eventfile.read(damaged_json(rng, written), "event.json")
        with transaction.atomic():
            event = eventfile.restore_event(user=day.user, key=uuid4(), saved=saved)
            open_some_pages(rng, client, event)
            transaction.set_rollback(True)

    fuzz(attempt, 30)
    assert type(day.event).objects.count() == 1


@pytest.mark.slow
@pytest.mark.one_database
def test_a_leagues_file_with_a_pack_and_photos_is_restored_whole_or_not_at_all(
    user, make_user, client, settings, tmp_path
):
    settings.MEDIA_ROOT = tmp_path
    saved = json.loads(eventfile.write(full_league(user).event, photos=True))
    client.force_login(newcomer := make_user("olga"))
    (ref,) = saved["packs"]

    def rows():
        return [model._base_manager.count() for model in (Event, Pack, StoredGame, Photo)]

    def attempt(rng):
        data, before = damaged_json(rng, json.dumps(saved).encode()), rows()
        if rng.random() < 0.15:
            pack = damaged_toml(rng, saved["packs"][ref].encode()).decode(errors="replace")
            data = json.dumps(saved | {"packs": {ref: pack}}).encode()
        read = eventfile.read(data, "event.json")
        with transaction.atomic():
            try:
                event = eventfile.restore_event(user=newcomer, key=uuid4(), saved=read)
            except Exception:
                assert rows() == before
                raise
            open_some_pages(rng, client, event, 5)
            here = f"/api/v1/events/{event.slug}/"
            addresses = [here + call for call in ("stages/", "decisions/", "players/1/lists/")]
            addresses += [f"/p/{one.token}/" for one in event.entrants.all()[:1]]
            addresses += [
                table.game.get_absolute_url() for table in event.tables.exclude(game=None)
            ]
            assert_pages_open(client, addresses)
            transaction.set_rollback(True)

    fuzz(attempt, 6)
