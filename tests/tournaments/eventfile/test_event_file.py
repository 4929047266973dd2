import codecs
import json
from uuid import uuid4

import pytest
from django.apps import apps
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from runewars_core.engine.errors import Unreadable
from tests.tournaments.event_day import ARMY, Day, small_event
from tournaments import eventfile, selectors, services, tasks
from tournaments.eventfile import format
from tournaments.eventfile.format import Settings
from tournaments.files import read_results, read_scoring
from tournaments.models import Event
from tournaments.services.events import SETTINGS


@pytest.fixture
def day(user):
    """An event in mid-round, with something of everything."""
    day = small_event(user, kind="swiss-cut", time_zone="Europe/Madrid")
    day.add("Sam Lee", club="North", contact="sam@example.org", army=ARMY)
    day.add("Sam Lee")
    day.add("=1+1")
    day.score("Dee", 120, 100, round=1, reason="Backwards")
    day.do.start_clock(round=day.start_round())
    day.do.add_time(round=day.round, minutes=10, reason="Power cut")
    table = day.table("Ana")
    day.do.give_ruling(table=table, ruling="Slow", minutes=6, penalty="warning", offender=table.a)
    day.report("Ana", 100, 50)
    day.player("Ana").call_judge(note="Again")
    return day


def restore(user, data):
    return eventfile.restore_event(user=user, key=uuid4(), saved=eventfile.read(data, "day.json"))


@pytest.mark.rule("EV-23", "OP-18")
def test_an_event_moves_to_another_laptop_whole(day, make_user):
    data = eventfile.write(day.event)
    other = make_user("other")
    moved = Day(other, event=restore(other, data))
    first, second = json.loads(data), json.loads(eventfile.write(moved.event))
    assert second["history"].pop()["action"] == "event-restored"
    for name in ("saved_at", "slug"):
        del first[name], second[name]
    assert first == second
    assert moved.table("Ana").ends_at == day.table("Ana").ends_at
    for each in (day, moved):
        each.finish_round()
        each.do.pair_round()
    assert (moved.standings(), moved.pairings()) == (day.standings(), day.pairings())
    assert {"Sam Lee #6", "Sam Lee #7"} < set(selectors.labels(moved.event).values())


def test_it_holds_no_link_and_every_setting(day):
    text = eventfile.write(day.event).decode()
    secrets = [day.event.signup_token, day.event.find_token, day["Ana"].token]
    assert not [secret for secret in secrets if secret in text]
    assert {*Settings.__struct_fields__, "pack"} == set(SETTINGS)


#: What an event file leaves out on purpose, or says by where a part stands in it.
LEFT_OUT = {
    "Event": "hidden signup_token find_token revision created_at autosave_folder autosave_due "
    "autosaved_at autosaved_revision autosave_error table_writes casual staged staged_at deleted",
    "Entrant": "event namesake user seats token link_collected taken_by taken_from taken_at "
    "list_due",
    "Round": "event version clock_jump",
    "Table": "event round revision",
    "Result": "table",
    "Report": "table",
    "Extension": "round table",
    "Call": "event table",
    "Penalty": "event",
    "Pseudonym": "entrant key account",
    "HistoryEntry": "event",
    "LeagueStage": "event",
    "StageList": "stage list_due",
    "Announcement": "event",
    "Award": "event",
}
PARTS = {
    "Event": (format.SavedEvent, format.Settings),
    "Entrant": (format.SavedPlayer,),
    "Pseudonym": (format.SavedPlayer,),
    "HistoryEntry": (format.SavedAction,),
    "LeagueStage": (format.SavedStage,),
    "StageList": (format.SavedList,),
}
NOT_SAVED = {"Staff", "Receipt", "GameRequest", "CasualGame"}


def test_every_stored_field_is_carried_or_left_out_on_purpose():
    for model in apps.get_app_config("tournaments").get_models():
        name = model.__name__
        if name not in NOT_SAVED:
            parts = PARTS.get(name) or (getattr(format, f"Saved{name}"),)
            carried = {field for part in parts for field in part.__struct_fields__}
            stored = {field.name for field in model._meta.get_fields() if field.concrete}
            assert stored - carried == {"id", *LEFT_OUT[name].split()}, name


def test_time_added_many_times_over_is_restored(day, user):
    for _ in range(55):
        day.do.add_time(round=day.round, minutes=600)
    assert Day(user, event=restore(user, eventfile.write(day.event))).round.minutes == 33_100


def test_the_highest_file_is_never_a_round_that_was_taken_back(owner, tmp_path):
    day = small_event(owner, rounds=1)
    day.start_round()
    eventfile.save_to_folder(day.event, tmp_path)
    day.do.take_back_round(round=day.round)
    eventfile.save_to_folder(day.event, tmp_path)
    assert max(tmp_path.glob("*.runewars.json")).name.endswith("round-1.runewars.json")


