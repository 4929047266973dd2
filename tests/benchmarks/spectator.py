"""Someone who watches a game, and asks for what the review page's script would.

It follows the page that it is given, so the release's page makes it behave as that one did.
"""

import asyncio
import html
import json
import re
from contextlib import ExitStack
from urllib.parse import urlencode

from tests.benchmarks.phone import Phone


class Spectator(ExitStack):
    """`requests` are its paths, apart from static files and the live stream."""

    def __init__(self, language):
        super().__init__()
        self.headers = {"Accept-Language": language}
        self.requests, self.length, self._phone = [], 0, None

    async def open(self, port, path):
        self._port = port
        page = (await self._get(path)).decode()
        viewer = re.search(r'data-part="viewer"[^>]*', page)[0]
        self._page = {k: html.unescape(v) for k, v in re.findall(r'data-([\w-]+)="(.*?)"', viewer)}
        self._notes = self._page.get("notes-digest")
        await self._fetch_film()
        await self._fetch_notes()
        self._line = self.enter_context(await Phone.connected(port))
        self._line.send(f"/live/?{urlencode({'channel': self._page['channel']})}", {})
        await self._next("hello")

    async def follow(self, length):
        """Hear messages, and act on each, until it has that many entries."""
        while self.length < length:
            message = (await self._next("changed")).get("carried", {}).get(self._page["channel"])
            if message and message["reel"] and message["reel"]["since"] in (0, self.length):
                self.length = message["length"]
            if not message or message["length"] > self.length:
                await self._fetch_film()
            if not message or message["notes"] != self._notes:
                await self._fetch_notes()
                self._notes = message and message["notes"]

    async def _next(self, last):
        """The data of each event by its name, up to this one."""
        events = {}
        while last not in events:
            text = await asyncio.wait_for(self._line.reader.readuntil(b"\n\n"), 120)
            name, data = re.search(rb"event: (\w+)\ndata: (.*)", text).groups()
            events[name.decode()] = json.loads(data)
        return events

    async def _fetch_film(self):
        query = f"?side={self._page['side']}&after={self.length}"
        reel = json.loads(await self._get(self._page["film-url"] + query))
        steps = reel["steps"]  # The release sends a list of them.
        self.length = reel["since"] + len(steps["lines"] if "drawings" in reel else steps)

    async def _fetch_notes(self):
        await self._get(self._page["notes-url"])

    async def _get(self, path):
        self.requests.append(path)
        if self._phone is None or self._phone.reader.at_eof():
            self._phone = self.enter_context(await Phone.connected(self._port))
        answer = await self._phone.ask(path, self.headers)
        assert answer.status == 200, answer.head
        return answer.content
