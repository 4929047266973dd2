"""The HTTP server, as `serve`, `web` and the tests all run it."""

import asyncio
import gc
import socket
import sys
from contextlib import suppress

import uvicorn

from runewars_core.site.live.hub import hub

if sys.platform != "win32":
    import resource

OPEN_FILES = 10_240  # The most that macOS allows.


class Server(uvicorn.Server):
    def __init__(self) -> None:
        super().__init__(
            uvicorn.Config(
                "runewars_core.site.web.asgi:application",
                lifespan="on",
                ws="none",
                # Its own access log would hold private links.
                access_log=False,
                log_config=None,
                proxy_headers=False,
                server_header=False,
                timeout_keep_alive=75,
                timeout_graceful_shutdown=5,
            )
        )

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        _allow_many_connections()
        await super().startup(sockets)
        # What is loaded by now stays for good, and walking it would pause every request.
        gc.freeze()
        # Most garbage is a request's, and is young. Rarer full passes would each take a second.
        gc.set_threshold(700, 50, 10)
        # The event loop gives up its turn at every socket, and by default waits 5 ms for another.
        sys.setswitchinterval(0.0005)
        self._listening = {each.getsockname()[:2]: each for each in sockets or ()}

    async def on_tick(self, counter: int) -> bool:
        # On Windows, asyncio closes the port for good if a phone drops while it is connecting.
        for place, (address, listener) in enumerate(self._listening.items()):
            if listener.fileno() == -1:
                with suppress(OSError):  # The next tick tries again.
                    self._listening[address] = listener = listen(*address)
                    self.servers[place] = await asyncio.get_running_loop().create_server(
                        self._protocol, sock=listener, backlog=self.config.backlog
                    )
        return await super().on_tick(counter)

    def _protocol(self) -> asyncio.Protocol:
        return self.config.http_protocol_class(  # type: ignore[call-arg]
            config=self.config, server_state=self.server_state, app_state=self.lifespan.state
        )

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        hub.hang_up()
        await super().shutdown(sockets)


def _allow_many_connections() -> None:
    """Each live viewer is an open file, and a shell allows 256 on macOS or 1,024 on Linux."""
    if sys.platform != "win32":
        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(most, OPEN_FILES)
        if 0 < allowed < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def listen(host: str, port: int) -> socket.socket:
    """Take the port before anything slow is done, so that a port in use is reported at once."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=2048)
    # Connections inherit this. Without it, a response's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
