"""Every kind of decision that the engine can ask has a control that can answer it."""

import ast
import json
import os
import re
from pathlib import Path
from random import Random
from typing import get_args

import msgspec
import pytest
from msgspec.structs import asdict
from playwright.sync_api import expect

from frontend.play.game_reference import game_reference
from frontend.site.assets import FRONTEND
from replays.selectors import screen_of
from runewars_core import engine
from runewars_core.engine import commands as cmd
from runewars_core.engine.armies import random_army, read_list
from runewars_core.engine.board import Die
from runewars_core.engine.bots import bot_command
from runewars_core.engine.cards import catalogue
from runewars_core.engine.decisions import Chance, Decision, Form, Option, Region, Source
from runewars_core.engine.game import new_game as engine_game
from runewars_core.engine.geometry import Pose, Template
from runewars_core.engine.rules import frames
from runewars_core.engine.rules.combat.dice import faces
from runewars_core.engine.setup import Settings
from runewars_core.engine.tabletop.screen import board_shown, decision_shown
from runewars_core.engine.view import seen_board
from tests.browser.play.page_player import DAQAN, STILL, WAIQAR, PagePlayer
from tests.replays.stored_games import access_for, load_game, new_game, send

OURS = {"X-Runewars": "1"}
FORM_OF_BASE = {"Choice": "choice", "Many": "many", "Placement": "place", "Roll": "chance"}


