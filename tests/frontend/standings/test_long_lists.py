"""A page that spans events shows a part of each long list, and leads to all the rest."""

import re
from datetime import date
from html import unescape
from uuid import uuid4

import pytest

from frontend.standings import seasons
from tests.tournaments.publishing.published_events import claim, imported
from tournaments.publishing.services import save_profile, save_season


def following(client, url, words):
    """The page that the link with these words leads to."""
    link = re.search(rf'href="([^"]*)"[^>]*>{words}<', client.get(url).text)[1]
    return client.get(url.partition("?")[0] + unescape(link).partition("#")[0])


@pytest.fixture
def season(user, monkeypatch):
    """Ana beats another player at each of three events."""
    monkeypatch.setattr(seasons, "ROWS_A_PAGE", 2)
    monkeypatch.setattr(seasons, "FINISHES_IN_A_ROW", 2)
    events = [
        imported(user, f"1,Ana,90,{name},10", name=f"Open {day}", date=date(2026, 1, day)).event
        for day, name in enumerate(("Ben", "Cy", "Zoë"), start=1)
    ]
    made = save_season(user=user, key=uuid4(), settings={"name": "Year"}, events=events)
    return f"/seasons/{made.slug}/"


def test_a_seasons_table_is_turned_and_searched_and_keeps_its_ranks(client, season):
    def rows(answer):
        return [(row.rank, row.label) for row in answer.context["page"]]

    assert rows(client.get(season)) == [(1, "Ana"), (2, "Ben")]
    assert rows(following(client, season, "Next page")) == [(2, "Cy"), (2, "Zoë")]
    assert rows(client.get(season, {"q": "zoe"})) == [(2, "Zoë")]
    assert "No player matches that." in client.get(season, {"q": "Max"}).text
    assert client.get(f"{season}table.csv").text.count("\n") == 5


def test_the_form_ticks_a_seasons_events_and_saves_those_left_ticked(client, user, season):
    client.force_login(user)
    page = client.get(f"{season}edit/")
    ticked = re.findall(r'name="events" value="(\d+)" checked> Open (\d)', page.text)
    assert [number for _key, number in ticked] == ["3", "2", "1"]
    settings = {k: v for k, v in page.context["form"].initial.items() if v is not None}
    client.get(f"{season}table.csv")
    client.post(f"{season}edit/", settings | {"events": [ticked[0][0]], "key": uuid4()})
    assert re.findall(r"open-\d", client.get(f"{season}table.csv").text) == ["open-3"]


def test_a_regulars_events_have_a_page_of_their_own(client, season):
    page = following(client, season, "3 events").text
    assert re.findall(r"Open \d", page) == ["Open 3", "Open 2", "Open 1"]
    assert page.count("place 1, worth 11") == 3
    assert client.get(season, {"player": "nowhere.1"}).status_code == 404


def test_a_profiles_opponents_are_all_reached(client, user):
    day = imported(user, *(f"{n},Ana,90,Rival {n:02},10" for n in range(1, 27)))
    claim(day, "Ana", user)
    url = f"/players/{save_profile(user=user, name='Ana').slug}/"
    pages = client.get(url), following(client, url, "Next")
    assert [re.findall(r"Rival (\d+)", page.text) for page in pages] == [
        [f"{n:02}" for n in numbers] for numbers in (range(1, 21), range(21, 27))
    ]
