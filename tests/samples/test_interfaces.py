"""What scripts rely on still works: the API, the commands and the engine's public names."""

import json

import click
import pytest

from runewars_core.engine import game
from tests.samples import schemas, signatures
from tests.samples.frozen_sets import document, every_set


@pytest.fixture(scope="module")
def schema():
    return schemas.current_schema()


@every_set
def test_the_api_has_only_grown(frozen, schema):
    assert schemas.breaks(document(frozen / "api.json.gz"), schema) == []


@every_set
def test_the_commands_have_only_grown(frozen):
    assert signatures.breaks(document(frozen / "commands.json.gz"), signatures.of_commands()) == []


@every_set
def test_the_engines_public_names_have_only_grown(frozen):
    old = document(frozen / "python.json.gz")
    assert {"game:Game.play", "verify:verify", "events:UnitMoved", "odds:Attack"} <= old.keys()
    assert signatures.breaks(old, signatures.of_python(old)) == []


EVENTS = "paths /api/v1/events/"
STANDING = "components schemas Standing"
NEW_EVENT = "components schemas EventSettingsRequest"
COMMANDS = "components schemas games.Commands properties commands items anyOf"
PAGE = {"name": "page", "in": "query", "schema": {"type": "integer"}}
GONE = object()


def planted(schema, path, change):
    """A copy with one change: a value to put, `GONE`, or a function of what is there."""
    copy = json.loads(json.dumps(schema))
    *steps, last = path.split()
    node = copy
    for step in steps:
        node = node[step]
    if change is GONE:
        del node[last]
    else:
        node[last] = change(node[last]) if callable(change) else change
    return copy


def with_page(**facts):
    return lambda old: [*(each for each in old if each["name"] != "page"), {**PAGE, **facts}]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "change", "said"),
    [
        ("paths /api/v1/me/", GONE, "GET /api/v1/me/: removed"),
        (f"{EVENTS} post", GONE, "POST /api/v1/events/: removed"),
        (f"{EVENTS} post responses 201", GONE, "201: removed"),
        (f"{EVENTS} get operationId", "other", "renamed"),
        (f"{EVENTS} get security", [{"cookieAuth": []}], "signing in"),
        (f"{EVENTS} get parameters", [], "page in query: removed"),
        (f"{EVENTS} get parameters", with_page(required=True), "page in query: newly required"),
        (f"{EVENTS} get parameters", with_page(schema={"type": "string"}), "type changed"),
        (f"{EVENTS} post requestBody content application/json", GONE, "json: removed"),
        (f"{STANDING} properties tp", GONE, ".tp: removed"),
        (f"{STANDING} properties tp type", "string", ".tp: the type changed"),
        (f"{STANDING} properties tp nullable", True, ".tp: the type changed"),
        (f"{STANDING} required", ["rank"], ".tp: may now be left out"),
        ("components schemas Table properties kind enum", ["game"], ".kind 'bye': removed"),
        ("components schemas Result properties created_at format", "date", "format changed"),
        (f"{NEW_EVENT} required", ["name", "venue"], ".venue: newly required"),
        (f"{NEW_EVENT} properties venue", GONE, ".venue: removed"),
        (f"{NEW_EVENT} properties venue maxLength", 5, "maxLength is tighter"),
        (f"{NEW_EVENT} properties venue enum", ["Hall"], "only listed values"),
        (f"{NEW_EVENT} properties kind enum", ["swiss"], ".kind 'round-robin': removed"),
        (f"{NEW_EVENT} properties cut_size nullable", False, ".cut_size: the type changed"),
        (COMMANDS, lambda old: old[1:], "'choose': removed"),
    ],
)
def test_a_planted_break_in_the_api_is_found(schema, path, change, said):
    found = schemas.breaks(schema, planted(schema, path, change))
    assert any(said in each for each in found), found


@pytest.mark.parametrize(
    ("path", "change"),
    [
        ("paths /api/v1/new/", {"get": {"operationId": "new", "responses": {}}}),
        (f"{EVENTS} get parameters", lambda old: [*old, {**PAGE, "name": "year"}]),
        (f"{STANDING} properties club", {"type": "string"}),
        (f"{NEW_EVENT} properties prize", {"type": "string"}),
        (f"{NEW_EVENT} properties venue maxLength", 5000),
        (f"{NEW_EVENT} properties venue nullable", True),
        (f"{NEW_EVENT} properties kind enum", lambda old: [*old, "ladder"]),
        (f"{NEW_EVENT} required", []),
        (COMMANDS, lambda old: [{"type": "object", "properties": {"c": {"enum": ["new"]}}}, *old]),
    ],
)
def test_an_addition_to_the_api_passes(schema, path, change):
    assert schemas.breaks(schema, planted(schema, path, change)) == []


def test_planted_breaks_in_a_command_are_found():
    def group(*parameters, name="rank"):
        command = click.Command(name, params=[click.Argument(["file"]), *parameters])
        return signatures.of_commands(click.Group(commands=[command]))

    def form(*choices, **more):
        return click.Option(["--form"], type=click.Choice(choices), **more)

    def found(*parameters, **name):
        return signatures.breaks(group(form("csv", "json")), group(*parameters, **name))

    assert found(form("csv", "json", "xlsx"), click.Option(["--new"])) == []
    assert found(name="other") == ["rank: removed"]
    assert found() == ["rank --form: removed"]
    assert found(form("csv")) == ["rank --form: no longer takes json"]
    assert found(form("csv", "json", required=True)) == ["rank --form: newly required"]
    assert found(click.Option(["--form"], is_flag=True)) == ["rank --form: the type changed"]
    before, after = (group(form("csv", "json", default=name)) for name in ("csv", "json"))
    assert signatures.breaks(before, after) == ["rank --form: the default changed"]


@pytest.mark.parametrize(
    ("function", "said"),
    [
        (lambda seat, command, when=0, *, time=0: None, []),
        (lambda seat, command: None, ["game:new_game time: removed"]),
        (lambda seat, command, *, time: None, ["game:new_game time: newly required"]),
        (lambda seat, *, command, time=0: None, ["game:new_game command: moved"]),
        (lambda seat, command, *, time=1: None, ["game:new_game time: the default changed"]),
        (None, ["game:new_game: removed"]),
    ],
)
def test_planted_breaks_in_a_function_are_found(monkeypatch, function, said):
    monkeypatch.setattr(game, "new_game", lambda seat, command, *, time=0: None)
    old = signatures.of_python(["game:new_game"])
    monkeypatch.setattr(game, "new_game", function)
    if function is None:
        monkeypatch.delattr(game, "new_game")
    assert signatures.breaks(old, signatures.of_python(old)) == said
