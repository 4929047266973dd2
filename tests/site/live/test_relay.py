"""A subscription to Redis that falls silent, behind a proxy that can stop passing bytes on."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

import pytest

from runewars_core.site.live import relay
from runewars_core.site.live.hub import Hub


class Link:
    def __init__(self, url):
        self.port, self.open, self.silent = urlsplit(url).port, [], []

    def fall_silent(self):
        """New connections work. The open ones say nothing more, and are not closed."""
        self.silent = list(self.open)

    async def carry(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.port)
        self.open.append(writer)

        async def copy(source, target):
            with suppress(OSError):
                while data := await source.read(4096):
                    if writer not in self.silent:
                        target.write(data)
            target.close()

        await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))


@pytest.fixture
def relayed(redis_server, settings, monkeypatch):
    settings.REDIS_URL = redis_server.url
    monkeypatch.setattr(relay, "hub", hub := Hub())
    monkeypatch.setattr(relay, "QUIET_SECONDS", 0.1)
    monkeypatch.setattr(relay, "ANSWER_SECONDS", 2)
    monkeypatch.setattr(relay, "RETRY_SECONDS", 0)

    @asynccontextmanager
    async def start():
        link = Link(redis_server.url)
        proxy = await asyncio.start_server(link.carry, "127.0.0.1", 0)
        with hub.listening({"score", "other"}) as page:
            url = f"redis://127.0.0.1:{proxy.sockets[0].getsockname()[1]}"
            task = asyncio.create_task(relay.listen(url))
            await told(page)  # It knows nothing of the time before it began.
            yield link, page
            task.cancel()
        proxy.close()

    return start


async def told(page):
    await asyncio.wait_for(page.woken.wait(), 60)
    page.woken.clear()
    changed, page.changed = page.changed, set()
    return changed


def run(coroutine):
    """In a thread, as the browser's fixture may keep a loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def test_a_change_during_a_silence_is_caught_up(relayed):
    async def silence():
        async with relayed() as (link, page):
            link.fall_silent()
            relay.send("score")
            return await told(page)

    assert "score" in run(silence())


def test_a_silence_in_which_nothing_changed_tells_nobody(relayed):
    async def silence():
        async with relayed() as (link, page):
            asked = relay.client().info("commandstats")["cmdstat_get"]["calls"]
            link.fall_silent()
            while relay.client().info("commandstats")["cmdstat_get"]["calls"] == asked:
                await asyncio.sleep(0.02)
            relay.send("score")
            return await told(page)

    assert run(asyncio.wait_for(silence(), 60)) == {"score"}


def test_a_silence_is_noticed_and_mended_within_twenty_seconds():
    noticing = relay.QUIET_SECONDS + relay.ANSWER_SECONDS
    assert noticing + relay.RETRY_SECONDS + 2 * relay.ANSWER_SECONDS < 20


def test_every_process_gives_a_change_the_same_time():
    first, second = Hub(), Hub()
    at = max(first.changed_at("score"), second.changed_at("score")) + 50
    for hub in (first, second):
        hub.deliver("score", at)
        hub.deliver("score", at - 20)  # from a machine whose clock is behind
    assert first.changed_at("score") == second.changed_at("score") == at + 1
