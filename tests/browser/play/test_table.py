"""Recording at a table: the depths that fill the log, overruling, and dropouts."""

import pytest
from playwright.sync_api import expect

from replays.services import SeatHolder
from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.geometry import Pose
from tests.browser.play.page_player import DAQAN, STILL, PagePlayer, game_at, start_game
from tests.replays.stored_games import load_game, new_game, send

RUNES = ("blank", "natural", "natural", "stable", "stable")
# Positions on the Spearmen's dials.
MARCH_2, MELEE, TURN, CHARGE, DEFEND, HIT = 0, 5, 0, 2, 4, 6


@pytest.fixture
def hands(live_site, new_page):
    """The introductory battle, in its first round."""
    game = new_game(
        mode="table", players=(SeatHolder("Ana", mine=True), SeatHolder("Ben", mine=True))
    )
    send(game, 0, cmd.Draw("", RUNES))
    page = new_page("phone", **STILL)
    page.goto(live_site + game.seat(0).private_path)
    game_at(page)
    page.wait_for_selector("html[data-connected]")
    return PagePlayer(page, game)


def unit_of(hands, card):
    return next(unit for unit in hands.battle.board.units.values() if unit.card == card)


def reveal(hands, card, action, modifier):
    hands.tap(f'#control [data-unit="{unit_of(hands, card).id}"]')
    hands.tap(f'[data-key="action {action}"]')
    hands.tap(f'[data-key="modifier {modifier}"]')


def asks(hands, text):
    expect(hands.page.locator("#panel:not([data-busy]) #prompt")).to_contain_text(text)


def overruled(hands):
    events = [event for entry in hands.battle.entries for event in entry.events]
    return [event.what for event in events if isinstance(event, ev.Overruled)]


def set_depth(hands, label):
    hands.press("Menu")
    hands.page.get_by_label(label).click()


def test_the_table_overrules_a_move_and_undo_takes_it_back(hands, check_accessibility):
    start = unit_of(hands, "spearmen").pose
    check_accessibility(hands.page)
    reveal(hands, "spearmen", MARCH_2, DEFEND)
    asks(hands, "Is this what happened?")
    assert unit_of(hands, "spearmen").pose == start
    check_accessibility(hands.page)

    hands.tap(".step")
    hands.press("It ended somewhere else")
    x, y = hands.middle(".draggable-outline")
    hands.drag((x, y), (x + 30, y))
    hands.look("elsewhere")
    hands.confirm()
    asks(hands, "Which unit activates?")
    assert unit_of(hands, "spearmen").pose.x > start.x + 30
    assert overruled(hands) == ["placement"]
    expect(hands.page.locator("#log .override")).to_be_visible()

    hands.press("Undo")
    asks(hands, "Is this what happened?")
    assert unit_of(hands, "spearmen").pose == start


def test_an_attack_out_of_range_with_its_losses_entered(hands):
    before = unit_of(hands, "reanimates")
    reveal(hands, "spearmen", MELEE, HIT)
    hands.tap(".step")
    hands.look("no-target")
    hands.tap(f'[data-option="{before.id}"]')
    hands.press("Enter the losses instead")
    for _figure in range(4):
        hands.press("Figures lost: one more")
    hands.look("losses")
    hands.confirm()
    asks(hands, "Is this what happened?")
    hands.confirm()

    asks(hands, "Which unit activates?")
    assert unit_of(hands, "reanimates").figures == before.figures - 4
    assert overruled(hands) == ["target", "losses"]


