"""Building, pasting, sharing and browsing, as a player does on a phone."""

import re

from playwright.sync_api import expect

ARMY = "army=daqan~kari-wraithstalker.1x1.fortunas-dice~spearmen.3x2.shield-wall"


def press(page, name):
    page.get_by_role("button", name=name).click()
    page.wait_for_selector("#builder:not(.htmx-request, .htmx-added, .htmx-settling)")


def test_building_an_army_and_sharing_it(live_site, phone, laptop, check_accessibility):
    total = phone.locator(".army-total strong")
    phone.goto(live_site + "/armies/")
    check_accessibility(phone)
    phone.get_by_role("link", name="Daqan Lords").click()
    check_accessibility(phone)

    press(phone, "Spearmen 2×2")
    expect(total).to_have_text("30")
    expect(phone.get_by_role("button", name="+ Heraldry")).to_have_count(0)
    press(phone, "3×2 40 pts")
    press(phone, "+ Heraldry")
    check_accessibility(phone)
    press(phone, "Bull Pennon")
    expect(total).to_have_text("43")
    expect(total).to_be_in_viewport()

    press(phone, "2×1 18 pts")
    expect(phone.get_by_text("has no heraldry slot for Bull Pennon")).to_be_visible()
    phone.go_back()
    expect(total).to_have_text("43")

    phone.get_by_label("Name this army").fill("Pikes <b>up</b>")
    press(phone, "Share")
    laptop.goto(phone.get_by_label("Link to this army").input_value())
    expect(laptop.get_by_label("Name this army")).to_have_value("Pikes <b>up</b>")
    expect(laptop.locator(".army-total strong")).to_have_text("43")

    phone.goto(live_site + "/armies/")
    phone.get_by_role("link", name="Pikes <b>up</b>").click()
    expect(total).to_have_text("43")


def test_a_name_typed_while_sharing_is_shared_and_printed(live_site, phone):
    phone.goto(f"{live_site}/armies/build/?{ARMY}&pick=share")
    phone.get_by_label("Name this army").fill("Red Watch")
    expect(phone.get_by_label("Link to this army")).to_have_value(re.compile(r"title=Red\+Watch"))
    expect(phone.get_by_label("Name this army")).to_be_focused()
    link = phone.get_by_label("Link to this army").input_value()

    phone.get_by_label("Name this army").fill("Blue Watch")
    phone.get_by_role("link", name="Sheet to print").click()
    expect(phone.get_by_role("heading", name="Blue Watch")).to_be_visible()

    phone.goto(live_site + "/armies/")
    expect(phone.get_by_role("link", name="Daqan Lords Kari")).to_be_in_viewport()
    phone.get_by_label("Your list").fill(link)
    phone.get_by_role("button", name="Read the list").click()
    expect(phone.get_by_text("This army is legal")).to_be_visible()


def test_pasting_a_list_and_printing_its_sheet(live_site, phone, check_accessibility):
    phone.goto(live_site + "/armies/")
    phone.get_by_label("Your list").fill("Kari with Fortunas Dice\n6 trays of Spearmen [41]")
    phone.get_by_role("button", name="Read the list").click()
    expect(phone.get_by_text("This army is legal: 78 of 200 points.")).to_be_visible()
    expect(phone.get_by_text("Spearmen is written as 41")).to_be_visible()
    check_accessibility(phone)

    phone.get_by_role("link", name="Sheet to print").click()
    check_accessibility(phone)
    phone.emulate_media(media="print")
    expect(phone.get_by_role("button", name="Print")).to_be_hidden()
    # The Spearmen's yellow march 4 goes at initiative 8.
    expect(phone.locator(".dial-yellow .dial-face").last).to_have_text("march 4Initiative 8")


def test_finding_a_card_in_spanish_and_in_the_dark(live_site, new_page, check_accessibility):
    page = new_page("phone", locale="es", color_scheme="dark")
    page.goto(live_site + "/armies/cards/")
    page.get_by_role("searchbox").fill("lanceros")
    expect(page.locator("#found a")).to_have_count(1)
    check_accessibility(page)
    page.get_by_role("link", name="Lanceros").click()
    expect(page.get_by_role("heading", name="Lanceros")).to_be_visible()
    expect(page.get_by_text("Umbral de heridas")).to_be_visible()
    check_accessibility(page)


def test_the_builder_works_without_scripts(live_site, new_page):
    page = new_page("laptop", java_script_enabled=False)
    page.goto(live_site + f"/armies/build/?{ARMY}")
    page.get_by_role("button", name="Remove Shield Wall").click()
    expect(page.locator(".army-total strong")).to_have_text("78")


def test_a_refused_list_is_brought_into_view(live_site, phone):
    phone.goto(live_site + "/play/new/?way=table")
    phone.get_by_label("Your army").fill("Spearmen 2x2")
    phone.get_by_label("Your opponent’s army").fill("5x Reanimates 4x3")
    phone.get_by_role("button", name="Start the game").click()
    expect(phone.get_by_text("over the limit of 200")).to_be_in_viewport()


def test_two_unnamed_armies_of_one_faction_are_both_kept(live_site, phone):
    phone.goto(live_site + "/armies/build/?army=daqan~spearmen.2x2")
    phone.goto(live_site + f"/armies/build/?{ARMY}")
    press(phone, "Remove Shield Wall")
    expect(phone.locator(".army-total strong")).to_have_text("78")
    phone.goto(live_site + "/armies/")
    expect(phone.locator("#recent-armies li")).to_contain_text(["78 points", "30 points"])
    expect(phone.locator("#recent-armies li")).to_have_count(2)
