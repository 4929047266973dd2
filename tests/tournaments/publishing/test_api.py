from tests.tournaments.event_day import small_event
from tests.tournaments.publishing.published_events import claim, imported

API = "/api/v1"


def test_listed_events_are_paged_and_filtered(api, user):
    imported(user, "1,Ana,9,Ben,1", name="Spring")
    small_event(user, listed=True)
    small_event(user, rounds=0)
    assert api.get(f"{API}/public/events/").json()["count"] == 2
    for query in ("final=true", "search=spr"):
        (found,) = api.get(f"{API}/public/events/?{query}").json()["results"]
        assert (found["name"], found["state"], found["players"]) == ("Spring", "final", 2)


def test_an_event_with_its_working_and_files(api, user):
    day = small_event(user)
    day.start_round()
    base = f"{API}/public/events/{day.event.slug}"
    event = api.get(f"{base}/").json()
    assert event["standings"][0] | {"tiebreaks": 0} == {
        "played": 3,
        "pool_rank": 0,
        "rank": 1,
        "player": 3,
        "tp": 18,
        "mov": 90,
        "sos": 8.0,
        "wins": 2,
        "losses": 1,
        "draws": 0,
        "tiebreaks": 0,
    }
    awaited = event["rounds"][2]["tables"][0]
    assert (awaited["a"], awaited["b"], awaited["score_a"], awaited["winner"]) == (1, 4, None, None)
    assert api.get(f"{base}/players/1/working/").json()[0]["sum"] == "10 + 7 = 17"
    assert (
        b"1,Ana,180,Ben,20" in api.get(f"{base}/files/results.csv", HTTP_ACCEPT="text/csv").content
    )
    day.do.update_event(changes={"pairings_public": False})
    assert api.get(f"{base}/").json()["rounds"] == []
    assert api.get(f"{base}/players/1/working/").status_code == 404
    assert api.get(f"{base}/files/results.csv").status_code == 404


def test_a_season_from_start_to_end(api, user, make_user):
    body = {"name": "Winter", "events": [imported(user, "1,Ana,9,Ben,1").event.slug]}
    assert api.post(f"{API}/seasons/", body).status_code == 401
    api.force_authenticate(user)
    made = [api.post(f"{API}/seasons/", body, HTTP_IDEMPOTENCY_KEY="k") for _ in range(2)]
    (slug,) = {answer.json()["slug"] for answer in made}
    assert (
        api.patch(f"{API}/seasons/{slug}/", {"place_points": [3]}).json()["events"]
        == body["events"]
    )
    rows = api.get(f"{API}/seasons/{slug}/table/").json()["results"]
    assert [(row["player"], row["points"]) for row in rows] == [("Ana", 4), ("Ben", 1)]
    api.force_authenticate(make_user("stranger"))
    assert api.delete(f"{API}/seasons/{slug}/").status_code == 403
    api.force_authenticate(user)
    assert api.delete(f"{API}/seasons/{slug}/").status_code == 204


def test_a_profile_from_start_to_removal(api, user):
    claim(imported(user, "1,Ana,9,Ben,1"), "Ana", user)
    api.force_authenticate(user)
    slug = api.put(f"{API}/me/profile/", {"name": "Ana R"}).json()["slug"]
    assert api.get(f"{API}/profiles/?search=ana").json()["results"][0]["rating"]["wins"] == 1
    assert api.get(f"{API}/profiles/{slug}/").json()["opponents"] == [
        {"name": "Ben", "wins": 1, "losses": 0, "draws": 0}
    ]
    assert api.post(f"{API}/me/remove-name/").json() == {"entries": 1}
    assert (
        api.get(f"{API}/profiles/{slug}/").status_code
        == api.get(f"{API}/me/profile/").status_code
        == 404
    )
    assert api.get(f"{API}/field/").json()["games"] == 1
