import pytest
from msgspec.structs import replace

from runewars_core.engine.errors import Refused
from tests.tournaments.rules.invented_events import FIVE, TWO_ROUNDS, order
from tournaments.rules import (
    SEASON_POOLS,
    Stage,
    Status,
    Structure,
    TableResult,
    bracket,
    draw_card,
    rank,
    round_minutes,
    seed_cut,
    suggest_structure,
)


def beats(number, a, b):
    return TableResult(number, a, b, 100, 50, stage=Stage.CUT)


def sides(matches):
    return [(match.a, match.b) for match in matches]


@pytest.mark.rule("OP-34", "OP-35")
def test_seeds_1_and_2_can_meet_only_in_the_final():
    seeds, games = list("12345678"), []
    assert sides(bracket(seeds, []).next_round) == [("1", "8"), ("4", "5"), ("2", "7"), ("3", "6")]
    for number in (1, 2, 3):
        assert bracket(seeds, games).champion is None
        games += [beats(number, *sorted(two)) for two in sides(bracket(seeds, games).next_round)]
    assert games[-1].players == ("1", "2")
    assert (bracket(seeds, games).champion, bracket(seeds, games).next_round) == ("1", ())


@pytest.mark.rule("OP-35")
def test_the_bracket_is_not_reseeded_after_an_upset():
    games = [beats(1, *two) for two in ("81", "45", "27", "36")]
    assert sides(bracket(list("12345678"), games).next_round) == [("8", "4"), ("2", "3")]


def test_top_seeds_have_byes_in_a_cut_of_six():
    first, second, _final = bracket(list("123456"), []).rounds
    assert [match.walkover for match in first] == [True, False, True, False]
    assert sides(second) == [("1", None), ("2", None)]


@pytest.mark.rule("OP-36", "EV-12")
def test_the_next_player_enters_as_lowest_seed():
    players = [replace(p, status=Status.DROPPED) if p.id == "Cy" else p for p in FIVE]
    seeds = seed_cut(rank(players, TWO_ROUNDS), 4)
    assert seeds == ("Ana", "Dee", "Ben", "Eli")
    assert sides(bracket(seeds, []).next_round) == [("Ana", "Eli"), ("Dee", "Ben")]
    games = [*TWO_ROUNDS, beats(3, "Eli", "Ana"), beats(3, "Dee", "Ben"), beats(4, "Eli", "Dee")]
    assert order(rank(players, games, cut=seeds)) == "Eli Dee Ana Ben Cy"


@pytest.mark.rule("OP-37")
def test_a_later_drop_gives_the_opponent_a_bye():
    drawn = bracket(list("1234"), [beats(1, "1", "4"), beats(1, "2", "3")], withdrawn={"1"})
    assert (drawn.rounds[0][0].winner, drawn.champion, drawn.rounds[1][0].walkover) == (
        "1",
        "2",
        True,
    )


@pytest.mark.rule("OP-37")
def test_a_player_who_leaves_after_the_final_keeps_their_walkover():
    drawn = bracket(list("1234"), [beats(1, "2", "3"), beats(2, "1", "2")], withdrawn={"1", "4"})
    assert drawn.champion == "1"


@pytest.mark.rule("EV-15")
def test_a_level_semi_final_with_a_winner_leads_to_the_final():
    games = [TableResult(3, "1", "4", 95, 95, winner="4", stage=Stage.CUT), beats(3, "2", "3")]
    assert sides(bracket(list("1234"), games).next_round) == [("4", "2")]


@pytest.mark.rule("OP-25")
def test_a_swiss_game_between_the_finalists_does_not_decide_the_cut():
    assert bracket(["Ana", "Ben"], TWO_ROUNDS).champion is None


def test_a_cut_of_one_is_refused():
    with pytest.raises(Refused, match="two players"):
        seed_cut(rank(FIVE, []), 1)


@pytest.mark.rule("OP-21")
def test_suggested_structures():
    assert [suggest_structure(n).rounds for n in (4, 8, 9, 32, 33, 500)] == [2, 2, 3, 3, 4, 4]
    advanced = [suggest_structure(n, advanced=True) for n in (9, 28, 29, 44, 45, 90, 91)]
    assert [(s.rounds, s.cut) for s in advanced] == [
        (3, 2),
        (3, 2),
        (4, 2),
        (4, 2),
        (4, 4),
        (4, 4),
        (5, 4),
    ]
    assert suggest_structure(3) == Structure(3, round_robin=True)
    assert (round_minutes(Stage.SWISS), round_minutes(Stage.CUT, final=True)) == (90, 120)


@pytest.mark.rule("OP-38", "OP-39")
@pytest.mark.parametrize("seed", range(10))
def test_no_card_repeats_until_the_pool_is_spent(seed):
    pool, used = SEASON_POOLS[0].deployments, []
    for _ in range(6):
        used.append(draw_card(pool, used, seed=seed))
    assert sorted(used[:3]) == sorted(used[3:]) == sorted(pool)
    assert used[2] != used[3]
