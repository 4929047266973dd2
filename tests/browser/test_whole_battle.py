"""The main job, on a real `serve`: a battle is played, checked, drawn, watched and counted."""

from io import BytesIO

import httpx
import msgspec
from PIL import Image
from playwright.sync_api import expect

from runewars_core.engine.view import View
from tests.fixtures.prerequisites import wait_until
from tests.fixtures.sites import SEEDED
from tests.replays.api_player import Guest, play_through

MAKE_A_TOKEN = (
    "from uuid import uuid4; from runewars_core.site.accounts import people, tokens;"
    "print(tokens.create_token(user=people.first_owner(), name='test', key=uuid4()))"
)
LISTS = {
    "Ana": "Spearmen 2x2\nOathsworn Cavalry 2x1",
    "Ben": "Reanimates 2x2\nReanimate Archers 2x1",
}
SETTINGS = {
    "name": "Club night",
    "swiss_rounds": 1,
    "points_limit": 100,
    "objectives": ["Supply Raid"],
    "lists_shown": True,
}


class RemoteGuest(Guest):
    def post(self, path, body, key=None):
        return self.client.post(self.url + path, json=body, headers={"Seat-Token": self.token})


def test_a_battle_played_over_the_api_is_checked_drawn_watched_and_counted(serve, runewars, laptop):
    site = serve(program=SEEDED)
    shell = runewars("manage", "shell", "-v0", "-c", MAKE_A_TOKEN)
    assert shell.finish() == 0
    api = httpx.Client(base_url=f"{site.url}/api/v1/", trust_env=False, timeout=60)

    def organize(path, body=None):
        headers = {"Authorization": f"Bearer {shell.output.strip()}"}
        response = api.request("GET" if body is None else "POST", path, json=body, headers=headers)
        assert response.is_success, response.text
        return response.json()

    slug = organize("events/", SETTINGS)["slug"]
    event = f"events/{slug}/"
    keys = {
        name: organize(event + "players/", {"name": name, "army": army})["key"]
        for name, army in LISTS.items()
    }
    organize(event + "pair/", {})
    organize(event + "rounds/1/publish/", {})
    table = f"{event}tables/{organize(event + 'tables/')['results'][0]['id']}/"
    organize(table + "game/start/", {"mode": "online"})
    seats = {
        name: api.post(table + "game/seat/", headers={"Player-Key": key}).json()
        for name, key in keys.items()
    }
    names = sorted(seats, key=lambda name: seats[name]["seat"])
    game = f"games/{seats['Ana']['game']}/"

    guests = [RemoteGuest(api, game, seats[name]["token"]) for name in names]
    result = play_through(guests).board.result
    assert result.winner is not None, "These dice now give a level game: seed others."

    report = wait_until(lambda: api.get(game + "check/").json()["report"], "the check")
    assert report["status"] == "verified"
    picture = wait_until(
        lambda: api.get(game + "renders/").json()["renders"][0]["url"], "a picture"
    )
    assert Image.open(BytesIO(api.get(picture).content)).size == (1200, 630)

    assert {row["tp"] for row in organize(event + "standings/")["results"]} == {0}
    organize(table + "accept/", {"side": "game"})
    first, second = api.get(event + "standings/").json()["results"]
    assert first["player"] == names[result.winner]
    assert (first["tp"] + second["tp"], first["mov"]) == (
        11,
        abs(result.scores[0] - result.scores[1]),
    )

    laptop.goto(f"{site.url}/events/{slug}/")
    expect(laptop.locator("tbody tr").first).to_contain_text(first["player"])
    laptop.goto(f"{site.url}/events/{slug}/rounds/1/")
    assert report["final_hash"] in laptop.content()
    laptop.locator(f"a[href*='/{game}']").first.click()
    timeline = laptop.get_by_role("slider", name="Timeline")
    expect(timeline).to_have_attribute("max", str(report["entries"]))
    laptop.keyboard.press("Home")
    expect(timeline).to_have_value("1")
    laptop.keyboard.press("ArrowRight")
    expect(timeline).not_to_have_value("1")
    for entry in (report["entries"] // 2, report["entries"]):
        timeline.fill(str(entry))
        view = msgspec.json.decode(api.get(f"{game}boards/{entry}/").content, type=View)
        for score in view.scores:
            expect(laptop.locator("[data-part=status]")).to_contain_text(str(score))
