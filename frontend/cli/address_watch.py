"""A venue's router may hand the laptop a new address in the middle of the day."""

import threading
import time
from contextlib import suppress

import click

from frontend.cli.listening import network_addresses, url_of
from runewars_core.site.web import lan_address

LOOK_SECONDS = 5


class AddressWatch:
    def __init__(self, port: int) -> None:
        self.port = port
        self.announced: list[str] = []
        self.ever_likely = False

    def choose(self) -> str | None:
        """An address that is already on paper is kept for as long as the laptop has it."""
        likely = network_addresses(unlikely=False)
        self.ever_likely |= bool(likely)
        # When the wifi drops, a virtual adapter's address is no stand-in for it.
        offered = likely if self.ever_likely else network_addresses()
        chosen = next((each for each in (*self.announced, *offered) if each in offered), None)
        if chosen and chosen not in self.announced:
            self.announced.append(chosen)
        return chosen

    def look(self) -> bool:
        """Whether anything has changed."""
        address = self.choose()
        return lan_address.follow(url_of(address, self.port) if address else "")

    def start(self) -> None:
        self.look()
        threading.Thread(target=self._keep_looking, name="address", daemon=True).start()

    def _keep_looking(self) -> None:
        while True:
            time.sleep(LOOK_SECONDS)
            with suppress(OSError):  # An adapter may go away while it is being read.
                if self.look():
                    now = lan_address.state()
                    lost = "This machine is on no network."
                    click.echo(lost if now.lost else f"Phones on this network now open {now.url}")
