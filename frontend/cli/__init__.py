"""The `runewars` command.

Each command is a module here that defines `command`. It is imported only when it is run, so
the commands that need no database never load Django.
"""

import io
import sys
from importlib import import_module
from typing import Any

import click

from runewars_core import __version__
from runewars_core.engine.errors import Refused, Unreadable

COMMANDS = {
    "army": "Read, price and check an army list.",
    "backup": "Write all stored data to one file.",
    "beat": "On a server: start the periodic sweeps.",
    "cards": "List every card, and how far the engine plays it.",
    "manage": "Run one of Django's own commands, such as migrate.",
    "odds": "Work out the exact odds of an attack.",
    "pair": "Pair the next round of a results file.",
    "publish": "Write an event as a static site.",
    "render": "Draw a game as a picture, an animation or a viewer.",
    "replay": "Show a game's board after any entry.",
    "restore": "Load a backup into an empty site.",
    "serve": "Run the site and its worker.",
    "sign-in-link": "Print a one-time link that signs an account in.",
    "simulate": "Have bots play whole games.",
    "standings": "Rank a results file.",
    "verify": "Check game files against the rules.",
    "web": "On a server: run one web process.",
    "worker": "On a server: run the worker of one queue.",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name.replace('-', '_')}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(sorted(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Unreadable as error:
            message, status = str(error), 2
        except Refused as error:
            message, status = f"{error.message} ({error.rule})", 1
        except BrokenPipeError:
            raise  # Click ends quietly when the reader, such as `head`, has left.
        except OSError as error:
            cause = error.strerror or str(error)
            message, status = f"{error.filename}: {cause}" if error.filename else cause, 2
        click.echo(message, err=True)
        raise click.exceptions.Exit(status)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def cli() -> None:
    """Run events, review games and publish standings for Runewars Miniatures Game."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Windows gives a redirected stream a code page that lacks many players' names.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    cli(prog_name="runewars")
