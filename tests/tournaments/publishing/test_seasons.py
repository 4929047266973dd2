from datetime import date
from uuid import uuid4

import pytest

from runewars_core.site.refusals import Forbidden, Invalid
from tests.tournaments.event_day import small_event
from tests.tournaments.publishing.published_events import claim, imported
from tournaments.publishing.seasons import season_table
from tournaments.publishing.selectors import season_events
from tournaments.publishing.services import remove_my_name, save_season


@pytest.fixture
def days(user):
    """Places: Ana, Cy, Dee, Ben; then Ben, Ana; then Ana, Cy."""
    return [
        imported(user, "1,Ana,200,Ben,0", "1,Cy,50,Dee,40", date=date(2026, 1, 1)),
        imported(user, "1,ben,90,ANA,10", date=date(2026, 2, 1)),
        imported(user, "1,Ana,90,Cy,10", date=date(2026, 3, 1)),
    ]


def season_of(user, days, key=None, **settings):
    settings = {"name": "Winter", "place_points": [10, 6, 3], **settings}
    return save_season(
        user=user, key=key or uuid4(), settings=settings, events=[d.event for d in days]
    )


def table(season):
    return [
        (r.rank, r.entrant.label, r.points) for r in season_table(season, season_events(season))
    ]


def test_points_by_place_and_for_taking_part(user, days):
    assert table(season_of(user, days)) == [
        (1, "Ana", 29),
        (2, "Cy", 14),
        (3, "ben", 12),
        (4, "Dee", 4),
    ]


def test_only_the_best_events_count(user, days):
    season = season_of(user, days, best_of=1)
    assert table(season) == [(1, "Ana", 11), (2, "ben", 11), (3, "Cy", 7), (4, "Dee", 4)]


def test_points_for_wins_tournament_points_and_the_size_of_the_field(user, days):
    awards = {"place_points": [], "attendance_points": 0, "win_points": 1000, "tp_points": 10}
    season = season_of(user, days[:1], field_points=1, **awards)
    assert [points for *_, points in table(season)] == [1103, 1062, 51, 10]


def test_players_level_in_everything_share_a_rank(user, days):
    assert [rank for rank, *_ in table(season_of(user, days[:1], place_points=[5]))] == [1, 2, 2, 2]


def test_an_event_counts_once_final_and_follows_corrections(user, days):
    season = season_of(user, [days[1], small_event(user)])
    assert table(season) == [(1, "ben", 11), (2, "ANA", 7)]
    days[1].score("ben", 10, 90, reason="Backwards")
    assert table(season) == [(1, "ANA", 11), (2, "ben", 7)]


def test_an_account_joins_two_spellings_and_parts_two_namesakes(user, make_user):
    days = [imported(user, f"1,{name},90,Sam,10") for name in ("Jon", "Jonathan")]
    jon = make_user("jon")
    claim(days[0], "Jon", jon)
    claim(days[1], "Jonathan", jon)
    for day in days:
        claim(day, "Sam", make_user(f"sam{day.event.pk}"))
    assert table(season_of(user, days)) == [(1, "Jonathan", 22), (2, "Sam", 7), (2, "Sam", 7)]


def test_a_removed_name_keeps_its_total(user, days, make_user):
    ana = make_user("ana")
    for day, name in zip(days, ("Ana", "ANA", "Ana"), strict=True):
        claim(day, name, ana)
    remove_my_name(user=ana, key=uuid4())
    assert table(season_of(user, days))[0] == (1, "Player 1", 29)


def test_a_retry_makes_one_season(user, days):
    key = uuid4()
    assert season_of(user, days, key) == season_of(user, days, key) != season_of(user, days)


def test_what_a_season_refuses(user, days, make_user):
    stranger = make_user("stranger")
    with pytest.raises(Forbidden):
        save_season(user=stranger, key=uuid4(), settings={}, season=season_of(user, days))
    with pytest.raises(Invalid, match="listed events and your own"):
        season_of(stranger, [small_event(user, rounds=0)])
    with pytest.raises(Invalid, match="Simulated"):
        season_of(user, [*days, imported(user, "1,Bot,1,Droid,0", simulated=True)])
    with pytest.raises(Invalid, match="whole numbers"):
        season_of(user, days, place_points=[-1])
