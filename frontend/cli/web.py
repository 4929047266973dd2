from contextlib import suppress

import click

from frontend.cli.database import hold_data_folder, refuse_a_broken_site
from frontend.cli.listening import LOOPBACK, port_option, take_port
from runewars_core.site import environment
from runewars_core.site.web.server import Server


@click.command()
@click.option("--host", default=LOOPBACK, show_default=True, help="The address to listen on.")
@port_option
def command(host: str, port: int) -> None:
    """Run one web process, with no worker and no migration. With Redis, start several."""
    hold_data_folder(shared=bool(environment.text("REDIS_URL")))
    refuse_a_broken_site()

    with suppress(KeyboardInterrupt):
        Server().run([take_port(host, port)])
