"""Append-only tables, held by triggers on SQLite and on PostgreSQL.

A trigger lets a delete through only while `purge_permit` has a row. `allow_purge` adds that row
and removes it within one transaction, so no other connection ever sees it.

SQLite alters a table by rebuilding it, which drops its triggers: a migration that alters an
append-only table must end with `append_only` again.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import connection, migrations, transaction
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

CREATE_PERMIT = "CREATE TABLE IF NOT EXISTS purge_permit (granted integer)"
_NO_PERMIT = "NOT EXISTS (SELECT 1 FROM purge_permit)"
_POSTGRESQL_FUNCTION = f"""
CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_ARGV[0] = 'always' OR {_NO_PERMIT} THEN
        RAISE integrity_constraint_violation USING MESSAGE = TG_TABLE_NAME || ' is append-only';
    END IF;
    RETURN COALESCE(NEW, OLD);
END $$
"""


class SetTriggers(migrations.RunPython):
    """Unlike a step that changes data, it is run on a new database too."""


def append_only(table: str, *, redactable: bool = False) -> SetTriggers:
    """A migration operation after which `table` refuses UPDATE and DELETE (`IntegrityError`).

    Inside `allow_purge` its rows can be deleted, and updated too if it is `redactable`.
    """
    return SetTriggers(partial(_create, table, redactable), partial(_drop, table))


def _create(table: str, redactable: bool, apps: object, editor: BaseDatabaseSchemaEditor) -> None:
    _drop(table, apps, editor)
    editor.execute(CREATE_PERMIT)
    postgresql = editor.connection.vendor == "postgresql"
    if postgresql:
        editor.execute(_POSTGRESQL_FUNCTION)
    for action in _actions(editor):
        always = action == "update" and not redactable
        if postgresql:
            each = "STATEMENT" if action == "truncate" else "ROW"
            when = "always" if always else "unless purging"
            body = f"FOR EACH {each} EXECUTE FUNCTION refuse_change('{when}')"
        else:
            when = "" if always else f"WHEN {_NO_PERMIT}"
            body = f"{when} BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
        editor.execute(f"CREATE TRIGGER {table}_no_{action} BEFORE {action} ON {table} {body}")


def _drop(table: str, apps: object, editor: BaseDatabaseSchemaEditor) -> None:
    on_table = f" ON {table}" if editor.connection.vendor == "postgresql" else ""
    for action in _actions(editor):
        editor.execute(f"DROP TRIGGER IF EXISTS {table}_no_{action}{on_table}")


def _actions(editor: BaseDatabaseSchemaEditor) -> tuple[str, ...]:
    if editor.connection.vendor == "postgresql":
        return ("update", "delete", "truncate")
    return ("update", "delete")


@contextmanager
def allow_purge() -> Iterator[None]:
    """One transaction in which rows of append-only tables may be deleted. It can be nested."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM purge_permit")
        (depth,) = cursor.fetchone()
        cursor.execute("INSERT INTO purge_permit VALUES (%s)", [depth])
        yield
        cursor.execute("DELETE FROM purge_permit WHERE granted = %s", [depth])
