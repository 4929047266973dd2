from contextlib import suppress

import click

from frontend.cli.database import start_django
from frontend.cli.listening import LOOPBACK, port_option, take_port


@click.command()
@click.option("--host", default=LOOPBACK, show_default=True, help="The address to listen on.")
@port_option
def command(host: str, port: int) -> None:
    """Run one web process, with no worker and no migration. Start as many as you need."""
    start_django()
    from runewars_core.site.server import Server

    with suppress(KeyboardInterrupt):
        Server().run([take_port(host, port)])
