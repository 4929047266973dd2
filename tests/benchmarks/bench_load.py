"""A minute of an event day, on loopback, with everything that deploy/compose.yaml starts.

Both players of every table report. Each game makes a move every LOAD_MOVE_SECONDS, after which
the opponent fetches the board. Every viewer has the public standings open, and reloads them as the
page does. LOAD_SCALE shrinks all of it, the minute too.
"""

import asyncio
import os
import re
import resource
import time
from contextlib import ExitStack, suppress
from random import Random

import msgspec
import uvloop
from django.conf import settings

from runewars_core.engine.bots import bot_command
from runewars_core.engine.view import View
from tests.benchmarks.measure import Row, duration, percentile
from tests.benchmarks.phone import Phone
from tests.fixtures.production import Proxy, production_settings
from tests.fixtures.servers import Postgres, Redis
from tests.fixtures.sites import Process, Served
from tests.processes.concurrent_writers import Writer, owners_token

SCALE = float(os.environ.get("LOAD_SCALE", 1))
TABLES, GAMES, VIEWERS, SECONDS = (max(1, round(full * SCALE)) for full in (256, 50, 1000, 60))
MOVE_SECONDS = float(os.environ.get("LOAD_MOVE_SECONDS", 2))
RELOAD_SECONDS, GRACE_SECONDS = 0.7, 60
WEB_PROCESSES = 2
KINDS = ("report", "move", "board", "standings")
RELOAD = {"HX-Request": "true", "Live-Reload": "true"}


class Moved(msgspec.Struct):
    view: View


