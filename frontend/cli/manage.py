import click
from django.core.management import execute_from_command_line

from frontend.cli.database import database_errors, require_unicode, start_django


@click.command(context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def command(arguments: tuple[str, ...]) -> None:
    """Run one of Django's own commands."""

    start_django()
    with database_errors():
        if arguments[:1] == ("migrate",):
            require_unicode()
        execute_from_command_line(["runewars manage", *arguments])
