"""The viewer in a real browser."""

import json
import re
from itertools import pairwise
from uuid import uuid4

import msgspec
import pytest
from playwright.sync_api import expect

from frontend.review.files import standalone_html
from replays.models import Note
from runewars_core.engine import events as ev
from runewars_core.engine.history import log
from runewars_core.engine.present.drawing.action_marks import actions
from runewars_core.engine.present.drawing.icons import ICONS
from runewars_core.engine.present.drawing.scene import scene_of
from runewars_core.engine.present.recording import PinnedNote
from runewars_core.engine.rules import space
from runewars_core.engine.rules.score import totals
from runewars_core.engine.verify import verify
from tests.browser.play.page_player import STILL, PagePlayer, game_at
from tests.engine.present.sample_games import (
    HOSTILE,
    by_checkpoints,
    first_entry_with,
    introductory,
    recorded,
    standard,
)
from tests.frontend.review.finished_games import stored_game
from tests.replays.stored_games import load_game, new_game, orders, play_until, send

FIGURE = re.compile(r"(?!fallen)[a-z]+-[01]$")
# Moves the viewer by its slider, and reads back what is really in the page at each entry.
READ_BOARDS = """(entries) => entries.map((at) => {
  const slider = document.querySelector("[data-part=slider]");
  slider.value = at;
  slider.dispatchEvent(new Event("input"));
  const numbers = (text) => text.match(/-?[\\d.]+(e-\\d+)?/g).map(Number);
  const pieces = (path) => path.getAttribute("d").split("M").slice(1).map((piece) => {
    const [stamp, layer] = path.dataset.stamp?.split(":") ?? [];
    const paint = [path.getAttribute("fill"), path.getAttribute("stroke") ?? ""];
    if (stamp) return layer === "0" ? stamp : "";
    if (piece.includes("a")) return `round ${paint}`;
    return `${numbers(piece).map((n) => Math.round(n * 10))} ${paint}`;
  });
  const read = (node) => ({
    pose: numbers(node.getAttribute("transform")),
    title: node.querySelector("title")?.textContent ?? "",
    shapes: [...node.querySelectorAll("path[d]")].flatMap((path) =>
      path.hasAttribute("stroke-linecap") ? path.getAttribute("d") : pieces(path),
    ).filter(Boolean).sort(),
    words: [...node.querySelectorAll("text")].map((text) => text.textContent).filter(Boolean),
  });
  const inSight = [...document.querySelectorAll(".layer > g")].filter(
    (node) => numbers(node.getAttribute("transform"))[0] > -10000,
  );
  const items = Object.fromEntries(inSight.map((node) => [node.dataset.id, read(node)]));
  const scores = [...document.querySelectorAll(".scoreboard-score")].map((s) => +s.textContent);
  return JSON.stringify({ items, scores });
})"""


def drawn_as(shape):
    paint = f"{shape.get('fill') or 'none'},{shape.get('stroke', '')}"
    if "points" in shape:
        return (
            ",".join(str(round(n * 10)) for point in shape["points"] for n in point) + f" {paint}"
        )
    if "name" in shape:
        return ICONS[shape["name"]] if shape["shape"] == "icon" else shape["name"]
    return f"round {paint}"


def expected(item):
    near = [shape for shape in msgspec.to_builtins(item.art) if shape.get("seen") != "far"]
    flat = [inner for shape in near for inner in shape.get("art", [shape])]
    upright = all(shape["shape"] == "pin" for shape in near)
    return {
        "pose": [item.pose.x, item.pose.y, 0 if upright else item.pose.facing - 90],
        "title": item.title,
        "shapes": sorted(drawn_as(shape) for shape in flat if "text" not in shape),
        "words": [shape["text"] for shape in flat if "text" in shape],
    }


def watch(page, site, game, query=""):
    page.goto(site + game.get_absolute_url() + query)
    expect(page.locator(".viewer[data-at]")).to_be_visible()


def expect_at(page, entry):
    expect(page.locator(".viewer")).to_have_attribute("data-at", str(entry))


