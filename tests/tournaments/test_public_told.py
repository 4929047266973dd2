import pytest

from runewars_core.site import live
from tests.tournaments.event_day import Day


@pytest.mark.django_db
def test_the_public_hears_of_a_draft_only_when_it_changes_what_they_see(user, monkeypatch):
    day, told = Day(user, "Ana", "Ben", "Cy", "Dee"), []
    day.play(1)
    monkeypatch.setattr(live, "publish", lambda *channels: told.extend(channels))

    def public_hears(write, **arguments):
        told.clear()
        write(**arguments)
        assert day.event.channel in told
        return day.event.public_channel in told

    def swap():
        first, second = (table.a for table in day.round.tables.all())
        day.do.swap_players(
            round=day.round, first=first, second=second, allow_rematches=True, confirm=True
        )

    assert not public_hears(day.do.pair_round)
    assert not public_hears(day.do.pair_again, round=day.round)
    assert not public_hears(swap)
    assert public_hears(day.do.publish_round, round=day.round)
    assert public_hears(swap)
