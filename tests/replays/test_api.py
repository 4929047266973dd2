import jsonschema
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from rest_framework.test import APIClient

from replays.access import remember_seats
from replays.models import StoredGame
from runewars_core.engine.gamefile import read_game
from tests.replays.api_player import Guest, play_through
from tests.replays.stored_games import game_file, new_game, uploaded

pytestmark = pytest.mark.django_db
GAMES = "/api/v1/games/"
LIST = "Daqan\nSpearmen 2x2\nOathsworn Cavalry 2x1"


def created(api, **body):
    response = api.post(GAMES, body)
    assert response.status_code == 201, response.json()
    return response.json()["game"]


def two_players(api):
    game = created(api)
    url = f"{GAMES}{game['id']}/"
    claim = {"invitation": game["seats"][1]["invitation"], "name": "Ben"}
    tokens = game["seats"][0]["token"], api.post(url + "claims/", claim).json()["token"]
    return url, [Guest(APIClient(), url, token) for token in tokens]


@pytest.mark.slow
def test_a_whole_battle_over_http_can_be_read_back_entry_by_entry(api):
    url, guests = two_players(api)
    play_through(guests)

    facts = api.get(url).json()
    entries = api.get(url + "entries/").json()["entries"]
    assert [entry["sequence"] for entry in entries] == list(range(1, facts["entries"] + 1))
    assert entries[-1]["events"][-1] == {"event": "game-ended", "result": facts["game"]["result"]}
    file = read_game(api.get(url + "file/").content)
    assert file.game.entries[-1].hash == facts["game"]["final_hash"]
    for sequence in (0, 30, len(entries)):
        units = api.get(f"{url}boards/{sequence}/").json()["board"]["units"]
        for key, unit in file.game.at(sequence).board.units.items():
            assert len(units[key]["trays"]) == len(unit.trays)
    assert api.get(f"{url}boards/{len(entries) + 1}/").status_code == 404
    assert api.get(url + "entries/?after=30").json()["entries"] == entries[30:]


@pytest.mark.slow
def test_the_schema_describes_what_is_really_sent(api):
    schema = api.get("/api/v1/schema/?format=json", HTTP_ACCEPT="application/json").json()
    url, guests = two_players(api)
    play_through(guests, until=lambda view: view.board.round == 2)

    def check(name, value):
        reference = {"$ref": f"#/components/schemas/games.{name}"}
        jsonschema.Draft4Validator(reference | _with_nulls(schema)).validate(value)

    check("View", guests[0].get("view/").json())
    check("Entries", guests[0].get("entries/").json())
    check("OneGame", guests[0].get("").json())
    check("Commands", {"commands": [{"command": "choose", "decision": "7", "option": "a"}]})
    with pytest.raises(jsonschema.ValidationError):
        check("Commands", {"commands": [{"command": "choose", "decision": "7"}]})
    assert url.startswith(GAMES)


def _with_nulls(value):
    if isinstance(value, list):
        return [_with_nulls(item) for item in value]
    if not isinstance(value, dict):
        return value
    if value.get("nullable") and value.get("enum") == [None]:
        return {"type": "null"}
    return {key: _with_nulls(item) for key, item in value.items()}


def test_a_stale_answer_is_a_conflict_and_a_retry_is_not(api):
    _url, guests = two_players(api)
    play_through(guests, until=lambda view: view.board.phase == "activation")
    guest = next(guest for guest in guests if guest.view().decisions)
    (decision,) = guest.view().decisions
    choose = {"command": "choose", "decision": decision.id, "option": decision.options[0].id}

    first, again, stale = (
        guest.post("commands/", {"commands": [choose]}, key=key) for key in ("a", "a", "b")
    )

    assert again.json() == first.json() | {"repeated": True}
    assert (stale.status_code, stale.json()["error"]["code"]) == (409, "stale")


