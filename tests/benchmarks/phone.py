"""The least HTTP client that will do, since the load shares its two cores with the site."""

import asyncio
import gzip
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
        found = re.search(rb"\r\n%s: ([^\r]*)" % name.encode(), self.head, re.IGNORECASE)
        return found and found[1].decode()

    @property
    def content(self):
        return gzip.decompress(self.body) if self.header("content-encoding") else self.body


class Phone:
    """One connection to loopback, kept open."""

    def __init__(self, reader, writer, host):
        self.reader, self.writer, self.host = reader, writer, host

    @classmethod
    async def connected(cls, port, trust=None):
        """Over TLS, if given a certificate to `trust`."""
        tls = {"ssl": trust, "server_hostname": "localhost"} if trust else {}
        streams = await asyncio.open_connection("127.0.0.1", port, limit=2**20, **tls)
        return closing(cls(*streams, f"localhost:{port}"))

    def close(self):
        self.writer.close()

    def send(self, path, headers, body=None):
        content = b"" if body is None else msgspec.json.encode(body)
        lines = [f"{'POST' if content else 'GET'} {path} HTTP/1.1", f"Host: {self.host}"]
        lines.append("Accept-Encoding: gzip")
        if content:
            headers = {"Idempotency-Key": uuid4(), **headers}
        lines += [f"{name}: {value}" for name, value in headers.items()]
        if content:
            lines += [f"Content-Length: {len(content)}", "Content-Type: application/json"]
        self.writer.write("\r\n".join([*lines, "", ""]).encode() + content)

    async def ask(self, path, headers, body=None):
        self.send(path, headers, body)
        head = await self.reader.readuntil(b"\r\n\r\n")
        answer = Answer(int(head[9:12]), head, b"")
        if answer.header("transfer-encoding") == "chunked":
            return answer._replace(body=b"".join([chunk async for chunk in self._chunks()]))
        size = int(answer.header("content-length") or 0)
        return answer._replace(body=await self.reader.readexactly(size))

    async def _chunks(self):
        while size := int(await self.reader.readline(), 16):
            yield (await self.reader.readexactly(size + 2))[:-2]
        await self.reader.readline()
