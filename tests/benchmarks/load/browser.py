"""What a browser does for any page: connections, cookies, redirects and its cache."""

import re
import ssl
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import uuid4

from tests.benchmarks.phone import Phone

GIVES_UP_SECONDS = 30  # as the pages' scripts do


class Address(NamedTuple):
    """A port on loopback, over TLS if there is a certificate to `trust`."""

    port: int
    trust: ssl.SSLContext | None = None

    @property
    def origin(self):
        return f"{'https' if self.trust else 'http'}://localhost:{self.port}"


@dataclass
class Traffic:
    """What many browsers have asked for, and how it went."""

    seconds: dict = field(default_factory=lambda: defaultdict(list))  # by kind of request
    errors: list = field(default_factory=list)
    unanswered: int = 0
    last_answer: float = 0


class Failed(Exception):
    """A request failed, and is among the traffic's errors."""


class Browser:
    def __init__(self, address, traffic=None, cookies=None):
        self.address, self.traffic = address, traffic or Traffic()
        self.cookies = dict(cookies or {})
        self.requests = []
        self._idle, self._connections, self._cache = [], [], {}

    async def connect(self):
        connection = (await Phone.connected(*self.address)).thing
        self._connections.append(connection)
        return connection

    def close(self):
        for connection in self._connections:
            connection.close()

    async def get(self, kind, path, headers=None):
        place = (path, bool(headers))
        held = self._cache.pop(place, None)
        if held:
            headers = {**(headers or {}), "If-None-Match": held.header("etag")}
        answer = await self._ask(kind, path, headers or {})
        if answer.status == 302:
            return await self.get(kind, answer.header("location").partition("#")[0])
        answer = held if answer.status == 304 else answer
        if answer.header("etag"):
            self._cache[place] = answer
        return answer

    async def post(self, kind, path, body, headers=None):
        proof = {"X-CSRFToken": self.cookies.get("csrftoken", ""), "Origin": self.address.origin}
        proof["Idempotency-Key"] = uuid4()  # the same for a second try
        return await self._ask(kind, path, proof | (headers or {}), body)

    async def _ask(self, kind, path, headers, body=None):
        traffic, started = self.traffic, time.monotonic()
        self.requests.append(("GET" if body is None else "POST", path))
        if self.cookies:
            headers = {**headers, "Cookie": "; ".join(map("=".join, self.cookies.items()))}
        traffic.unanswered += 1
        try:
            answer = await self._send(path, headers, body)
        except (OSError, EOFError) as error:
            raise self._failure(f"{kind}: {error!r}") from error
        finally:  # One that is cut off by the end of the run has taken at least this long.
            traffic.unanswered -= 1
            traffic.last_answer = time.monotonic()
            traffic.seconds[kind].append(traffic.last_answer - started)
        if answer.status >= 400:
            raise self._failure(f"{kind}: {answer.status} at {path}: {answer.content[:200]}")
        if traffic.last_answer - started > GIVES_UP_SECONDS:
            traffic.errors.append(f"{kind}: timed out")
        for name, value in re.findall(rb"(?i)\r\nset-cookie: ([^=]+)=([^;]*)", answer.head):
            self.cookies[name.decode()] = value.decode()
        return answer

    async def _send(self, path, headers, body):
        """If the server has closed an idle connection, a browser tries a new one."""
        answer = None
        if self._idle:
            connection = self._idle.pop()
            with suppress(OSError, EOFError, RuntimeError):  # uvloop's, for a closed transport
                answer = await connection.ask(path, headers, body)
        if answer is None:
            connection = await self.connect()
            answer = await connection.ask(path, headers, body)
        self._idle.append(connection)
        return answer

    def _failure(self, words):
        self.traffic.errors.append(words)
        return Failed(words)
