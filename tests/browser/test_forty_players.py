"""A 40-player day on the real `serve`, through its pages alone, against a ledger kept here."""

import csv
import io
import json
import zipfile
from collections import defaultdict
from fractions import Fraction
from random import Random

from playwright.sync_api import expect

from tests.browser.desk_actions import follow, press, says, type_slip
from tests.fixtures.prerequisites import wait_until

LISTS = (
    "Spearmen 3x3\nOathsworn Cavalry 2x1",
    "- Spearmen (9 trays)\n- Oathsworn Cavalry (2 trays)",
    "Spearmen [59] 3x3\nTotal Unit Cost: 59\n\nOathsworn Cavalry [20] 2x1\nTotal Unit Cost: 20",
)
OVER_THE_LIMIT = "\n".join(["Spearmen 3x3"] * 4)
TABLES = """rows => rows.map(row =>
    [row.cells[0].innerText, ...[...row.querySelectorAll("bdi")].map(name => name.innerText)])"""
CELLS = "rows => rows.map(row => [...row.cells].map(cell => cell.innerText))"
RANKS = """rows => rows.map(row =>
    [row.querySelector("bdi"), ...[...row.cells].slice(-3)].map(cell => cell.textContent.trim()))"""


class Ledger:
    """The standings by OP-4 to OP-19, with none of the product's code."""

    def __init__(self):
        self.rounds = defaultdict(dict)  # {player: {round: (TP, margin, opponent)}}

    def game(self, round, a, b, score_a, score_b, *, a_wins=False, conceded=False):
        winner, loser = (a, b) if score_a > score_b or a_wins else (b, a)
        margin = min(max(abs(score_a - score_b), 70 * conceded), 200)
        points = 6 + sum(margin >= edge for edge in (30, 70, 110, 150))
        self.rounds[winner][round] = (points, margin, loser)
        self.rounds[loser][round] = (0 if conceded else 11 - points, 0, winner)

    def figures(self, player):
        def total(name, column):
            return sum(line[column] for line in self.rounds[name].values())

        met = [line[2] for line in self.rounds[player].values() if line[2]]
        assert len(met) == len(set(met)), "a rematch"
        strength = sum(Fraction(total(name, 0), len(self.rounds[name])) for name in met) / len(met)
        return total(player, 0), total(player, 1), strength

    def check(self, rows, *, finalists=()):
        names = [name for name, *_ in rows]
        assert sorted(names) == sorted(self.rounds)
        for name, *shown in rows:
            points, margin, strength = self.figures(name)
            assert (int(shown[0]), int(shown[1])) == (points, margin), name
            assert abs(Fraction(shown[2]) - strength) <= Fraction(1, 200), name
        assert names[: len(finalists)] == list(finalists)
        rest = [self.figures(name) for name in names[len(finalists) :]]
        assert rest == sorted(rest, reverse=True)


def roster():
    out = io.StringIO()
    names = [f"Player {chr(65 + n // 6)}{'aeiouy'[n % 6]}" for n in range(37)] + ["Sam Lee"] * 2
    rows = [(name, LISTS[n % 3]) for n, name in enumerate(names)]
    csv.writer(out, delimiter=";").writerows([("Name", "List"), *rows])
    return {"name": "roster.csv", "mimeType": "text/csv", "buffer": out.getvalue().encode("cp1252")}


def sign_in(page, site):
    page.goto(site.sign_in_link)
    press(page, "Sign in")
    follow(page, "Organize")


def go(desk, link):
    with desk.expect_navigation():
        follow(desk, link)
    desk.wait_for_selector("html[data-connected]")


def tables(desk):
    return desk.locator(".pairings tr[data-table]").evaluate_all(TABLES)


def start_round(desk, number):
    """The next step keeps the focus, so Enter takes each."""
    desk.locator("#next-step").focus()
    for step in (f"Pair round {number}", "Publish the pairings", "Start the clock"):
        expect(desk.get_by_role("button", name=step)).to_be_focused()
        desk.wait_for_timeout(500)  # Any sooner, it would count as the same press.
        desk.keyboard.press("Enter")
    says(desk, "Ends at")


