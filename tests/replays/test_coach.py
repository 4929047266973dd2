"""The coach on the site: when it may be had, what is kept, trying again, and habits."""

from uuid import uuid4

import pytest

from replays import coaching, services, store
from replays.models import Job, StoredGame
from replays.services import SeatHolder
from replays.services import coach as coach_services
from runewars_core.engine import commands as cmd
from runewars_core.engine.board import Result
from runewars_core.engine.coach.mistakes import Effort
from runewars_core.engine.tabletop import mending
from runewars_core.site.jobs.celery import app
from runewars_core.site.web import rate_limits
from tests.engine.coach.coached_games import blundered
from tests.engine.present.sample_games import by_checkpoints
from tests.replays.stored_games import (
    access_for,
    game_file,
    load_game,
    marched_too_far,
    new_game,
    orders,
    send,
    uploaded,
)
from tests.replays.test_amending import amend, recorded

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _little_effort(monkeypatch):
    monkeypatch.setattr(coaching, "EFFORT", Effort(picking=4, measuring=8, luck=2))


def url(game, path="coach/"):
    return f"/api/v1/games/{game.public_id}/{path}"


def post(client, address, body=None, key=None, **headers):
    headers["Idempotency-Key"] = key or str(uuid4())
    return client.post(address, body or {}, content_type="application/json", headers=headers)


def withheld(client, game):
    answer = client.get(url(game)).json()
    assert not (answer["withheld"] and answer["course"])
    return bool(answer["withheld"])


def conceded(**details):
    game = new_game(**details)
    send(game, 1, cmd.Concede())
    return StoredGame.objects.get(pk=game.pk)


def played_by(user, battle=None):
    """A finished game in which the user held the first seat."""
    game = uploaded(data=game_file((battle or blundered()).entries), restored=True)
    game.seats.filter(number=0).update(user=user)
    return game


@pytest.mark.slow
def test_a_review_is_made_once_and_worded_for_each_reader(client, worker):
    with worker():
        game = uploaded(data=game_file(blundered().entries))
    before = client.get(url(game)).json()
    assert (before["job"], before["mistakes"]) == (None, [])
    assert [one["round"] for one in before["chances"]] == [1, 2]
    with worker():
        assert post(client, url(game)).json()["job"] == "queued"
    with worker() as queued:
        assert post(client, url(game)).json()["job"] == "done"
    assert not queued
    (english,), (spanish,) = (
        [
            m
            for m in client.get(url(game), headers={"Accept-Language": language}).json()["mistakes"]
            if m["unit"] == "a3"
        ]
        for language in ("en", "es")
    )
    assert (english["round"], english["seat"], english["loss"]) == (1, 0, spanish["loss"])
    assert "melee attack" in english["better"]
    assert "cuerpo a cuerpo" in spanish["better"]
    assert english["why"] != spanish["why"]


def test_it_waits_in_the_slow_queue_and_not_before_checks():
    assert app.amqp.router.route({}, "replays.coach_game")["queue"].name == "render"


@pytest.mark.slow
@pytest.mark.one_database
@pytest.mark.parametrize(("battle", "has_table"), [(by_checkpoints, False), (blundered, True)])
def test_the_page_shares_out_luck_only_if_play_is_on_record(
    client, user, worker, battle, has_table
):
    panel = f"/games/{played_by(user, battle()).public_id}/coach/"
    client.force_login(user)
    with worker():
        post(client, panel)
    assert bool(client.get(panel).json()["luck_rows"]) == has_table


def test_there_is_no_coach_while_a_game_is_played(client):
    game = new_game()
    token = {"Seat-Token": game.seat(0).token}
    assert withheld(client, game)
    assert post(client, url(game), **token).status_code == 409
    assert client.get(f"/games/{game.public_id}/coach/", headers=token).json()["course"] == []
    assert not game.jobs.exists()


def test_nor_on_a_finished_copy_of_it_until_it_is_over(client):
    live = new_game()
    copy = uploaded(data=game_file(load_game(live).play(1, cmd.Concede()).entries))
    assert "still being played" in post(client, url(copy)).json()["error"]["message"]
    assert withheld(client, copy)
    assert not withheld(client, conceded()), "the same armies are not the same game"
    send(live, 0, cmd.Concede())
    assert not withheld(client, copy)


def test_nor_on_a_branch_of_a_game_whose_end_was_taken_back(client, user):
    client.force_login(user)
    origin = recorded(user=user)
    branch = services.branch(access=access_for(origin, user=user), key=uuid4(), at=3)
    send(branch, 0, cmd.Concede())
    assert not withheld(client, branch)
    send(origin, 0, cmd.Undo())
    assert [withheld(client, game) for game in (origin, branch)] == [True, True]


def test_a_live_branch_shuts_out_only_copies_of_itself(client, user):
    client.force_login(user)
    origin = conceded(user=user)
    start = {"access": access_for(origin, user=user), "at": origin.length - 1}
    live, other = (services.branch(key=uuid4(), **start) for _twice in range(2))
    send(live, 0, orders(live, 0))
    send(other, 0, cmd.Concede())
    copy = uploaded(data=game_file(load_game(live).play(1, cmd.Concede()).entries))
    assert [withheld(client, game) for game in (origin, other, copy)] == [False, False, True]


