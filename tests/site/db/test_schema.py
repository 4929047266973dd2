"""A new database, made at once, against the test database, which the migrations made in turn."""

import re

import pytest
from django.db import connection, connections
from django.db.migrations.executor import MigrationExecutor

from runewars_core.site.db.backup import DJANGO_OWN
from runewars_core.site.db.schema import create_schema

pytestmark = [pytest.mark.slow, pytest.mark.django_db]

TRIGGERS = {
    "sqlite": "SELECT sql FROM sqlite_master WHERE type IN ('trigger', 'view')",
    "postgresql": "SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal",
}


@pytest.fixture
def empty(request, tmp_path):
    on_sqlite = connection.vendor == "sqlite"
    other = connections["empty"] = connection.copy("empty")
    other.settings_dict["NAME"] = (
        str(tmp_path / "empty.sqlite3")
        if on_sqlite
        else request.getfixturevalue("postgres_url").rpartition("/")[2]
    )
    yield other
    other.close()
    del connections["empty"]


def plan_for(database):
    executor = MigrationExecutor(database)
    return [step for step, _ in executor.migration_plan(executor.loader.graph.leaf_nodes())]


def described(database):
    """All but the order of columns, and the names that Django makes up from a table's old name."""
    look, found = database.introspection, {}
    with database.cursor() as cursor:
        for table in look.table_names(cursor):
            columns = {column.name: column for column in look.get_table_description(cursor, table)}
            constraints = [
                (re.sub(r".*(_[0-9a-f]{8}|_pkey|_check|_key|__|^fk_).*", "", name), str(constraint))
                for name, constraint in look.get_constraints(cursor, table).items()
            ]
            cursor.execute(f"SELECT count(*) FROM {table}")
            rows = None if table.startswith((*DJANGO_OWN, "django_content")) else cursor.fetchone()
            found[table] = columns, sorted(constraints), rows
        cursor.execute(TRIGGERS[database.vendor])
        return found | {"triggers": sorted(cursor.fetchall())}


def test_a_new_database_is_what_the_migrations_make(empty):
    create_schema(empty, plan_for(empty))

    assert plan_for(empty) == []
    made, migrated = described(empty), described(connection)
    assert made.keys() == migrated.keys()
    for name in migrated:
        assert made[name] == migrated[name], name
    assert len(made["triggers"]) >= 4


def test_a_first_start_that_is_interrupted_leaves_a_database_that_is_still_new(empty):
    def fail_after_the_tables(execute, sql, *rest):
        if sql.startswith("CREATE TRIGGER"):
            raise KeyboardInterrupt
        return execute(sql, *rest)

    plan = plan_for(empty)
    with pytest.raises(KeyboardInterrupt), empty.execute_wrapper(fail_after_the_tables):
        create_schema(empty, plan)
    empty.close()

    assert empty.introspection.table_names() == ["django_migrations"]
    assert plan_for(empty) == plan
