from datetime import UTC, date, datetime

import pytest
from django.forms.models import model_to_dict

from replays.models import LogEntry, Seat, StoredGame
from runewars_core.site.db.rows import row_where, rows_where, take_values, update_row
from tests.replays.stored_games import new_game, orders, send
from tests.tournaments.event_day import ARMY, small_event
from tournaments.models import Entrant, Event, Receipt, Report, Round, Table

pytestmark = pytest.mark.django_db


def values(row):
    return [(type(value), value) for name, value in vars(row).items() if name != "_state"]


def test_rows_come_as_the_orm_gives_them(user):
    day, game = small_event(user, rounds=1, date=date(2026, 5, 2)), new_game()
    day.do.submit_list(entrant=day["Ana"], army=ARMY)
    day.start_round()
    day.report(day.round.tables.first().a.name, 140, 100)
    send(game, 0, orders(game, 0))
    for model in (Event, Entrant, Round, Table, Report, Receipt, StoredGame, Seat, LogEntry):
        expected = list(map(values, model.objects.order_by("id")))
        assert expected
        assert list(map(values, rows_where(model, "id > %s ORDER BY id", [0]))) == expected


@pytest.mark.parametrize("text", ["' OR 1=1 --", "%s", "a\0b"])
def test_a_users_text_is_only_a_value(user, text):
    small_event(user, rounds=0)
    assert row_where(Event, "slug = %s", [text]) is None


def test_taking_values_forgets_what_was_read_through_the_old_ones(user):
    day = small_event(user, rounds=1)
    table = Table.objects.prefetch_related("reports").select_related("result").first()
    day.do.undo_result(table=day.table("Ana"), version=table.version)
    day.report("Ana", 10, 0)
    take_values(table, row_where(Table, "id = %s", [table.pk]))
    assert model_to_dict(table) == model_to_dict(day.table("Ana"))
    assert (table.result, len(table.reports.all())) == (None, 1)


def test_an_update_stores_the_named_fields_of_one_row():
    game, other = new_game(), new_game()
    before, noon = model_to_dict(other), datetime(2026, 5, 2, 12, tzinfo=UTC)
    game.awaited, game.played_at, game.winner, game.title = [1], noon, None, "Not named"
    update_row(game, ["awaited", "played_at", "winner"])
    stored = StoredGame.objects.get(played_at=noon)
    assert (stored, stored.awaited, stored.winner) == (game, [1], None)
    assert stored.title != "Not named"
    assert model_to_dict(StoredGame.objects.get(pk=other.pk)) == before