@pytest.mark.slow
def test_an_amendment_puts_the_review_out_of_date(client, worker):
    game = recorded()
    with worker():
        post(client, url(game))
    assert client.get(url(game)).json()["luck"]
    amend(game, mending.CorrectResult(Result(1, (0, 9), "time")))
    stale = client.get(url(game)).json()
    assert (stale["job"], stale["outdated"], stale["luck"]) == (None, True, None)
    assert stale["course"][-1]["chance"] == 0
    with worker():
        post(client, url(game))
    assert client.get(url(game)).json()["luck"]["final"] == 0
    assert game.jobs.filter(kind=Job.Kind.COACH).count() == 1


def test_a_game_that_fails_its_check_is_not_reviewed(client, worker):
    game = uploaded(data=marched_too_far()[0])
    with worker():
        post(client, url(game))
    answer = client.get(url(game)).json()
    assert (answer["job"], answer["chances"]) == ("failed", [])
    assert "does not pass its check" in answer["failure"]
    spanish = client.get(url(game), headers={"Accept-Language": "es"}).json()
    assert "no supera su comprobación" in spanish["failure"]


def test_it_follows_the_games_visibility(client):
    game = conceded(visibility="private")
    assert [client.get(url(game)).status_code, post(client, url(game)).status_code] == [404, 404]
    assert post(client, url(game), **{"Seat-Token": game.seat(1).token}).status_code == 202


def test_only_new_reviews_count_toward_its_limits(client, monkeypatch):
    monkeypatch.setitem(rate_limits.LIMITS, "coach", rate_limits.Limit(1, 60))
    first, second = conceded(), conceded()
    assert [post(client, url(game)).status_code for game in (first, first, second)] == [
        202,
        202,
        429,
    ]
    monkeypatch.setitem(rate_limits.LIMITS, "coach", rate_limits.Limit(99, 60))
    monkeypatch.setattr(coach_services, "MOST_PENDING", 1)
    assert "waiting for the coach" in post(client, url(second)).json()["error"]["message"]


@pytest.mark.parametrize("in_person", [False, True])
def test_trying_again_starts_before_the_dials_and_is_listed_for_its_maker_alone(
    client, api, in_person
):
    origin = recorded() if in_person else uploaded(data=game_file(blundered().entries))
    again, key = f"/games/{origin.public_id}/try-again/", str(uuid4())
    first, second = (post(client, again, {"round": 1, "seat": 1}, key).json() for _ in range(2))
    (branch,) = origin.branches.all()
    assert first == second == {"url": branch.play_url}
    assert [seat.bot for seat in branch.both_seats] == ["strong", ""]
    board = store.load(branch).board
    assert (board.round, board.phase) == (1, "command")
    assert not any(unit.order for unit in board.in_play(1))
    (listed,) = client.get(f"/games/{origin.public_id}/coach/").json()["branches"]
    assert listed["url"] == branch.play_url
    assert [
        client.get(url(origin, "branches/")).json()["count"],
        api.get(url(origin, "branches/")).json()["count"],
    ] == [1, 0]
    assert post(client, again, {"round": 7, "seat": 0}).status_code == 400


@pytest.mark.slow
def test_habits_do_not_praise_orders_that_nobody_recorded(client, user, worker):
    game = played_by(user, by_checkpoints())
    client.force_login(user)
    with worker():
        post(client, url(game))
    page = client.get("/games/mine/habits/").text
    assert "No dials are on record" in page
    assert "no clear mistake" not in page


@pytest.mark.slow
def test_habits_are_the_players_own_and_give_their_samples(client, user, make_user, worker):
    games = [played_by(user, blundered(time)) for time in (1, 2, 3)]
    played_by(make_user("rival"), blundered(4))
    conceded(user=user, players=(SeatHolder(mine=True), SeatHolder(mine=True)))
    client.force_login(user)
    with worker():
        for game in games[:2]:
            post(client, url(game))
    answer = client.get("/api/v1/games/habits/").json()
    habits = answer["habits"]
    assert (len(answer["games"]), answer["unreviewed"]) == (3, [games[2].public_id])
    assert (habits["reviewed"], habits["judged"]) == (2, 8)
    moments = [m for habit in habits["mistakes"] for m in habit["moments"]]
    assert {m["unit"][0] for m in moments} == {"a"}
    assert {m["game"] for m in moments} == {game.public_id for game in games[:2]}
    assert {(one["card"], one["fielded"]) for one in habits["units"]} == {
        ("spearmen", 2),
        ("kari-wraithstalker", 2),
        ("oathsworn-cavalry", 2),
        ("rune-golems", 2),
    }
    with worker():
        client.post("/games/mine/habits/", {"retry_key": uuid4()})
    page = client.get("/games/mine/habits/").text
    assert "reviewed 3 of your last 3 games" in page
    assert f"{games[2].get_absolute_url()}?mistake=1-a3" in page
    client.logout()
    assert "mistake=" not in client.get("/games/mine/habits/").text
