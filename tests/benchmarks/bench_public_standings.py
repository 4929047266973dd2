"""The public standings of 128 players from a real `serve` on loopback, beside a static file."""

import asyncio
import time

from django.conf import settings

from tests.benchmarks.bench_organized_play import store
from tests.benchmarks.measure import Row, database
from tests.benchmarks.phone import Phone
from tests.fixtures.sites import Served
from tests.tournaments.rules.invented_events import random_day

CONNECTIONS = 8
SECONDS = 2


async def visitor(port, path, until):
    answers = 0
    with await Phone.connected(port) as phone:
        while time.perf_counter() < until:
            answer = await phone.ask(path, {})
            assert answer.status == 200, answer.head
            answers += 1
    return answers, len(answer.body)


async def load(port, path):
    until = time.perf_counter() + SECONDS
    counts = await asyncio.gather(*(visitor(port, path, until) for _ in range(CONNECTIONS)))
    return sum(answers for answers, _ in counts) / SECONDS, counts[0][1]


def rows():
    database()
    event = store(*random_day(128, 5))
    server = Served(["serve"], settings.DATA_DIR).start()
    try:
        (ours, size), (peer, _) = (
            max(asyncio.run(load(server.port, path)) for _ in range(3))
            for path in (f"/events/{event.slug}/", "/static/site/base.css")
        )
    finally:
        server.stop()
    yield Row(
        work="public standings of 128 players",
        target="1,000 requests a second",
        ours=f"{ours:,.0f} a second, {size / 1000:.1f} kB each",
        peer=f"a static file from the same server {peer:,.0f} a second",
        met=ours >= 1000,
    )
