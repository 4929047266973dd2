import pytest

from tests.tournaments.event_day import Day
from tests.tournaments.publishing.published_events import DAQAN, WAIQAR, imported
from tournaments.publishing.field_statistics import Share, field_of
from tournaments.publishing.selectors import field_events


@pytest.mark.parametrize(
    ("count", "sample", "low", "high"),
    [(5, 10, 0.2366, 0.7634), (0, 20, 0, 0.1611), (81, 263, 0.2553, 0.3662)],
)
def test_wilsons_interval(count, sample, low, high):
    share = Share("", "", count, sample)
    assert (share.low, share.high) == pytest.approx((low, high), abs=1e-4)


@pytest.fixture
def day(user):
    """The Waiqar list is the cheaper. It wins one of two games against the Daqan."""
    day = Day(user, listed=True, lists_shown=True, deployments=["Standoff"], objectives=["Bounty"])
    for name, army in zip("ABCDEFG", [DAQAN, WAIQAR] * 2 + [DAQAN] * 3, strict=True):
        day.add(name, army=army)
    day.seat("A B", "C D", "E F", "G")
    for winner in "ADE":
        day.score(winner, 100, 50)
    return day


def counts(shares):
    return {share.key: (share.count, share.sample) for share in shares}


def test_each_figure_has_its_own_sample(day):
    field = field_of(field_events())
    assert (field.events, field.games, field.lists) == (1, 3, 6)
    assert counts(field.factions) == {"daqan": (4, 6), "waiqar": (2, 6)}
    assert counts(field.win_rates) == {"daqan": (1, 2), "waiqar": (1, 2)}
    assert counts(field.deployments) == {"Standoff": (3, 3)}
    assert counts(field.units)["spearmen"] == (4, 6)
    day.score("A", 50, 100, reason="Backwards")
    field = field_of(field_events())
    assert counts(field.match_ups) == {"daqan waiqar": (0, 2)}
    assert counts(field.first_player) == {"all": (2, 2), "Bounty": (2, 2)}


def test_hidden_lists_stay_out_of_the_figures(day):
    day.do.update_event(changes={"lists_shown": False})
    field = field_of(field_events())
    assert (field.games, field.lists, field.units, field.first_player) == (3, 0, [], [])


def test_simulated_games_never_count_with_real_ones(day, user):
    imported(user, "1,Bot,9,Droid,1", simulated=True)
    assert field_of(field_events()).games == 3
    assert field_of(field_events(simulated=True)).games == 1
