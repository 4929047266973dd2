"""A page that is left open, doing what its scripts would. It fetches no static file."""

import asyncio
import html
import json
import re
from contextlib import suppress
from urllib.parse import urlencode

from tests.benchmarks.load.browser import Browser, Failed

REFRESH_GAP_SECONDS, GAP_GROWTH, LONGEST_GAP_SECONDS = 0.7, 1.25, 3  # as in partials.js
RELOAD = {"HX-Request": "true", "Live-Reload": "true"}


class OpenPage:
    """It finds its live region in its HTML, and reloads that when its channels change."""

    gap_growth = GAP_GROWTH

    def __init__(self, browser, kind):
        self.browser, self.kind, self.requests = browser, kind, browser.requests
        self._told, self._tasks, self._stream = asyncio.Event(), [], None
        self._loading = None

    @classmethod
    async def opened(cls, address, path, traffic=None, kind="page", cookies=None):
        page = cls(Browser(address, traffic, cookies), kind)
        await page.visit(path)
        page.requests.clear()
        return page

    async def visit(self, path):
        self.leave()
        self.answer = await self.browser.get(self.kind, path)
        text = self.answer.content.decode()
        self.take_page(text)
        channels, source = re.search(r'data-live="([^"]+)"[^>]*hx-get="([^"]+)"', text).groups()
        self.source = html.unescape(source)
        self._rendered_at = int(re.search(r'data-rendered-at="(\d+)', text)[1])
        self._stream = await self.browser.connect()
        self._stream.send(f"/live/?{urlencode({'channel': channels.split()}, doseq=True)}", {})
        await self._stream.reader.readuntil(b"event: hello\ndata: ")
        times = json.loads(await self._stream.reader.readline())
        if max(times.values()) > self._rendered_at:
            self.refresh()
        self._tasks = [asyncio.create_task(work) for work in (self._listen(), self._reload())]

    def leave(self):
        for task in self._tasks:
            task.cancel()
        if self._stream:
            self._stream.close()
        self._told.clear()

    def close(self):
        self.leave()
        if self._loading:
            self._loading.cancel()
        self.browser.close()

    def refresh(self):
        self._told.set()

    async def write(self, kind, path, body, headers=None):
        """As a form does, which then reloads its page's region, whatever the gap."""
        answer = await self.browser.post(kind, path, body, headers)
        self._load()
        return answer

    def take_page(self, text):
        """For a page that must know what it shows."""

    def hear(self, news):
        self.refresh()

    async def load_region(self):
        self.answer = await self.browser.get(self.kind, self.source, RELOAD)

    async def _listen(self):
        with suppress(OSError):
            while news := await self._stream.reader.read(2**16):
                if b"event: changed" in news:
                    self.hear(news)
        self.browser.traffic.errors.append(f"{self.kind}: its stream was cut")

    async def _reload(self):
        while await self._told.wait():
            gap = REFRESH_GAP_SECONDS
            while self._told.is_set():
                self._told.clear()
                if self._loading and not self._loading.done():
                    self._told.set()
                    await asyncio.sleep(gap)
                else:
                    self._load()
                    await asyncio.sleep(gap)
                    gap = min(gap * self.gap_growth, LONGEST_GAP_SECONDS)

    def _load(self):
        """htmx makes one request at a time for a region."""

        async def after(earlier):
            if earlier:
                await asyncio.wait([earlier])
            with suppress(Failed):
                await self.load_region()

        self._loading = asyncio.create_task(after(self._loading))


class PlayerPage(OpenPage):
    """A player's phone. A browser test holds it to the real page's requests."""

    table = None  # the number that it shows
    round = None

    def take_page(self, text):
        self.key = {"Player-Key": re.search(r'name="player-key" content="([^"]+)', text)[1]}
        self.slug = re.search(r"/events/([\w-]+)/me/", text)[1]
        self.take_parts(text)

    def take_parts(self, text):
        if have := re.search(r'name="have" value="([^"]*)', text):
            self.have = have[1]
        if shown := re.search(r'(?s)Round (\d+)</p>\s*<h2 class="stat">Table (\d+)', text):
            self.round, self.table = map(int, shown.groups())

    async def load_region(self):
        path = f"{self.source}?{urlencode({'have': self.have})}"
        answer = await self.browser.get(self.kind, path, RELOAD | self.key)
        self.take_parts(answer.content.decode())

    def table_api(self, table_id):
        return f"/api/v1/events/{self.slug}/tables/{table_id}/"

    async def report(self, table_id, slip):
        """Type both scores, see what they are worth, and send them."""
        await self.browser.post("preview", f"{self.table_api(table_id)}preview/", slip, self.key)
        await self.agree(table_id, slip)

    async def agree(self, table_id, slip):
        await self.browser.post("report", f"{self.table_api(table_id)}report/", slip, self.key)
        await self.load_region()  # at once, and again when it is told
