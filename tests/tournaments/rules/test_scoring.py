import pytest

from runewars_core.engine.errors import Refused, Unreadable
from tournaments.rules import (
    ByeAward,
    Ending,
    NeedsWinner,
    NoShow,
    Scoring,
    TableResult,
    score_game,
)


def worth(*result, scoring=None):
    """(Ana's TP, Ben's TP, Ana's MoV, Ben's MoV)"""
    outcome = score_game(TableResult(1, "Ana", "Ben", *result), scoring or Scoring())
    return outcome.points_a, outcome.points_b, outcome.margin_a, outcome.margin_b


@pytest.mark.rule("OP-4")
@pytest.mark.parametrize(
    ("margins", "points"),
    [
        ((1, 29), (6, 5)),
        ((30, 69), (7, 4)),
        ((70, 109), (8, 3)),
        ((110, 149), (9, 2)),
        ((150, 200), (10, 1)),
    ],
)
def test_both_edges_of_each_band(margins, points):
    for margin in margins:
        assert worth(10 + margin, 10) == (*points, margin, 0)
        assert worth(10, 10 + margin) == (*reversed(points), 0, margin)


@pytest.mark.rule("OP-3", "OP-4")
def test_a_score_can_pass_200_and_a_margin_cannot():
    assert worth(260, 10) == (10, 1, 200, 0)


@pytest.mark.rule("OP-5")
def test_a_bye_is_a_win_worth_8_and_70():
    outcome = score_game(TableResult(1, "Eli", ending=Ending.BYE))
    assert (outcome.winner, outcome.points_a, outcome.margin_a) == ("Eli", 8, 70)


@pytest.mark.rule("OP-6", "OP-7", "EV-16")
def test_a_concession_differs_from_stopping_to_score():
    assert worth(160, 0, Ending.CONCESSION) == (10, 0, 160, 0)
    assert worth(40, 0, Ending.CONCESSION) == (8, 0, 70, 0)
    assert worth(160, 120) == (7, 4, 40, 0)


@pytest.mark.rule("OP-6")
def test_a_conceder_with_more_tokens_still_loses():
    assert worth(20, 60, Ending.CONCESSION, "Ana") == (8, 0, 70, 0)


@pytest.mark.rule("OP-8", "OP-9")
def test_a_destroyed_army_is_scored_as_usual():
    assert worth(45, 0, Ending.DESTROYED) == (7, 4, 45, 0)


@pytest.mark.rule("OP-10")
def test_a_survivor_with_the_lower_score_wins_6_5():
    assert worth(18, 60, Ending.DESTROYED, "Ana") == (6, 5, 0, 0)


@pytest.mark.rule("OP-13", "OP-14")
@pytest.mark.parametrize("ending", [Ending.PLAYED, Ending.TIME])
def test_the_higher_score_wins_a_game_that_both_armies_survive(ending):
    assert worth(100, 140, ending) == (4, 7, 0, 40)
    with pytest.raises(Refused, match="lower score"):
        worth(100, 140, ending, "Ana")


@pytest.mark.rule("OP-12", "EV-15")
@pytest.mark.parametrize("result", [(95, 95), (0, 0, Ending.DESTROYED)])
def test_level_scores_ask_for_the_winner(result):
    with pytest.raises(NeedsWinner):
        worth(*result)


@pytest.mark.rule("OP-11")
def test_there_are_no_draws():
    assert worth(95, 95, Ending.PLAYED, "Ben") == (5, 6, 0, 0)


@pytest.mark.rule("OP-31")
def test_an_unpaired_loss_is_worth_nothing():
    assert worth(0, 0, Ending.ABSENT) == (0, 0, 0, 0)


@pytest.mark.rule("OP-32", "OP-33")
def test_a_no_show_is_scored_as_a_bye_unless_set_otherwise():
    assert worth(0, 0, Ending.NO_SHOW, "Ben") == (0, 8, 0, 70)
    assert worth(0, 0, Ending.NO_SHOW, "Ben", scoring=Scoring(bye=ByeAward(7, 30))) == (0, 7, 0, 30)
    own = Scoring(no_show=NoShow(10, 200, 1))
    assert worth(0, 0, Ending.NO_SHOW, "Ben", scoring=own) == (1, 10, 0, 200)


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (TableResult(1, "Ana", "Ana", 1, 2), "different players"),
        (TableResult(1, "Ana", None, 1, 2), "different players"),
        (TableResult(1, "Ana", "Ben", -1, 2), "negative"),
        (TableResult(1, "Ana", "Ben", 1, 1, winner="Cy"), "one of the game's players"),
        (TableResult(1, "Ana", "Ben", ending=Ending.BYE), "no opponent"),
        (TableResult(1, "Ana", ending=Ending.ABSENT, winner="Ana"), "no winner"),
    ],
)
def test_a_result_that_contradicts_itself_is_refused(game, cause):
    with pytest.raises(Refused, match=cause):
        score_game(game)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"bands": []}, "margin of 0"),
        ({"bands": [{"from": 0, "winner": 1, "loser": 0}] * 2}, "higher margin"),
        ({"bands": [{"from": 0, "winner": 1, "loser": 2}]}, "loser more points"),
        ({"margin_cap": -1}, "margin_cap"),
        ({"margin_cup": 1}, "margin_cup"),
        ({"tiebreaks": ["height"]}, "Choose from: mov, sos"),
        ({"tiebreaks": ["mov", "mov"]}, "twice"),
    ],
)
def test_unsound_settings_are_refused(settings, cause):
    with pytest.raises(Unreadable, match=cause):
        Scoring.from_dict(settings)