def walk_in(desk, *names):
    go(desk, "Players")
    desk.get_by_label("Name", exact=True).focus()
    type_slip(desk, *names)
    expect(desk.get_by_role("checkbox", name=names[-1])).to_be_checked()
    press(desk, "Seat them")
    expect(desk.locator(".notice", has_text="Just seated")).to_contain_text(names[-1])
    go(desk, "Rounds")


def test_forty_players_four_rounds_and_a_final(serve, new_page, tmp_path):
    ledger, dice, stick = Ledger(), Random(40), tmp_path / "stick"
    stick.mkdir()

    def type_results(round, games, *, backwards=False):
        desk.get_by_label("Table", exact=True).focus()
        for number, a, b in games:
            scores = dice.sample(range(230), 2)
            ledger.game(round, a, b, *scores)
            for entry in (number, *(scores[::-1] if backwards else scores)):
                desk.keyboard.insert_text(str(entry))  # Quicker than a key at a time.
                desk.keyboard.press("Enter")

    first = serve(data=tmp_path / "first", env={"RUNEWARS_SWEEP_SECONDS": "1"})
    desk, phone = new_page("laptop"), new_page("phone")
    questions = []
    desk.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.accept()))
    sign_in(desk, first)
    follow(desk, "New event")
    desk.get_by_label("Name of the event").fill("Winter Regional")
    desk.get_by_label("Swiss with a cut").check()
    press(desk, "Create the event")
    says(desk, "Phones cannot reach this address")
    phone.goto(desk.get_by_label("Sign-up link").input_value())
    phone.get_by_label("Your name").fill("Olga")
    phone.get_by_label("Army list").fill(OVER_THE_LIMIT)
    press(phone, "Sign up for this event")
    says(phone, "236 of 200")
    go(desk, "Keep a copy on a USB stick")
    desk.get_by_label("Folder").fill(str(stick))
    press(desk, "Use this folder")
    says(desk, "Last saved")
    go(desk, "Players")
    follow(desk, "Import a roster")
    desk.get_by_label("Roster file").set_input_files(roster())
    press(desk, "Show a preview")
    expect(desk.get_by_text("79 of 200")).to_have_count(39)
    doubtful = desk.get_by_role("row").filter(has=desk.get_by_role("checkbox")).first
    expect(doubtful).to_contain_text("Sam Lee")
    doubtful.get_by_role("checkbox").check()
    press(desk, "Add the ticked players")
    go(desk, "Go on to round 1")
    says(desk, "The plan: 4 rounds, then a cut to the top 2")
    says(desk, "Olga: the list is not legal as it was read (236 of 200 points)")
    press(desk, "They are different people")
    expect(desk.get_by_text("Entered twice?")).to_have_count(0)

    # Round 1: three no-shows and two walk-ins. Every slip is typed the wrong way round.
    start_round(desk, 1)
    for number, *players in tables(desk)[:3]:
        desk.locator(f"tr[data-table='{number}'] a").click()
        absent = next(name for name in players if name != "Olga")
        with desk.expect_navigation(url="**/desk/"):
            press(desk, f"Go on without {absent}")
    walk_in(desk, "Walt", "Wanda")
    bye = desk.locator(".pairings tr:not([data-table]) bdi").inner_text()
    ledger.rounds[bye][1] = (8, 70, None)
    type_results(1, tables(desk), backwards=True)
    expect(desk.get_by_role("button", name="Pair round 2")).to_be_focused()

    # Round 2: a late arrival, a ruling, and round 1 put right.
    start_round(desk, 2)
    walk_in(desk, "Larry")
    ledger.rounds["Larry"][1] = (0, 0, None)
    games = tables(desk)
    desk.locator(".pairings tr", has_text="Olga").get_by_role("link").click()
    desk.get_by_label("Ruling", exact=True).fill("The forest blocks it")
    desk.get_by_label("Extra minutes").fill("6")
    with desk.expect_navigation(url="**/judges/"):
        press(desk, "Save the ruling")
    says(phone, "+6 min")
    go(desk, "Rounds")
    go(desk, "Round 1")
    go(desk, "Entered backwards?")
    expect(desk.locator(".moves")).to_be_visible()
    previewed = {
        name: points for name, _place, points in desk.locator(".moves tbody tr").evaluate_all(CELLS)
    }
    for name, (points, _margin, opponent) in (
        (name, ledger.rounds[name][1]) for name in ledger.rounds
    ):
        assert not opponent or previewed[name] == f"{11 - points} → {points}"
    with desk.expect_navigation():
        press(desk, "Save the correction")
    go(desk, "Rounds")
    assert tables(desk) == games

    # A concession and a level score, then slips typed while the network is down.
    (number, a, b), (level, c, d) = games[:2]
    type_slip(desk, number, 40, "c")
    ledger.game(2, a, b, 40, 0, conceded=True)
    type_slip(desk, level, 95, 95)
    desk.keyboard.press("Space")
    desk.keyboard.press("Enter")
    ledger.game(2, c, d, 95, 95, a_wins=True)
    says(desk, "18 tables are still out")
    desk.context.set_offline(True)
    type_results(2, games[2:8])
    expect(desk.locator("#outbox p")).to_have_count(6)
    desk.context.set_offline(False)
    says(desk, "12 tables are still out")

    # The laptop dies in mid-round, and no result is lost.
    slug = desk.url.split("/")[4]
    file = stick / f"{slug}-round-2.runewars.json"

    def results_on_the_stick():
        saved = json.loads(file.read_bytes())["rounds"][1]["tables"]
        return sum(bool(table.get("result")) for table in saved)

    wait_until(lambda: results_on_the_stick() == 8, "the autosave")
    first.kill()
    sign_in(desk, second := serve(data=tmp_path / "second"))
    follow(desk, "Restore an event")
    desk.get_by_label("Event file").set_input_files(file)
    press(desk, "Restore the event")
    says(desk, "Round 2 has 12 tables with no result")
    phone.goto(desk.get_by_label("Find-your-name link").input_value())
    phone.on("dialog", lambda dialog: dialog.accept())
    press(phone, "Olga")
    says(phone, "Round 2")
    go(desk, "Go on with the event")
    type_results(2, games[8:])
    for round in (3, 4):
        says(desk, f"Pair round {round}")
        start_round(desk, round)
        type_results(round, tables(desk))

    # The best seed leaves before the final, so the third plays the second (OP-36).
    press(desk, "Cut to the top 2")
    press(desk, "Publish the pairings")
    says(desk, "Start the clock")
    desk.goto(desk.url.partition("/desk/")[0] + "/desk/standings/")
    swiss = desk.locator("tbody tr").evaluate_all(RANKS)
    ledger.check(swiss)
    top = [name for name, *_ in swiss[:3]]
    go(desk, "Players")
    desk.get_by_role("row").filter(has=desk.get_by_text(top[0], exact=True)).get_by_role(
        "button"
    ).click()
    assert "The next player enters the cut" in questions[-1]
    expect(desk.get_by_role("button", name="Bring back")).to_have_count(4)
    go(desk, "Rounds")
    assert tables(desk) == [["1", top[1], top[2]]]
    type_slip(desk, 1, 80, 120)
    press(desk, "Finish and publish the standings")
    says(desk, f"Champion: {top[2]}")
    says(phone, "The event is over")

    # The page, the spreadsheet, the static site and the season all agree with the ledger.
    finalists = (top[2], top[1])
    follow(phone, "Final standings")
    says(phone, "Champion")
    ledger.check(phone.locator("#standings tbody tr").evaluate_all(RANKS), finalists=finalists)
    go(desk, "Files, static site and seasons")
    with desk.expect_download() as download:
        follow(desk, "Download the static site")
    with zipfile.ZipFile(download.value.path()) as archive:
        archive.extractall(tmp_path)
    follow(desk, "Start a season with it")
    desk.get_by_label("Name", exact=True).fill("Winter League")
    press(desk, "Save")
    expect(desk.locator("tbody tr").first).to_contain_text(top[2])
    expect(desk.locator("tbody tr")).to_have_count(40)
    second.stop()
    (site,) = tmp_path.glob("winter-regional-*")
    desk.goto((site / "index.html").as_uri())
    ledger.check(desk.locator("#standings tbody tr").evaluate_all(RANKS), finalists=finalists)
    sheet = csv.DictReader((site / "standings.csv").read_text("utf-8-sig").splitlines())
    rows = [
        (row["player"].replace("Lee", f"Lee #{row['id']}"), row["tp"], row["mov"], row["sos"])
        for row in sheet
    ]
    ledger.check(rows, finalists=finalists)