def place_of(page, unit):
    box = page.locator(f'[data-id="{unit}"] > path').nth(1).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def test_the_board_is_the_servers_at_every_entry_forwards_backwards_and_by_jumps(
    laptop, live_site, user
):
    battle = standard()
    boards, played = list(log.boards(battle.entries)), list(actions(battle.entries))
    wanted = [
        {key: expected(item) for key, item in (scene_of(board).items | action.marks).items()}
        for board, action in zip(boards, played, strict=True)
    ]
    watch(laptop, live_site, stored_game(user, battle))
    laptop.get_by_role("button", name="Story").click()
    laptop.wait_for_selector("html[data-connected]")
    requests = []
    laptop.on("request", lambda request: requests.append(request.url))
    forwards = list(range(1, len(boards) + 1))
    entries = forwards + forwards[::-1] + [at * 97 % len(boards) + 1 for at in forwards[:100]]
    for at, read in zip(entries, laptop.evaluate(READ_BOARDS, entries), strict=True):
        shown, board = json.loads(read), boards[at - 1]
        assert shown["items"] == wanted[at - 1], at
        assert shown["scores"] == list(totals(board))
        for unit in board.in_play():
            drawn = shown["items"][unit.id]
            assert drawn["pose"][:2] == [unit.pose.x, unit.pose.y]
            assert sum(bool(FIGURE.match(shape)) for shape in drawn["shapes"]) == unit.figures
    assert [url for url in requests if "/notes/" not in url] == []
    # What keeps a jump within a frame: few elements, and none with a shadow tree.
    assert laptop.locator(".world use").count() == 0
    assert laptop.locator(".units path").count() < 16 * len(boards[0].units)
    last_row = laptop.locator("[data-part=log] .jump").last
    laptop.keyboard.press("End")
    expect(last_row).to_be_in_viewport()


def test_keys_step_and_the_address_holds_the_moment(laptop, new_page, live_site, user):
    battle = introductory()
    watch(laptop, live_site, stored_game(user))
    laptop.keyboard.press("PageDown")
    second_round = first_entry_with(battle, ev.RoundStarted, lambda event: event.round == 2)
    expect_at(laptop, second_round)
    laptop.keyboard.press("Home")
    laptop.keyboard.press("Shift+ArrowRight")
    laptop.keyboard.press("n")
    expect_at(laptop, charge := first_entry_with(battle, ev.Collided, lambda event: event.charge))
    expect(laptop.locator("[data-part=now]")).to_contain_text("The charge strikes")
    expect(laptop).to_have_url(re.compile(rf"\?at={charge}$"))
    friend = new_page("phone")
    friend.goto(laptop.url)
    expect_at(friend, charge)
    laptop.keyboard.press(" ")
    expect(laptop.locator(".viewer")).not_to_have_attribute("data-at", str(charge))
    laptop.get_by_role("button", name="Pause").click()
    laptop.get_by_role("button", name="More", exact=True).click()
    at = laptop.locator(".viewer").get_attribute("data-at")
    expect(laptop.get_by_role("link", name="What if?")).to_have_attribute(
        "href", re.compile(rf"/branch/\?at={at}$")
    )


@pytest.mark.parametrize(("section", "last_button"), [("games", "Next round"), ("play", "Menu")])
def test_a_message_leaves_the_last_buttons_on_screen(
    new_page, live_site, user, client, section, last_button
):
    page, game = new_page("phone", **STILL), new_game(user)
    client.force_login(user)
    client.post(f"{game.play_url}keep/")
    page.context.add_cookies(
        [{"name": k, "value": v.value, "url": live_site.url} for k, v in client.cookies.items()]
    )
    page.goto(f"{live_site}/{section}/{game.public_id}/")
    expect(page.get_by_text("This seat now opens wherever you sign in.")).to_be_in_viewport()
    expect(page.get_by_role("button", name=last_button, exact=True)).to_be_in_viewport(ratio=0.9)


def test_a_move_is_animated_and_ends_where_the_unit_stands(laptop, live_site, user):
    battle = introductory()
    at = first_entry_with(battle, ev.UnitMoved)
    unit = next(e.unit for e in battle.entries[at - 1].events if isinstance(e, ev.UnitMoved))
    game = stored_game(user)
    laptop.clock.install()
    watch(laptop, live_site, game, f"?at={at - 1}")
    laptop.clock.pause_at(laptop.evaluate("Date.now()") / 1000 + 60)
    node, seen = laptop.locator(f'[data-id="{unit}"]'), []
    laptop.keyboard.press("ArrowRight")
    for _ in range(25):
        seen.append(node.get_attribute("transform"))
        laptop.clock.run_for(100)
    pose = battle.at(at).board.units[unit].pose
    assert len(set(seen)) > 4
    assert seen[-1].startswith(f"translate({pose.x:.10g} {pose.y:.10g})")


