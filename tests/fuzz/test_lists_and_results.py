"""Army lists, results files and event files, damaged and then used as far as they can be."""

import json
import re
from uuid import uuid4

import pytest
from django.db import transaction

from runewars_core.engine import armies
from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.game import new_game
from runewars_core.engine.setup import Settings
from tests.engine.armies.test_battlescribe import ROSTER, packed
from tests.fuzz.damage import mutate, repacked, reword, scramble, values_by_field
from tests.fuzz.fuzz_loop import assert_pages_open, fuzz
from tests.tournaments.event_day import ARMY, Day
from tournaments import eventfile, files, selectors, services
from tournaments.rules import rank

WORDS = re.compile(r"([\s()\[\]:,x×]+)")
CELLS = re.compile(r"([,\r\n]+)")
MARKUP = re.compile(r'([<>"=]+)')


def damaged_json(rng, data):
    if rng.random() < 0.1:
        return scramble(rng, data)
    value = json.loads(data)
    known = values_by_field(value)
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        mutate(rng, value, known)
    return json.dumps(value).encode()


def damaged_text(rng, data, splitter):
    if rng.random() < 0.15:
        return scramble(rng, data)
    if data.startswith(b"PK"):
        return repacked(rng, data, lambda text: reword(rng, text, splitter))
    return reword(rng, data.decode(), splitter).encode()


@pytest.mark.slow
def test_a_list_is_read_priced_written_and_played():
    cards = builtin_catalogue()

    def attempt(rng):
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


def open_some_pages(rng, client, event):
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
    assert_pages_open(client, rng.sample([*addresses, "/events/", "/field/", "/players/"], 12))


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
