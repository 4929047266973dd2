import sys
from importlib import import_module
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.utils import timezone

from runewars_core.site.db.backup import restore_backup, write_backup
from runewars_core.site.refusals import Invalid, OverQuota
from tests.tournaments.event_day import Day
from tests.tournaments.files.test_history import NAMED, event, read, sheet
from tests.tournaments.publishing.published_events import claim
from tournaments import eventfile, selectors, services, tasks
from tournaments.models import CasualGame, Entrant, Event, Table
from tournaments.publishing.careers import career_of
from tournaments.publishing.field_statistics import field_of
from tournaments.publishing.head_to_head import rivalries_at
from tournaments.publishing.merging import merge_people
from tournaments.publishing.selectors import public_event
from tournaments.publishing.services import remove_my_name, save_profile
from tournaments.services import staged_events

# The package exports a function of the same name.
history_import = import_module("tournaments.services.import_history")

OPEN = ["2024-04-06,Open,Iris,200,Omar,40", "2024-04-06,Open,Lena,80,Teo,80"]
CASUAL = ["2024-06-20,,Omar,75,Iris,75", "2024-06-27,,Omar,120,Iris,60"]


def bring(user, *rows, **answers):
    history = read(sheet(*rows), draw_points="3", **answers)
    return services.import_history(user=user, history=history)


def records(user):
    return {
        one.total.name: {other.name: other.win_loss for other in one.opponents}
        for one in rivalries_at(user)
    }


def restored(day):
    saved = eventfile.read(eventfile.write(day.event), "file")
    return Day(day.user, event=eventfile.restore_event(user=day.user, key=uuid4(), saved=saved))


def test_casual_games_count_head_to_head_and_in_no_event(user):
    bring(user, *OPEN, *CASUAL)
    day = Day(user, event=Event.objects.get())
    assert (day.event.name, str(day.event.date), day.event.listed) == ("Open", "2024-04-06", False)
    assert {row[:2] for row in day.standings()} == {
        ("Iris", 10),
        ("Lena", 3),
        ("Teo", 3),
        ("Omar", 1),
    }
    assert restored(day).standings() == day.standings()
    assert Event.objects.exclude(imported_as="").count() == 1
    Event.objects.exclude(pk=day.event.pk).update(hidden=True)
    assert records(user)["Iris"] == {"Omar": "1–1–1"}


@pytest.mark.slow
def test_casual_games_come_back_from_a_backup(transactional_db, user, tmp_path):
    bring(user, *CASUAL)
    write_backup(tmp_path / "site.zip", lambda *_: None)
    CasualGame.objects.all().delete()
    restore_backup(tmp_path / "site.zip", lambda *_: None, replace=True)
    assert records(user)["Iris"] == {"Omar": "0–1–1"}
    assert [str(game.date) for game in CasualGame.objects.all()] == ["2024-06-20", "2024-06-27"]
    assert not Event.objects.exists()


def test_a_profile_has_casual_games_only_once_a_trusted_organizer_lists_them(user, make_user):
    iris, other = make_user("iris"), make_user("other")
    bring(user, *OPEN, *CASUAL)
    bring(other, "2024-06-20,,Iris,1,Zoe,9")
    services.list_history(user=other, key=uuid4())
    claim(Day(user, event=Event.objects.get()), "Iris", iris)
    profile = save_profile(user=iris, name="Iris")

    def shown():
        return {one.name: one.win_loss for one in career_of(profile).opponents}

    assert shown() == {}
    services.list_history(user=user, key=uuid4())
    assert shown() == {"Omar": "1–1–1"}
    assert career_of(profile).rating.win_loss == "1–0"
    services.show_casual_games(user=user, shown=False)
    assert shown() == {"Omar": "1–0"}


def test_a_draw_is_rated_level_and_is_in_no_win_rate(user, make_user):
    bring(user, *OPEN)
    services.list_history(user=user, key=uuid4())
    day = Day(user, event=Event.objects.get())
    ratings = []
    for name, faction in (("Lena", "latari"), ("Teo", "uthuk")):
        day.do.update_entrant(entrant=day[name], changes={"faction": faction})
        claim(day, name, account := make_user(name))
        ratings.append(career_of(save_profile(user=account, name=name)).rating)
    assert ratings[0].value == ratings[1].value
    assert ratings[0].win_loss == "0–0–1"
    field = field_of([public_event(day.event.slug)])
    assert (field.games, len(field.factions), field.win_rates) == (2, 2, [])