def test_on_a_phone(phone, live_site, user, check_accessibility):
    battle = introductory()
    total = first_entry_with(battle, ev.DamageTotalled)
    watch(phone, live_site, stored_game(user), f"?at={total}")
    expect(phone.locator(".odds")).to_contain_text("The dice gave")
    check_accessibility(phone)
    box, touch = (
        phone.locator("[data-part=now]").bounding_box(),
        phone.context.new_cdp_session(phone),
    )

    def swipe(*fingers):
        for kind, step in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
            points = [{"x": x + (to - x) * step, "y": y} for x, to, y in fingers]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    phone.keyboard.press("ArrowLeft")
    phone.keyboard.press("ArrowRight")
    story = phone.locator("[data-part=story]")
    expect(story).not_to_contain_text("activation at initiative")
    story.get_by_role("button", name="Earlier steps").click()
    expect(story).to_contain_text("activation at initiative")
    swipe((80, 300, box["y"] + 40))
    expect(phone.locator(".odds .rolled")).to_have_count(0)
    mat = phone.locator('[data-id="ground"]')
    whole = mat.bounding_box()["width"]
    swipe((160, 100, 250), (220, 280, 250))
    phone.wait_for_function(
        "(w) => document.querySelector('[data-id=ground]').getBoundingClientRect().width > w",
        arg=2 * whole,
    )
    for _ in range(12):
        phone.keyboard.press("w")
    tool = phone.get_by_role("button", name="Whole table").bounding_box()
    assert mat.bounding_box()["y"] > tool["y"] + tool["height"], "the far edge can clear the tools"
    phone.get_by_role("button", name="Whole table").click()
    phone.touchscreen.tap(*place_of(phone, "a1"))
    expect(phone.get_by_role("heading", name="Spearmen")).to_be_visible()
    expect(phone.locator(".trail")).to_be_attached()
    check_accessibility(phone)
    phone.get_by_role("button", name="Analysis").click()
    expect(phone.locator(".turning-point")).to_have_count(3)
    check_accessibility(phone)
    # The board shrinks for this panel, and must still show the unit that is acting.
    phone.get_by_role("button", name="Follow the action").click()
    phone.get_by_role("button", name="Now").click()
    phone.get_by_role("button", name="Story").click()
    expect(phone.locator(f'[data-id="{battle.at(total).board.active}"]')).to_be_in_viewport(ratio=1)


def test_what_if_from_a_turning_point_is_played_on_against_the_bot(new_page, live_site, user):
    page, original = new_page("laptop", **STILL), stored_game(user)
    live_site.sign_in(page, user)
    watch(page, live_site, original)
    page.get_by_role("button", name="Analysis").click()
    page.get_by_role("link", name="Play on").first.click()
    page.get_by_role("radio", name="The bot").check()
    page.get_by_role("button", name="Play on from here").click()
    hands = PagePlayer(page, game_at(page))
    start = hands.battle
    assert hands.game != original
    assert start.board.round > 1
    while (battle := hands.battle).board.round == start.board.round and not battle.finished:
        hands.play(battle, next(decision for decision in battle.decisions if decision.seat == 0))
    assert {entry.seat for entry in battle.entries[len(start.entries) :]} >= {0, 1}
    assert verify(battle.entries).status == "verified"
    assert load_game(original).entries == introductory().entries


def test_a_failed_load_says_why_and_can_be_tried_again(phone, live_site, user):
    phone.route("**/film/*", lambda route: route.abort(), times=1)
    phone.goto(live_site + stored_game(user).get_absolute_url() + "?at=9")
    expect(phone.locator(".laying [role=alert]")).not_to_be_empty()
    phone.get_by_role("button", name="Try again").click()
    expect_at(phone, 9)
    expect(phone.locator(".laying")).to_have_count(0)