def test_a_game_goes_from_checkpoints_to_activations_to_a_result(
    live_site, new_page, check_accessibility
):
    page = new_page("phone", **STILL)
    unknown_dials = "Uthuk Y'llan\nViper Legion Archers 2x1\nBerserkers 2x2"
    cards = {"deployment": "column-ambush", "objective": "bounty"}
    hands = PagePlayer(
        page, start_game(page, live_site, "table", lists=(DAQAN, unknown_dials), **cards)
    )
    set_depth(hands, "A checkpoint each round")
    asks(hands, "after set-up")
    page.get_by_label("Add terrain").select_option("forest")
    hands.drag(hands.middle(".draggable-outline"), hands.on_screen((1200, 450)))
    hands.look("quick-set-up")
    hands.press("Begin round 1")

    asks(hands, "after round 1")
    [forest] = hands.battle.board.terrain.values()
    assert forest.pose.x == pytest.approx(1200, abs=15)
    spearmen = unit_of(hands, "spearmen")
    middle = spearmen.pose.point(0, -60)
    hands.drag(hands.on_screen(middle), hands.on_screen((middle[0], middle[1] + 200)))
    hands.press("Figures left: one fewer")
    hands.press("Panic: one more")
    hands.look("checkpoint")
    check_accessibility(page)
    page.reload()
    hands.press("End round 1")

    asks(hands, "after round 2")
    after = unit_of(hands, "spearmen")
    assert after.pose.y == pytest.approx(spearmen.pose.y + 200, abs=15)
    assert (after.figures, after.count("panic")) == (spearmen.figures - 1, 1)

    set_depth(hands, "Every activation")
    hands.tap(f'#control [data-unit="{unit_of(hands, "viper-legion-archers").id}"]')
    hands.press("Rally")
    hands.look("by-hand")
    hands.press("Reveal this order")
    asks(hands, "Which unit activates?")
    hands.press("End the round")
    hands.press("End the round", within="#aside")
    asks(hands, "Cast the energy tokens")
    assert overruled(hands).count("missed") == 7

    set_depth(hands, "The result only")
    page.get_by_label("Score of Ana").fill("140")
    page.get_by_label("Score of Ben").fill("55")
    hands.press("Conceded")
    hands.confirm()
    expect(page.locator("#control")).to_contain_text("Pick the winner")
    hands.look("result")
    hands.press("Ben", within="#control")
    hands.confirm()
    asks(hands, "Ben wins")
    assert hands.battle.board.result.scores == (140, 55)


