"""An event in real browsers, through the visible controls: a laptop at the desk, and phones."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.desk_actions import follow, press, says, type_slip
from tests.tournaments.event_day import ARMY, Day, field
from tournaments import selectors
from tournaments.models import Event
from tournaments.slips import Slip


def type_remaining_slips(desk, day, but=()):
    """The player entered earlier wins, by more the wider the gap."""
    expect(desk.locator("#quick-slip")).to_be_visible()
    desk.get_by_label("Table", exact=True).focus()
    for table in selectors.tables_out(day.event).exclude(pk__in=[table.pk for table in but]):
        type_slip(desk, table.number, *(200 - 15 * entrant.number for entrant in table.players))
    expect(desk.locator("tr[data-out]")).to_have_count(len(but))


def report(phone, mine, theirs, *, link="Report the result"):
    follow(phone, link)
    expect(phone.locator("[name=score_a]:required")).to_be_visible()
    phone.locator(".slip-score input").nth(0).fill(str(mine))
    phone.locator(".slip-score input").nth(1).fill(str(theirs))


@pytest.mark.rule("EV-9", "EV-17", "EV-18", "EV-19", "EV-20", "EV-21", "EV-22")
def test_nine_players_from_sign_up_to_champion(
    live_site, new_page, user, make_user, check_accessibility
):
    desk, judge, ana, ben = (new_page(s) for s in ("laptop", "phone", "phone", "phone"))
    live_site.sign_in(desk, user)
    live_site.sign_in(judge, make_user("jo", display_name="Jo"))

    desk.goto(live_site + "/organize/new/")
    desk.get_by_label("Name of the event").fill("Spring Open")
    desk.get_by_label("Swiss with a cut").check()
    press(desk, "Create the event")
    # Phones reach a laptop at a venue over plain HTTP, which is not a secure origin.
    sign_up = desk.get_by_label("Sign-up link").input_value().replace("127.0.0.1", "venue.test")
    Event.objects.update(seed=1)
    day = Day(user, event=Event.objects.get())
    for phone, name in ((ana, "Ana"), (ben, "Ben")):
        phone.goto(sign_up)
        phone.get_by_label("Your name").fill(name)
        phone.get_by_label("Army list").fill(ARMY)
        press(phone, "Sign up for this event")
        says(phone, "This army is legal")
    assert not ana.evaluate("isSecureContext")
    says(desk, "2 players are ready")

    follow(desk, "Settings")
    follow(desk, "Rounds and cut")
    desk.get_by_label("Rounds before any cut").fill("2")
    press(desk, "Save the settings")
    follow(desk, "Staff")
    press(desk, "Add to the staff")
    judge.goto(desk.get_by_label("Invitation link").input_value())
    press(judge, "Join the staff")
    follow(desk, "Players")
    desk.wait_for_selector("html[data-connected]")
    desk.get_by_label("Name", exact=True).focus()
    type_slip(desk, "Cy", "Dee", "Eli", "Fay", "Gus", "Hal")
    says(desk, "8 players are ready")

    # Round 1: the draft is edited so that the two phones meet, unseen until it is published.
    follow(desk, "Rounds")
    press(desk, "Pair round 1")
    says(desk, "Draft")
    desk.wait_for_selector("html[data-connected]")
    opponent = next(entrant for entrant in day.table("Ana").players if entrant.name != "Ana")
    if opponent.name != "Ben":
        press(desk, opponent.name)
        press(desk, "Ben")
    expect(desk.locator("tr", has_text="Ana")).to_contain_text("Ben")
    check_accessibility(desk)
    says(ana, "You are signed up")
    press(desk, "Publish the pairings")
    says(ana, "Not started")
    expect(ana.locator(".facts")).to_contain_text("Ben")
    press(desk, "Start the clock")
    says(ana, "Ends at")

    # A late arrival.
    before = day.pairings()
    follow(desk, "Players")
    desk.wait_for_selector("html[data-connected]")
    desk.get_by_label("Name", exact=True).focus()
    type_slip(desk, "Ivy")
    desk.once("dialog", lambda asked: asked.accept())  # A bye in a published round asks first.
    press(desk, "Seat them")
    expect(desk.get_by_role("button", name="Seat them")).to_have_count(0)
    assert day.pairings() == before | {"Ivy bye"}
    follow(desk, "Rounds")

    # A ruling with an extension.
    press(ana, "Call a judge")
    ana.get_by_label("What is it about?").fill("Line of sight")
    press(ana, "Send the call")
    says(judge, "Line of sight")
    press(judge, "I am on my way")
    says(ben, "Jo is on the way")
    follow(judge, "Give a ruling")
    judge.get_by_label("Ruling", exact=True).fill("The forest blocks it")
    judge.get_by_label("Extra minutes").fill("6")
    check_accessibility(judge)
    press(judge, "Save the ruling")
    says(ben, "+6 min")
    check_accessibility(ben)

    # A lost connection, three presses and a reload; then reports that differ.
    report(ana, 150, 20)
    says(ana, "Ana wins: 9 TP, margin 130")
    check_accessibility(ana)
    ana.context.set_offline(True)
    press(ana, "Send the report")
    for _ in range(2):
        follow(ana, "Change my report")
        press(ana, "Send the report")
    expect(ana.locator("#outbox p")).to_have_count(1)
    expect(ana.locator("#stale")).to_be_visible()
    says(ana, "Waiting to be sent")
    ana.context.set_offline(False)
    says(ana, "It stands once your opponent agrees.")
    assert day.event.history.filter(action="result-reported").count() == 1
    says(ben, "Ana says")
    report(ben, 120, 150, link="Report something else")
    press(ben, "Send the report")
    says(ana, "The reports differ")
    says(desk, "Reports differ")
    check_accessibility(desk)
    type_remaining_slips(desk, day, but=[day.table("Ana")])
    judge.get_by_role("link", name=str(day.table("Ana").number), exact=True).click()
    follow(judge, "Reports, counting a score and more")
    judge.wait_for_selector("html[data-connected]")
    judge.locator("li", has_text="Ben says").get_by_role("button").click()
    says(ana, "Confirmed")
    assert (day.record("Ana"), day.record("Ben")) == ((7, 30), (4, 0))

    # Round 2, during which round 1 turns out to have been entered backwards.
    press(desk, "Pair round 2")
    press(desk, "Publish the pairings")
    says(ana, "Round 2")
    second_round, wrong = day.pairings(), day.table("Hal", round=1)
    follow(desk, "Round 1")
    desk.locator(f"#table-{wrong.pk}").click()
    desk.wait_for_selector("html[data-connected]")
    press(desk, "It was entered backwards")
    expect(desk.locator(".moves tr", has_text="Hal")).to_contain_text(re.compile(r"\d → \d"))
    press(desk, "Save the correction")
    says(desk, "Undo the correction")
    assert day.table("Hal", round=1).result.slip == wrong.result.slip.reversed()
    assert day.pairings() == second_round
    follow(desk, "Rounds")
    desk.wait_for_selector("html[data-connected]")
    type_remaining_slips(desk, day)

    # The final ends level, so the form asks who won.
    press(desk, "Cut to the top 2")
    press(desk, "Publish the pairings")
    says(desk, "Start the clock")
    champion = day.round.tables.get().b.name
    desk.get_by_label("Table", exact=True).focus()
    type_slip(desk, 1, 95, 95)
    desk.get_by_role("radio", name=champion).check()
    press(desk, "Save")
    press(desk, "Finish and publish the standings")
    says(desk, f"Champion: {champion}")
    says(ben, "The event is over")
    follow(ben, "Final standings")
    expect(ben.locator("#standings tbody tr")).to_have_count(9)
    expect(ben.locator("#standings tbody tr").first).to_contain_text(champion)


@pytest.fixture
def desk(live_site, laptop, user):
    live_site.sign_in(laptop, user)
    return laptop


@pytest.mark.rule("EV-16", "EV-20")
def test_twenty_slips_by_keyboard_alone_through_a_dropout(live_site, desk, user):
    day = Day(user, *field(40))
    day.start_round()
    desk.goto(live_site + "/events/test-open/desk/")
    desk.wait_for_selector("html[data-connected]")
    desk.get_by_label("Table", exact=True).focus()
    type_slip(desk, 1, 160)
    desk.keyboard.type("120")
    desk.keyboard.press("Tab")
    for _ in range(3):
        desk.keyboard.press("ArrowDown")
    says(desk, "wins: 10 TP, margin 160")
    says(desk, "Agreeing to stop and score would give")
    desk.keyboard.press("Enter")
    type_slip(desk, 0)  # the conceder's objective points
    for number in range(2, 11):
        type_slip(desk, number, 100 + number, 50)
    says(desk, "10 tables are still out")
    live_site.stop()
    for number in range(11, 21):
        type_slip(desk, number, 100 + number, 50)
    expect(desk.locator("#outbox p")).to_have_count(10)
    desk.goto("about:blank")  # The tab is closed before the server is back.
    day.do.enter_result(table=day.event.tables.get(number=20), slip=Slip(1, 2))
    live_site.start()
    desk.goto(live_site + "/events/test-open/desk/")
    says(desk, "every result is in")
    expect(desk.locator("#outbox")).to_contain_text(re.compile("Not saved: Table 20.*120–50.*1–2"))
    scores = [str(table.result) for table in selectors.tables_of(day.event)]
    assert scores == ["160–0", *(f"{100 + number}–50" for number in range(2, 20)), "1–2"]
    assert day.event.history.filter(action="result-confirmed").count() == 20


@pytest.mark.smoke
def test_a_score_is_tapped_out_and_survives_a_reload(live_site, phone, user):
    day = Day(user, "Ben", objectives=["Bounty"], token_values={"Bounty": 25})
    ana = day.add("Ana", army="Spearmen 3x3 with Shield Wall\nOathsworn Cavalry 2x1")
    day.start_round()
    phone.goto(live_site + f"/p/{ana.token}/")
    follow(phone, "Report the result")
    expect(phone.locator("[name=score_a]:required")).to_be_visible()
    phone.get_by_text("Count what Ana has left").click()
    score = phone.locator(".slip-score input").first
    expect(score).to_have_value(str(ana.army_points))
    phone.get_by_role("radio", name="5 trays left").check()
    phone.get_by_role("checkbox", name="Shield Wall").uncheck()
    phone.get_by_role("radio", name="0 trays left").last.check()
    press(phone, "One token more")
    expect(score).to_have_value("55")
    phone.reload()
    expect(score).to_have_value("55")


def test_the_projector_signals_by_the_servers_clock(live_site, new_page, user, check_accessibility):
    day = Day(user, *field(6), warning_minutes=[15])
    day.do.start_clock(round=day.start_round())
    screen = new_page("projector")
    screen.clock.set_system_time("2001-01-01T00:00:00Z")
    screen.goto(live_site + "/events/test-open/projector/")
    expect(screen.locator(".clock")).to_have_text(re.compile(r"^(8\d|90):"))
    check_accessibility(screen)
    screen.evaluate(
        "document.addEventListener('clock:signal', (e) => (window.heard ??= []).push(e.detail))"
    )
    day.do.add_time(round=day.round, minutes=-80)
    expect(screen.locator(".clock")).to_have_attribute("data-phase", "warning")
    screen.clock.fast_forward("11:00")
    expect(screen.get_by_text("Time: finish the game round")).to_be_visible()
    assert screen.evaluate("heard") == [900, 0]


@pytest.mark.rule("EV-6")
def test_rematches_are_offered_when_pairing_cannot_finish(live_site, desk, user):
    day = Day(user, *field(4), kind="round-robin")
    day.play(3)
    desk.goto(live_site + "/events/test-open/desk/")
    desk.wait_for_selector("html[data-connected]")
    press(desk, "Add another round")
    expect(desk.get_by_role("button", name="Pair by hand")).to_be_visible()
    press(desk, "Allow rematches")
    says(desk, "Draft")
    assert len(day.pairings(4)) == 2
