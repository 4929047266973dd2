"""One error format, whatever went wrong. This module is also the URLs of its own tests."""

import errno
import json
import logging

import pytest
from django import forms
from django.db import connection
from django.test import Client
from django.urls import path
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.response import Response

from frontend import urls
from frontend.urls import handler400, handler404, handler500  # noqa: F401
from runewars_core.engine.errors import Refused, Stale, Unreadable
from runewars_core.site.monitoring.logs import JsonFormatter, PlainFormatter
from runewars_core.site.refusals import Conflict, Forbidden, Invalid, as_refusal, refusals_on
from runewars_core.site.web.rate_limits import LIMITS, Limit
from runewars_core.site.web.retry_keys import retry_key

ERRORS = {
    "refused": Refused("MOVE-6", "It would overlap."),
    "stale": Stale("GAME-3", "That was already answered."),
    "unreadable": Unreadable("results.csv, row 3: no score."),
    "conflict": Conflict("Someone else changed it."),
    "forbidden": Forbidden("Staff only."),
    "disk": OSError(errno.ENOSPC, "No space left on device"),
}


def fail(request, name):
    raise ERRORS.get(name) or RuntimeError(f"A bug, at {request.path}, with {name}")


class Player(serializers.Serializer):
    name = serializers.CharField()


class Roster(serializers.Serializer):
    players = Player(many=True)


@api_view(["POST"])
def roster(request):
    Roster(data=request.data).is_valid(raise_exception=True)
    return Response({"key": retry_key(request)})


urlpatterns = [
    path("page/<name>/", fail),
    path("api/v1/fail/<name>/", api_view()(fail)),
    path("api/v1/roster/", roster),
    *urls.urlpatterns,
]
pytestmark = pytest.mark.urls(__name__)


@pytest.fixture
def client():
    return Client(raise_request_exception=False)


@pytest.mark.parametrize(
    ("name", "status", "code", "rule"),
    [
        ("refused", 422, "refused", "MOVE-6"),
        ("stale", 409, "stale", "GAME-3"),
        ("unreadable", 400, "unreadable", None),
        ("conflict", 409, "conflict", None),
        ("forbidden", 403, "forbidden", None),
        ("disk", 507, "disk_full", None),
        ("bug", 500, "server_error", None),
        ("no/route", 404, "not_found", None),
    ],
)
def test_the_api_a_script_and_a_page_say_the_same(client, name, status, code, rule):
    api, page = client.get(f"/api/v1/fail/{name}/"), client.get(f"/page/{name}/")
    error = api.json()["error"]
    assert (api.status_code, error["code"], error["rule"]) == (status, code, rule)
    assert error.keys() == {"code", "message", "rule", "fields", "details"}
    assert client.get(f"/page/{name}/", headers={"HX-Request": "true"}).json() == api.json()
    assert page.status_code == status
    assert error["message"].replace("'", "&#x27;") in page.text
    assert "A bug" not in page.text


def test_invalid_fields_are_named_by_path(client):
    body = {"players": [{"name": "Ana"}, {}]}
    error = client.post("/api/v1/roster/", body, "application/json").json()["error"]
    assert error["fields"] == {"players.1.name": ["This field is required."]}
    assert error["message"] == "players.1.name: This field is required."


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("{", "not JSON"),
        ("[" * 100 + "]" * 100, "nested more than 64"),
        ("[" * 100_000, "nested more than 64"),
        ('{"a\\u0000": 1}', "null character"),
        ('"\\ud800"', "not JSON"),
        ("NaN", "not JSON"),
        (b'"\xff"', "not JSON"),
    ],
    ids=range(7),
)
def test_bad_json_is_refused_with_its_cause(client, body, cause):
    answer = client.post("/api/v1/roster/", body, "application/json")
    assert answer.status_code == 400
    assert cause in answer.json()["error"]["message"]


@pytest.mark.parametrize("limit", ["MAX_UPLOAD_BYTES", "DATA_UPLOAD_MAX_MEMORY_SIZE"])
def test_a_body_past_a_limit_is_refused(client, settings, limit):
    setattr(settings, limit, 10)
    answer = client.post("/api/v1/roster/", {"players": []}, "application/json")
    assert (answer.status_code, answer.json()["error"]["code"]) == (413, "too_large")


def test_writes_are_limited_by_the_address_that_our_proxy_saw(client, settings, monkeypatch):
    settings.PROXY_COUNT = 1
    monkeypatch.setitem(LIMITS, "write", Limit(2, 60))

    def write(forwarded):
        headers = {"X-Forwarded-For": forwarded}
        return client.post("/api/v1/roster/", {"players": []}, "application/json", headers=headers)

    answers = [write(f"198.51.100.{claimed}, 192.0.2.1") for claimed in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert 1 <= int(answers[2]["Retry-After"]) <= 60
    assert write("192.0.2.2").status_code == 200


def test_any_text_is_a_retry_key(client):
    def key(**headers):
        body = {"players": []}
        return client.post("/api/v1/roster/", body, "application/json", headers=headers).json()

    assert key(idempotency_key="slip 7") == key(idempotency_key="slip 7")
    assert key(idempotency_key="slip 7") != key(idempotency_key="slip 8")
    assert key() != key()


def test_a_refusal_lands_on_its_field_or_on_the_form():
    class Score(forms.Form):
        score = forms.IntegerField()

    form = Score({"score": 500})
    for error in (Invalid("Too high.", field="score"), ERRORS["refused"]):
        with refusals_on(form):
            raise error
    assert form.errors == {"score": ["Too high."], "__all__": ["It would overlap."]}


@pytest.mark.django_db
def test_a_really_full_sqlite_database_is_reported_as_a_full_disk(make_user):
    if connection.vendor != "sqlite":
        pytest.skip("only SQLite can be given a size limit")
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA max_page_count = 1")
        with pytest.raises(Exception, match="full") as caught:
            make_user("big", display_name="x" * 50_000_000)
        connection.connection.execute("PRAGMA max_page_count = 4294967294")
    assert as_refusal(caught.value).status == 507


@pytest.mark.parametrize("formatter", [JsonFormatter, PlainFormatter])
def test_a_traceback_is_logged_without_the_private_link(client, caplog, formatter):
    caplog.set_level(logging.INFO)
    caplog.handler.setFormatter(formatter())
    answer = client.get("/page/kQ3vPrivate9x/?token=alsoPrivate7")
    client.get("/mistyped/kQ3vPrivate9x/")
    assert "RuntimeError: A bug, at /page/<name>/, with (private)" in caplog.text
    assert "Private" not in caplog.text
    if formatter is JsonFormatter:
        error, request, _ = map(json.loads, caplog.text.splitlines())
        assert error["request_id"] == request["request_id"] == answer["X-Request-ID"]
        assert (request["route"], request["status"]) == ("/page/<name>/", 500)
