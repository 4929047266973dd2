"""Playing online: starting, orders, refusals, consent, and losing the connection."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone
from msgspec.structs import replace
from playwright.sync_api import expect

from replays.models import StoredGame
from replays.services import SeatHolder
from runewars_core.engine import commands as cmd
from runewars_core.engine.armies import Army, ArmyUnit, read_list
from runewars_core.engine.cards import catalogue
from runewars_core.engine.setup import Settings
from tests.browser.play.page_player import DAQAN, STILL, WAIQAR, PagePlayer, game_at
from tests.replays.stored_games import load_game, new_game, orders, play_until, send

# Positions on the dials of the Spearmen, who are first in the introductory line-up.
MARCH_2, TURN, GREEN_DEFEND = "action 0", "modifier 0", "modifier 5"


@pytest.fixture
def sit(live_site, new_page):
    def at(game, seat, size="phone", **options):
        page = new_page(size, **STILL, **options)
        page.goto(live_site + game.seat(seat).private_path)
        game_at(page)
        page.wait_for_selector("html[data-connected]")
        return PagePlayer(page, game)

    return at


def spearmen(game):
    return next(u.id for u in load_game(game).board.units.values() if u.card == "spearmen")


def test_a_newcomer_gives_an_order_against_the_bot_in_three_clicks(
    live_site, phone, check_accessibility
):
    phone.goto(live_site.url)
    phone.get_by_role("link", name="Play or record a game").click()
    check_accessibility(phone)
    phone.get_by_role("button", name="Play the bot now").click()
    first = phone.get_by_role("group", name="Action").get_by_role("button").first
    first.click()

    expect(first).to_have_attribute("aria-pressed", "true")
    assert game_at(phone).seat(1).bot == "tactical"
    expect(phone.locator(".meaning")).to_contain_text("March 2. Move straight ahead.")
    check_accessibility(phone)

    # The button is under the thumb on a phone, and right under the dials on a laptop.
    def gap(upper, lower):
        above, below = (phone.locator(part).bounding_box() for part in (upper, lower))
        return below["y"] - above["y"] - above["height"]

    assert abs(gap("#actions", "#tools")) < 2
    phone.set_viewport_size({"width": 1366, "height": 1000})
    assert 0 <= gap("#control", "#actions") < 20

    phone.locator('[data-unit]:not([aria-pressed="true"]).unit-chip').first.click()
    phone.locator("#control").get_by_role("button", name="How to play").click()
    expect(phone.locator("#guide")).to_contain_text("more trays left after 8 rounds")
    check_accessibility(phone)


def test_dials_warn_of_colours_show_paths_and_survive_a_reload(sit):
    game = new_game()
    hands = sit(game, 0)
    page = hands.page
    hands.tap(f'[data-unit="{spearmen(game)}"]')
    hands.tap(f'[data-key="{MARCH_2}"]')
    hands.tap(f'[data-key="{TURN}"]')
    expect(page.locator(".ghost")).to_have_count(2)
    hands.look("paths")

    hands.tap(f'[data-key="{GREEN_DEFEND}"]')
    expect(page.locator("#actions")).to_contain_text("The colours differ")
    expect(page.get_by_role("link", name="Rule MOD-1")).to_have_attribute("href", "/rules/#MOD-1")
    expect(page.locator(".ghost")).to_have_count(1)
    hands.look("colours")
    page.set_viewport_size({"width": 360, "height": 640})
    dials, actions = (page.locator(part).bounding_box() for part in (".command-tool", "#actions"))
    assert dials["y"] + dials["height"] < actions["y"] + 12, "the warning hides the dials"

    send(game, 1, orders(game, 1))
    hands.sees()
    expect(page.locator("#actions")).to_contain_text("The colours differ")
    page.reload()
    hands.tap(f'[data-unit="{spearmen(game)}"]')
    expect(page.locator(f'[data-key="{GREEN_DEFEND}"]')).to_have_attribute("aria-pressed", "true")


def test_a_misplaced_unit_is_refused_with_its_rule(sit, check_accessibility):
    armies = tuple(read_list(text, catalogue()).army for text in (DAQAN, WAIQAR))
    settings = Settings("standard", deployment="standoff", objective="bounty")
    game = new_game(settings=settings, armies=armies)
    play_until(game, lambda battle: battle.decisions[0].kind == "deploy")
    hands = sit(game, load_game(game).decisions[0].seat, "laptop")

    hands.drag(hands.middle(".draggable-outline"), hands.on_screen((900, 457)))

    expect(hands.page.locator(".verdict")).to_contain_text("wholly inside your zone")
    expect(hands.page.get_by_role("link", name="Rule SCO-2")).to_be_visible()
    expect(hands.page.locator("#actions .primary")).to_be_disabled()
    hands.look("refused")
    check_accessibility(hands.page)


def test_a_change_by_hand_is_put_in_words_and_waits_for_consent(sit):
    game = new_game()
    ana, ben = sit(game, 0), sit(game, 1, "laptop")
    unit = spearmen(game)
    ana.press("Adjust")
    ana.tap(f'#control [data-unit="{unit}"]')
    ana.press("Inspiration: one more")
    ana.page.get_by_label("Why?").fill("<b>War Crier</b>")
    ana.look("adjusting")
    ana.press("Ask your opponent")

    request = ben.page.locator(".request")
    expect(request).to_contain_text("<b>War Crier</b>")
    expect(request).to_contain_text("Spearmen: 1 inspiration")
    expect(ana.page.locator("#prompt")).to_have_text("Waiting for Ben to agree.")
    assert not ana.battle.board.units[unit].count("inspiration")
    ben.look("consent")
    expect(ben.page.locator("#actions")).to_contain_text("AgreeRefuse")
    ben.press("Agree")

    expect(ana.page.locator("#prompt")).to_contain_text("Set your orders")
    assert ana.battle.board.units[unit].count("inspiration") == 1


def test_a_request_can_be_withdrawn(sit):
    game = new_game()
    send(game, 0, cmd.Adjust((cmd.SetTokens(spearmen(game), "inspiration", 1),)))
    ana = sit(game, 0)

    ana.press("Withdraw the request")

    expect(ana.page.locator("#prompt")).to_contain_text("Set your orders")
    assert [decision.kind for decision in ana.battle.decisions] == ["orders", "orders"]


def test_on_one_small_screen_nothing_is_covered_and_a_concession_names_its_side(sit):
    game = new_game(players=(SeatHolder("Ana", mine=True), SeatHolder("Ben", mine=True)))
    hands = sit(game, 0)
    page = hands.page
    page.goto(page.url.split("/play/")[0] + game.seat(1).private_path)
    page.set_viewport_size({"width": 390, "height": 720})
    hands.sees()
    hands.look("small")

    for upper, lower in (".meaning", "#actions"), (".board-tools", ".board-frame"):
        above, below = (page.locator(part).bounding_box() for part in (upper, lower))
        assert above["y"] + above["height"] <= below["y"] + 1, f"{lower} covers {upper}"
    hands.press("Menu")
    hands.press("Ben concedes", within="#menu")
    hands.press("Ben concedes", within="#aside")
    expect(page.locator("#prompt")).to_have_text("Ana wins")


def test_an_answer_given_while_the_server_is_down_arrives_once(live_site, sit):
    game = new_game()
    send(game, 0, orders(game, 0))
    send(game, 1, orders(game, 1))
    battle = load_game(game)
    decision = battle.decisions[0]
    hands = sit(game, decision.seat)

    live_site.stop()
    hands.tap(hands.page.locator("[data-option]").first)
    expect(hands.page.locator("#outbox")).to_contain_text("1 entry is waiting")
    hands.look("dropout")
    live_site.start()

    hands.sent(len(battle.entries))
    expect(hands.page.locator("#outbox")).to_be_empty()
    answers = [entry.command for entry in hands.battle.entries]
    assert answers.count(cmd.Choose(decision.id, decision.options[0].id)) == 1


def test_a_player_stops_the_asking_and_later_asks_for_it_back(sit):
    game = new_game()
    play_until(game, lambda battle: bool(battle.decisions[0].topic))
    battle = load_game(game)
    decision = battle.decisions[0]
    hands = sit(game, decision.seat)
    hands.look("optional")

    hands.press("Stop asking about this")
    hands.sent(len(battle.entries))
    assert hands.battle.entries[len(battle.entries)].command == decision.default_answer()

    hands.press("Menu")
    hands.look("menu")
    with hands.page.expect_response("**/entries/*"):
        hands.tap(hands.page.get_by_role("button", name="Ask me again"))
    assert StoredGame.objects.get(pk=game.pk).seat(decision.seat).muted == []


def test_conceding_and_ending_an_abandoned_game(sit):
    conceded, abandoned = new_game(), new_game()
    ana = sit(conceded, 0)
    ana.press("Menu")
    ana.press("Concede", within="#menu")
    ana.press("Concede", within="#aside")
    expect(ana.page.locator("#prompt")).to_have_text("Ben wins")

    send(abandoned, 0, orders(abandoned, 0))
    StoredGame.objects.filter(pk=abandoned.pk).update(played_at=timezone.now() - timedelta(hours=1))
    ana = sit(abandoned, 0)
    ana.press("End the game as abandoned")
    ana.press("End the game as abandoned", within="#aside")
    expect(ana.page.locator("#prompt")).to_have_text("Ana wins")


def test_a_manual_card_is_marked_and_resolved_by_hand(sit, monkeypatch):
    cards = catalogue()
    unplayed = replace(cards.upgrades["shield-wall"], abilities=None)
    cards = replace(cards, upgrades={**cards.upgrades, unplayed.id: unplayed})
    monkeypatch.setattr("runewars_core.engine.cards.catalogue", lambda: cards)
    army = Army("daqan", (ArmyUnit("spearmen", 2, 2, (unplayed.id,)),))
    game = new_game(settings=Settings("skirmish"), armies=(army, army))
    play_until(game, lambda battle: battle.board.round == 1)
    ana = sit(game, 0)

    expect(ana.page.locator(".manual-reminder")).to_contain_text("Shield Wall")
    ana.look("manual")
    ana.press("Resolve by hand")
    ana.press("exhausted")
    ana.tap("#control summary")
    ana.press("Defense: one more")
    ana.look("manual-effects")
    before = len(ana.battle.entries)
    ana.press("Ask your opponent")
    ana.sent(before)
    send(game, 1, cmd.Choose("", "yes"))

    unit = ana.battle.board.units["a1"]
    assert unit.upgrades[0].state == "exhausted"
    assert [(boost.stat, boost.by) for boost in unit.boosts] == [("defense", 1)]


def test_taking_back_a_reveal_shows_the_opponent_what_would_go(sit):
    game = new_game()
    send(game, 0, orders(game, 0))
    send(game, 1, orders(game, 1))
    decision = load_game(game).decisions[0]
    mover, other = sit(game, decision.seat), sit(game, 1 - decision.seat)
    option = decision.options[0]
    mover.tap(f'[data-option="{option.id}"]')
    expect(other.page.locator("#log")).to_contain_text(f"{option.label}: activation")

    expect(mover.page.locator("#undo")).to_have_attribute("title", re.compile(option.label))
    mover.press("Undo")
    expect(mover.page.locator("#aside")).to_contain_text(f"{option.label}: activation")
    mover.look("undo-confirm")
    mover.press("Ask your opponent", within="#aside")
    expect(other.page.locator(".request")).to_contain_text(f"{option.label}: activation")
    other.look("undo-asked")
    other.press("Agree")

    expect(mover.page.locator("#prompt")).to_have_text("Which unit activates?")
    expect(mover.page.locator("#log")).not_to_contain_text(f"{option.label}: activation")


def test_orders_can_be_given_by_keyboard_alone(sit):
    hands = sit(new_game(), 0, "laptop")
    page = hands.page

    def press(key, backwards=False):
        for _tab in range(60):
            if page.evaluate("document.activeElement.dataset.key") == key:
                return page.keyboard.press("Enter")
            page.keyboard.press("Shift+Tab" if backwards else "Tab")
        pytest.fail(f"Tab never reaches {key}")

    for unit in range(4):
        press("action 0", backwards=unit > 0)
        press("modifier 0")
        press("next")

    expect(page.locator("#prompt")).to_contain_text("Your orders are in")
    expect(page.locator("#prompt")).to_be_focused()