def test_entries_made_in_a_dropout_arrive_once_and_in_order(live_site, hands):
    page, start = hands.page, unit_of(hands, "spearmen").pose
    target = unit_of(hands, "reanimates")
    # The first entry reaches the server, but its answer never reaches the phone.
    page.route("**/entries/*", lambda route: (route.fetch(), route.abort()), times=1)
    page.route("**/entries/*", lambda route: route.fallback() if not lost(hands) else route.abort())
    reveal(hands, "spearmen", MARCH_2, TURN)
    asks(hands, "What did Spearmen do?")
    hands.press("Turn right")
    hands.confirm()

    golem = hands.battle.board.card(unit_of(hands, "rune-golems"))
    reveal(hands, "rune-golems", [a.kind for a in golem.actions].index("melee"), 0)
    hands.press("Reanimates")
    hands.press("Figures lost: one more")
    hands.look("unasked")
    hands.confirm()
    hands.press("End the round")
    hands.press("End the round", within="#aside")
    expect(page.locator("#outbox")).to_contain_text("5 entries are waiting")
    expect(page.locator("#outbox")).to_contain_text("Keep this page open")
    warnings = []
    page.once("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    page.reload()
    assert warnings == ["beforeunload"]
    hands.tap("#outbox summary")
    expect(page.locator("#outbox li").first).to_contain_text("Spearmen: march 2")
    hands.look("waiting")

    page.unroute("**/entries/*")
    expect(page.locator("#outbox")).to_be_empty()
    entries = hands.battle.entries
    revealed = [e.command.unit for e in entries if isinstance(e.command, cmd.Reveal)]
    assert revealed == [unit_of(hands, card).id for card in ("spearmen", "rune-golems")]
    assert unit_of(hands, "spearmen").pose.facing == start.facing - 45
    events = [event for entry in entries for event in entry.events]
    assert [(e.unit, e.figures_lost) for e in events if isinstance(e, ev.FiguresWounded)] == [
        (target.id, 1)
    ]
    assert hands.battle.board.round == 2


def lost(hands):
    return bool(hands.battle.board.active)


def test_a_waiting_entry_that_no_longer_fits_can_be_dropped(hands):
    page, spearmen = hands.page, unit_of(hands, "spearmen")
    page.route("**/entries/*", lambda route: route.abort())
    reveal(hands, "spearmen", MARCH_2, DEFEND)
    expect(page.locator("#outbox")).to_contain_text("1 entry is waiting")
    hands.press("Adjust")
    hands.tap(f'#control [data-unit="{spearmen.id}"]')
    hands.press("Stun: one more")
    hands.confirm()
    # Meanwhile the opponent's phone records the same activation.
    send(
        hands.game,
        1,
        cmd.Adjust(
            (cmd.MoveUnit(spearmen.id, Pose(400, 400, 90)), cmd.SetActivated(spearmen.id, True))
        ),
    )

    page.unroute("**/entries/*")
    expect(page.locator("#outbox")).to_contain_text("Spearmen has already activated")
    hands.look("no-longer-fits")
    hands.press("Drop it and go on")

    expect(page.locator("#outbox")).to_be_empty()
    assert load_game(hands.game).board.units[spearmen.id].count("stun") == 1


def test_two_checkpoints_wait_in_a_dropout_and_the_second_builds_on_the_first(hands):
    page, spearmen = hands.page, unit_of(hands, "spearmen")
    set_depth(hands, "A checkpoint each round")
    page.route("**/entries/*", lambda route: route.abort())
    for number, changes in enumerate((["Stun: one more"], ["Stun: one fewer"]), 1):
        hands.tap(f'#control [data-unit="{spearmen.id}"]')
        for change in (*changes, "Figures left: one fewer"):
            hands.press(change)
        hands.press(f"End round {number}")
        asks(hands, f"after round {number + 1}")

    page.unroute("**/entries/*")
    expect(page.locator("#outbox")).to_be_empty()
    after = unit_of(hands, "spearmen")
    assert (hands.battle.board.round, after.figures, after.count("stun")) == (3, 14, 0)


def cut_off(hands):
    hands.page.route("**/entries/*", lambda route: route.abort())


def reconnect(hands):
    hands.page.unroute("**/entries/*")
    hands.page.evaluate("dispatchEvent(new Event('online'))")
    expect(hands.page.locator("#outbox")).to_be_empty()


def melee_told(hands, wounds):
    reveal(hands, "spearmen", MELEE, HIT)
    asks(hands, "What did Spearmen do?")
    hands.press("Reanimates")
    for _figure in range(wounds):
        hands.press("Figures lost: one more")
    hands.confirm()


def one_fewer(hands, card):
    hands.press("Adjust")
    hands.tap(f'#control [data-unit="{unit_of(hands, card).id}"]')
    hands.press("Figures left: one fewer")
    hands.look("adjusting-ahead")
    hands.confirm()


def test_adjust_starts_from_the_losses_that_are_waiting(hands):
    cut_off(hands)
    melee_told(hands, 2)
    expect(hands.page.locator("#outbox")).to_contain_text("Reanimates 14/16")
    hands.look("losses-ahead")
    one_fewer(hands, "reanimates")

    reconnect(hands)
    assert unit_of(hands, "reanimates").figures == 16 - 2 - 1


def test_waiting_dice_count_once_though_their_answer_is_lost_and_the_page_reloads(hands):
    send(hands.game, 0, cmd.Adjust((cmd.Collide("a1", "b1", "front"),)))
    expect(hands.page.locator("#log .override")).to_be_visible()
    reveal(hands, "spearmen", MELEE, HIT)
    asks(hands, "rolls to attack")
    cut_off(hands)
    hands.page.route("**/entries/*", lambda route: (route.fetch(), route.abort()), times=1)
    hands.tap('[data-key="red hit"]')
    hands.tap('[data-key="blue hit"]')
    expect(hands.page.locator("#outbox")).to_contain_text("1 entry is waiting")
    hands.page.once("dialog", lambda dialog: dialog.accept())
    hands.page.reload()
    one_fewer(hands, "reanimates")

    reconnect(hands)
    # Three hits with the modifier's, at threat 2, against defense 1.
    assert unit_of(hands, "reanimates").figures == 16 - 6 - 1


def test_two_undos_in_a_dropout_take_back_two_entries(hands):
    page = hands.page
    one_fewer(hands, "reanimates")
    expect(page.locator("#log .override")).to_be_visible()
    cut_off(hands)
    reveal(hands, "spearmen", MARCH_2, DEFEND)
    expect(page.locator("#outbox")).to_contain_text("1 entry is waiting")
    for waiting in (2, 3):
        hands.press("Undo")
        expect(page.locator("#outbox")).to_contain_text(f"{waiting} entries are waiting")
    expect(page.locator("#outbox")).to_contain_text("Reanimates 16/16")
    expect(page.locator('#control [data-unit="a1"]')).to_be_visible()

    reconnect(hands)
    assert unit_of(hands, "reanimates").figures == 16
    assert not unit_of(hands, "spearmen").revealed


def test_a_half_entered_outcome_outlasts_the_dropout(hands):
    cut_off(hands)
    reveal(hands, "spearmen", MARCH_2, CHARGE)
    hands.press("Reanimates")
    hands.press("Figures lost: one more")
    reconnect(hands)
    hands.confirm()

    asks(hands, "Which unit activates?")
    assert unit_of(hands, "reanimates").figures == 16 - 1


def test_a_refused_outcome_shows_its_target_and_wounds(hands):
    cut_off(hands)
    melee_told(hands, 2)
    send(hands.game, 1, cmd.Adjust((cmd.SetFigures("b1", 0),)))

    hands.page.unroute("**/entries/*")
    expect(hands.page.locator("#outbox")).to_contain_text("Reanimates is not on the table")
    expect(hands.page.locator("#outbox strong")).to_contain_text("2 wounds to Reanimates")