def test_the_ruler_arcs_and_flipping(laptop, live_site, user):
    watch(laptop, live_site, stored_game(user), "?at=1")
    board = introductory().at(1).board
    (x, y), (other_x, other_y) = (space.body(board, board.units[u]).centre for u in ("a1", "a2"))
    start, end = place_of(laptop, "a1"), place_of(laptop, "a2")
    laptop.keyboard.press("r")
    drag(laptop, start, end)
    reading = laptop.locator(".ruler + g").text_content()
    band, length = map(int, re.findall(r"\d+", reading))
    assert (band, length) == (2, pytest.approx(abs(complex(x - other_x, y - other_y)), abs=3))
    laptop.keyboard.press("v")
    laptop.mouse.click(*end)
    expect(laptop.locator(".arc")).to_be_visible()
    expect(laptop.locator('[data-id^="sight:"]')).to_have_count(4)
    expect(laptop.locator(".labels")).to_have_css("opacity", "0.25")
    laptop.keyboard.press("f")
    assert place_of(laptop, "a1")[1] < place_of(laptop, "b1")[1]


def test_watching_as_one_player_hides_the_others_orders(laptop, live_site, user):
    at = first_entry_with(introductory(), ev.ActivationStarted) - 1
    watch(laptop, live_site, stored_game(user), f"?at={at}")
    with_orders = laptop.locator(".units title", has_text=re.compile(r"figures?; \w"))
    expect(with_orders).to_have_count(8)
    laptop.get_by_role("button", name="More", exact=True).click()
    laptop.get_by_label("Watch").select_option(label="As Ben saw it")
    expect(with_orders).to_have_count(4)
    expect(laptop.locator('[data-id="a1"] title')).to_have_text("Spearmen: 4 trays; 16 figures")


def test_a_note_with_an_arrow_is_pinned_and_covered_for_teaching(laptop, phone, live_site, user):
    game = stored_game(user)
    live_site.sign_in(laptop, user)
    watch(laptop, live_site, game, "?at=6")
    laptop.get_by_role("button", name="Notes").click()
    laptop.get_by_label("A note on this moment").fill(HOSTILE)
    laptop.get_by_role("button", name="Arrow").click()
    drag(laptop, place_of(laptop, "a1"), place_of(laptop, "b1"))
    laptop.get_by_label("Show it to everyone").check()
    laptop.get_by_label("Cover it").check()
    laptop.get_by_role("button", name="Pin the note").click()
    expect(laptop.locator(".flag-note")).to_be_visible()
    note = Note.objects.get()
    assert (note.sequence, note.marks[0]["shape"]) == (6, "arrow")
    watch(phone, live_site, game, "?at=6")
    expect(phone.locator(".drawn")).to_have_count(0)
    phone.get_by_role("button", name="Show the note").click()
    expect(phone.locator("[data-part=pinned] p")).to_have_text(HOSTILE)
    expect(phone.locator(".drawn")).to_have_count(1)
    laptop.on("dialog", lambda dialog: dialog.accept())
    laptop.get_by_role("button", name="Delete").click()
    expect(phone.locator(".flag-note")).to_have_count(0)


def test_a_link_opens_on_its_note_and_the_menu_follows_the_moment(phone, live_site, user):
    battle = introductory()
    at = first_entry_with(battle, ev.DamageTotalled)
    game = stored_game(user)
    Note.objects.create(game=game, key=uuid4(), author=user, sequence=at, text="Look", public=True)
    phone.context.grant_permissions(["clipboard-read"])
    watch(phone, live_site, game, f"?at={at}&side=1")
    expect(phone.locator("[data-part=pinned] p")).to_be_in_viewport(ratio=1)
    expect(phone.locator(".narration-rule:visible")).to_have_count(0)
    phone.keyboard.press("End")
    phone.get_by_role("button", name="More", exact=True).click()
    first, second = totals(battle.board)
    expect(phone.locator("[data-part=summary]")).to_contain_text(re.compile(f"{first} –.*{second}"))
    phone.get_by_role("button", name="Copy a link").click()
    expect(phone.get_by_role("dialog").get_by_text("Copied.")).to_be_in_viewport()
    assert phone.evaluate("navigator.clipboard.readText()").endswith(f"?at={game.length}&side=1")
    phone.get_by_label("Show the rule behind each step").check()
    phone.get_by_role("button", name="Close").click()
    phone.get_by_role("button", name="Story").click()
    expect(phone.locator("[data-part=log] .narration-rule").first).to_be_visible()


