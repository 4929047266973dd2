"""The real `serve` process: idle, and with 1,000 live viewers. Memory is read from /proc."""

import asyncio
import re
import resource
import sys
import time
from pathlib import Path
from statistics import median
from uuid import uuid4

import httpx
from django.conf import settings

from runewars_core.site.live.hub import LONGEST_REST_SECONDS
from tests.benchmarks.measure import Row, database, duration
from tests.fixtures.sites import Served

VIEWERS = 1000
QUIET_SECONDS = LONGEST_REST_SECONDS + 1


def megabytes(site):
    status = Path(f"/proc/{site.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024


async def watch(site, channel, change):
    """Memory added by the viewers, and the time from asking for a change until all have heard."""

    async def connect():
        reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
        writer.write(f"GET /live/?channel={channel} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        await reader.readuntil(b"event: hello")
        return reader, writer

    change()
    before = megabytes(site)
    viewers = [await connect() for _ in range(VIEWERS)]
    added, times = megabytes(site) - before, []
    for _ in range(3):
        await asyncio.sleep(QUIET_SECONDS)
        start = time.perf_counter()
        change()
        for reader, _writer in viewers:
            await reader.readuntil(b"event: changed")
        times.append(time.perf_counter() - start)
    for _reader, writer in viewers:
        writer.close()
    return added, median(times)


def start_up(site):
    times = []
    for _ in range(3):
        start = time.perf_counter()
        site.start()
        httpx.get(site.url, trust_env=False).raise_for_status()
        times.append(time.perf_counter() - start)
        time.sleep(2)
        memory = megabytes(site)
        site.stop()
    return min(times), memory


def rows():
    database()
    from runewars_core.site.accounts import people, tokens
    from tests.tournaments.event_day import small_event

    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    owner = people.first_owner()
    event = small_event(owner).event
    token = tokens.create_token(user=owner, name="benchmark", key=uuid4())
    site = Served(["serve"], settings.DATA_DIR)
    peer = Served(
        [], settings.DATA_DIR, program=[sys.executable, "-m", "tests.benchmarks.live_peer"]
    )

    ready, memory = start_up(site)
    yield Row(
        "`serve`, idle",
        "under 200 MB; ready in 3 s",
        f"{memory:.0f} MB; home page in {duration(ready)}",
        met=memory < 200 and ready < 3,
    )

    with httpx.Client(headers={"Authorization": f"Bearer {token}"}, trust_env=False) as client:

        def rename():
            url = f"{site.url}/api/v1/events/{event.slug}/"
            client.patch(url, json={"venue": uuid4().hex}).raise_for_status()

        figures = []
        for server, change in ((site, rename), (peer, lambda: client.get(f"{peer.url}/healthz"))):
            server.start()
            try:
                figures.append(asyncio.run(watch(server, event.public_channel, change)))
            finally:
                server.kill()
    (added, last), (peer_added, peer_last) = figures
    yield Row(
        "1,000 live viewers are told of a write over HTTP",
        "the last has it within 200 ms; under 50 MB added",
        f"{duration(last)}; {added:.0f} MB",
        f"a Django async view, with no write: {duration(peer_last)}; {peer_added:.0f} MB",
        met=last < 0.2 and added < 50,
    )