def question_classes():
    """Each class in the engine's source that asks something, with its `ask` method."""
    for path in sorted(Path(engine.__file__).parent.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            for member in node.body if isinstance(node, ast.ClassDef) else ():
                if isinstance(member, ast.FunctionDef) and member.name == "ask":
                    yield node.name, member


def forms_asked():
    """The form of each of the engine's questions, by the name of its frame."""
    from runewars_core.engine.effects import shared  # noqa: F401
    from runewars_core.engine.value import subclasses

    classes = {kind.__name__: kind for kind in subclasses(frames.Question)}
    found = {}
    for name, ask in question_classes():
        if name not in classes:
            continue
        keywords = [node for node in ast.walk(ask) if isinstance(node, ast.keyword)]
        stated = [ast.literal_eval(k.value) for k in keywords if k.arg == "form"]
        bases = [FORM_OF_BASE.get(base.__name__) for base in classes[name].__mro__]
        found[name] = next(filter(None, [*stated, *bases]), "choice")
    return found


def test_every_question_of_the_engine_has_a_control(live_site, laptop):
    laptop.goto(live_site + "/play/")
    script = "import('/static/play/controls/index.js').then((m) => Object.keys(m.CONTROLS))"
    controls = set(laptop.evaluate(script))
    asked = forms_asked()

    assert len(asked) > 30
    assert {name: form for name, form in asked.items() if form not in controls} == {}
    assert set(get_args(Form)) == controls


def test_the_controls_know_every_field_of_an_option():
    """A new field says something new about an option, which a control should then show."""
    folder = FRONTEND / "static/play"
    source = "".join(path.read_text(encoding="utf-8") for path in folder.glob("controls/*.js"))
    drawn_by_the_server = {"template", "fraction"}  # as a ghost's path
    fields = {*Option.__struct_fields__, *Region.__struct_fields__} - drawn_by_the_server
    # Which edges must touch is in the refusal, and a tap picks a place where they do.
    assert {name for name in fields if not re.search(rf"\.{name}\b", source)} <= {"edges"}


SOMEWHERE = Pose(900, 400, 90)
EVERY_FIELD = (
    Option("unit-id", "A unit", unit="b1"),
    Option("tray-id", "A tray", unit="a2", tray=(0, 0)),
    Option("place-id", "A place for a tray", unit="a2", tray=(0, 2)),
    Option("pose-id", "A path", pose=SOMEWHERE, template=Template("straight", 1, "front")),
    Option("card-id", "A card", card="rising-panic", hint="What it does."),
    Option("die-id", "A die", die=Die("red", "hit hit")),
    Option("token-id", "A token", token="panic", count=1),
    Option("rune-id", "A rune", detail="natural"),
    Option("minor-id", "Seldom", minor=True, overrules="MOVE-6"),
)


class Stage:
    """The real page, shown any board and decision. It keeps what the page sends."""

    def __init__(self, site, page, mode):
        armies = tuple(read_list(text, catalogue()).army for text in (DAQAN, WAIQAR))
        settings = Settings("standard", mode, deployment="standoff", objective="bounty")
        game = new_game(settings=settings, armies=armies)
        if mode == "table":
            send(game, 0, cmd.Checkpoint())
        self.access, self.board = access_for(game, 0), load_game(game).board
        self.url, self.page, self.hands = site + game.play_url, page, PagePlayer(page, game)
        self.html = page.goto(site + game.seat(0).private_path).text()
        self.sent, self.screen = [], "{}"
        page.route("**/screen/*", lambda route: route.fulfill(body=self.screen, headers=OURS))
        page.route("**/preview/", lambda route: route.fulfill(body='{"paths": []}', headers=OURS))
        page.route("**/entries/*", self._receive)
        page.route(self.url, lambda route: route.fulfill(body=self.html, content_type="text/html"))

    def _receive(self, route):
        self.sent.append(json.loads(route.request.post_data)["commands"][-1])
        route.fulfill(body=self.screen, headers=OURS)

    def show(self, board, decision):
        screen = asdict(screen_of(self.access)) | asdict(board_shown(board))
        screen["decision"] = decision_shown(board, decision, [], ("", ""))
        self.screen = msgspec.json.encode(screen).decode()
        reference = msgspec.json.encode(game_reference(self.access, board)).decode()
        for name, text in ("screen", self.screen), ("game-reference", reference):
            start = self.html.index(">", self.html.index(f'<script id="{name}"')) + 1
            self.html = self.html[:start] + text + self.html[self.html.index("</script>", start) :]
        self.page.goto(self.url)
        expect(self.page.locator("#prompt")).not_to_be_empty()
        raw = r"\w-id\b|\b[ab]\d\b|[{}]|undefined|null"
        assert not re.search(raw, self.page.locator("#control").inner_text()), decision.kind


def first_of_each_kind(games):
    """Random armies at random play, which between them meet the common kinds of decision."""
    found = {}
    for seed in range(games):
        rng = Random(seed)
        armies = (random_army(rng, catalogue()), random_army(rng, catalogue()))
        game = engine_game(Settings("standard"), armies).settled(rng)
        while not game.finished and game.board.round < 6:
            decision = game.decisions[0]
            found.setdefault(decision.kind, game)
            command = bot_command(("tactical", "random")[seed % 2], game.board, decision, rng)
            game = game.play(decision.seat, command).settled(rng)
    return found


def test_the_engine_takes_the_pages_answer_to_each_kind_met_in_play(live_site, new_page):
    stage = Stage(live_site, new_page("phone", **STILL), "online")
    met = first_of_each_kind(int(os.environ.get("GAMES", 4)))
    assert len(met) >= 20
    for kind, game in met.items():
        decision = game.decisions[0]
        stage.show(seen_board(game.board, decision.seat), decision)
        if decision.form == "place":  # where the page first stands it
            stage.hands.look(kind)
            stage.hands.confirm()
        else:
            stage.hands.answer(game, decision, stage.hands.mind(game, decision))
        stage.hands.sees()
        command = msgspec.convert(stage.sent.pop(), cmd.AnyCommand)
        assert game.play(decision.seat, command).entries[-1].command.decision == decision.id


@pytest.fixture
def new_kind(live_site, new_page):
    """Shows a decision of a kind that no card has yet."""
    stage = Stage(live_site, new_page("phone", **STILL), "table")

    def show(**fields):
        decision = Decision(id="9", seat=0, kind="new", rule="MOD-6", prompt="New?", **fields)
        stage.show(stage.board, decision)
        return stage.hands, stage.sent

    show.board = stage.board
    return show


def test_a_new_kind_of_choice_gets_a_button_for_each_option(new_kind, check_accessibility):
    hands, sent = new_kind(unit="a1", options=EVERY_FIELD)
    check_accessibility(hands.page)
    for option in EVERY_FIELD:
        if option.minor:
            hands.tap("#control summary")
        hands.tap(f'[data-option="{option.id}"]')
        hands.sees()
    assert [command["option"] for command in sent] == [option.id for option in EVERY_FIELD]


def test_a_new_kind_of_several_keeps_to_its_bounds(new_kind):
    hands, sent = new_kind(form="many", options=EVERY_FIELD, least=2, most=2)
    hands.tap('[data-option="unit-id"]')
    expect(hands.page.locator("#actions .primary")).to_be_disabled()
    hands.tap('[data-option="die-id"]')
    hands.tap('[data-option="token-id"]')
    hands.confirm()
    hands.sees()
    assert sent == [{"command": "choose-many", "decision": "9", "options": ["die-id", "token-id"]}]


def test_a_long_list_opens_on_its_usual_answer_and_a_limit_is_stated(new_kind):
    options = tuple(Option(f"way{number}", f"Way {number}") for number in range(20))
    hands, _sent = new_kind(options=options, default=("way19",))
    expect(hands.page.locator('[data-option="way19"]')).to_be_in_viewport()
    new_kind(form="many", options=options[:5], least=0, most=2)
    expect(hands.page.locator("#control")).to_contain_text("At most 2.")


def test_a_new_kind_of_placing_is_dragged(new_kind):
    sample = Option("sample-id", "Position 1", pose=SOMEWHERE)
    hands, sent = new_kind(form="place", options=(sample,), region=Region("terrain", "forest"))
    hands.drag(hands.on_screen((900, 400)), hands.on_screen((1000, 450)))
    hands.confirm()
    hands.sees()
    assert sent[0]["pose"] == pytest.approx([1000, 450, 90], abs=5)


def test_a_new_kind_of_chance_is_tapped_in(new_kind):
    sources = (
        Source("white", faces(new_kind.board, "white")),
        Source("omens", ("forest", "spikes")),
    )
    hands, sent = new_kind(form="chance", chance=Chance(sources))
    values = Chance(sources).sample(Random(1))
    for source, value in zip(sources, values, strict=True):
        hands.tap(f'[data-source="{source.name}"] [data-value="{value}"]')
    hands.sees()
    assert sent[0]["values"] == list(values)
