"""Retries, rates and failures, against the stand-in, and the secret address."""

import datetime
import io
import logging
import threading
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.utils import timezone

from tests.fixtures.chat import SECRET
from tests.fixtures.prerequisites import wait_until
from tests.tournaments.event_day import small_event
from tournaments.notices import tasks
from tournaments.notices.chat import sending
from tournaments.notices.models import Chat, Message

pytestmark = pytest.mark.django_db
API = "/api/v1/events/test-open/"


@pytest.fixture
def day(user, chat, client, api):
    day = small_event(user, rounds=0)
    chat.connect(day.event)
    day.seat("Ana Ben", "Cy Dee", "Eli")
    client.force_login(user)
    api.force_authenticate(user)
    return day


def wait():
    return pytest.approx(sending.seconds_to_wait(Chat.objects.get()), abs=0.9)


def desk(client):
    return client.get("/events/test-open/desk/players/").text


def test_a_failure_is_retried_in_order_with_back_off_and_shows_at_the_desk(day, chat, client):
    day.score("Ana", 180, 20)
    for seconds in (15, 30, 60):
        chat.answer_next(503)
        chat.send_one()
        assert wait() == seconds
    tasks.send_what_waits()
    assert len(chat.paths) == 3
    assert "an error of its own" in desk(client)
    assert [text.split("\n")[0][-8:] for text in chat.texts()] == ["pairings", " results"]
    assert "an error of its own" not in desk(client)


@pytest.mark.parametrize(
    ("status", "headers", "body", "seconds"),
    [
        (429, {"Retry-After": "65"}, {"retry_after": 64.57}, 65),
        (429, {}, {"retry_after": 7.5}, 7.5),
        (429, {}, {"ok": False, "parameters": {"retry_after": 41}}, 41),
        (429, {"Retry-After": "soon"}, {"retry_after": "later"}, 60),
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "9"}, {}, 9),
        (200, {"X-RateLimit-Remaining": "4", "X-RateLimit-Reset-After": "9"}, {}, 2),
    ],
)
@pytest.mark.one_database
def test_the_services_rate_is_kept_even_when_pressed(
    day, chat, api, status, headers, body, seconds
):
    chat.answer_next(status, headers, body)
    chat.send_one()
    assert api.post(API + "chat/test/").status_code == 204
    assert wait() == seconds
    tasks.post_to_chat(Chat.objects.get().pk)
    assert len(chat.paths) == 1
    assert len(chat.texts()) == 2


@pytest.mark.parametrize("status", [404, 401, 307])
def test_a_dead_or_moved_address_is_left_alone_until_it_is_replaced(day, chat, client, status):
    chat.answer_next(status, {"Location": chat.address("slack")})
    assert chat.texts() == []
    chat.send_one()
    assert len(chat.paths) == 1
    assert "Give a new one" in desk(client)
    chat.connect(day.event, "telegram")
    assert len(chat.texts()) == 1


def test_a_refused_message_holds_up_no_other_and_can_be_tried_again(day, chat, client, api):
    day.score("Ana", 180, 20)
    chat.answer_next(400)
    assert [text.split("\n")[1] for text in chat.texts()] == ["Ana 180–20 Ben"]
    assert "could not be posted" in desk(client)
    api.post(API + "chat/retry/")
    assert "pairings" in chat.texts()[1]
    assert "could not be posted" not in desk(client)


def test_a_host_that_the_owner_withdraws_is_not_called(day, chat, settings, client):
    settings.CHAT_HOSTS = []
    assert (chat.texts(), chat.paths) == ([], [])
    assert "no longer posts to that host" in desk(client)


def test_a_message_is_given_up_after_a_day(day, chat, client, api):
    Message.objects.update(created_at=timezone.now() - datetime.timedelta(hours=25))
    tasks.send_what_waits()
    assert (Message.objects.get().state, chat.paths) == ("failed", [])
    api.post(API + "chat/drop/")
    assert "could not be posted" not in desk(client)
    assert chat.texts() == []


@pytest.mark.django_db(transaction=True)
def test_a_silent_chat_holds_up_no_write_and_has_one_worker(user, chat, monkeypatch):
    monkeypatch.setattr(tasks, "wake_chat", lambda chat_id: None)
    day = small_event(user, rounds=0)
    chat.connect(day.event)
    day.seat("Ana Ben", "Cy Dee", "Eli")
    chat.answering.clear()
    worker = threading.Thread(target=lambda: (chat.send_one(), connection.close()))
    worker.start()
    wait_until(lambda: chat.paths)
    day.score("Ana", 180, 20)
    chat.send_one()
    assert (len(chat.paths), chat.posts) == (1, [])
    chat.answering.set()
    worker.join()
    assert len(chat.texts()) == 2


def test_the_address_is_never_given_back(day, chat, client, api, caplog):
    caplog.set_level(logging.INFO)
    chat.texts()
    day.score("Ana", 180, 20)
    chat.stop()
    chat.send_one()
    assert "could not be reached" in desk(client)
    page = "/events/test-open/desk/chat/"
    saved = api.get(API + "file/").getvalue()
    seen = [
        client.get(page).text,
        client.post(page, {"address": chat.address("telegram"), "language": "en"}).text,
        api.patch(API + "chat/", {"address": chat.address(), "results": False}).text,
        api.patch(API + "chat/", {"address": f"https://example.org/{SECRET}"}).text,
        *(api.get(API + path).text for path in ("", "chat/", "chat/messages/", "history/")),
        caplog.text,
        str(_unpacked(saved)),
    ]
    assert "also needs the chat" in seen[1]
    assert [text for text in seen if SECRET in text] == []

    restored = api.post(
        "/api/v1/events/restore/", {"file": SimpleUploadedFile("event", saved)}, "multipart"
    )
    assert api.get(f"/api/v1/events/{restored.json()['slug']}/chat/").json() == {"chat": None}


def _unpacked(saved):
    if not zipfile.is_zipfile(io.BytesIO(saved)):
        return saved
    with zipfile.ZipFile(io.BytesIO(saved)) as archive:
        return [archive.read(name) for name in archive.namelist()]


def test_the_desks_form_keeps_the_address_and_the_api_disconnects(day, chat, client, api):
    client.post("/events/test-open/desk/chat/", {"language": "es", "results": "on"})
    shown = api.get(API + "chat/").json()["chat"]
    assert (shown["language"], shown["results"], shown["pairings"]) == ("es", True, False)
    assert Chat.objects.get().address == chat.address()
    assert api.delete(API + "chat/").status_code == 204
    assert (Chat.objects.count(), Message.objects.count()) == (0, 0)
    assert api.post(API + "chat/test/").status_code == 409
