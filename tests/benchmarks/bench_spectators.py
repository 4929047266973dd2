"""The server's CPU for a move that one person watches, and for the same move with fifty.

Each audience gets a `serve` of its own with the same dice, so all see the same game. It is the
introductory battle, whose moves are the cheapest, so that what each spectator adds weighs most.
"""

import asyncio
import json
import os
import sys
from contextlib import ExitStack
from pathlib import Path
from random import Random

from django.conf import settings

from tests.benchmarks.measure import Row, duration
from tests.benchmarks.phone import Phone
from tests.benchmarks.released import ROOT, released_source
from tests.benchmarks.spectator import Spectator
from tests.fixtures.sites import Served

UNWATCHED, WARM_UP, MOVES = 20, 2, 30
AUDIENCES = (["en"], ["en"] * 50, ["en", "es"] * 25)


def cpu_seconds(site):
    fields = Path(f"/proc/{site.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def reply(decision, rng):
    options = [option["id"] for option in decision["options"]]
    if decision.get("form") == "orders":
        dials = {"action": 0, "modifier": 0}
        return {"command": "set-orders", "orders": dict.fromkeys(options, dials)}
    if decision.get("form") == "many":
        return {"command": "choose-many", "options": options[: decision.get("least", 1)]}
    return {"command": "choose", "option": rng.choice(options)}


async def watched_moves(site, languages):
    """The CPU and the spectators' requests for each move, and the game's length after each."""
    headers, rng, lengths = {}, Random(1), []

    async def api(path, body=None):
        with await Phone.connected(site.port) as phone:
            answer = await phone.ask(f"/api/v1/games/{path}", headers, body)
        assert answer.status < 300, answer
        return json.loads(answer.content)

    game = (await api("", {"seats": [{"holder": "me"}, {"holder": "me"}]}))["game"]
    headers["Seat-Token"] = ",".join(seat["token"] for seat in game["seats"])
    view = await api(f"{game['id']}/view/")

    async def play(moves, watching=()):
        nonlocal view
        for _ in range(moves):
            decision = view["decisions"][0]
            command = {"decision": decision["id"], **reply(decision, rng)}
            view = (await api(f"{game['id']}/commands/", {"commands": [command]}))["view"]
            lengths.append(view["sequence"])
            await asyncio.gather(*(one.follow(view["sequence"]) for one in watching))

    await play(UNWATCHED)
    with ExitStack() as room:
        crowd = [room.enter_context(Spectator(language)) for language in languages]
        for spectator in crowd:
            await spectator.open(site.port, f"/games/{game['id']}/")
        await play(WARM_UP, crowd)
        cpu, asked = cpu_seconds(site), sum(len(one.requests) for one in crowd)
        await play(MOVES, crowd)
        cpu, asked = cpu_seconds(site) - cpu, sum(len(one.requests) for one in crowd) - asked
    return cpu / MOVES, asked / MOVES, lengths


def measured(source):
    """The worst ratio, and the figures in words."""
    found = []
    for number, languages in enumerate(AUDIENCES):
        data = settings.DATA_DIR.with_name(f"{source.name}-{number}")
        program = (sys.executable, "-P", Path(__file__).with_name("same_dice.py"))
        site = Served(["serve"], data, {"PYTHONPATH": str(source)}, program=program, cwd=source)
        try:
            found.append(asyncio.run(watched_moves(site.start(), languages)))
        finally:
            site.stop()
    (one, _, game), (fifty, asked, same), (mixed, _, also) = found
    assert game == same == also
    return max(fifty, mixed) / one, (
        f"{duration(fifty)} against {duration(one)}, {fifty / one:.1f} times, with {asked:.0f} "
        f"requests; in two languages {mixed / one:.1f} times"
    )


def rows():
    ratio, ours = measured(ROOT)
    with released_source() as release:
        _, peer = measured(release)
    yield Row(
        work="the server's CPU for a move watched by 50 spectators",
        target="at most twice that with one",
        ours=ours,
        peer=f"release 0.1.0 {peer}",
        met=ratio <= 2,
    )
