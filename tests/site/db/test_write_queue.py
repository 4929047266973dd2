from contextlib import suppress

import pytest
from django.db import OperationalError, connection, transaction

from runewars_core.site.db.snapshots import snapshot
from runewars_core.site.db.sqlite import base

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has its own queues"),
]
is_taken = base._writing.locked


def test_the_queue_is_held_only_while_a_write_transaction_is_open():
    seen = {}

    def before_beginning(execute, sql, *others):
        seen.setdefault("in a pause before it", is_taken())
        return execute(sql, *others)

    with connection.execute_wrapper(before_beginning), transaction.atomic():
        transaction.on_commit(lambda: seen.update({"after its commit": is_taken()}))
        with transaction.atomic():
            pass
        seen["after a savepoint"] = is_taken()
    with snapshot():
        seen["in a snapshot"] = is_taken()
    with suppress(ZeroDivisionError), transaction.atomic():
        raise ZeroDivisionError
    seen["after a rollback"] = is_taken()
    with transaction.atomic():
        connection.close()
    seen["after closing"] = is_taken()

    assert len(seen) == 6
    assert [when for when, taken in seen.items() if taken] == ["after a savepoint"]


def test_a_writer_that_another_process_keeps_out_leaves_the_queue():
    other, kept_out = connection.copy(), connection.copy()
    kept_out.settings_dict["OPTIONS"]["timeout"] = 0
    other.ensure_connection()
    other.connection.execute("BEGIN IMMEDIATE")
    try:
        with pytest.raises(OperationalError, match="locked"):
            kept_out.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)
        assert not is_taken()
    finally:
        other.close()
        kept_out.close()
