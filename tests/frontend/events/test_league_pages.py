import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from frontend.standings.static_site import site_files
from runewars_core.site import live
from tests.replays.stored_games import load_game, play_until
from tests.tournaments.event_day import ARMY
from tests.tournaments.league_season import League
from tournaments.publishing.load_events import public_events
from tournaments.slips import Slip

ONE_DAY_ONLY = re.compile(r'Table \d|role="timer"|[Jj]udge|>Table<|Start the clock')


def phone_of(league, name):
    client = Client()
    client.get(f"/p/{league[name].token}/")
    return client


@pytest.mark.slow
@pytest.mark.one_database
@pytest.mark.parametrize("league_format", ["once", "swiss"])
def test_no_page_of_a_league_has_a_clock_a_table_number_or_a_judge(client, user, league_format):
    league = League(user, league_format=league_format, swiss_rounds=1, cut_size=4, third_place=True)
    for name in ("Ana", "Ben", "Cy", "Dee"):
        league.add(name, army=ARMY)
    client.force_login(user)
    ana, home = phone_of(league, "Ana"), f"/events/{league.event.slug}/"

    def look(desk="", player=""):
        for visitor, pages in ((client, f"desk/ {desk}"), (ana, f"me/ {player}")):
            for page in pages.split():
                response = visitor.get(page if page.startswith("/") else home + page, follow=True)
                assert (page, response.status_code) == (page, 200)
                assert (page, ONE_DAY_ONLY.findall(response.text)) == (page, [])

    look()
    draft = league.do.pair_round()
    look("desk/rounds/1/edit/")
    league.do.publish_round(round=draft)
    table = league.lapse(league.table("Ana", round=1))
    league.player("Ana").start_game(table=table, mode="online")
    look(
        f"desk/players/ desk/players/1/ desk/standings/ desk/judges/ desk/rounds/1/ projector/ "
        f"desk/stages/ desk/settings/structure/ print/standings/ tables/{table.pk}/",
        f"{home} rounds/1/ players/1/ embed/ me/list/ me/availability/ tables/{table.pk}/",
    )
    league.do.start_game(table=table, mode="online")
    assert 'role="timer"' not in ana.get(f"{home}tables/{table.pk}/game/", follow=True).text
    league.finish_round()
    look("desk/history/ desk/rounds/1/reverse/", f"tables/{table.pk}/")
    league.play(1)
    league.start_round()
    look(player="bracket/")
    league.finish_round()
    league.do.finish_event()
    look()


