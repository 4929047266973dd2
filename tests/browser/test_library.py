from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from replays.services import SeatHolder
from runewars_core.engine import commands as cmd
from runewars_core.engine.board import Result
from tests.replays.stored_games import game_file, new_game, send, uploaded


def test_a_game_is_uploaded_checked_found_and_drawn(live_site, phone, user):
    live_site.sign_in(phone, user)
    phone.goto(live_site + "/games/")
    phone.get_by_role("link", name="Upload a game").click()
    file = {"name": "final.jsonl", "mimeType": "text/plain", "buffer": game_file()}
    phone.get_by_label("Game file").set_input_files(file)
    phone.get_by_label("Public: anyone").check()
    phone.get_by_role("button", name="Upload and check").click()
    expect(phone.get_by_role("heading", name="Verified")).to_be_visible()

    phone.get_by_role("link", name="Files").click()
    phone.get_by_label("Moment").select_option(label="Start of round 2")
    phone.get_by_role("button", name="Make a PNG").click()
    with phone.expect_download() as download:
        phone.locator("#renders").get_by_role("link", name="Download").click()
    assert download.value.suggested_filename == "ana-against-ben.png"
    assert Image.open(BytesIO(Path(download.value.path()).read_bytes())).size == (1280, 720)

    phone.get_by_role("link", name="What if").click()
    before = phone.locator("#position").get_attribute("src")
    phone.get_by_label("Play on from").select_option(label="Start of round 3")
    expect(phone.locator("#position")).not_to_have_attribute("src", before)

    phone.goto(live_site + "/games/")
    phone.get_by_text("By faction, unit").click()
    phone.get_by_label("Unit").select_option(label="Spearmen")
    phone.get_by_label("Player").fill("ben")
    phone.get_by_label("Player").press("Enter")
    expect(phone.get_by_text("No game matches")).to_be_visible()
    phone.get_by_label("Player").fill("ana")
    phone.get_by_label("Player").press("Enter")
    expect(phone.get_by_role("link", name="Ana against Ben")).to_be_visible()


def test_the_report_appears_when_the_game_ends(live_site, laptop):
    game = new_game()
    laptop.goto(live_site + f"{game.get_absolute_url()}check/")
    laptop.wait_for_selector("html[data-connected]")
    expect(laptop.get_by_text("checked once it is over")).to_be_visible()
    send(game, 0, cmd.Concede())
    expect(laptop.get_by_role("heading", name="Verified")).to_be_visible()


def test_finished_games_and_long_titles_fit_a_phone(live_site, phone, user, check_accessibility):
    page = phone
    live_site.sign_in(page, user)
    url = uploaded(user, visibility="public").get_absolute_url()
    table = new_game(user, mode="table", title="W" * 120)
    send(table, 0, cmd.DeclareResult(Result(0, (5, 3), "played")))
    waiting = new_game(user, players=(SeatHolder("Ana", mine=True), SeatHolder()))
    for path in (
        *("/games/?unit=spearmen", "/games/upload/", url + "exports/", url + "branch/"),
        table.get_absolute_url() + "check/",
        waiting.get_absolute_url() + "settings/",
        waiting.seat(1).invitation_path,
    ):
        assert page.goto(live_site + path).status == 200
        check_accessibility(page)