@pytest.mark.parametrize(
    ("body", "status", "said"),
    [
        ({"commands": [{"command": "fly"}]}, 400, "commands[0].command"),
        ({"commands": [{"command": "choose", "decision": "1"}]}, 400, "option"),
        ({"command": "concede"}, 400, "unknown field"),
        ([], 400, "Expected `object`"),
        ({"commands": [{"command": "set-orders", "decision": "", "orders": {}}]}, 422, "each of"),
        ({"commands": [{"command": "forfeit", "seat": 1}]}, 422, "not yours"),
        ({"commands": [{"command": "concede"}], "seat": 1}, 403, "not yours"),
    ],
)
def test_bad_commands_are_refused_with_their_cause(api, body, status, said):
    _url, (guest, _other) = two_players(api)
    before = guest.view()
    response = guest.post("commands/", body)
    assert response.status_code == status
    assert said in response.json()["error"]["message"]
    assert guest.view() == before


def test_a_game_is_made_from_two_lists_as_players_write_them(api):
    game = created(api, armies=[LIST, LIST], seats=[{"holder": "me"}, {"holder": "tactical"}])
    assert game["kind"] == "standard"
    assert game["seats"][1]["units"] == ["oathsworn-cavalry", "spearmen"]
    assert "invitation" not in game["seats"][1]
    refused = api.post(GAMES, {"armies": [LIST, LIST + "\nSpace Marines 2x2 [40]"]})
    assert refused.status_code == 400
    assert "Space Marines" in refused.json()["error"]["message"]


def test_creating_twice_with_one_key_makes_one_game(api):
    first, again = (api.post(GAMES, {}, HTTP_IDEMPOTENCY_KEY="k").json() for _ in range(2))
    assert first == again
    assert StoredGame.objects.count() == 1


def test_tokens_go_only_to_their_holders(api):
    url, guests = two_players(api)
    for guest, other in (guests, guests[::-1]):
        assert guest.token in guest.get("").content.decode()
        assert other.token not in guest.get("").content.decode()
    assert "token" not in api.get(url).content.decode()


def test_a_seat_held_by_cookie_needs_the_csrf_token(rf):
    game, browser = new_game(), APIClient(enforce_csrf_checks=True)
    request = rf.get("/")
    request.session = browser.session
    remember_seats(request, game)
    request.session.save()
    url = f"{GAMES}{game.public_id}/"
    assert browser.get(url).json()["yours"] == [0]
    assert browser.post(url + "commands/", {"commands": []}).status_code == 403


def test_uploading_needs_an_account_and_a_game(api, user):
    def upload(data):
        file = SimpleUploadedFile("final.jsonl", data)
        return api.post(GAMES + "uploads/", {"file": file}, format="multipart")

    assert upload(game_file()).status_code == 401
    api.force_authenticate(user)
    assert upload(b"hello").json()["error"]["message"].startswith("final.jsonl, line 1")
    game = upload(game_file()).json()["game"]
    assert (game["title"], game["check_status"]) == ("Ana against Ben", "")
    assert api.get(f"{GAMES}{game['id']}/check/").json()["job"] == "queued"


def test_notes_over_http(api, user, make_user):
    url = f"{GAMES}{uploaded(user).public_id}/notes/"
    api.force_authenticate(make_user("cy"))
    arrow = {"shape": "arrow", "points": [[0, 0], [10.5, 20]]}
    note = api.post(url, {"sequence": 9, "text": "<b>Charge</b>", "marks": [arrow]}).json()
    assert (note["author"], note["marks"], note["public"]) == ("cy", [arrow], False)
    assert api.patch(f"{url}{note['id']}/", {"public": True}).json()["text"] == "<b>Charge</b>"
    assert api.patch(f"{url}{note['id']}/", {"hidden": False}).status_code == 403
    assert [n["mine"] for n in APIClient().get(url).json()["notes"]] == [False]
    assert [api.delete(f"{url}{note['id']}/").status_code for _ in range(2)] == [204, 204]
    assert api.get(url).json()["notes"] == []
