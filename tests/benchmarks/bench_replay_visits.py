"""The bytes that `serve` sends to a phone that opens a finished 200-point game, twice."""

import asyncio
import gzip
import sys
import threading
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from tests.benchmarks.measure import Row
from tests.benchmarks.released import ROOT, released_source
from tests.fixtures.browser import SCREENS, chromium
from tests.fixtures.prerequisites import wait_until
from tests.fixtures.sites import Served

GAME = ROOT / "tests/samples/standard.jsonl.gz"
QUIET_SECONDS = 1.5


class Meter:
    """A relay on loopback that counts all that a server sends: headers and the live stream too."""

    def __init__(self, port):
        self.sent, self._port, listening = 0, port, Future()
        threading.Thread(target=asyncio.run, args=[self._serve(listening)], daemon=True).start()
        self.url = f"http://127.0.0.1:{listening.result()}"

    async def _serve(self, listening):
        server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        listening.set_result(server.sockets[0].getsockname()[1])
        await server.serve_forever()

    async def _relay(self, from_browser, to_browser):
        from_site, to_site = await asyncio.open_connection("127.0.0.1", self._port)
        copies = self._copy(from_browser, to_site, 0), self._copy(from_site, to_browser, 1)
        await asyncio.gather(*copies, return_exceptions=True)

    async def _copy(self, reader, writer, weight):
        while data := await reader.read(2**16):
            self.sent += weight * len(data)
            writer.write(data)
        writer.close()

    def visit(self, context, path):
        """In a new tab, until the game is shown and nothing more comes."""
        before, settled, page = self.sent, None, context.new_page()
        waiting = set()
        page.on("request", lambda asked: waiting.add(asked))
        for ending in ("requestfinished", "requestfailed"):
            page.on(ending, lambda asked: waiting.discard(asked))
        page.goto(self.url + path)
        page.wait_for_selector(".viewer[data-at]", timeout=90_000)
        while settled != self.sent or any(each.resource_type == "fetch" for each in waiting):
            settled = self.sent
            page.wait_for_timeout(1000 * QUIET_SECONDS)
        page.close()
        return settled - before


@contextmanager
def site_with_the_game(source):
    with TemporaryDirectory() as folder:
        program = (sys.executable, "-P", "-c", "from frontend.cli import main; main()")
        data, env = Path(folder, "data"), {"PYTHONPATH": str(source)}
        site = Served(["serve"], data, env, program=program).start()
        try:
            with httpx.Client(base_url=site.url, trust_env=False, timeout=90) as owner:
                owner.get(site.sign_in_link)
                owner.post(site.sign_in_link, headers={"X-CSRFToken": owner.cookies["csrftoken"]})
                stored = owner.post(
                    "/api/v1/games/uploads/",
                    files={"file": gzip.decompress(GAME.read_bytes())},
                    data={"visibility": "public"},
                    headers={"X-CSRFToken": owner.cookies["csrftoken"]},
                ).raise_for_status()
                path = f"/games/{stored.json()['game']['id']}/"
                wait_until(lambda: "verified" in owner.get(f"/api/v1{path}").text, "its check")
            yield Meter(site.port), path
        finally:
            site.stop()


def visits(browser, source):
    """By language, the bytes of a first visit and of a second."""
    sent = {}
    with site_with_the_game(source) as (meter, path):
        for language in ("en", "es"):
            with browser.new_context(locale=language, **SCREENS["phone"]) as context:
                sent[language] = [meter.visit(context, path) for _ in range(2)]
    return sent


def rows():
    with chromium() as browser, released_source() as release:
        ours, released = visits(browser, ROOT), visits(browser, release)

    def sizes(sent, turn):
        return f"{sent['en'][turn] / 1000:.1f} kB; in Spanish, {sent['es'][turn] / 1000:.1f} kB"

    for turn, (which, most) in enumerate((("first", 150), ("second", 10))):
        yield Row(
            work=f"a {which} visit to a replay",
            target=f"under {most} kB sent",
            ours=sizes(ours, turn),
            peer=f"release 0.1.0: {sizes(released, turn)}",
            met=all(each[turn] < most * 1000 for each in ours.values()),
        )
