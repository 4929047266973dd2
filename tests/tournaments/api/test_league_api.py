from django.utils import timezone

from tests.tournaments.api.test_event_api import Caller
from tests.tournaments.event_day import ARMY

YEAR = timezone.now().year + 1


def test_a_league_through_the_api(api, user):
    api.force_authenticate(user)
    settings = {"name": "Winter", "kind": "league", "time_zone": "Europe/Madrid"}
    slug = api.post("/api/v1/events/", settings).json()["slug"]
    staff, visitor = Caller(slug, user), Caller(slug)
    token = staff.get()["signup_token"]
    details = {"token": token, "time_zone": "Asia/Tokyo", "contact": "for staff"}
    ana, ben, cy = (
        Caller(
            slug,
            key=visitor.post("sign-up/", name=name, shared_contact=f"@{name}", **details)["key"],
        )
        for name in ("Ana", "Ben", "Cy")
    )
    stage = staff.post("stages/", 201, first_round=2, points_limit=150)["id"]
    assert staff.post("pair/")["number"] == 1
    assert visitor.get("tables/")["count"] == 0
    staff.post("rounds/1/publish/")
    tables = visitor.get("tables/")["results"]
    assert sorted(sorted((t["a"]["number"], t["b"]["number"])) for t in tables) == [
        [1, 2],
        [1, 3],
        [2, 3],
    ]

    with_ben = next(f for f in ana.get("me/")["fixtures"] if f["opponent"]["name"] == "Ben")
    assert with_ben["opponent"]["shared_contact"] == "@Ben"
    table = f"tables/{with_ben['table']['id']}/"
    # Madrid is an hour ahead of UTC in January, and Tokyo nine.
    assert staff.post(table + "due/", due_at=f"{YEAR}-01-20")["due_at"] == f"{YEAR}-01-20T22:59:00Z"
    ana.post(table + "time/propose/", time=f"{YEAR}-01-10T20:00")
    ben.post(table + "time/agree/", time=f"{YEAR}-01-10T11:00Z")
    assert ana.get(table)["agreed_time"] == f"{YEAR}-01-10T11:00:00Z"
    ana.post("players/1/list/", army=ARMY, stage=stage)
    assert [one["army_points"] for one in ana.get("players/1/lists/")["results"]] == [79]
    for outsider in (cy, visitor):
        seen = str([outsider.get(path) for path in (table, "players/", "players/1/lists/")])
        assert not [word for word in ("agreed_time", "@Ben", "spearmen") if word in seen]
    assert "for staff" not in str(ana.get("me/")["fixtures"])

    staff.post(table + "due/", due_at=f"{YEAR - 2}-01-20")
    assert [one["overdue"] for one in staff.get("decisions/")["results"]] == [True]
    staff.post(table + "result/", score_a=140, score_b=100)
    first = visitor.get("standings/")["results"][0]
    assert (first["played"], first["tp_per_game"], first["pool_rank"]) == (1, 7, 1)
    for bad in ("soon", "0001-01-01", "9999-12-31", 5):
        staff.post("rounds/1/due/", 400, due_at=bad)
