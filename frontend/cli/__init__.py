"""The `runewars` command.

Each command is a module here that defines `command`. It is imported only when it is run, so
the commands that need no database never load Django. A command imports what touches a model
inside its function, because Django refuses such an import until it has been set up.
"""

import io
import sys
from importlib import import_module
from typing import Any

import click

from frontend.cli.output import perhaps
from runewars_core import __version__
from runewars_core.engine.errors import Refused, Unreadable

SECTIONS = {
    "The site": {
        "serve": "Run the site and its worker.",
        "sign-in-link": "Print a one-time link that signs an account in.",
        "publish": "Write an event as a static site.",
        "backup": "Write all stored data to one file.",
        "restore": "Load a backup into an empty site.",
    },
    "Games": {
        "simulate": "Have bots play whole games.",
        "replay": "Show a game's board after any entry.",
        "verify": "Check game files against the rules.",
        "coach": "Say which orders cost a game, and how much was luck.",
        "render": "Draw a game as a picture, an animation or a viewer.",
    },
    "Results files": {
        "standings": "Rank a results file.",
        "pair": "Pair the next round of a results file.",
    },
    "Armies and cards": {
        "army": "Read, price and check an army list.",
        "cards": "List every card, and how far the engine plays it.",
        "odds": "Work out the exact odds of an attack.",
    },
    "On a server": {
        "web": "Run one web process.",
        "worker": "Run the worker of one queue.",
        "beat": "Start the periodic sweeps.",
        "manage": "Run one of Django's own commands, such as migrate.",
    },
}
COMMANDS = [name for commands in SECTIONS.values() for name in commands]


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if not ctx.resilient_parsing:
                ctx.fail(f"There is no command called {cmd_name}.{perhaps(cmd_name, COMMANDS)}")
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name.replace('-', '_')}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, commands in SECTIONS.items():
            with formatter.section(heading):
                formatter.write_dl(list(commands.items()))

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
    """Run events, review games and publish standings for Runewars Miniatures Game.

    To look around, start with `runewars serve --demo`. Every command takes --help. The site's data
    is kept in your user data folder, or in the one that RUNEWARS_DATA names.
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Windows gives a redirected stream a code page that lacks many players' names.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    cli(prog_name="runewars")
