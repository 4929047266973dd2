from types import SimpleNamespace

import pytest
from django.db import IntegrityError, connection, transaction

from runewars_core.site.triggers import allow_purge, append_only

pytestmark = pytest.mark.django_db


def run(statement):
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(statement)
        return cursor.rowcount


def make_ledger(**options):
    run("CREATE TABLE ledger (line integer)")
    editor = SimpleNamespace(connection=connection, execute=run)
    append_only("ledger", **options).code(None, editor)
    run("INSERT INTO ledger VALUES (1), (2)")


@pytest.mark.parametrize("statement", ["UPDATE ledger SET line = 3", "DELETE FROM ledger"])
@pytest.mark.parametrize("redactable", [False, True])
def test_rows_cannot_be_changed(statement, redactable):
    make_ledger(redactable=redactable)
    with pytest.raises(IntegrityError, match="ledger is append-only"):
        run(statement)


def test_a_purge_may_delete_but_not_update_and_its_permit_ends_with_it():
    make_ledger()
    with allow_purge():
        with allow_purge(), pytest.raises(IntegrityError):
            run("UPDATE ledger SET line = 3")
        assert run("DELETE FROM ledger WHERE line = 1") == 1
    with pytest.raises(IntegrityError):
        run("DELETE FROM ledger")


def test_a_redactable_table_may_be_updated_in_a_purge():
    make_ledger(redactable=True)
    with allow_purge():
        assert run("UPDATE ledger SET line = 3") == 2
