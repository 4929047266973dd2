"""Whole games through the visible controls."""

from random import Random
from statistics import median

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from replays.services import automatic_answers
from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.rules.frames import Referee
from runewars_core.engine.rules.phases.rounds import GiveOrders, next_to_activate
from runewars_core.engine.unit import Order
from runewars_core.engine.verify import verify
from tests.browser.play.page_player import STILL, PagePlayer, game_at, start_game


@pytest.fixture(autouse=True)
def _same_dice(monkeypatch):
    monkeypatch.setattr(automatic_answers, "generator", Random(5))


def invite(host, guest):
    host.get_by_role("button", name="Invite them").click()
    link = host.get_by_role("textbox", name="The invitation").input_value()
    host.keyboard.press("Escape")
    guest.goto(link)
    guest.locator("main .button.primary").click()
    game_at(guest)


def play_until(players, done):
    while not (battle := players[0].battle).finished and not done(battle.board):
        decision = battle.decisions[0]
        players[decision.seat].play(battle, decision)
    return battle


def test_the_introductory_battle_between_two_browsers(live_site, new_page):
    laptop, phone, spectator = (new_page(size, **STILL) for size in ("laptop", "phone", "laptop"))
    game = start_game(laptop, live_site, "friend", "introductory")
    invite(laptop, phone)
    expect(laptop.locator("#invite")).to_be_hidden()
    players = [PagePlayer(laptop, game), PagePlayer(phone, game)]

    play_until(players, lambda board: board.round == 8)
    spectator.goto(live_site + game.play_url)
    battle = play_until(players, lambda board: False)

    winner = battle.board.result.winner
    headline = "The game ends level" if winner is None else f"{('Ana', 'Ben')[winner]} wins"
    for page in laptop, phone, spectator:
        expect(page.locator("#prompt")).to_have_text(headline)
    for player in players:
        player.look("over")
    assert any(isinstance(e, ev.FiguresWounded) for entry in battle.entries for e in entry.events)
    assert verify(battle.entries).status == "verified"


def test_set_up_and_a_round_of_a_200_point_game(live_site, new_page):
    phone, laptop = new_page("phone", **STILL), new_page("laptop", **STILL)
    game = start_game(phone, live_site, "friend")
    invite(phone, laptop)
    players = [PagePlayer(phone, game), PagePlayer(laptop, game)]

    board = play_until(players, lambda board: board.round == 2).board

    assert board.round == 2
    assert len(board.in_play()) == 12
    assert board.terrain
    assert {"scenario-card", "place-terrain", "deploy", "orders"} <= {
        kind for player in players for kind in player.kinds
    }


class Table:
    """Two players at a real table, who set their dials in secret and reveal them by initiative."""

    def __init__(self, hands):
        self.hands, self.round, self.orders = hands, 0, {}

    def mind(self, battle, decision):
        if decision.form != "reveal":
            return self.hands.mind(battle, decision)
        board = battle.board
        if board.round != self.round:
            self.round = board.round
            for seat in (0, 1):
                asked = GiveOrders(seat).ask(Referee(board))
                for key, dials in self.hands.mind(battle, asked).orders.items():
                    card = board.card(board.units[key])
                    order = Order(card.actions[dials.action], card.modifiers[dials.modifier])
                    self.orders[key] = order
        units = {key: replace(u, order=self.orders.get(key)) for key, u in board.units.items()}
        unit = next_to_activate(replace(board, units=units))[0]
        return cmd.Reveal(decision.id, unit.id, unit.order)


def test_a_phone_records_a_whole_200_point_game_in_few_taps(live_site, new_page):
    phone = new_page("phone", **STILL)
    assert phone.viewport_size["width"] == 390
    hands = PagePlayer(
        phone,
        start_game(phone, live_site, "table", deployment="head-to-head", objective="supply-raid"),
    )
    table, taps = Table(hands), {"move": [], "attack": [], "other": []}

    while not (battle := hands.battle).finished:
        first, before = len(battle.entries), hands.taps
        hands.record(table.mind)
        if battle.decisions[0].form != "reveal":
            continue
        while hands.battle.board.active:
            hands.record(table.mind)
        happened = {type(e) for entry in hands.battle.entries[first:] for e in entry.events}
        moved = "move" if ev.UnitMoved in happened else "other"
        taps["attack" if ev.AttackDeclared in happened else moved].append(hands.taps - before)

    print({kind: (len(counts), median(counts), max(counts)) for kind, counts in taps.items()})
    print(hands.taps, "taps in all")
    expect(phone.get_by_role("link", name="Review the game").first).to_be_visible()
    assert verify(battle.entries).status == "verified"
    assert min(len(taps["move"]), len(taps["attack"])) >= 10
    assert median(taps["move"]) <= 4
    assert median(taps["attack"]) <= 10
