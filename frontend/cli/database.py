"""Starting Django, for the commands that need it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from runewars_core.engine.errors import Unreadable
from runewars_core.site.environment import SETTINGS_MODULE


def start_django() -> None:
    """Load the apps, for their templates and translations. Opens no database."""
    import django
    from django.apps import apps

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", SETTINGS_MODULE)
    if not apps.ready:
        django.setup()


@contextmanager
def database_errors() -> Iterator[None]:
    """Turn a database that is down, full or damaged into one plain message."""
    from django.db import DatabaseError, connection

    try:
        yield
    except DatabaseError as error:
        name, cause = connection.settings_dict["NAME"], " ".join(str(error).split())
        raise Unreadable(f"{name}: the database could not be used: {cause}") from error


def open_database() -> None:
    """Start Django and bring the database up to date. Import models only after this."""
    from django.core.management import call_command
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    start_django()
    with database_errors():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False)