def test_importing_again_adds_only_what_is_new(user):
    bring(user, *OPEN, CASUAL[0])
    assert bring(user, *OPEN, CASUAL[0]).new_games == 0
    more = ["2024-04-06,Open,Iris,150,Zoe,70", "2025-01-11,Cup,Teo,9,Omar,1"]
    plan = bring(user, *CASUAL, *OPEN[::-1], *more)
    assert (plan.new_events, plan.new_games) == (1, 3)
    day = Day(user, event=Event.objects.get(name="Open"))
    assert (day.pairings(2), day.record("Iris"), day.event.swiss_rounds) == (
        {"Iris-Zoe"},
        (18, 240),
        2,
    )
    assert (Table.objects.count(), CasualGame.objects.count()) == (4, 2)
    bring(user, "2024-04-06,Open,Lena,100,Iris,70")
    assert day.pairings(3) == {"Iris-Lena"}


def test_the_other_order_of_day_and_month_adds_nothing(user):
    rows = ["06/04/2024,Open,Iris,200,Omar,40", "05/06/2024,,Omar,120,Iris,60"]
    assert not bring(user, *rows, date_order="day-first").dates_swapped
    assert bring(user, *rows, date_order="month-first").dates_swapped
    assert (Event.objects.count(), CasualGame.objects.count()) == (1, 1)
    bring(user, "2024-06-04,Open,Iris,90,Omar,40", "2024-05-06,,Omar,110,Iris,60")
    assert (Event.objects.count(), CasualGame.objects.count()) == (2, 2)


def test_renaming_correcting_and_erasing_do_not_make_a_game_new(user):
    bring(user, *OPEN, *CASUAL)
    day = Day(user, event=Event.objects.get())
    day.do.update_event(changes={"name": "The First Open"})
    day.do.update_entrant(entrant=day["Teo"], changes={"name": "Mateo Gil"})
    day.score("Lena", 90, 80, reason="misread")
    day.do.erase_name(entrant=day["Iris"])
    plan = bring(user, *OPEN, *CASUAL)
    assert (plan.new_events, plan.new_games, plan.changed_games) == (0, 0, 0)
    assert not Entrant.objects.filter(name="Iris").exists()
    assert list(records(user)["Omar"].values()) == ["1–1–1"]


def test_a_game_with_other_scores_is_pointed_out_and_not_added(user):
    bring(user, *OPEN)
    plan = bring(user, "2024-04-06,Open,Omar,50,Iris,200", OPEN[1])
    assert (plan.new_games, plan.events[0].changed) == (0, [("Omar", "Iris")])


def test_removing_my_name_reaches_casual_games(user, make_user):
    bring(user, *OPEN, *CASUAL)
    claim(Day(user, event=Event.objects.get()), "Iris", iris := make_user("iris"))
    remove_my_name(user=iris, key=uuid4())
    assert not Entrant.objects.filter(name="Iris").exists()


def test_merged_spellings_share_a_record(user):
    bring(user, *OPEN, CASUAL[0], "2024-07-01,,Red,9,Omar,1")
    ids = Entrant.objects.filter(name__in=["Iris", "Red"]).values_list("pk", flat=True)
    merge_people(user=user, entrant_ids=list(ids))
    assert list(records(user)["Omar"].values()) == ["0–2–1"]


def test_a_sheet_comes_in_whole_or_not_at_all(user, make_user, settings):
    with pytest.raises(Invalid, match="Cup"):
        bring(user, *OPEN, f"2025-01-11,Cup,{'x' * 90},9,Omar,1")
    settings.QUOTA_BYTES = 100_000
    with pytest.raises(OverQuota):
        bring(make_user("new", trusted=False), *CASUAL, *OPEN)
    assert not Event.with_casual.exists()
    assert not Event.staged_only.exists()


def test_a_final_can_be_added_to_a_stored_cut(user):
    def bring_cut(*cut):
        rows = event(*NAMED, *cut).splitlines()
        text = "\n".join([f"Date,Event,{rows[0]}", *(f"2024-04-06,Open,{r}" for r in rows[1:])])
        services.import_history(user=user, history=read(text + "\n2024-05-01,,,Iris,9,Teo,1"))

    semis = ["Semi-final,Iris,1,Lena,9", "Semi-final,Omar,1,Teo,9"]
    bring_cut(*semis)
    bring_cut(*semis, "Final,Teo,9,Lena,1", "Third place,Omar,9,Iris,1")
    day = Day(user, event=Event.objects.get())
    assert [row[0] for row in day.standings()[:4]] == ["Teo", "Lena", "Omar", "Iris"]


def imported_cut(user, *cut, size=""):
    results = read(event(*NAMED, *cut), cut_size=size)
    made = services.import_event(user=user, key=uuid4(), results=results, settings={"name": "Cut"})
    return Day(user, event=made)


def test_a_cut_under_way_is_played_on_as_it_was_paired(user):
    day = restored(imported_cut(user, "Semi-final,Iris,1,Lena,9", size="4"))
    assert (day.pairings(), str(day.round)) == ({"Iris-Lena", "Omar-Teo"}, "Semi-finals")
    day.score("Teo", 9, 1)
    day.start_round()
    assert day.pairings() == {"Lena-Teo"}
    day.score("Teo", 9, 1)
    day.do.finish_event()
    assert [row[0] for row in day.standings()[:4]] == ["Teo", "Lena", "Iris", "Omar"]


