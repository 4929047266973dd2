"""Starting Django, for the commands that need it."""

import gc
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click
import django
from django.apps import apps
from django.core.management import call_command
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from runewars_core.engine.cards.loading import catalogue
from runewars_core.engine.errors import Unreadable
from runewars_core.site.db.folder_lock import holding
from runewars_core.site.db.schema import create_schema
from runewars_core.site.environment import SETTINGS_MODULE, data_folder


def start_django() -> None:
    """Load the apps. Makes the data folder, but opens no database."""

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", SETTINGS_MODULE)
    if not apps.ready:
        # What is loaded now stays for good, so the collector need never look through it.
        gc.disable()
        try:
            django.setup()
        finally:
            gc.freeze()
            gc.enable()


def hold_data_folder(*, shared: bool = False) -> None:
    """Keep the data folder until this command ends, or refuse if another has it.

    A site keeps pages and games in memory, and tells only its own viewers of a change.
    """
    start_django()
    click.get_current_context().with_resource(holding(data_folder(), shared=shared))


def start_templates() -> None:
    """Load the apps for their templates and translations alone, leaving the data folder be."""
    chosen = os.environ.get("RUNEWARS_DATA")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["RUNEWARS_DATA"] = scratch
        try:
            start_django()
        finally:
            del os.environ["RUNEWARS_DATA"]
            if chosen is not None:
                os.environ["RUNEWARS_DATA"] = chosen


@contextmanager
def database_errors() -> Iterator[None]:
    """Turn a database that is down, full or damaged into one plain message."""

    try:
        yield
    except DatabaseError as error:
        name, cause = connection.settings_dict["NAME"], " ".join(str(error).split())
        raise Unreadable(f"{name}: the database could not be used: {cause}") from error


def require_unicode() -> None:
    """`backup` does not ask, since it is the way out of such a database."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            (encoding,) = cursor.execute("SHOW server_encoding").fetchone()
        if encoding != "UTF8":
            raise Unreadable(
                f"{connection.settings_dict['NAME']}: the database's encoding is {encoding}, and "
                "must be UTF8. Make another with `createdb --encoding UTF8 --locale C.UTF-8 "
                "--template template0`. Move any data to it with `runewars backup` and `restore`."
            )


def refuse_a_broken_site() -> None:
    """Stop at the start for what would otherwise fail pages and tasks later."""
    catalogue()  # which reads the override file
    with suppress(OperationalError):  # A database that is down may come back.
        require_unicode()
    connection.close()  # A worker is about to fork.


def open_database() -> None:
    """Start Django and bring the database up to date. Import models only after this."""

    start_django()
    with database_errors():
        require_unicode()
        executor = MigrationExecutor(connection)
        if plan := executor.migration_plan(executor.loader.graph.leaf_nodes()):
            with holding(data_folder()):  # An older version may be serving from it.
                if executor.recorder.applied_migrations():
                    call_command("migrate", verbosity=0, interactive=False)
                else:
                    create_schema(connection, [migration for migration, _ in plan])
