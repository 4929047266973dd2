import logging
import os
import sys
import threading
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import click
import segno
from django.conf import settings
from django.db import connection

from frontend.cli.address_watch import AddressWatch
from frontend.cli.database import hold_data_folder, open_database, refuse_a_broken_site
from frontend.cli.listening import (
    EVERYWHERE,
    LOOPBACK,
    network_addresses,
    port_option,
    take_port,
    url_of,
)
from runewars_core.engine.errors import Unreadable
from runewars_core.site.drafts import open_draft
from runewars_core.site.web.server import Server

logger = logging.getLogger(__name__)


@click.command()
@click.option("--demo", is_flag=True, help="Add two simulated events, once.")
@click.option("--host", help=f"The address to listen on.  [default: {LOOPBACK}]")
@port_option
@click.option("--lan", is_flag=True, help="Let phones on this network in, and print a QR code.")
@click.option(
    "--autosave",
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder, such as a USB stick, to write each event's file to after every round.",
)
def command(demo: bool, host: str | None, port: int, lan: bool, autosave: Path | None) -> None:
    """Bring the database up to date, then run the site and its worker until Ctrl+C."""
    listener = take_port(host or (EVERYWHERE if lan else LOOPBACK), port)
    host, port = listener.getsockname()[:2]
    if autosave:
        os.environ["RUNEWARS_AUTOSAVE"] = str(_writable(autosave))
    hold_data_folder()
    refuse_a_broken_site()
    open_database()

    from runewars_core.site.accounts.one_time_links import sign_in_link
    from runewars_core.site.accounts.people import first_owner
    from runewars_core.site.jobs.embedded_worker import start_workers

    settings.LISTENING_ADDRESS = host
    everywhere = ip_address(host).is_unspecified
    url = settings.SITE_URL or url_of(LOOPBACK if everywhere else host, port)
    addresses = network_addresses() if everywhere else [host]
    if lan or not ip_address(host).is_loopback:
        settings.LAN_URL = url_of(addresses[0], port) if addresses else ""
        if everywhere and not settings.SITE_URL:
            AddressWatch(port).start()
        if not settings.PRODUCTION:
            # A venue's router may hand the laptop a new address in the middle of the day.
            settings.ALLOWED_HOSTS.append("*")

    click.echo(f"Runewars is at {click.style(url, bold=True)}  (Ctrl+C stops it)")
    click.echo(f"Its data is in {settings.DATA_DIR}")
    if settings.AUTOSAVE_DIR:
        click.echo(f"Events are saved to {settings.AUTOSAVE_DIR} after each round")
    if lan:
        _invite_the_room([url_of(address, port) for address in addresses])
    owner = first_owner()
    if not owner.has_usable_password():
        click.echo(
            f"\nSign in with this link, which works once:\n{url}{sign_in_link(user=owner)}\n"
        )

    start_workers()
    if demo:
        threading.Thread(target=_make_demo, name="demo", daemon=True).start()
    # A request gives up the interpreter at every query, and waits this long to get it back from a
    # worker that is drawing. The default is 5 ms.
    sys.setswitchinterval(0.0005)
    with suppress(KeyboardInterrupt):
        Server().run([listener])


def _writable(folder: Path) -> Path:
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise Unreadable(f"{folder}: events cannot be saved here: {error.strerror}.") from error
    file, trial = open_draft(folder)
    file.close()
    trial.unlink()
    return folder.resolve()


def _invite_the_room(urls: list[str]) -> None:

    if not urls:
        click.echo("\nThis machine is on no network. Join the wifi or start a hotspot.")
        return
    click.echo(f"\nPhones on this network open {click.style(urls[0], bold=True)}")
    segno.make_qr(urls[0]).terminal(compact=True, border=2)
    for url in urls[1:]:
        click.echo(f"If that does not answer, restart with --host for this address: {url}")


def _make_demo() -> None:

    from frontend.site.home import demo_in_the_making
    from runewars_core.site.accounts.people import first_owner

    try:
        with demo_in_the_making():
            from frontend.demo.create import make_demo

            make_demo(first_owner())
        click.echo("The demo is ready.")
    except Exception:
        logger.exception("The demo could not be made")
    finally:
        connection.close()
