"""A database as an earlier version left it: made by its migrations in turn, and with its rows.

A released migration never changes, and a backup holds every row as it was stored.
"""

import json
import zipfile
from functools import cache
from pathlib import Path

from django.core.management.sql import emit_post_migrate_signal
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from runewars_core.site.db.backup import restore_backup


def migrations_of(frozen):
    with zipfile.ZipFile(Path(frozen) / "site.zip") as backup:
        return {tuple(key) for key in json.loads(backup.read("manifest.json"))["migrations"]}


@cache
def _todays():
    return set(MigrationLoader(None).graph.nodes)


def is_behind(frozen):
    return migrations_of(frozen) < _todays()


def make(frozen):
    executor, wanted = MigrationExecutor(connection), migrations_of(frozen)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    state = executor.migrate(None, [s for s in plan if (s[0].app_label, s[0].name) in wanted])
    state.clear_delayed_apps_cache()
    emit_post_migrate_signal(0, False, connection.alias, apps=state.apps, plan=[])
    restore_backup(Path(frozen) / "site.zip", lambda *_: None, replace=False)
    assert MigrationLoader(connection).applied_migrations.keys() == wanted