def test_a_player_sees_due_dates_in_their_own_zone_and_only_opponents_contacts(user):
    league = League(user, pools=2)
    for number, name in enumerate(("Ana", "Ben", "Cy", "Dee")):
        entrant = league.add(name, pool=1 + number // 2, contact="for staff")
        league.player(name).set_availability(entrant=entrant, shared_contact=f"@{name}-chat")
    league.open()
    due = timezone.now().replace(month=1, day=10, hour=23, minute=59) + timedelta(days=365)
    league.do.set_fixture_due(table=league.fixture("Ana", "Ben"), due_at=due.replace(day=10))
    ana, home = phone_of(league, "Ana"), f"/events/{league.event.slug}/"
    ana.post(f"{home}me/availability/", {"time_zone": "Asia/Tokyo", "shared_contact": ""})
    page = ana.get(f"{home}me/").text
    assert "11 Jan, 08:59 JST" in page
    assert [name for name in ("@Ana", "@Ben", "@Cy", "for staff") if name in page] == ["@Ben"]


def test_a_phone_that_visits_keeps_its_page_for_a_long_season(user):
    league = League(user, "Ana", "Ben").open()
    ana, tomorrow = phone_of(league, "Ana"), timezone.now() + timedelta(days=1)
    Session.objects.update(expire_date=tomorrow)
    ana.get(f"/events/{league.event.slug}/me/")
    assert Session.objects.get().expire_date > tomorrow + timedelta(days=80)


def test_the_static_site_holds_pools_due_dates_and_each_stages_played_lists(user):
    league = League(user, pools=2, lists_shown=True)
    stage = league.do.save_stage(changes={"first_round": 2, "name": "Escalation"})
    for number in range(6):
        entrant = league.add(f"P{number}", army=ARMY, pool=1 + number % 2)
        league.do.submit_list(entrant=entrant, army="Reanimates 3x2", stage=stage)
    league.open()
    played = league.event.tables.filter(round__number=2).first()
    league.do.enter_result(table=played, slip=Slip(120, 80))
    league.event.refresh_from_db()
    files = dict(site_files(public_events([league.event])[0]))
    assert all(word in files["index.html"] for word in (b"Pool A", b"Pool B", b"Escalation"))
    assert b"Due " in files["rounds-3.html"]
    assert files["lists.html"].count(b"Reanimates") == 2
    assert files["fixtures.csv"].count(b"\n") == 1 + 6


@pytest.mark.slow
@pytest.mark.one_database
def test_a_players_page_says_whose_move_it_is_in_any_fixture(
    user, monkeypatch, django_capture_on_commit_callbacks
):
    league = League(user)
    for name in ("Ana", "Ben", "Cy", "Dee"):
        league.add(name, army=ARMY)
    league.open()
    table = league.table("Ana", round=3)
    league.do.start_game(table=table, mode="online")
    table.refresh_from_db()
    game, told = table.game, []
    monkeypatch.setattr(live, "publish", lambda *channels: told.extend(channels))
    first, home = load_game(game).decisions[0].seat, f"/events/{league.event.slug}/me/"
    phone_of(league, "Ana").get(home)  # so that the room is kept from before the move

    with django_capture_on_commit_callbacks(execute=True):
        play_until(game, lambda battle: battle.decisions[0].seat != first)

    waiting, moving = sorted(table.players, key=lambda player: table.seat_of(player) != first)
    assert {waiting.page_channel, moving.page_channel} <= set(told)
    assert league.event.public_channel not in told
    page = phone_of(league, moving.name).get(home).text
    due = timezone.localtime(timezone.now() + timedelta(days=3), moving.zone)
    assert f'id="fixture-{table.pk}" class="card fixture" open' in page
    assert f"It is your move, until {due:%a} {due.day} {due:%b}" in page
    page = phone_of(league, waiting.name).get(home).text
    assert (f"The game waits for {moving.name}." in page, "Your move" in page) == (True, False)

    with django_capture_on_commit_callbacks(execute=True):
        play_until(game, lambda battle: battle.board.round > 1)
    assert told.count(league.event.public_channel) == 1  # that it now counts as played


def test_a_leagues_own_page_says_that_it_is_one_and_how_the_limit_grows(client, user):
    league = League(user)
    league.do.save_stage(changes={"first_round": 3, "points_limit": 250})
    page = client.get(f"/events/{league.event.slug}/").text
    assert "Over weeks" in page
    assert "From round 3</bdi>: 250 points" in page


def test_taking_the_fixtures_back_is_offered_only_until_one_is_begun(client, user):
    league = League(user)
    for name in ("Ana", "Ben"):
        league.add(name, army=ARMY)
    league.open()
    client.force_login(user)
    desk = f"/events/{league.event.slug}/desk/"
    assert "Take the fixtures back" in client.get(desk).text
    league.do.start_game(table=league.fixture("Ana", "Ben"), mode="online")
    assert "Take the fixtures back" not in client.get(desk).text


def test_a_fixtures_result_leads_back_to_the_leagues_next_step(client, user):
    league = League(user, "Ana", "Ben", "Cy", "Dee")
    league.open()
    client.force_login(user)
    home = f"/events/{league.event.slug}/"
    page = client.get(f"{home}tables/{league.table('Ana', 1).pk}/").text
    assert re.findall(r'/result/" data-go="([^"]*)"', page) == [f"{home}desk/"]
