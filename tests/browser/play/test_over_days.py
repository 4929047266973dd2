"""A game over days, on two phones: the invitation, the pace, and standing answers."""

from playwright.sync_api import expect

from replays.models import StoredGame
from replays.services import SeatHolder, bot_turns, turns
from runewars_core.engine import bots
from tests.browser.play.page_player import DAQAN, STILL, WAIQAR, PagePlayer, game_at
from tests.replays.stored_games import load_game, new_game, orders, play_until, send

SMALL = {"width": 390, "height": 720}


def small_phone(new_page):
    page = new_page("phone", **STILL)
    page.set_viewport_size(SMALL)
    return page


def test_friends_bring_their_armies_and_play_a_round_in_few_visits(
    live_site, new_page, check_accessibility
):
    ana, ben = small_phone(new_page), small_phone(new_page)
    ana.goto(live_site + "/play/new/?way=friend")
    ana.locator("[name=kind][value=standard]").check()
    ana.get_by_label("Pace").select_option("3-days")
    ana.get_by_label("Your name").fill("Ana")
    ana.get_by_label("Your army").fill(DAQAN)
    ana.locator("select[name=deployment]").select_option("standoff")
    ana.locator("select[name=objective]").select_option("bounty")
    ana.get_by_role("button", name="Start the game").click()
    ana.wait_for_selector("html[data-connected]")
    check_accessibility(ana)

    ben.goto(ana.get_by_label("The invitation").input_value())
    expect(ben.locator("main")).to_contain_text("Three days a move")
    check_accessibility(ben)
    ben.get_by_label("Your name").fill("Ben")
    ben.get_by_label("Your army").fill(WAIQAR)
    ben.get_by_role("button", name="Take my seat").click()
    game = game_at(ben)
    assert game_at(ana) == game
    players = [PagePlayer(ana, game), PagePlayer(ben, game)]

    # Whoever deploys second places a unit while waiting, and it goes down in its turn.
    play_until(game, lambda battle: battle.decisions[0].kind == "deploy-unit")
    first = load_game(game).decisions[0].seat
    waiting, unit = players[1 - first], "ab"[1 - first] + "2"
    waiting.sees()
    expect(waiting.page.locator("#pace")).to_contain_text(f"2 d 23 h for {game.names[first]}")
    waiting.tap(f'[data-ahead="{unit}"]')
    waiting.page.wait_for_selector(".draggable")
    waiting.look("placing-ahead")
    waiting.confirm()
    expect(waiting.page.locator(f'[data-ahead="{unit}"] .place-number')).to_have_text("1")
    expect(waiting.page.locator(".ghost polygon")).to_have_count(1)
    waiting.look("placed-ahead")
    for hands in players:
        hands.page.goto(live_site + f"{game.play_url}answers/")
    play_until(game, lambda battle: battle.board.units[unit].pose is not None)
    assert load_game(game).decisions[0].seat == first
    play_until(game, lambda battle: battle.board.round == 1)

    check_accessibility(ben)
    for hands in players:
        hands.press("Use the usual answers")
        game_at(hands.page)
    ben.close()
    send(game, 1, orders(game, 1))

    # On every dial of Ana's the first action is a move, and she says where each would go.
    hands = players[0]
    hands.sees()
    expect(ana.locator("#pace")).to_contain_text("You have 2 d 23 h")
    for unit in load_game(game).board.in_play(0):
        hands.tap(f'[data-unit="{unit.id}"].unit-chip')
        hands.tap('[data-key="action 0"]')
        hands.tap('[data-key="modifier 0"]')
    hands.look("dialled")
    hands.press("Say ahead")
    spearmen = ana.get_by_role("group", name="Spearmen", exact=True)
    spearmen.get_by_label("Turn").select_option(label="To its left")
    hands.look("say-ahead")
    check_accessibility(ana)
    before = len(hands.battle.entries)
    hands.confirm()
    hands.sent(before)
    hands.sees()
    hands.look("given")
    assert StoredGame.objects.get().seat(0).standing_answers.plans.units["a2"].side == "left"

    hands.press("Menu")
    hands.look("menu")
    hands.press("Go on from another device", within="#menu")
    hands.look("devices")
    laptop = new_page("laptop", **STILL)
    laptop.goto(ana.locator("#devices").get_by_label("Your private link").input_value())
    expect(laptop.locator("#prompt")).to_have_text(ana.locator("#prompt").inner_text())
    expect(laptop.locator("#undo")).to_be_enabled()
    PagePlayer(laptop, game).look("second-device")


def test_the_page_shows_that_the_hard_bot_is_thinking(live_site, new_page, monkeypatch):
    monkeypatch.setitem(bots.BOTS, "strong", bots.BOTS["tactical"])
    monkeypatch.setattr(turns, "wake_bot", lambda public_id: None)
    game = new_game(players=(SeatHolder("Ana", mine=True), SeatHolder(bot="strong")))
    send(game, 0, orders(game, 0))
    page = small_phone(new_page)
    page.goto(live_site + game.seat(0).private_path)
    page.wait_for_selector("html[data-connected]")
    expect(page.locator(".thinking")).to_have_text("The bot is thinking…")
    PagePlayer(page, game).look("thinking")

    bot_turns.play_bot(game.public_id)

    expect(page.locator(".thinking")).to_have_count(0)
    assert 1 in load_game(game).board.ordered or load_game(game).board.round == 2
