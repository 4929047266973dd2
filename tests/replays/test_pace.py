"""A game's pace, whom it waits for, and a seat that follows its player."""

import sqlite3
from contextlib import closing
from datetime import timedelta
from random import Random
from uuid import uuid4

import httpx
import pytest
from django.test import Client
from django.utils import timezone

from replays import selectors, services, signals
from replays.access import access_to
from replays.models import Pace, StoredGame
from replays.services import SeatHolder, expiry
from runewars_core.engine import bots
from runewars_core.engine import commands as cmd
from runewars_core.engine.history.undo import undo_is_free
from runewars_core.engine.rules.frames import DECLINE
from runewars_core.engine.verify import verify
from runewars_core.site.refusals import Conflict, Forbidden
from tests.fixtures.prerequisites import wait_until
from tests.replays.stored_games import access_for, load_game, new_game, orders, play_until, send

pytestmark = pytest.mark.django_db


def idle(**time):
    StoredGame.objects.update(played_at=timezone.now() - timedelta(**time))


def claim(game):
    return services.end_abandoned(access=access_for(game, 0), key=uuid4())


@pytest.mark.parametrize(
    ("pace", "hours"), [("12-hours", 12), ("1-day", 24), ("3-days", 72), ("7-days", 168)]
)
def test_a_game_is_abandoned_only_by_its_pace(pace, hours):
    game = new_game(pace=pace)
    send(game, 0, orders(game, 0))
    idle(hours=hours, minutes=-1)
    with pytest.raises(Conflict, match="still has"):
        claim(game)
    shown = [selectors.screen_of(access_for(game, seat)).pace for seat in (0, 1)]
    assert [(pace.seat, 0 < pace.seconds <= 60) for pace in shown] == [(1, True)] * 2

    idle(hours=hours, minutes=1)
    claim(game)

    assert load_game(game).board.result.winner == 0


def hours_left(game):
    pace = selectors.screen_of(access_for(game, 0)).pace
    return pace.seat, round(pace.seconds / 3600)


def take_back(game, seat):
    access = access_for(game, seat)
    services.take_back(access=access, key=uuid4(), to=selectors.screen_of(access).undo.to)


@pytest.mark.parametrize(("outcome", "left"), [("withdrawn", 2), ("refused", 2), ("agreed", 72)])
def test_a_request_stops_the_askers_time_and_only_agreement_renews_it(outcome, left):
    game = new_game(pace=Pace.THREE_DAYS)
    send(game, 0, orders(game, 0))
    idle(hours=70)
    send(game, 1, cmd.Adjust((cmd.SetTokens("a1", "panic", 1),)))
    assert hours_left(game) == (0, 72)
    idle(hours=50)

    if outcome == "withdrawn":
        take_back(game, 1)
    else:
        (asked,) = load_game(game).decisions
        (option,) = (o for o in asked.options if (o.id == DECLINE) == (outcome == "refused"))
        send(game, 0, cmd.Choose(asked.id, option.id))

    assert hours_left(game) == (1, left)
    idle(hours=left, minutes=1)
    claim(game)
    assert load_game(game).board.result.winner == 0


def test_a_move_that_is_taken_back_gains_no_time_and_one_that_is_answered_does():
    game = new_game(pace=Pace.THREE_DAYS)
    send(game, 0, orders(game, 0))
    idle(hours=70)
    send(game, 1, orders(game, 1))
    assert hours_left(game)[1] == 72
    play_until(game, _moves_freely)
    seat = load_game(game).decisions[0].seat

    for left in (42, 12):
        idle(hours=30)
        send(game, seat, _first_choice(load_game(game)))
        take_back(game, seat)
        assert hours_left(game) == (seat, left)


def _first_choice(battle):
    asked = battle.decisions[0]
    return bots.bot_command("tactical", battle.board, asked, Random(1))


def _moves_freely(battle):
    seat = battle.decisions[0].seat
    after = battle.play(seat, _first_choice(battle))
    stays = len(battle.decisions) == 1 and not isinstance(after.entries[-1].command, cmd.Draw)
    return stays and undo_is_free(after.entries, seat, len(battle.entries))


def test_an_unplayed_game_expires_only_a_week_after_its_move_was_due():
    slow, live = new_game(pace=Pace.SEVEN_DAYS), new_game()
    idle(days=13)
    expiry.expire_unplayed_games()
    assert list(StoredGame.objects.all()) == [slow] != [live]
    idle(days=15)
    expiry.expire_unplayed_games()
    assert not StoredGame.objects.exists()


