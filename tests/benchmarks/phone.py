"""The least HTTP client that will do, since the load shares its two cores with the site."""

import asyncio
import re
from contextlib import closing
from typing import NamedTuple
from uuid import uuid4

import msgspec


class Answer(NamedTuple):
    status: int
    head: bytes
    body: bytes

    def header(self, name):
        found = re.search(rb"\r\n%s: ([^\r]*)" % name.encode(), self.head)
        return found and found[1].decode()


class Phone:
    """One connection to loopback, kept open."""

    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer

    @classmethod
    async def connected(cls, port):
        return closing(cls(*await asyncio.open_connection("127.0.0.1", port, limit=2**20)))

    def close(self):
        self.writer.close()

    def send(self, path, headers, body=None):
        content = b"" if body is None else msgspec.json.encode(body)
        lines = [f"{'POST' if content else 'GET'} {path} HTTP/1.1", "Host: 127.0.0.1"]
        lines += [f"{name}: {value}" for name, value in headers.items()]
        if content:
            lines += [f"Content-Length: {len(content)}", "Content-Type: application/json"]
            lines.append(f"Idempotency-Key: {uuid4()}")
        self.writer.write("\r\n".join([*lines, "", ""]).encode() + content)

    async def ask(self, path, headers, body=None):
        self.send(path, headers, body)
        head = await self.reader.readuntil(b"\r\n\r\n")
        answer = Answer(int(head[9:12]), head, b"")
        size = int(answer.header("content-length") or 0)
        return answer._replace(body=await self.reader.readexactly(size))

    async def listen(self, channel):
        self.send(f"/live/?channel={channel}", {})
        await self.reader.readuntil(b"event: hello")
