"""The clock and the running score, on the round's page, on the overlay and in the API."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from replays import services as games
from replays.access import site_access
from runewars_core.site import live
from tests.frontend.standings.parsed_page import visit
from tests.replays.stored_games import new_game
from tests.tournaments.event_day import Day
from tests.tournaments.publishing.recorded_tables import leave_figures
from tournaments.models import Table
from tournaments.tasks import wake_delayed_scores


def recorded_day(user, **settings):
    """Ana's nine trays of spearmen are worth 59, and eight 40 (EX-11). Ben's two are worth 18."""
    day = Day(user, **{"lists_shown": True, "swiss_rounds": 3, **settings})
    for name, army in {"Ana": "Spearmen 3x3", "Ben": "Spearmen 2x1", "Cy": "", "Dee": ""}.items():
        day.add(name, army=army)
    day.seat("Ana Ben", "Cy Dee")
    return day, day.do.start_game(table=day.table("Ana"), mode="table").game


def running(client, day):
    """The first table's score, which the pages and the API must agree on."""
    (round,) = client.get("/api/v1/public/events/test-open/").json()["rounds"]
    score = round["tables"][0]["running_score"]
    scores = score["scores"] if score else []
    for path in ("rounds/1/", "players/1/", "overlay/1/"):
        html = client.get(f"/events/test-open/{path}").text
        assert re.findall(r'(?:num score"|</span><strong)>(\d+)<', html) == [*map(str, scores)]
    return scores


def test_the_score_follows_the_game_through_every_cache(client, user):
    day, game = recorded_day(user)
    assert running(client, day) == [59, 18]
    leave_figures(game, 32)
    assert running(client, day) == [40, 18]
    Table.objects.filter(game=game).update(seat_of_a=1)
    day.do.post_announcement(text="Swapped seats")
    assert running(client, day) == [18, 40]


@pytest.mark.parametrize("whose", ["the event's", "the game's", "the event's, on another's game"])
def test_the_score_lags_by_the_spectator_delay(client, user, make_user, monkeypatch, whose):
    day, game = recorded_day(user, spectator_delay=0 if whose == "the game's" else 600)
    if whose == "the game's":
        games.update_game(access=site_access(game), changes={"spectator_delay": 600})
    elif "another's" in whose:
        day.do.detach_game(table=day.table("Ana"))
        game = new_game(make_user("other"), mode="table", visibility="public")
        day.do.attach_game(table=day.table("Ana"), game=game)
    before, told = running(client, day), []
    monkeypatch.setattr(live, "publish", lambda *channels: told.extend(channels))
    leave_figures(game, 0)
    assert running(client, day) == before
    assert day.event.scores_channel not in told
    later = timezone.now() + timedelta(seconds=601)
    monkeypatch.setattr(timezone, "now", lambda: later)
    wake_delayed_scores()
    assert day.event.scores_channel in told
    assert sum(running(client, day)) < sum(before)


@pytest.mark.parametrize("closing", ["lists", "game", "moderator"])
def test_a_game_that_the_public_may_not_see_shows_no_score(client, user, closing):
    day, game = recorded_day(user)
    assert running(client, day) == [59, 18]
    if closing == "lists":
        day.do.update_event(changes={"lists_shown": False})
    else:
        change = {"visibility": "private"} if closing == "game" else {"hidden": True}
        games.update_game(access=site_access(game), changes=change)
    assert running(client, day) == []


def test_the_overlay_follows_its_table_and_shows_no_draft_or_hidden_round(client, user):
    day = Day(user, "Ana", "Ben", "Cy", "Dee", swiss_rounds=3)

    def shown(path="overlay/1/"):
        words = visit(client, day, path, headers={"HX-Request": "true"}).text.split()
        return " ".join(words).removesuffix(" Not live: reconnecting")  # which a style hides

    assert shown() == ""
    day.seat("Ana Ben", "Cy Dee")
    assert shown() == "Ana Ben Round 1 · Table 1 90:00"
    day.score("Ana", 180, 20), day.score("Cy", 120, 100)
    draft = day.do.pair_round()
    assert shown() == "Ana180 Ben20 Round 1 · Table 1 Game over"
    day.do.publish_round(round=draft)
    assert shown() == "Ana Cy Round 2 · Table 1 90:00"
    assert "Round 2 · Table 2" in shown("overlay/player/2/")
    assert shown("overlay/3/") == ""
    day.do.update_event(changes={"pairings_public": False})
    assert shown() == shown("overlay/player/2/") == ""


def test_a_cached_page_says_when_the_clock_ends_and_not_what_was_left(client, user):
    day = Day(user, "Ana", "Ben")
    ends = day.do.start_clock(round=day.start_round()).ends_at.timestamp()
    day.do.extend_table(table=day.table("Ana"), minutes=5)

    def clocks(path):
        tags = visit(client, day, path, headers={"Accept-Language": "es"}).tags
        return [attributes for _, attributes in tags if attributes.get("role") == "timer"]

    for path, extra in (("rounds/1/", 0), ("overlay/1/", 300)):
        assert float(clocks(path)[0]["data-ends"]) == pytest.approx(ends + extra, abs=0.1)
    day.do.pause_clock(round=day.round)
    assert "data-running" not in clocks("rounds/1/")[0]
    day.finish_round()
    assert clocks("rounds/1/") == clocks("overlay/1/") == []


def test_a_league_has_no_clock_or_table_and_its_overlay_follows_the_recorded_fixture(client, user):
    day = Day(user, kind="league", lists_shown=True)
    for name in ("Ana", "Ben", "Cy", "Dee"):
        day.add(name, army="Spearmen 2x1")
    day.start_round()
    day.do.start_game(table=day.table("Ana", round=3), mode="table")
    bar = visit(client, day, "overlay/player/1/")
    assert ("Round 3" in bar.text, bar.text.count("18")) == (True, 2)
    for page in (bar, visit(client, day, "overlay/1/"), visit(client, day, "rounds/3/")):
        assert not re.search(r"Table \d", page.text)
        assert not any(attributes.get("role") == "timer" for _, attributes in page.tags)