def test_a_seat_is_told_once_when_the_game_starts_to_wait_for_it():
    told = []

    def hear(game, seat, **_):
        told.append(seat.number)

    signals.seat_awaited.connect(hear)
    try:
        new_game(players=(SeatHolder(mine=True), SeatHolder(bot="tactical")))
        game = new_game()
        assert told == [1], "the host is there already, and nobody waits in a bot's game"
        send(game, 0, orders(game, 0))
        send(game, 0, orders(game, 0, action=1))
        assert told == [1]
        send(game, 1, cmd.Adjust((cmd.SetTokens("a1", "panic", 1),)))
        assert told == [1, 0]
    finally:
        signals.seat_awaited.disconnect(hear)


def test_a_request_is_withdrawn_by_who_made_it_and_the_game_still_checks():
    game = new_game()
    send(game, 0, cmd.Adjust((cmd.SetTokens("a1", "inspiration", 1),)))
    assert selectors.screen_of(access_for(game, 1)).undo is None
    undo = selectors.screen_of(access_for(game, 0)).undo
    assert (undo.withdraws, undo.asks) == (True, False)

    services.take_back(access=access_for(game, 0), key=uuid4(), to=undo.to)

    assert [decision.kind for decision in load_game(game).decisions] == ["orders", "orders"]
    send(game, 0, cmd.Concede())
    assert verify(load_game(game).entries).status == "verified"


def test_a_seat_taken_without_an_account_can_be_kept_in_one(make_user):
    game, ben, other = new_game(), make_user("ben"), make_user("other")
    phone, laptop = Client(), Client()
    phone.get(game.seat(1).private_path)
    for device in (phone, laptop):
        device.force_login(ben)

    phone.post(f"{game.play_url}keep/")

    assert laptop.get(f"/api/v1/games/{game.public_id}/").json()["yours"] == [1]
    assert "Your move" in laptop.get("/play/").text
    with pytest.raises(Conflict, match="another account"):
        services.keep_seats(access=access_for(game, 1, other))
    with pytest.raises(Forbidden):
        services.keep_seats(access=access_to(game, other))


@pytest.mark.slow
@pytest.mark.one_database
def test_a_slow_game_and_a_thinking_bot_survive_a_kill_and_a_change_of_device(serve):
    site = serve()
    api = httpx.Client(base_url=f"{site.url}/api/v1/games/", trust_env=False, timeout=60)

    def call(path, token="", **body):
        method = "POST" if body or "abandonment" in path else "GET"
        return api.request(method, path, json=body or None, headers={"Seat-Token": token})

    def give_orders(game, token):
        (asked,) = call(f"{game}/view/", token).json()["decisions"]
        dials = {option["id"]: {"action": 0, "modifier": 0} for option in asked["options"]}
        command = {"command": "set-orders", "decision": asked["id"], "orders": dials}
        call(f"{game}/commands/", token, commands=[command]).raise_for_status()

    def restart_after(time):
        site.kill()
        with closing(sqlite3.connect(next(site.data.glob("*.sqlite3")))) as database, database:
            database.execute(
                "UPDATE replays_game SET played_at = datetime(played_at, :ago),"
                " thinking_since = datetime(thinking_since, :ago)",
                {"ago": f"-{time}"},
            )
        site.start()

    made = call("", pace="3-days").json()["game"]
    game, (ana, guest) = made["id"], made["seats"]
    assert call(f"{game}/invitations/{guest['invitation']}/").json()["pace"] == "3-days"
    ben = call(f"{game}/claims/", invitation=guest["invitation"], name="Ben").json()
    give_orders(game, ana["token"])
    hard = call("", seats=[{"holder": "me"}, {"holder": "strong"}]).json()
    assert hard["thinking"]

    restart_after("2 days")

    refused = call(f"{game}/abandonment/", ana["token"])
    assert refused.status_code == 409
    assert 23 * 3600 < call(f"{game}/", ana["token"]).json()["abandon_wait"] <= 24 * 3600
    with httpx.Client(base_url=site.url, trust_env=False, follow_redirects=True) as laptop:
        page = laptop.get(httpx.URL(ben["url"]).path)
        assert "Set your orders for round 1." in page.text
        assert "Three days a move" in page.text
    give_orders(game, ben["token"])
    assert call(f"{game}/view/").json()["board"]["phase"] == "activation"
    against_bot = hard["game"]["id"]
    wait_until(lambda: not call(f"{against_bot}/").json()["thinking"], "the bot's orders")
    assert call(f"{against_bot}/view/").json()["waiting"] == [{"seat": 0, "kind": "orders"}]
    api.close()