def test_an_erased_name_is_nowhere_in_it(day):
    day.do.submit_list(entrant=day["Ana"], army=f"Ana's host\n{ARMY}")
    before = [row[1:] for row in day.standings()]
    day.player("Ana").erase_name(entrant=day["Ana"])
    assert b"Ana" not in eventfile.write(day.event)
    assert [row[1:] for row in day.standings()] == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_reads_after_an_editor_has_saved_it(day, user, encoding):
    data = codecs.encode(eventfile.write(day.event).decode().replace("\n", "\r\n"), encoding)
    assert Day(user, event=restore(user, data)).standings() == day.standings()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"round,player_a", "not an event file"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data.replace(b'"version": 1', b'"version": 9', 1), "newer version"),
        (lambda data: data.replace(b'"b": 2', b'"b": 1', 1), "round 1 do not fit"),
        (lambda data: data.replace(b'"b": 2', b'"b": 99', 1), "not in the event"),
        (lambda data: data.replace(b'"lot"', b'"faction": "orcs", "lot"', 1), "no such faction"),
        (lambda data: data.replace(b"Europe/Madrid", b"Terrinoth"), "time zone"),
    ],
)
def test_a_damaged_file_restores_nothing(day, user, damage, message):
    with pytest.raises(Unreadable, match=message):
        restore(user, damage(eventfile.write(day.event)))
    assert Event.objects.count() == 1


def places(value):
    for key in range(len(value)) if isinstance(value, list) else list(value):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@pytest.mark.slow
def test_a_changed_file_gives_an_event_or_a_clear_error(day, user, client):
    data = eventfile.write(day.event)
    client.force_login(user)
    odd = [
        None,
        -1,
        0,
        1,
        2,
        7,
        2**40,
        "",
        "cut",
        "bye",
        "x" * 300,
        [],
        {},
        True,
        "0001-01-01T00:00:00Z",
    ]

    @settings(
        max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
    )
    @given(st.randoms(use_true_random=False))
    def check(rng):
        contents = json.loads(data)
        holder, key = rng.choice(list(places(contents)))
        holder[key] = rng.choice([v for v in odd if type(v) is type(holder[key])] + odd[:2])
        try:
            event = restore(user, json.dumps(contents).encode())
        except Unreadable:
            return
        assert client.get(f"/events/{event.slug}/desk/").status_code == 200

    check()


def test_it_is_saved_after_each_rounds_results(owner, tmp_path, django_capture_on_commit_callbacks):
    day = small_event(owner, rounds=1)
    stick = tmp_path / "stick"
    stick.mkdir()
    with django_capture_on_commit_callbacks(execute=True):
        day.do.set_autosave_folder(folder=str(stick))
    with django_capture_on_commit_callbacks(execute=True):
        day.play(1)
    assert [path.name[-21:] for path in sorted(stick.iterdir())] == [
        "round-1.runewars.json",
        "round-2.runewars.json",
    ]
    saved = max(stick.iterdir()).read_bytes()
    assert Day(owner, event=restore(owner, saved)).standings() == day.standings()

    stick.rename(tmp_path / "pulled out")
    with django_capture_on_commit_callbacks(execute=True):
        day.play(1)
    day.event.refresh_from_db()
    assert str(stick) in day.event.autosave_error
    stick.mkdir()
    tasks.autosave_what_is_due()
    day.event.refresh_from_db()
    assert (len(list(stick.iterdir())), day.event.autosave_error) == (1, "")


def test_results_in_mid_round_reach_the_stick_at_the_next_sweep(owner, tmp_path):
    day = small_event(owner, rounds=1)
    day.seat("Ana Cy", "Dee Eli", "Ben")
    day.do.set_autosave_folder(folder=str(tmp_path))
    tasks.autosave_what_is_due()
    day.score("Ana", 140, 100)
    tasks.autosave_what_is_due()
    (file,) = tmp_path.glob("*.runewars.json")
    assert Day(owner, event=restore(owner, file.read_bytes())).record("Ana") == (17, 200)
    file.unlink()
    tasks.autosave_what_is_due()
    assert not file.exists(), "nothing has happened since"


def test_the_real_event_imports_to_its_known_standings(user, shared):
    folder = shared / "cases/events"
    scoring = read_scoring((folder / "armada.toml").read_bytes(), "armada.toml")
    data = (folder / "armada-worlds-2025-day2.csv").read_bytes()
    results = read_results(data, "worlds.csv", scoring=scoring)
    event = services.import_event(user=user, key=uuid4(), results=results, settings={"name": "W"})
    expected = json.loads((folder / "armada-worlds-2025-day2.expected.json").read_text("utf-8"))
    assert [row[:3] for row in Day(user, event=event).standings()] == [
        (row["player"], row["tp"], row["mov"]) for row in expected["standings"]
    ]


def test_an_imported_event_can_go_on(user):
    rows = "round,player_a,score_a,player_b,score_b\n1,Ana,180,Ben,20\n1,Cy,120,Dee,100\n1,Eli,,,\n"
    results = read_results(rows.encode(), "day.csv")
    arguments = {"user": user, "key": uuid4(), "results": results, "settings": {"name": "Club"}}
    event = services.import_event(**arguments, finished=False)
    assert services.import_event(**arguments, finished=False) == event
    day = Day(user, event=event)
    day.start_round()
    assert "Ben bye" in day.pairings()
