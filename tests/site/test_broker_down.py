"""Whatever queues a task still succeeds, quietly, while the broker is down."""

from uuid import uuid4

import pytest
from celery import signals
from django.db import transaction

from replays import services as games
from replays.photos import files
from replays.services import SeatHolder
from replays.services.coach import ask_coach
from runewars_core.engine import commands as cmd
from runewars_core.site import redis_client
from runewars_core.site.jobs import celery
from tests.fixtures.prerequisites import free_port
from tests.replays.photo_files import made_up
from tests.replays.stored_games import access_for, new_game, send
from tests.tournaments.event_day import ARMY, Day
from tournaments.notices.mail import services as mail

pytestmark = pytest.mark.one_database


@pytest.fixture
def unsent(transactional_db, settings, monkeypatch, caplog, tmp_path):
    """The names of the tasks that were offered to a Redis that is not there."""
    settings.REDIS_URL = settings.CELERY_BROKER_URL = f"redis://127.0.0.1:{free_port()}/0"
    settings.CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0}
    settings.CELERY_TASK_ALWAYS_EAGER = False
    settings.EMAIL_HOST, settings.SITE_URL = "127.0.0.1", "http://testserver"
    settings.MEDIA_ROOT = settings.AUTOSAVE_DIR = tmp_path
    monkeypatch.setattr(redis_client, "REST_SECONDS", 0)  # Each send must meet the outage itself.
    monkeypatch.setattr(redis_client, "_resting_until", 0)
    monkeypatch.setattr("runewars_core.site.live.send", lambda *_: None)
    names = set()

    def note(sender, **_):
        names.add(sender.rpartition(".")[2])

    signals.before_task_publish.connect(note)
    celery.make_app().set_current()
    yield names
    celery.app.set_current()
    signals.before_task_publish.disconnect(note)
    assert not [record for record in caplog.get_records("call") if "on_commit" in record.message]


def test_games_go_on(unsent):
    game = new_game(players=(SeatHolder("Ana", mine=True), SeatHolder(bot="strong")))
    seat = access_for(game, 0)
    photo = games.add_photo(access=seat, key=uuid4(), data=made_up(), round=0)
    send(game, 0, cmd.Concede())
    coach = ask_coach(access=access_for(game, 0), before_queueing=lambda: None)

    assert unsent == {"play_bot", "develop_photo", "check_game", "render_game", "coach_game"}
    assert {photo.status, coach.status} == {"queued"}


def test_events_go_on(unsent, user, chat):
    day = Day(user, swiss_rounds=1)
    chat.connect(day.event)
    for name in ("Ana", "Ben"):
        day.add(name, army=ARMY)
    mail.ask_for_mail(player=day["Ben"], changes={"address": "ben@mail.test"})
    day.do.update_event(changes={"points_limit": 150})
    day.start_round()
    day.finish_round()

    assert unsent >= {"post_to_chat", "send_mail", "check_lists", "autosave"}
    assert len(day.standings()) == 2


def test_a_reset_mail_which_no_sweep_would_find_is_not_promised(unsent, client):
    page = client.post("/accounts/reset/", {"email": "ardus@example.org"})
    assert unsent == {"send_reset_mail"}
    assert "Mail cannot be sent just now" in page.text


def test_a_file_that_cannot_be_erased_after_the_commit_fails_nothing(
    transactional_db, settings, tmp_path, monkeypatch, caplog
):
    def erase(photo):
        raise PermissionError("in use")

    settings.MEDIA_ROOT = tmp_path
    seat = access_for(new_game(), 0)
    photo = games.add_photo(access=seat, key=uuid4(), data=made_up(), round=0)
    monkeypatch.setattr(files, "erase", erase)
    with transaction.atomic():
        games.remove_photo(access=seat, photo=photo)

    assert not seat.game.photos.exists()
    assert "in use" in caplog.text
