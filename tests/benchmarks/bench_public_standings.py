"""The public standings of 128 players from a real `serve` on loopback, beside a static file."""

import asyncio
import re
import time

from django.conf import settings

from tests.benchmarks.bench_organized_play import store
from tests.benchmarks.measure import Row, database
from tests.fixtures.sites import Served
from tests.tournaments.rules.days import random_day

CONNECTIONS = 8
SECONDS = 2


async def visitor(port, path, until):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    request = f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n\r\n".encode()
    answers = size = 0
    while time.perf_counter() < until:
        writer.write(request)
        head = await reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), head
        size = int(re.search(rb"(?i)content-length: (\d+)", head)[1])
        await reader.readexactly(size)
        answers += 1
    writer.close()
    return answers, size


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
