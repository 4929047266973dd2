import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from rest_framework.test import APIClient

from tests.fixtures.prerequisites import ROOT
from tests.tournaments.event_day import ARMY, Day, small_event
from tournaments import services
from tournaments.api import urls
from tournaments.permissions import actor_for
from tournaments.services.transaction import PERMISSIONS


class Caller:
    def __init__(self, slug="test-open", user=None, key=None):
        self.client, self.base = APIClient(), f"/api/v1/events/{slug}/"
        self.client.force_authenticate(user)
        if key:
            self.client.credentials(HTTP_PLAYER_KEY=key)

    def get(self, path="", status=200):
        return self._answer(self.client.get(self.base + path), status)

    def post(self, path, expect=200, **body):
        files = any(hasattr(value, "read") for value in body.values())
        response = self.client.post(self.base + path, body, "multipart" if files else "json")
        return self._answer(response, expect)

    def _answer(self, response, status):
        assert response.status_code == status, response.content
        return json.loads(response.content or "null")


def test_a_whole_event_through_the_api(api, user):
    api.force_authenticate(user)
    settings = {"name": "Test Open", "kind": "swiss-cut", "swiss_rounds": 1, "cut_size": 2}
    created = api.post("/api/v1/events/", settings)
    assert created.status_code == 201
    address = created.json()["slug"]
    staff, visitor = Caller(address, user), Caller(address)
    token = staff.get()["signup_token"]
    keys = {
        name: visitor.post("sign-up/", token=token, name=name, army=ARMY)["key"]
        for name in ("Ana", "Ben")
    }
    roster = b"Club;Name\r\nNorth;Cy\r\n;D\xe9e\r\n"
    preview = staff.post("roster/", file=SimpleUploadedFile("r.csv", roster), preview=True)
    assert ([row["name"] for row in preview["rows"]], staff.get("players/")["count"]) == (
        ["Cy", "Dée"],
        2,
    )
    staff.post("roster/", file=SimpleUploadedFile("r.csv", roster))
    staff.post("pair/", by_hand=True)
    staff.post("rounds/1/seat/", first=1, second=2)
    staff.post("rounds/1/seat-waiting/")
    staff.post("rounds/1/publish/")
    assert staff.post("rounds/1/clock/start/")["seconds_left"] == pytest.approx(5400, abs=60)

    ana, ben = (Caller(address, key=key) for key in keys.values())
    day = ana.get("me/")
    assert (day["opponent"]["name"], "army" in day["opponent"]) == ("Ben", False)
    table = f"tables/{day['tables'][0]['id']}/"
    mine = {"units": [{"trays": 8}, {"trays": 2}]}
    assert ana.post(table + "preview/", tally_a=mine, score_b=20)["outcome"]["margin_a"] == 40
    ana.post(table + "preview/", 400, score_a=1, tally_b=mine)
    ana.post(table + "report/", tally_a=mine, score_b=20)
    assert ben.post(table + "report/", score_a=60, score_b=20)["result"]["winner"] == "a"
    (other,) = staff.get("tables/?out=true")["results"]
    staff.post(f"tables/{other['id']}/result/", score_a=200, score_b=0)

    assert staff.post("pair/")["name"] == "Final"
    staff.post("rounds/2/publish/")
    (final,) = visitor.get("tables/?round=2")["results"]
    level = staff.post(f"tables/{final['id']}/result/", 400, score_a=95, score_b=95)
    assert "winner" in level["error"]["fields"]
    staff.post(f"tables/{final['id']}/result/", score_a=95, score_b=95, winner="b")
    staff.post("finish/")
    assert visitor.get("standings/")["results"][0]["player"] == "Ana"
    assert visitor.get("bracket/")["champion"] == 1
    assert APIClient().get("/api/v1/events/").json()["count"] == 1

    saved = SimpleUploadedFile("e.json", staff.client.get(staff.base + "file/").content)
    slug = api.post("/api/v1/events/restore/", {"file": saved}, "multipart").json()["slug"]
    assert Caller(slug).get("standings/") == visitor.get("standings/")


def test_a_retry_key_makes_one_write(user):
    staff = Caller(Day(user).event.slug, user)
    for _ in range(3):
        response = staff.client.post(
            staff.base + "players/", {"name": "Ana"}, headers={"Idempotency-Key": "k"}
        )
        assert response.json()["number"] == 1
    assert staff.get("players/")["count"] == 1


@pytest.mark.rule("EV-8")
def test_the_public_sees_no_draft_and_nothing_private(user):
    day = small_event(user)
    entrant = day.add("Fay", contact="fay@example.org", army=ARMY)
    day.do.disqualify(entrant=day["Eli"], reason="Loaded dice")
    day.do.pair_round()
    for caller in (Caller(), Caller(key=day["Ana"].token)):
        paths = ("", "players/", "rounds/", "tables/", "standings/", "bracket/")
        seen = json.dumps([caller.get(path) for path in paths])
        secrets = ("fay@", "spearmen", "daqan", "disqualified", entrant.token, day.event.find_token)
        assert not [secret for secret in secrets if secret in seen]
        assert (caller.get("rounds/")["count"], caller.get("tables/?round=3")["count"]) == (2, 0)
        caller.get("rounds/3/", 404)
    day.do.update_event(changes={"lists_shown": True, "standings_public": False})
    assert Caller().get("players/6/")["faction"] == "daqan"
    Caller().get("standings/", 403)


