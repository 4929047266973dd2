"""Starting Django, for the commands that need it."""

import os

from runewars_core.site.environment import SETTINGS_MODULE


def start_django() -> None:
    """Load the apps, for their templates and translations. Opens no database."""
    import django

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", SETTINGS_MODULE)
    django.setup()


def open_database() -> None:
    """Start Django and bring the database up to date. Import models only after this."""
    from django.core.management import call_command
    from django.db import DatabaseError, connection
    from django.db.migrations.executor import MigrationExecutor

    from runewars_core.engine.errors import Unreadable

    start_django()
    try:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False)
    except DatabaseError as error:
        name, cause = connection.settings_dict["NAME"], " ".join(str(error).split())
        raise Unreadable(f"{name}: the database could not be opened: {cause}") from error
