"""An empty database gets its tables at once, as the migrations would have left them.

Django builds every related model again for each step of each migration, which takes seconds and
grows with every release. A migration's data steps have nothing to do in an empty database. A test
compares the two results, so it fails if a migration ever leaves anything else behind.
"""

from collections.abc import Collection

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations import Migration
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import ProjectState

from runewars_core.site.triggers import CREATE_PERMIT, SetTriggers


def create_schema(connection: BaseDatabaseWrapper, migrations: Collection[Migration]) -> None:
    """Make the tables and record `migrations`, which are in order, in one transaction."""
    state = ProjectState()
    for migration in migrations:
        migration.mutate_state(state, preserve=False)
    recorder = MigrationRecorder(connection)
    recorder.ensure_schema()
    with connection.schema_editor() as editor:
        editor.execute(CREATE_PERMIT)
        for model in state.apps.get_models():
            if model._meta.can_migrate(connection):
                editor.create_model(model)
        for migration in migrations:
            for operation in migration.operations:
                if isinstance(operation, SetTriggers):
                    operation.code(state.apps, editor)
            recorder.record_applied(migration.app_label, migration.name)
