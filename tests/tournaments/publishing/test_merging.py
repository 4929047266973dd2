"""An organizer merges and parts people, and seasons and ratings follow."""

import datetime

import pytest

from runewars_core.site.refusals import Conflict, NotFound
from tests.tournaments.publishing.published_events import claim, imported
from tournaments.publishing import merging, selectors
from tournaments.publishing.careers import career_of
from tournaments.publishing.models import Profile, Season
from tournaments.publishing.seasons import season_table


@pytest.fixture
def days(user):
    """Ana wins both under two spellings. The two Sams are different people."""
    games = ("1,Ana Ruiz,150,Sam,20", "1,Ana R.,150,Sam,20")
    return [
        imported(user, game, name=f"Cup {month}", date=datetime.date(2026, month, 1))
        for month, game in enumerate(games, 1)
    ]


def table():
    """A win is worth 10 + 1, and second place 8 + 1."""
    rows = season_table(Season(), selectors.counted_events())
    return [(row.label, row.points) for row in rows]


def merge(user, *entrants):
    return merging.merge_people(user=user, entrant_ids=[entrant.pk for entrant in entrants])


def test_two_spellings_are_merged_and_parted_again(user, days):
    apart = [("Sam", 18), ("Ana R.", 11), ("Ana Ruiz", 11)]
    ruiz, initial = days[0]["Ana Ruiz"], days[1]["Ana R."]
    assert table() == apart
    for _twice in range(2):
        merge(user, ruiz, initial)
        assert table() == [("Ana R.", 22), ("Sam", 18)]
    for _twice in range(2):
        merging.part_person(user=user, stays=ruiz.pk, leaving=[initial.pk])
        assert table() == apart


def test_a_later_event_joins_the_merged_person_under_either_name(user, days):
    merge(user, days[0]["Ana Ruiz"], days[1]["Ana R."])
    imported(user, "1,ana ruiz,150,Ben,20", date=datetime.date(2026, 3, 1))
    assert table()[0] == ("ana ruiz", 33)


def test_a_merged_person_stays_whole_when_they_claim_a_later_entry(user, make_user, days):
    merge(user, days[0]["Ana Ruiz"], days[1]["Ana R."])
    later = imported(user, "1,Ana Ruiz,150,Ben,20", date=datetime.date(2026, 3, 1))
    claim(later, "Ana Ruiz", make_user("ana"))
    assert table()[0] == ("Ana Ruiz", 33)


def test_namesakes_are_parted(user, make_user, days):
    claim(days[0], "Sam", make_user("sam"))
    merging.part_person(user=user, stays=days[0]["Sam"].pk, leaving=[days[1]["Sam"].pk])
    assert table()[2:] == [("Sam (Cup 1)", 9), ("Sam (Cup 2)", 9)]


def test_a_rating_follows(user, make_user, days):
    claim(days[0], "Ana Ruiz", ana := make_user("ana"))
    profile = Profile.objects.create(user=ana, slug="ana", name="Ana")
    alone = career_of(profile).rating
    merge(user, days[0]["Ana Ruiz"], days[1]["Ana R."])
    career = career_of(profile)
    assert (alone.wins, career.rating.wins, len(career.history)) == (1, 2, 2)
    assert career.rating.value > alone.value
    merging.part_person(user=user, stays=days[0]["Ana Ruiz"].pk, leaving=[days[1]["Ana R."].pk])
    assert career_of(profile).rating == alone


def test_erasing_a_merged_name_keeps_the_total_and_gives_nothing_away(user, days):
    merge(user, days[0]["Ana Ruiz"], days[1]["Ana R."])
    days[0].do.erase_name(entrant=days[0]["Ana Ruiz"])
    assert table() == [("Player 1", 22), ("Sam", 18)]
    assert [person.names for person in merging.people_of(user)] == [["Sam"]]


def test_what_cannot_be_one_person_is_refused(user, make_user, days):
    with pytest.raises(Conflict, match="both played in Cup 1"):
        merge(user, days[0]["Ana Ruiz"], days[1]["Sam"])
    with pytest.raises(NotFound):
        merge(make_user("stranger"), days[0]["Ana Ruiz"], days[1]["Ana R."])
    claim(days[0], "Ana Ruiz", make_user("one"))
    claim(days[1], "Ana R.", make_user("other"))
    with pytest.raises(Conflict, match="Two different accounts"):
        merge(user, days[0]["Ana Ruiz"], days[1]["Ana R."])


def test_the_pages(client, user, days):
    client.force_login(user)
    ids = [days[0]["Ana Ruiz"].pk, days[1]["Ana R."].pk]
    assert "at least two" in client.post("/organize/people/", {"entrant": ids[:1]}).text
    page = client.post("/organize/people/", {"entrant": ids}).url
    assert "Ana R. / Ana Ruiz" in client.get("/organize/people/?q=ruiz").text
    assert "but not all" in client.post(page, {"entrant": ids, "shown": ids}).text
    client.post(page, {"entrant": ids[1:], "shown": ids})
    assert len(table()) == 3


def test_people_are_merged_and_parted_through_the_api(api, user, make_user, days):
    def post(action, **body):
        return api.post(f"/api/v1/me/people/{action}/", body, format="json")

    api.force_authenticate(user)
    found = api.get("/api/v1/me/people/?search=ana").json()["results"]
    assert [person["names"] for person in found] == [["Ana R."], ["Ana Ruiz"]]
    initial, ruiz = (person["entries"][0]["id"] for person in found)
    assert post("merge", entries=[initial, ruiz]).json()["names"] == ["Ana R.", "Ana Ruiz"]
    assert table()[0] == ("Ana R.", 22)
    assert post("part", stays=ruiz, leaving=[ruiz]).status_code == 400
    assert post("part", stays=ruiz, leaving=[10**30]).status_code == 400

    api.force_authenticate(make_user("stranger"))
    assert api.get("/api/v1/me/people/").json()["results"] == []
    assert post("merge", entries=[initial, ruiz]).status_code == 404
    assert post("part", stays=ruiz, leaving=[initial]).status_code == 404

    api.force_authenticate(user)
    for _twice in range(2):
        assert post("part", stays=ruiz, leaving=[initial]).json()["names"] == ["Ana Ruiz"]
    assert table()[0] == ("Sam", 18)
