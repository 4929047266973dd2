"""Reading a sample back through the API, and comparing it with its set's `known.json`."""

from io import BytesIO

import httpx
from PIL import Image


def check_event(get, slug, known):
    """`get(path)` reads the API as the organizer. Gives the id of the recorded game."""

    def rows(path):
        return get(f"events/{slug}/{path}/")["results"]

    assert get(f"events/{slug}/")["name"] == known["event"]
    assert [[r["player"], r["tp"], r["mov"], r["sos"]] for r in rows("standings")] == known[
        "standings"
    ]
    lists = {p["name"]: [p["army_text"], p["army_points"]] for p in rows("players") if p["army"]}
    assert lists == known["lists"]
    tables = rows("tables")
    (corrected,) = [t for t in tables if t["result"] and t["result"]["version"] > 1]
    versions = sorted(rows(f"tables/{corrected['id']}/versions"), key=lambda v: v["version"])
    assert [[v["score_a"], v["score_b"], v["reason"]] for v in versions] == known["correction"]
    (game,) = [table["game"] for table in tables if table["game"]]
    view = get(f"games/{game}/view/")
    assert [view["sequence"], view["scores"]] == known["game"]
    return game


def check_league(get, slug, known):
    """Gives the id of its game, which is under its pack, amended and photographed."""

    def rows(path):
        return get(f"events/{slug}/{path}/")["results"]

    league = get(f"events/{slug}/")
    assert (league["name"], league["kind"]) == (known["name"], "league")
    standings = [[r["player"], r["played"], r["tp"], r["mov"]] for r in rows("standings")]
    assert standings == known["standings"]
    assert [[s["first_round"], s["points_limit"]] for s in rows("stages")] == known["stages"]
    for lists in (rows("players"), rows("players/1/lists")):
        assert {one["army_points"] for one in lists} == {known["list_points"]}
    assert sum(bool(table["agreed_time"]) for table in rows("tables")) == 1
    pack = get(f"packs/{league['pack'].rpartition('.')[0]}/")
    assert [pack["name"], pack["changes"]["upgrades"]["shield-wall"]["cost"]] == known["pack"]

    (game,) = [table["game"] for table in rows("tables") if table["game"]]
    assert len(get(f"games/{game}/amendments/")["amendments"]) == known["amendments"]
    trays = get(f"games/{game}/view/")["board"]["units"]["b1"]["trays"]
    assert sum(len(tray[2]) for tray in trays) == known["figures"]
    photos = get(f"games/{game}/photos/")["results"]
    assert [[photo["round"], photo["width"]] for photo in photos] == known["photos"]
    return game


def check_site(url, known):
    """A running site has all of a set. What came after its version is not in `known`."""
    at = known["addresses"]
    with httpx.Client(base_url=url, trust_env=False, timeout=90) as client:

        def fetch(address):
            headers = {"Authorization": f"Bearer {at['token']}"}
            return client.get(address, headers=headers).raise_for_status()

        def get(path):
            return fetch(f"/api/v1/{path}").json()

        assert get("me/")["username"] == known["account"]
        game = check_event(get, at["event"], known)
        assert [note["text"] for note in get(f"games/{game}/notes/")["notes"]] == [known["note"]]
        season = get(f"seasons/{at['season']}/table/")["results"]
        assert [[row["player"], row["points"]] for row in season] == known["season"]
        unfinished = f"games/{at['unfinished_game']}/"
        assert get(f"{unfinished}view/")["decisions"][0]["form"] == "orders"
        assert known["event"] in client.get(at["private_link"], follow_redirects=True).text
        if "league" not in known:
            return

        defaults = get(f"{unfinished}standing-answers/")["defaults"]
        assert defaults.items() >= known["standing_answers"].items()
        review = get(f"games/{game}/coach/")
        assert review["units"] or review["outdated"]  # A later coach reviews it again.
        game = check_league(get, at["league"], known["league"])
        photos = get(f"games/{game}/photos/")["results"]
        for photo in photos:
            with Image.open(BytesIO(fetch(photo["url"]).content)) as picture:
                assert picture.convert("RGB").width == photo["width"]
        (report,) = get(f"games/{game}/reports/")["reports"]
        assert [report["title"], report["sections"][0]["text"]] == known["report"]
        picked = [pick for section in report["sections"] for pick in section["photos"]]
        assert picked == [photo["id"] for photo in photos]
