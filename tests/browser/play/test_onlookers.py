"""The playing page for a judge, a delayed spectator, and one person on both sides."""

from playwright.sync_api import expect

from replays.models import StoredGame
from tests.browser.play.page_player import STILL, PagePlayer, start_game
from tests.replays.stored_games import load_game, new_game, orders, send


def test_a_judge_calls_time_and_rules_a_game_abandoned(live_site, new_page, owner):
    game, page = new_game(), new_page("phone", **STILL)
    live_site.sign_in(page, owner)
    page.goto(live_site + game.play_url)
    judge, before = PagePlayer(page, game), len(load_game(game).entries)

    judge.press("Menu")
    judge.press("Time is called: finish this round", within="#menu")
    judge.sees(before + 1)
    assert judge.battle.board.time_called

    judge.press("Menu")
    judge.press("Ben has abandoned the game", within="#menu")
    judge.press("Ben has abandoned the game", within="#aside")
    expect(page.locator("#prompt")).to_have_text("Ana wins")


def test_a_delayed_spectator_sees_moves_only_once_they_fall_due(live_site, new_page):
    game, page = new_game(spectator_delay=3600), new_page("projector", **STILL)
    send(game, 0, orders(game, 0))
    page.goto(live_site + game.play_url)
    spectator = PagePlayer(page, game)
    spectator.sees(1)
    expect(page.locator("#panel")).to_contain_text("60 min late")

    StoredGame.objects.filter(pk=game.pk).update(spectator_delay=1)  # as if the hour had passed
    spectator.sees()
    spectator.look("spectator")


def test_one_screen_gives_the_orders_of_both_sides(live_site, new_page):
    page = new_page("laptop", **STILL)
    hands = PagePlayer(page, start_game(page, live_site, "alone", "introductory"))
    for seat in (0, 1):
        battle = hands.battle
        assert battle.decisions[0].seat == seat
        hands.play(battle, battle.decisions[0])
    assert hands.battle.board.phase == "activation"
