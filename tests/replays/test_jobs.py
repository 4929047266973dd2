from datetime import timedelta
from functools import partial
from io import BytesIO
from uuid import uuid4
from zipfile import ZipFile

import pytest
from django.core.files.storage import default_storage
from django.utils import timezone, translation
from msgspec.structs import replace
from PIL import Image

from replays import rendering, selectors, services, workers
from replays.access import access_to, site_access
from replays.models import Job, StoredGame
from replays.services import jobs, renders
from runewars_core.engine import cards
from runewars_core.engine import commands as cmd
from runewars_core.engine.board import Result
from runewars_core.engine.present.drawing import pictures
from runewars_core.site.db.backup import write_backup
from runewars_core.site.refusals import Conflict, Forbidden, Invalid, TooMany
from runewars_core.site.web.rate_limits import LIMITS, Limit
from tests.replays.stored_games import (
    access_for,
    game_file,
    load_game,
    marched_too_far,
    new_game,
    orders,
    send,
    uploaded,
    whole_battle,
)

pytestmark = pytest.mark.django_db


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def ask(game, form="png", **options):
    return services.request_render(access=site_access(game), form=form, **options)


def test_a_game_that_ends_is_checked_and_drawn(worker):
    game = new_game()
    with worker():
        send(game, 0, cmd.Concede())
    assert fresh(game).check_status == "verified"
    with default_storage.open(game.jobs.get(kind="render").file) as file:
        assert Image.open(file).size == (1200, 630)


def test_an_upload_is_not_shown_as_verified_before_its_check(owner):
    game = uploaded(owner, visibility="public")
    assert (game.check_status, selectors.report_of(game)) == ("", None)
    assert not selectors.library(status="verified")
    workers.check_game(selectors.check_job(game).pk)
    assert list(selectors.library(status="verified")) == [game]
    assert selectors.report_of(game).card_differences == ()
    assert not fresh(game).other_cards


def test_an_illegal_move_fails_the_check_in_each_language_and_changes_no_result(worker):
    data, sequence = marched_too_far()
    with worker():
        game = uploaded(data=data)
    (finding,) = selectors.report_of(game).findings
    assert (finding.entry, finding.rule, finding.assumed) == (sequence, "MOVE-1", True)
    assert "30 mm" in finding.message
    with translation.override("es"):
        assert selectors.report_of(game).findings[0].message != finding.message
    assert fresh(game).check_status == "failed"
    assert (game.score_0, game.score_1) == whole_battle().board.result.scores


def test_a_cut_off_upload_is_kept_up_to_the_cut_and_fails(worker):
    with worker():
        game = uploaded(data=b"\n".join(game_file().splitlines()[:31]))
    (finding,) = selectors.report_of(game).findings
    assert (game.length, finding.entry) == (30, 31)
    assert "cut off" in finding.message


def test_a_table_game_lists_its_overrides_and_typed_dice_and_is_checked_anew_if_reopened(worker):
    game = new_game(mode="table")
    chance = load_game(game).chance
    send(game, 0, cmd.Draw(chance.id, tuple(s.values[0] for s in chance.chance.sources)))
    with worker():
        send(game, 0, cmd.DeclareResult(Result(0, (5, 3), "played")))
    report = selectors.report_of(fresh(game))
    assert (report.status, report.typed_dice) == ("overrides", (2,))
    assert [(override.entry, override.what) for override in report.overrides] == [(3, "result")]

    send(game, 0, cmd.Undo())
    assert (fresh(game).check_status, selectors.report_of(fresh(game))) == ("", None)


def test_card_values_that_are_not_the_site_s_are_noted(worker, monkeypatch):
    ours = cards.catalogue()
    tougher = replace(ours.units["spearmen"], wound_threshold=3)
    with monkeypatch.context() as elsewhere:
        theirs = replace(ours, units=ours.units | {"spearmen": tougher})
        elsewhere.setattr(cards, "catalogue", lambda: theirs)
        game = new_game()
    with worker():
        send(game, 0, cmd.Concede())
    assert fresh(game).other_cards
    (difference,) = selectors.report_of(fresh(game)).card_differences
    assert (difference.card, difference.fields) == ("spearmen", ("wound_threshold",))


def test_staff_check_again_the_finished_games_that_they_manage(worker, user, owner):
    with worker():
        own, other = uploaded(user), uploaded()
    new_game(user)
    StoredGame.objects.update(check_status="failed")
    with pytest.raises(Forbidden):
        services.check_again(access=access_to(fresh(other), user))
    with worker():
        assert services.recheck(games=selectors.managed_by(user)) == 1
    assert (fresh(own).check_status, fresh(other).check_status) == ("verified", "failed")
    assert len(selectors.managed_by(owner)) == 2


def test_a_game_being_played_is_not_checked():
    with pytest.raises(Conflict):
        services.check_again(access=site_access(new_game()))


def test_a_task_that_runs_twice_draws_once_and_the_same_content_is_never_drawn_again(monkeypatch):
    drawn, draw = [], rendering.draw
    monkeypatch.setattr(rendering, "draw", lambda *given: drawn.append(1) or draw(*given))
    game, copy = uploaded(), uploaded()
    job = ask(game, at=20, width=640)
    for each in (job, job, ask(game, at=20, width=640, start=5), ask(copy, at=20, width=640)):
        workers.render_game(each.pk)
    assert len(drawn) == 1
    with default_storage.open(fresh(job).file) as file:
        assert Image.open(file).size == (640, 360)
    assert ask(game, at=21, width=640) != job