def test_the_best_seed_of_three_meets_the_winner(user):
    day = imported_cut(user, "Semi-final,Omar,9,Lena,1", size="3")
    assert day.pairings() == {"Lena-Omar", "Iris bye"}
    day.start_round()
    assert (day.pairings(), str(day.round)) == ({"Iris-Omar"}, "Final")


def test_a_game_for_third_place_keeps_its_table_when_its_result_is_taken_back(user):
    semis = ["Semis,Iris,1,Teo,9", "Semis,Lena,9,Omar,1"]
    day = imported_cut(user, *semis, "Third place,Omar,9,Iris,1")
    assert day.pairings() == {"Lena-Teo", "Iris-Omar"}
    table = day.table("Omar")
    day.do.undo_result(table=table, version=table.version)
    day.score("Omar", 9, 1)
    day.score("Teo", 9, 1)
    assert [row[0] for row in day.standings()[:4]] == ["Teo", "Lena", "Omar", "Iris"]
    assert selectors.bracket_of(day.event).third_place.winner == day["Omar"].player


def test_the_api_asks_previews_and_imports(api, user):
    def post(**fields):
        file = SimpleUploadedFile("club.csv", sheet(*OPEN, *CASUAL).encode())
        return api.post("/api/v1/events/import/", {"results": file, **fields}, format="multipart")

    api.force_authenticate(user)
    assert "draw-points" in post().content.decode()
    preview = post(answer="draw-points=3", preview=True).json()
    assert (preview["new_games"], preview["events"][0]["slug"]) == (4, None)
    done = post(answer="draw-points=3")
    assert (done.status_code, done.json()["events"][0]["slug"]) == (201, Event.objects.get().slug)
    assert post(answer="draw-points=3").json()["new_games"] == 0
    assert api.get("/api/v1/events/").json()["count"] == 1


def test_the_api_asks_about_day_and_month_and_says_when_they_were_stored_otherwise(api, user):
    def post(**fields):
        file = SimpleUploadedFile("club.csv", sheet("06/04/2024,Open,Iris,200,Omar,40").encode())
        return api.post("/api/v1/events/import/", {"results": file, **fields}, "multipart").json()

    api.force_authenticate(user)
    (question,) = post()["error"]["details"]["questions"]
    assert question["options"] == {"day-first": "6 April", "month-first": "4 June"}
    assert not Event.objects.exists()
    done = post(answer="date-order=day-first")
    assert (done["events"][0]["date"], done["dates_swapped"]) == ("2024-04-06", False)
    again = post(answer="date-order=month-first")
    assert (again["new_events"], again["dates_swapped"]) == (0, True)


CUP = "2025-01-11,Cup,Iris,90,Omar,10"


def after_each_event(monkeypatch, step):
    store = history_import._stage

    def stage(*arguments):
        event = store(*arguments)
        step()
        return event

    monkeypatch.setattr(history_import, "_stage", stage)


def test_nothing_shows_and_no_lock_is_held_between_two_events(user, transactional_db, monkeypatch):
    seen = []
    after_each_event(
        monkeypatch, lambda: seen.append((connection.in_atomic_block, Event.with_casual.count()))
    )
    bring(user, *OPEN, CUP)
    assert seen == [(False, 0), (False, 0)]
    assert Event.objects.filter(staff__user=user).count() == 2


def test_a_sheet_that_is_sent_twice_at_once_comes_in_once(user, monkeypatch):
    def second_request():
        monkeypatch.undo()
        bring(user, *OPEN, CUP, *CASUAL)

    after_each_event(monkeypatch, second_request)
    assert bring(user, *OPEN, CUP, *CASUAL).new_games == 0
    assert (Event.objects.count(), CasualGame.objects.count(), Table.objects.count()) == (2, 2, 3)


def test_what_a_stopped_import_left_is_unseen_and_swept_away(user, monkeypatch):
    with monkeypatch.context() as stopped:
        stopped.setattr(history_import, "_finish", lambda *_: sys.exit())
        stopped.setattr(staged_events, "discard", lambda _: None)
        with pytest.raises(SystemExit):
            bring(user, *OPEN)
    tasks.discard_abandoned_imports()
    assert (Event.with_casual.count(), Event.staged_only.count()) == (0, 1)
    Event.staged_only.update(staged_at=timezone.now() - staged_events.ABANDONED_AFTER)
    bring(user, CUP)
    tasks.discard_abandoned_imports()
    assert sorted(Entrant.objects.values_list("name", flat=True)) == ["Iris", "Omar"]
