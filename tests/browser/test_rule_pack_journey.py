"""From the box to the table on a phone: a pack is made, and an event is played under it."""

from random import Random

from playwright.sync_api import expect

from replays import selectors
from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.bots import bot_command
from runewars_core.engine.catalogue.model import Action, Modifier
from tests.browser.desk_actions import follow, press, says
from tests.browser.play.page_player import STILL, PagePlayer, game_at
from tests.browser.thumb import Thumb
from tests.fixtures.prerequisites import wait_until
from tests.replays.stored_games import load_game, play_until, send
from tests.tournaments.event_day import Day
from tournaments.models import Event

LISTS = {"Ana": "Viper Legion Archers 2x1", "Ben": "Spearmen 2x2 with Shield Wall"}
# Made up for this test: nobody has sourced this unit's dials.
FACES = {
    "actions": [("march", "speed 1", "blue", "initiative 3"), ("rally", "green", "initiative 5")],
    "modifiers": [("defend", "value 1", "white"), ("enhance", "icons hit", "icons hit", "red")],
}
MARCH = 0  # its place on the wheel


def enter_dials(page, check_accessibility):
    for wheel, faces in FACES.items():
        for kind, *parts in faces:
            page.locator(f"#{wheel}-wheel .vacant").first.tap()
            for key in (
                f"kind {kind}",
                *(part if " " in part else f"colour {part}" for part in parts),
            ):
                page.locator(f'#face-editor [data-key="{key}"]').tap()
            press(page, "Set the face")
    check_accessibility(page)
    press(page, "Save in the pack")


def draw_zone(page):
    """Six range segments wide and two deep, in red's near left corner."""
    page.locator("#mat").scroll_into_view_if_needed()
    mat, thumb = page.locator("#mat .ground").bounding_box(), Thumb(page, Random(1))
    start, end = (
        (mat["x"] + mat["width"] * x / 18.288, mat["y"] + mat["height"] * (1 - y / 9.144))
        for x, y in ((0.1, 0.1), (6, 2))
    )
    thumb.drag("zone", start, end)
    expect(page.locator("#mat .blue polygon")).to_have_count(1)


def make_the_pack(page, site, check_accessibility):
    page.goto(site + "/armies/cards/unit/viper-legion-archers/")
    follow(page, "Correct this")
    page.get_by_label("Name of the pack").fill("Club box")
    press(page, "Make the pack")
    follow(page, "Enter its dials")
    enter_dials(page, check_accessibility)
    expect(page.locator(".dial-table")).to_contain_text("+ hit, hit")

    follow(page, "Club box, version 2")
    pack_page = page.url.partition("?")[0]
    follow(page, "Correct a card")
    page.get_by_role("link", name="Shield Wall").tap()
    follow(page, "Correct this")
    page.get_by_label("Cost", exact=True).fill("2")
    press(page, "Save in the pack")
    says(page, "Saved in Club box, version 3.")

    page.goto(pack_page)
    follow(page, "Draw a deployment")
    page.get_by_label("Name", exact=True).fill("Far Corners")
    draw_zone(page)
    press(page, "Save")
    says(page, "Club box, version 4")

    page.goto(pack_page)
    follow(page, "Compose an objective")
    page.get_by_label("Name", exact=True).fill("Guard the Colours")
    page.get_by_label("Points for each token").fill("25")
    page.locator("[name=scoring][value=own-survives]").check()
    press(page, "Save")
    says(page, "Club box, version 5")
    page.goto(pack_page)


def make_the_event(page):
    follow(page, "New event")
    page.get_by_label("Name of the event").fill("Club night")
    press(page, "Create the event")
    follow(page, "Settings")
    follow(page, "Scenarios")
    page.get_by_label("Far Corners").wait_for()
    for ticked in page.locator("input.pool:checked").element_handles():
        ticked.uncheck()
    for card in ("Far Corners", "Guard the Colours"):
        page.get_by_label(card).check()
    press(page, "Save the settings")
    says(page, "Settings saved.")
    return Event.objects.get(name="Club night")


def stand_still(game):
    """Both sides rally to the end, so that no die decides the score."""
    while not (battle := load_game(game)).finished:
        decision = battle.decisions[0]
        command = bot_command("random", battle.board, decision, Random(1))
        if decision.form == "orders":
            orders = {}
            for option in decision.options:
                faces = battle.board.card(battle.board.units[option.unit]).actions
                orders[option.unit] = cmd.Dials([face.kind for face in faces].index("rally"), 0)
            command = cmd.SetOrders(decision.id, orders)
        send(game, decision.seat, command)
    game.refresh_from_db()


def test_an_event_is_played_under_a_pack_made_on_a_phone(
    live_site, new_page, user, check_accessibility
):
    organizer = new_page("phone", **STILL)
    live_site.sign_in(organizer, user)
    make_the_pack(organizer, live_site, check_accessibility)
    club = Day(user, event=make_the_event(organizer))
    other = Day(user, name="Open")
    for day in (club, other):
        for name, army in LISTS.items():
            day.add(name, army=army)
        day.do.update_event(changes={"lists_shown": True})
        day.start_round()

    # The other event keeps the printed cost, and still lacks the dials.
    ana = new_page("phone", **STILL)
    ana.on("dialog", lambda question: question.accept())
    for day, points in ((other, 35), (club, 32)):
        organizer.goto(f"{live_site.url}/events/{day.event.slug}/desk/players/")
        expect(organizer.get_by_role("row", name="Ben")).to_contain_text(f"{points} of 200")
        ana.goto(f"{live_site.url}/p/{day['Ana'].token}/")
        press(ana, "Play it online")
        if day is other:
            expect(ana.locator("body")).to_contain_text("dials of Viper Legion Archers are unknown")

    game = game_at(ana)
    play_until(game, lambda battle: battle.decisions[0].form == "orders")
    hands, seat = PagePlayer(ana, game), club.table("Ana").seat_of(club["Ana"])
    battle = load_game(game)
    (orders,) = (decision for decision in battle.decisions if decision.seat == seat)
    archers = orders.options[0].unit
    before = battle.board.units[archers].pose
    hands.sees()
    hands.answer(battle, orders, cmd.SetOrders(orders.id, {archers: cmd.Dials(MARCH, 0)}))
    hands.sent(len(battle.entries))
    stand_still(game)

    battle = load_game(game)
    events = [event for entry in battle.entries for event in entry.events]
    first = next(e for e in events if isinstance(e, ev.OrderRevealed) and e.unit == archers)
    assert first.order.action == Action("march", 3, "blue", speed=1)
    assert first.order.modifier == Modifier("defend", "white", value=1)
    assert battle.board.units[archers].pose != before
    assert (battle.board.deployment, battle.board.objective) == ("far-corners", "guard-the-colours")
    # Each army is whole, at the pack's prices, and each scores one token of 25.
    scores = battle.board.result.scores
    assert (scores[seat], scores[1 - seat]) == (18 + 25, 32 + 25)

    wait_until(lambda: selectors.report_of(game), "the check")
    ana.goto(f"{live_site.url}{game.get_absolute_url()}check/")
    says(ana, "Compared with its event's rule pack: Club box, version 5")
    expect(ana.locator(".verdict h2")).to_have_text("Verified")