class Load:
    def __init__(self, proxy, staff):
        self.proxy, self.staff, self.rng = proxy, staff, Random(1)
        self.times, self.errors = {kind: [] for kind in KINDS}, []
        self.last_entry, self.seen, self.final = {}, {}, ""
        self.last_report, self.caught_up = 0, GRACE_SECONDS
        self.slug = staff.post("events/", {"name": "Load"})["slug"]
        self.event = f"events/{self.slug}/"
        roster = "name\n" + "".join(f"Player {n}\n" for n in range(2 * TABLES))
        files = {"file": ("roster.csv", roster)}
        staff.api.post(f"{self.event}roster/", files=files).raise_for_status()
        staff.post(f"{self.event}pair/")
        staff.post(f"{self.event}rounds/1/publish/")
        self.keys = {row["number"]: row["key"] for row in staff.rows(f"{self.event}players/")}
        self.tables = list(staff.rows(f"{self.event}tables/"))
        both = {"seats": [{"holder": "me"}] * 2, "title": "Load"}
        self.games = [staff.post("games/", both)["game"] for _ in range(GAMES)]
        for _ in range(WEB_PROCESSES):  # as the viewers have
            page = staff.api.get(f"{proxy.url}/{self.event}").text
        self.channel = page.split('id="event" data-live="')[1].split('"')[0]

    async def ask(self, kind, phone, path, headers, body=None):
        started = time.perf_counter()
        try:
            answer = await phone.ask(path, headers, body)
        except (OSError, EOFError) as error:
            self.errors.append(repr(error))
            return None
        if answer.status not in (200, 304):
            self.errors.append(f"{answer.status} at {path}")
            return None
        self.times[kind].append(time.perf_counter() - started)
        return answer

    async def phone(self):
        return self.phones.enter_context(await Phone.connected(self.proxy.port, self.proxy.trust))

    async def report(self, table):
        await asyncio.sleep(self.rng.random() * SECONDS)
        slip = {"score_a": 100 + table["number"], "score_b": 50}
        path = f"/api/v1/{self.event}tables/{table['id']}/report/"
        for side in "ab":
            key = {"Player-Key": self.keys[table[side]["number"]]}
            await self.ask("report", await self.phone(), path, key, slip)
            self.last_report = time.monotonic()

    async def play(self, game):
        path = f"/api/v1/games/{game['id']}/"
        tokens = [seat["token"] for seat in game["seats"]]
        mover, opponent = await self.phone(), await self.phone()
        view, body = None, {"commands": []}
        await asyncio.sleep(self.rng.random() * MOVE_SECONDS)
        while time.monotonic() < self.end and not (view and view.board.result):
            seats = {"Seat-Token": ",".join(tokens)}
            if not (answer := await self.ask("move", mover, f"{path}commands/", seats, body)):
                return
            await self.ask("board", opponent, f"{path}view/", {"Seat-Token": tokens[1]})
            view = msgspec.json.decode(answer.content, type=Moved).view
            self.last_entry[game["id"]] = view.sequence
            if view.decisions:
                command = bot_command("random", view.board, view.decisions[0], self.rng)
                body = {"commands": [command]}
            await asyncio.sleep(MOVE_SECONDS)

    async def listen(self, line, told):
        while heard := await line.reader.read(2**16):
            if b"event: changed" in heard:
                spread = re.search(rb"event: spread\ndata: .*: (\d+)", heard)
                wait = self.rng.random() * int(spread[1]) / 1000 if spread else 0
                asyncio.get_running_loop().call_later(wait, told.set)
        self.errors.append("a viewer was cut off")

    async def watch(self, number, phone, told):
        """As the page's script does: reload when told, and again if the server says so."""
        wait = None
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await told.wait()
            told.clear()
            if not (answer := await self.ask("standings", phone, f"/{self.event}", RELOAD)):
                return
            self.seen[number], again = answer.header("etag"), answer.header("live-again")
            wait = again and int(again) / 1000 * (1 + self.rng.random() / 4)
            await asyncio.sleep(RELOAD_SECONDS)

    async def run(self):
        watching = []
        with ExitStack() as self.phones:
            for number in range(VIEWERS):
                line, phone, told = await self.phone(), await self.phone(), asyncio.Event()
                await line.listen(self.channel)
                watching += map(
                    asyncio.create_task, (self.listen(line, told), self.watch(number, phone, told))
                )
            self.end = time.monotonic() + SECONDS
            with suppress(TimeoutError):  # What is unfinished then counts as lost.
                async with asyncio.timeout(SECONDS + GRACE_SECONDS):
                    await asyncio.gather(
                        *map(self.report, self.tables), *map(self.play, self.games)
                    )
                    final = await (await self.phone()).ask(f"/{self.event}", {"HX-Request": "true"})
                    self.final = final.header("etag")
                    assert final.status == 200
                    assert self.final
                    while self.behind():
                        await asyncio.sleep(0.1)
                    self.caught_up = time.monotonic() - self.last_report
            for task in watching:
                task.cancel()

    def behind(self):
        """The viewers who are left with anything but the final standings."""
        return sum(self.seen.get(number) != self.final for number in range(VIEWERS))

    def lost(self):
        tables = self.staff.rows(f"{self.event}tables/")
        results = sum((t["result"] or {}).get("score_a") != 100 + t["number"] for t in tables)
        moves = sum(
            self.staff.api.get(f"games/{game['id']}/").json()["entries"]
            != self.last_entry.get(game["id"])
            for game in self.games
        )
        return results + moves + self.behind()


def rows():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with Postgres(fsync=True) as postgres, Redis() as redis, ExitStack() as running:
        data = settings.DATA_DIR
        env = production_settings(postgres.new_database(), redis.url)
        token = owners_token(data, env)
        commands = (["worker", "check"], ["worker", "render"], ["beat"])
        workers = [Process(command, data, env) for command in commands]
        sites = [Served(["web"], data, env) for _ in range(WEB_PROCESSES)]
        for process in (*workers, *sites):
            running.callback(process.start().stop)
        proxy = running.enter_context(Proxy(data, env["RUNEWARS_URL"], sites))
        api = proxy.client("/api/v1/", headers={"Authorization": f"Bearer {token}"})
        load = Load(proxy, Writer(running.enter_context(api)))
        uvloop.run(load.run())
        lost = load.lost()
    slowest = {kind: percentile(times or [GRACE_SECONDS], 95) for kind, times in load.times.items()}
    figures = [f"{kind} {duration(slowest[kind])} ({len(load.times[kind])})" for kind in slowest]
    yield Row(
        f"{TABLES} tables report in {SECONDS} s, with {GAMES} games and {VIEWERS:,} viewers",
        "no errors, nothing lost, p95 under 250 ms",
        f"{len(load.errors)} errors, {lost} lost; p95 (requests): {', '.join(figures)}",
        met=not load.errors and not lost and max(slowest.values()) < 0.25,
    )
    yield Row(
        "in that rush, from the last result until every viewer shows it",
        "",
        duration(load.caught_up),
    )
