"""A minute of an event day, on loopback: PostgreSQL, Redis, both workers and a web process a core.

Both players of every table report, each game makes a move every two seconds, and every viewer
listens to the event. One viewer in fifty also fetches the standings again at each change, as
often as a page may. LOAD_SCALE shrinks all of it, the minute too.
"""

import asyncio
import itertools
import os
import resource
import time
from contextlib import ExitStack, suppress
from random import Random
from uuid import uuid4

import httpx
import msgspec
from django.conf import settings

from runewars_core.engine.bots import bot_command
from runewars_core.engine.view import View
from tests.benchmarks.measure import Row, duration, percentile
from tests.fixtures.servers import Postgres, Redis
from tests.fixtures.sites import Process, Served
from tests.services.faults import Writer, api_client, owners_token

SCALE = float(os.environ.get("LOAD_SCALE", 1))
TABLES, GAMES, VIEWERS, SECONDS = (max(1, round(full * SCALE)) for full in (256, 50, 1000, 60))
MOVE_SECONDS, RELOAD_SECONDS, GRACE_SECONDS = 2, 0.7, 60


class Load:
    def __init__(self, sites, staff):
        self.sites, self.staff, self.rng = itertools.cycle(sites), staff, Random(1)
        self.times, self.errors = {"report": [], "move": [], "standings": []}, []
        self.last_entry, self.last_heard, self.last_report = {}, {}, 0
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
        page = staff.api.get(f"{sites[0].url}/events/{self.slug}/").text
        self.channel = page.split('id="event" data-live="')[1].split('"')[0]

    async def ask(self, kind, path, headers, body=None):
        method, started = "GET" if body is None else "POST", time.perf_counter()
        headers = {**headers, "Idempotency-Key": str(uuid4())}
        try:
            url = next(self.sites).url + path
            response = await self.http.request(method, url, headers=headers, json=body)
            response.raise_for_status()
        except httpx.HTTPError as error:
            self.errors.append(repr(error))
            return None
        self.times[kind].append(time.perf_counter() - started)
        return response

    async def report(self, table):
        await asyncio.sleep(self.rng.random() * SECONDS)
        slip = {"score_a": 100 + table["number"], "score_b": 50}
        for side in "ab":
            key = {"Player-Key": self.keys[table[side]["number"]]}
            self.last_report = time.monotonic()
            await self.ask("report", f"/api/v1/{self.event}tables/{table['id']}/report/", key, slip)

    async def play(self, game):
        path = f"/api/v1/games/{game['id']}/"
        seats = {"Seat-Token": ",".join(seat["token"] for seat in game["seats"])}
        view, body = None, {"commands": []}
        await asyncio.sleep(self.rng.random() * MOVE_SECONDS)
        while time.monotonic() < self.end and not (view and view.board.result):
            if not (response := await self.ask("move", f"{path}commands/", seats, body)):
                return
            view = msgspec.convert(response.json()["view"], View)
            self.last_entry[game["id"]] = view.sequence
            if view.decisions:
                command = bot_command("random", view.board, view.decisions[0], self.rng)
                body = {"commands": [msgspec.to_builtins(command)]}
            await asyncio.sleep(MOVE_SECONDS)

    async def connect(self):
        reader, writer = await asyncio.open_connection("127.0.0.1", next(self.sites).port)
        request = f"GET /live/?channel={self.channel} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"
        writer.write(request.encode())
        await reader.readuntil(b"event: hello")
        return reader, writer

    async def watch(self, number, reader):
        while heard := await reader.read(2**16):
            if b"event: changed" in heard:
                self.last_heard[number] = time.monotonic()
                if number % 50 == 0:
                    await self.ask("standings", f"/events/{self.slug}/", {"HX-Request": "true"})
                    await asyncio.sleep(RELOAD_SECONDS)
        self.errors.append("a viewer was cut off")

    def behind(self):
        return sum(self.last_heard.get(n, 0) < self.last_report for n in range(VIEWERS))

    async def run(self):
        async with httpx.AsyncClient(trust_env=False, timeout=30) as self.http:
            lines = [await self.connect() for _ in range(VIEWERS)]
            watching = [asyncio.create_task(self.watch(n, r)) for n, (r, _) in enumerate(lines)]
            self.end = time.monotonic() + SECONDS
            with suppress(TimeoutError):  # What is unfinished then counts as lost.
                async with asyncio.timeout(SECONDS + GRACE_SECONDS):
                    await asyncio.gather(
                        *map(self.report, self.tables), *map(self.play, self.games)
                    )
                    while self.behind():
                        await asyncio.sleep(0.1)
            for task, (_reader, writer) in zip(watching, lines, strict=True):
                task.cancel()
                writer.close()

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
    with Postgres() as postgres, Redis() as redis, ExitStack() as running:
        data = settings.DATA_DIR
        env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        token = owners_token(data, env)
        workers = [Process(["worker", queue], data, env) for queue in ("check", "render")]
        sites = [Served(["web"], data, env) for _ in range(min(os.cpu_count() or 1, 8))]
        for process in (*workers, *sites):
            running.callback(process.start().stop)
        load = Load(sites, Writer(running.enter_context(api_client(sites[0], token))))
        asyncio.run(load.run())
        lost = load.lost()
    slowest = {kind: percentile(times or [GRACE_SECONDS], 95) for kind, times in load.times.items()}
    figures = [f"{kind} {duration(slowest[kind])} ({len(load.times[kind])})" for kind in slowest]
    yield Row(
        f"{TABLES} tables report in {SECONDS} s, with {GAMES} games and {VIEWERS} viewers",
        "no errors, nothing lost, p95 under 250 ms",
        f"{len(load.errors)} errors, {lost} lost; p95 (requests): {', '.join(figures)}",
        met=not load.errors and not lost and max(slowest.values()) < 0.25,
    )
