"""Two games that differ only in hidden dials look the same to everyone but the dials' owner.

The addresses come from the site's own routes, so a new page about a game is captured too.
"""

import re
from datetime import UTC, datetime
from random import Random
from uuid import UUID

import pytest
from django.core.cache import cache
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.utils import timezone

from replays import store
from replays.models import Job, StoredGame
from replays.services import automatic_answers
from runewars_core.engine import commands as cmd
from runewars_core.engine import game as engine
from runewars_core.site.live.hub import hub
from tests.replays.stored_games import load_game, new_game, play_until, send

pytestmark = [pytest.mark.slow, pytest.mark.one_database]

NOW = datetime(2026, 1, 1, tzinfo=UTC)
ID = "secretdialgame"
API = f"/api/v1/games/{ID}/"
FORMS = ("png", "svg", "gif", "html", "report")
# What is new on every request, whatever the game: the CSRF token, retry keys, the page's time.
NOISE = re.compile(
    rb"\b(?![0-9a-f]{64})[A-Za-z0-9]{64}\b|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\b1\d{12}\b"
)


def routes(patterns, prefix="/"):
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        elif "public_id>" in route:
            yield re.sub(r"<(\w+:)?public_id>", ID, route)


def addresses(game):
    values = {
        "<int:sequence>": [0, game.length - 1, game.length],
        "<str:name>": ["preview.png", "thumbnail.png", "board.svg"],
        "<slug:render_id>": [job.content_key for job in game.jobs.order_by("pk")],
    }
    for route in routes(get_resolver().url_patterns):
        place = re.search("<.*?>", route)
        if place is None:
            yield from (route, f"{route}?side=0", f"{route}?side=all", f"{route}?seat=0")
        else:
            yield from (route.replace(place[0], str(v)) for v in values.get(place[0], [0]))
    yield from ("/games/", "/games/mine/", "/play/", "/api/v1/games/", "/")


def received(client):
    """All that a visitor gets by opening every address, and by trying what is not theirs."""
    cache.clear()
    game = StoredGame.objects.get()
    answers = {address: client.get(address) for address in addresses(game)}
    for unit in load_game(game).board.in_play(0):
        body = {"commands": [{"command": "choose", "decision": "0", "option": unit.id}]}
        for path in ("commands/", "preview/"):
            answers[path + unit.id] = client.post(API + path, body, "application/json")
    return {
        address: (answer.status_code, answer.get("ETag"), NOISE.sub(b"", answer.getvalue()))
        for address, answer in answers.items()
    }


def set_orders(game, seat, pick, modifier):
    battle = load_game(game)
    dials = {}
    for unit in battle.board.in_play(seat):
        actions = battle.board.card(unit).actions
        by_initiative = sorted(range(len(actions)), key=lambda index: actions[index].initiative)
        dials[unit.id] = cmd.Dials(by_initiative[pick], modifier)
    send(game, seat, cmd.SetOrders("", dials))


@pytest.fixture
def capture(db, owner, worker, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: NOW)
    monkeypatch.setattr(engine, "_now", lambda time: 1000)

    def capture(pick, modifier):
        heard, seen = [], {}
        monkeypatch.setattr(hub, "announce", heard.append)
        monkeypatch.setattr(automatic_answers, "generator", Random(1))
        made = new_game(visibility="public")
        StoredGame.objects.update(public_id=ID, created_at=NOW)
        for seat in (0, 1):
            made.seats.filter(number=seat).update(link_key=UUID(int=seat))
        game = StoredGame.objects.get()
        clients = {name: Client() for name in ("orderer", "opponent", "spectator", "organizer")}
        clients["orderer"].get(game.seat(0).private_path)
        clients["opponent"].get(game.seat(1).private_path)
        clients["organizer"].force_login(owner)

        def look(stage, forms):
            for form in forms:
                with worker():
                    body = {"form": form, "width": 320}
                    clients["orderer"].post(API + "renders/", body, "application/json")
            assert set(Job.objects.values_list("status", flat=True)) <= {"done"}
            seen[stage, "live"] = {"stream": [name for name in heard if "jobs" not in name]}
            seen[stage, "orderer"] = {"view": clients["orderer"].get(API + "view/").content}
            for name in ("opponent", "spectator", "organizer"):
                seen[stage, name] = received(clients[name])

        with worker():
            set_orders(game, 0, pick, modifier)
        look("ordered", ())
        with worker():
            set_orders(game, 1, 0, 0)
            play_until(game, lambda battle: any(u.activated for u in battle.board.in_play()))
        look("activated", FORMS)
        assert not any(unit.revealed for unit in load_game(game).board.in_play(0))
        store.forget(game)
        return seen

    def rolled_back(*dials):
        with transaction.atomic():
            seen = capture(*dials)
            transaction.set_rollback(True)
        return seen

    return rolled_back


def test_nobody_else_receives_anything_that_depends_on_hidden_dials(capture):
    one, other = capture(-1, 0), capture(-2, 1)

    differing = [
        (*who, address)
        for who, answers in one.items()
        for address in answers.keys() | other[who].keys()
        if answers.get(address) != other[who].get(address)
    ]

    assert differing == [("ordered", "orderer", "view"), ("activated", "orderer", "view")]
    opened = {key for key, answer in one["activated", "opponent"].items() if answer[0] == 200}
    assert {f"/play/{ID}/screen/", f"/games/{ID}/", f"/games/{ID}/download/"} <= opened
    assert len([key for key in opened if "/renders/" in key and "/file/" in key]) == len(FORMS)
    assert one["activated", "live"]["stream"]