def test_a_spectator_follows_a_live_game_and_may_look_back(phone, live_site):
    game = new_game()
    watch(phone, live_site, game)
    phone.wait_for_selector("html[data-connected]")
    send(game, 0, orders(game, 0))
    expect(phone.locator("[data-part=now]")).to_contain_text("Ana sets their orders.")
    expect(phone.locator(".chip-dial")).to_have_count(0)
    phone.keyboard.press("Home")
    play_until(game, lambda battle: battle.board.round == 2)
    expect(phone.locator("[data-part=slider]")).to_have_attribute("max", str(game.length))
    expect_at(phone, 1)
    phone.get_by_role("button", name="Back to live").click()
    expect_at(phone, game.length)


def test_the_single_file_plays_a_game_of_checkpoints_with_no_server(laptop, tmp_path):
    file = tmp_path / "game.html"
    circle = {"shape": "circle", "points": [[200, 400]]}
    notes = (PinnedNote(3, "Cy", HOSTILE, [circle], False),)
    recording = recorded(by_checkpoints(), (HOSTILE, "Ben"))._replace(notes=notes)
    file.write_text(standalone_html(recording, back=("index.html", "The event")), "utf-8")
    requests = []
    laptop.on("request", lambda request: requests.append(request.url))
    laptop.goto(f"{file.as_uri()}#at=2")
    spearmen = laptop.locator('[data-id="a1"] title')
    expect(spearmen).to_contain_text("16 figures")
    laptop.get_by_role("button", name="Next step").click()
    expect(spearmen).to_contain_text("12 figures")
    expect(laptop.locator(".seat-0 .scoreboard-who > bdi")).to_have_text(HOSTILE)
    expect(laptop.locator("[data-part=pinned] p")).to_have_text(HOSTILE)
    expect(laptop.locator(".drawn")).to_be_visible()
    laptop.keyboard.press("v")
    laptop.mouse.click(*place_of(laptop, "a1"))
    expect(laptop.locator('[data-id^="sight:"]')).to_have_count(4)
    expect(laptop.get_by_role("link", name="The event")).to_have_attribute("href", "index.html")
    laptop.get_by_role("button", name="Analysis").click()
    expect(laptop.get_by_text("No attack's dice have been recorded.")).to_be_visible()
    assert {url.partition(":")[0] for url in requests} <= {"file", "data"}


def test_the_viewer_plays_inside_someone_elses_page(laptop, live_site, user, tmp_path):
    watch(laptop, live_site, stored_game(user), "?at=9")
    code = laptop.locator('[data-copy^="<iframe"]').get_attribute("data-copy")
    (blog := tmp_path / "blog.html").write_text(code, "utf-8")
    laptop.goto(blog.as_uri())
    frame = laptop.frame_locator("iframe")
    expect(frame.locator(".viewer")).to_have_attribute("data-at", "9")
    frame.get_by_role("button", name="Next round").click()
    expect(frame.locator(".scoreboard")).to_contain_text("Round 2 of 8")


def test_the_odds_page_answers_as_choices_change(phone, live_site, check_accessibility):
    phone.goto(live_site + "/odds/")
    phone.get_by_label("Attacker", exact=True).select_option("spearmen:2x1")
    expect(phone.locator(".stat").first).to_have_text("2.50")
    check_accessibility(phone)


def test_flags_on_a_phones_timeline_never_cover_each_other(phone, tmp_path):
    file = tmp_path / "game.html"
    file.write_text(standalone_html(recorded(standard())), "utf-8")
    phone.goto(file.as_uri())
    expect(phone.locator(".flag.crowded").first).to_be_visible()
    expect(phone.locator(".flag-destroyed:not(.crowded)").first).to_be_visible()
    whole = [flag.bounding_box() for flag in phone.locator(".flag:not(.crowded)").all()]
    whole.sort(key=lambda box: box["x"])
    assert all(one["x"] + one["width"] <= other["x"] for one, other in pairwise(whole))