# The least role that each route lets in, for a table and a player that are someone else's.
LEAST = {
    "anyone": """
        GET . players/ players/1/ rounds/ rounds/1/ tables/ tables/1/ standings/ bracket/
        GET announcements/ stages/ players/1/lists/
        POST sign-up/ players/1/collect-link/ tables/1/preview/ staff/accept/""",
    "judge": """
        GET history/ penalties/ calls/ rounds/1/notes/ tables/1/versions/ players/1/list/check/
        POST players/1/check-in/ tables/1/result/ tables/1/accept/ tables/1/extend/
        tables/1/ruling/ calls/1/take/ calls/1/close/
        tables/1/game/start/ tables/1/game/attach/ tables/1/game/upload/
        GET awards/ decisions/ POST players/1/paid/
        POST players/1/name-request/ tables/1/game/decline/ tables/1/game/agree/""",
    "marshal": """
        PATCH players/1/
        POST announcements/ announcements/1/edit/ announcements/1/withdraw/
        POST players/ roster/ pair/ recheck/ players/1/list/ players/1/admit/ players/1/distinct/
        players/1/drop/ players/1/reinstate/ players/1/disqualify/ players/1/remove/
        players/1/renew-link/ rounds/1/pair-again/ rounds/1/publish/ rounds/1/take-back/
        rounds/1/scenario/ rounds/1/swap/ rounds/1/seat/ rounds/1/seat-waiting/ rounds/1/unseat/
        rounds/1/clock/start/ rounds/1/clock/pause/ rounds/1/clock/resume/ rounds/1/clock/reset/
        rounds/1/clock/mend/ rounds/1/clock/keep/
        rounds/1/clock/add/ rounds/1/reverse/ rounds/1/reverse/preview/
        call-off/ rounds/1/due/ tables/1/due/ players/1/availability/
        tables/1/undo/ tables/1/move/ tables/1/game/detach/""",
    "organizer": """
        GET file/ staff/ PATCH . DELETE .
        POST awards/ awards/1/withdraw/ stages/ stages/1/remove/ PATCH stages/1/
        POST finish/ reopen/ renew-links/ staff/invite/ staff/1/remove/ players/1/erase/""",
    "owner": "POST hide/ autosave/",
    "a player": "GET me/ POST tables/1/game/seat/ call-judge/",
    "that player": """
        POST tables/1/report/ tables/1/game/offer/ players/1/claim/
        tables/1/time/propose/ tables/1/time/agree/ tables/1/time/cancel/""",
}
RANKS = ["anyone", "judge", "marshal", "organizer", "owner"]
BODY = {"army": ARMY, "mode": "table", "score_a": 1, "score_b": 0, "time": "2030-01-01T20:00"}


def expectations():
    for least, words in LEAST.items():
        for word in words.split():
            if word.isupper():
                method = word
            else:
                yield method, word.strip("."), least


def routes(patterns, prefix=""):
    for pattern in patterns:
        path = prefix + re.sub(r"<int:\w+>", "1", str(pattern.pattern))
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, path)
        else:
            for method in ("get", "post", "patch", "put", "delete"):
                if hasattr(pattern.callback.cls, method):
                    yield method.upper(), path


def test_every_route_has_an_expected_answer():
    assert set(routes(urls.event)) == {(method, path) for method, path, _ in expectations()}


def test_every_service_is_in_the_api():
    modules = [*(ROOT / "tournaments/api").glob("*.py"), ROOT / "tournaments/notices/api.py"]
    source = "".join(path.read_text("utf-8") for path in modules)
    assert len(PERMISSIONS) > 40
    names = [service.__name__.lstrip("_") for service in PERMISSIONS]
    assert [name for name in names if not re.search(rf"\.{name}\b", source)] == []


@pytest.mark.slow
@pytest.mark.parametrize("role", [*RANKS, "a player", "staff of another event"])
@pytest.mark.one_database
def test_each_role_on_each_route(user, owner, make_user, role):
    day = Day(user, "Ana", "Ben", "Cy", "Dee")
    day.seat("Ana Ben", "Cy Dee")
    ids = {"tables": day.table("Ana").pk, "calls": day.player("Ana").call_judge().pk}
    ids["announcements"] = day.do.post_announcement(text="Lunch").pk
    ids["awards"] = day.do.give_award(title="Best painted", entrant=day["Ana"]).pk
    ids["stages"] = day.event.stages.create(first_round=2, points_limit=150).pk
    ids["staff"] = day.do.invite_staff(role="judge").pk
    account = {"organizer": user, "owner": owner}.get(role)
    if role in ("judge", "marshal"):
        day.staff(account := make_user(role), role)
    if role == "staff of another event":
        Day(account := make_user("rival"))
    caller = Caller(user=account, key=day["Cy"].token if role == "a player" else None)
    rank = RANKS.index(role) if role in RANKS else 0
    wrong = []
    for method, path, least in expectations():
        allowed = rank >= RANKS.index(least) if least in RANKS else role == least
        address = re.sub(rf"^({'|'.join(ids)})/1/", lambda m: f"{m[1]}/{ids[m[1]]}/", path)
        with transaction.atomic():
            status = getattr(caller.client, method.lower())(caller.base + address, BODY).status_code
            transaction.set_rollback(True)
        if (status not in (401, 403)) != allowed or status >= 500:
            wrong.append((method, path, status))
    assert not wrong


def test_a_hidden_event_is_not_there(user, owner):
    day = small_event(user)
    Caller(user=owner).post("hide/", hidden=True)
    for caller in (Caller(), Caller(user=user), Caller(key=day["Ana"].token)):
        caller.get("standings/", 404)
    services.delete_event(event=day.event, actor=actor_for(day.event, owner))
    Caller(user=owner).get("", 404)
