"""Open pages as release 0.1.0's scripts ran them, where that differs from today."""

import asyncio
import re
from random import Random

from tests.benchmarks.load.open_page import REFRESH_GAP_SECONDS, OpenPage, PlayerPage

_rng = Random(1)


class ReleasedPage(OpenPage):
    """In a crowd it spreads its reloads, and may be sent an old page and told to ask again."""

    gap_growth = 1
    _again = None

    def hear(self, news):
        spread = re.search(rb"event: spread\ndata: .*: (\d+)", news)
        wait = _rng.random() * int(spread[1]) / 1000 if spread else 0
        asyncio.get_running_loop().call_later(wait, self.refresh)

    async def load_region(self):
        await OpenPage.load_region(self)
        if self._again:
            self._again.cancel()
        if again := self.answer.header("live-again"):
            wait = int(again) / 1000 * (1 + _rng.random() / 4) + REFRESH_GAP_SECONDS
            self._again = asyncio.get_running_loop().call_later(wait, self.refresh)


class ReleasedPlayerPage(PlayerPage):
    """It reloads as a whole, and its report is a page of its own."""

    gap_growth = 1

    async def load_region(self):
        await OpenPage.load_region(self)
        self.take_parts(self.answer.content.decode())

    async def report(self, table_id, slip):
        self.leave()
        await self.browser.get(self.kind, f"/events/{self.slug}/tables/{table_id}/?report")
        await self.browser.post("preview", f"{self.table_api(table_id)}preview/", slip, self.key)
        await self.browser.post("report", f"{self.table_api(table_id)}report/", slip, self.key)
        await self.visit(self.source)