def test_an_animation_reports_its_progress(monkeypatch):
    job, seen = ask(uploaded(), "gif", start=10, end=20, width=320), []
    monkeypatch.setattr(workers, "REPORT_SECONDS", 0)
    monkeypatch.setattr(jobs.live, "publish", lambda _: seen.append(fresh(job).progress))
    workers.render_game(job.pk)
    assert seen == sorted(seen)
    assert 0 < seen[len(seen) // 2] < seen[-1] == 100
    with default_storage.open(fresh(job).file) as file:
        assert Image.open(BytesIO(file.read())).n_frames > 1


def test_a_failed_job_says_why_and_can_be_retried(worker, monkeypatch):
    game = uploaded()
    with monkeypatch.context() as broken, worker():
        broken.setattr(default_storage, "save", _full_disk)
        job = ask(game, "svg")
    assert (fresh(job).status, "disk is full" in fresh(job).reason) == ("failed", True)
    with worker():
        services.retry_render(job=fresh(job))
    assert (fresh(job).status, fresh(job).reason) == ("done", "")


def _full_disk(*_):
    raise OSError(28, "No space left on device")


def test_without_the_video_extra_mp4_says_how_to_install_it(worker, monkeypatch):
    monkeypatch.setitem(__import__("sys").modules, "av", None)
    assert not pictures.video_available()
    with worker():
        job = ask(uploaded(), "mp4")
    assert "install" in fresh(job).reason


def test_a_range_that_the_game_lacks_is_refused_at_once():
    game = uploaded()
    for options in ({"start": 30, "end": 20}, {"end": game.length + 1}):
        with pytest.raises(Invalid):
            ask(game, "gif", **options)


def test_only_so_many_renders_wait():
    game = uploaded()
    waiting = [ask(game, at=at + 1) for at in range(renders.MOST_PENDING_A_GAME)]
    with pytest.raises(TooMany):
        ask(game, at=30)
    assert ask(game, at=1) == waiting[0]
    workers.render_game(waiting[0].pk)
    assert ask(game, at=30).pending


def test_the_sweep_runs_what_the_broker_or_a_worker_lost():
    game = uploaded()  # its tasks are never sent, since the test's transaction never commits
    game.jobs.filter(kind="render").update(status="running")
    jobs.resend_lost()
    assert not game.jobs.filter(status="done")
    game.jobs.update(touched_at=timezone.now() - timedelta(minutes=6))
    jobs.resend_lost()
    assert [job.status for job in game.jobs.all()] == ["done", "done"]


def test_a_job_that_keeps_killing_its_worker_is_given_up():
    job = ask(uploaded())
    long_ago = timezone.now() - timedelta(hours=1)
    Job.objects.filter(pk=job.pk).update(status="running", lost=2, touched_at=long_ago)
    jobs.resend_lost()
    assert (fresh(job).status, "stopped" in fresh(job).reason) == ("failed", True)


def test_an_erased_name_and_a_purged_game_leave_no_file(worker):
    with worker():
        game = uploaded()
        ask(game, "svg")
    before = set(default_storage.listdir("renders")[1])
    with worker():
        services.rename_seat(access=site_access(game), seat=0, name="")
    assert len(before) == 2
    assert not before & set(default_storage.listdir("renders")[1])
    with worker():
        services.purge_game(access=site_access(game))
    assert default_storage.listdir("renders")[1] == []


def test_a_delayed_spectator_cannot_fetch_what_a_player_had_drawn():
    game = new_game(spectator_delay=600)
    send(game, 0, orders(game, 0), key=uuid4())
    job = services.request_render(access=access_for(game, 0), form="png")
    assert list(selectors.renders_of(access_for(game, 1))) == [job]
    assert list(selectors.renders_of(access_for(game))) == []


def test_old_files_are_discarded_but_not_a_render_that_is_still_to_be_made():
    game = uploaded()
    made, waiting = (
        services.request_render(access=site_access(game), form=form) for form in ("svg", "png")
    )
    Job.objects.filter(pk=made.pk).update(status="done")
    Job.objects.update(touched_at=timezone.now() - 2 * renders.KEPT_FOR)
    renders.discard_old()
    assert list(Job.objects.filter(requested=True)) == [waiting]


def test_the_single_file_holds_public_notes_until_they_are_taken_back(worker):
    game = new_game()
    write = partial(services.add_note, access=access_for(game, 0), sequence=1)
    write(key=uuid4(), text="My secret plan")
    shared = write(key=uuid4(), text="For everyone", public=True)
    with worker():
        job = ask(game, "html")
    with default_storage.open(fresh(job).file) as file:
        page = file.read().decode()
    assert ("For everyone" in page, "My secret plan" in page) == (True, False)

    services.delete_note(access=access_for(game, 0), note=shared)
    assert not game.jobs.exists()
    assert ask(game, "html").content_key != job.content_key


@pytest.mark.django_db(transaction=True)
def test_files_need_no_local_disk_and_only_so_many_are_drawn_on_the_spot(
    worker, client, settings, monkeypatch, tmp_path
):
    elsewhere = {"BACKEND": "django.core.files.storage.InMemoryStorage"}
    settings.STORAGES = {**settings.STORAGES, "default": elsewhere}
    monkeypatch.setitem(LIMITS, "new-picture", Limit(1, 60))
    with worker():
        game = uploaded()
        job = ask(game, at=20, width=640)
    address = game.get_absolute_url()
    file = client.get(f"/api/v1/games/{game.public_id}/renders/{job.content_key}/file/")
    assert Image.open(BytesIO(file.getvalue())).size == (640, 360)
    asked = ["picture/board.png?at=1", "picture/board.png?at=2", "picture/preview.png"]
    assert [client.get(address + name).status_code for name in asked] == [200, 429, 200]

    write_backup(tmp_path / "site.zip", lambda *_: None)
    with ZipFile(tmp_path / "site.zip") as backup:
        assert any(name.endswith(fresh(job).file) for name in backup.namelist())
