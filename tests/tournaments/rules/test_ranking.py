import re
from fractions import Fraction

import pytest
from msgspec.structs import replace

from tests.manual_pages import ROOT, examples, run_example_test
from tests.tournaments.rules.invented_events import (
    FIVE,
    ROUND_1,
    TWO_ROUNDS,
    absent,
    by_name,
    bye,
    field,
    order,
    random_day,
)
from tournaments.files import standings_rows
from tournaments.rules import (
    POINTS,
    TIEBREAKS,
    Band,
    ByeAward,
    Ending,
    Player,
    Scoring,
    Stage,
    Status,
    TableResult,
    rank,
    tiebreaks,
)


@pytest.mark.rule("OP-15", "OP-16")
def test_points_then_margin_then_schedule():
    assert [(s.rank, s.player.name, s.tp, s.mov, s.sos) for s in rank(FIVE, TWO_ROUNDS)] == [
        (1, "Ana", 17, 200, 4.75),
        (2, "Dee", 15, 155, 4.75),
        (3, "Cy", 10, 20, 8),
        (4, "Ben", 9, 70, 8.5),
        (5, "Eli", 9, 70, 7.5),
    ]


@pytest.mark.rule("EV-3")
def test_a_bye_counts_as_a_win():
    eli = rank(FIVE, ROUND_1)[1]
    assert (eli.player.name, eli.tp, eli.mov, eli.wins, eli.sos) == ("Eli", 8, 70, 1, 0)


@pytest.mark.rule("OP-17", "EV-13")
def test_a_bye_is_not_an_opponent_but_counts_for_one():
    standings = by_name(rank(FIVE, TWO_ROUNDS))
    records = {name: standing.record for name, standing in standings.items()}
    ben = TIEBREAKS["sos"].working(records["Ben"], records)
    assert [(term.value, term.detail) for term in ben.terms] == [(8.5, "17 ÷ 2"), (None, "")]
    assert TIEBREAKS["sos"].working(records["Ana"], records).sum == "(4.50 + 5.00) ÷ 2 = 4.75"
    assert POINTS.working(records["Ana"], records).sum == "10 + 7 = 17"


@pytest.mark.rule("OP-18")
def test_the_stored_lot_settles_a_full_tie_whatever_the_order_given():
    players = [Player("a", "Ana", lot=9), Player("b", "Ben", lot=2)]
    assert order(rank(players, [])) == order(rank(players[::-1], [])) == "b a"


@pytest.mark.rule("OP-19")
def test_schedule_is_compared_exactly():
    """Both show as 0.95, and Ben has the better lot."""
    scoring = Scoring(bands=(Band(0, 1, 0),), bye=ByeAward(1, 0))
    games = [TableResult(1, "Ana", "Cy", 1, 0), TableResult(1, "Ben", "Dee", 1, 0)]
    games += [bye(n, "Cy") for n in range(2, 22)] + [bye(n, "Dee") for n in range(2, 21)]
    standings = by_name(rank(field("Ben Ana Cy Dee"), games, scoring))
    assert (standings["Ana"].sos, standings["Ben"].sos) == (Fraction(20, 21), Fraction(19, 20))
    assert standings["Ana"].rank < standings["Ben"].rank


@pytest.mark.rule("OP-30", "OP-31", "EV-10")
def test_a_late_entry_moves_nobody():
    late = [*FIVE, Player("Fay", "Fay", 6)]
    after = by_name(rank(late, [*TWO_ROUNDS, absent(1, "Fay"), absent(2, "Fay")]))
    assert (after["Fay"].tp, after["Fay"].losses, after["Fay"].sos) == (0, 2, 0)
    assert all(after[s.player.id].sos == s.sos for s in rank(FIVE, TWO_ROUNDS))


@pytest.mark.rule("OP-19")
def test_an_unpaired_loss_is_a_round_played():
    assert by_name(rank(FIVE, [*ROUND_1, absent(2, "Ana")]))["Ben"].sos == 5


@pytest.mark.rule("OP-29", "EV-11")
def test_a_dropped_player_still_counts_for_their_opponents():
    games = [*TWO_ROUNDS, TableResult(3, "Ana", "Eli", 50, 40), TableResult(3, "Cy", "Ben", 50, 40)]
    players = [replace(p, status=Status.DROPPED) if p.id == "Dee" else p for p in FIVE]
    standings = by_name(rank(players, games))
    assert standings["Dee"].rank == 3
    assert standings["Cy"].sos == (Fraction(15, 2) + Fraction(23, 3) + Fraction(14, 3)) / 3


@pytest.mark.rule("OP-33")
def test_a_no_show_is_not_an_opponent_met():
    games = [TableResult(1, "Ana", "Ben", ending=Ending.NO_SHOW, winner="Ana")]
    assert [(s.sos, s.wins, s.byes) for s in rank(FIVE[:2], games)] == [(0, 1, 0), (0, 0, 0)]


@pytest.mark.rule("EV-14")
def test_no_head_to_head():
    games = [TableResult(1, "Ana", "Ben", 130, 100), TableResult(2, "Ben", "Ana", 160, 100)]
    assert [(s.player.id, s.tp) for s in rank(FIVE[:2], games)] == [("Ben", 11), ("Ana", 11)]


@pytest.mark.rule("EV-17")
def test_a_corrected_first_round():
    games = [replace(g, score_a=100, score_b=120) if g == ROUND_1[1] else g for g in TWO_ROUNDS]
    assert [(s.player.id, s.tp, s.mov) for s in rank(FIVE, games)] == [
        ("Ana", 17, 200),
        ("Dee", 16, 175),
        ("Ben", 9, 70),
        ("Eli", 9, 70),
        ("Cy", 9, 0),
    ]


@pytest.mark.rule("OP-20")
def test_the_cut_ranks_by_round_reached_and_leaves_swiss_totals():
    semis = [
        TableResult(3, "Ana", "Ben", 0, 200, stage=Stage.CUT),
        TableResult(3, "Dee", "Cy", 90, 95, stage=Stage.CUT),
    ]
    seeds = ("Ana", "Dee", "Cy", "Ben")
    assert order(rank(FIVE, TWO_ROUNDS + semis[:1], cut=seeds)) == "Ben Dee Cy Ana Eli"
    standings = rank(
        FIVE, [*TWO_ROUNDS, *semis, TableResult(4, "Cy", "Ben", 1, 2, stage=Stage.CUT)]
    )
    assert order(standings) == "Ben Cy Ana Dee Eli"
    assert (standings[0].tp, standings[0].mov, standings[0].swiss_rank) == (9, 70, 4)


def test_the_disqualified_rank_last_and_their_results_stand():
    standings = rank([replace(FIVE[0], status=Status.DISQUALIFIED), *FIVE[1:]], TWO_ROUNDS)
    assert order(standings) == "Dee Cy Ben Eli Ana"
    assert by_name(standings)["Ben"].sos == 8.5


@pytest.mark.parametrize(
    ("key", "ben", "eli"),
    [("score", 20, 15), ("wins", 1, 1), ("esos", 4.75, 4.75), ("head-to-head", 0, 0)],
)
def test_other_tiebreaks(key, ben, eli):
    standings = by_name(rank(FIVE, TWO_ROUNDS, Scoring(tiebreaks=(key,))))
    assert (standings["Ben"].values, standings["Eli"].values) == ({key: ben}, {key: eli})


def test_the_order_of_tiebreaks_is_a_setting():
    games = [
        TableResult(1, "Ana", "Ben", 101, 100),
        TableResult(2, "Ben", "Cy", 129, 100),
        TableResult(2, "Dee", "Ana", 110, 100),
    ]
    assert order(rank(FIVE, games)).startswith("Ben Ana")
    assert order(rank(FIVE, games, Scoring(tiebreaks=("head-to-head", "mov")))).startswith(
        "Ana Ben"
    )


def test_every_working_adds_up_to_the_figure_that_ranks():
    standings = rank(*random_day(13, 4), Scoring(tiebreaks=tuple(TIEBREAKS)))
    records = {standing.player.id: standing.record for standing in standings}
    for standing in standings:
        for key, tiebreak in TIEBREAKS.items():
            terms = tiebreak.working(standing.record, records).terms
            counted = [term.value for term in terms if term.value is not None]
            assert standing.values[key] * (len(counted) if tiebreak.mean else 1) == sum(counted)


def test_the_manuals_tiebreak_ranks_shows_its_working_and_is_exported(monkeypatch):
    entrant, test = examples("adding-a-tiebreak", "python")
    tiebreak = eval(entrant, vars(tiebreaks))
    monkeypatch.setitem(TIEBREAKS, tiebreak.key, tiebreak)
    run_example_test(test, globals())

    standings = rank(FIVE, TWO_ROUNDS, Scoring(tiebreaks=(tiebreak.key,)))
    records = {standing.player.id: standing.record for standing in standings}
    assert tiebreak.working(records["Cy"], records).sum == "20 - 40 = -20"
    assert [row["difference"] for row in standings_rows(standings)] == [200, 135, -20, -155, -160]


@pytest.mark.parametrize(
    ("value", "shown"), [("-5/4", "-1.25"), ("-1/3", "-0.33"), ("-1/1000", "0.00"), ("1/8", "0.13")]
)
def test_a_mean_may_be_negative(value, shown):
    assert tiebreaks.show_decimal(Fraction(value)) == shown


def test_the_organizers_table_lists_every_tiebreak():
    page = (ROOT / "docs/organized-play.md").read_text(encoding="utf-8")
    assert re.findall(r"^\| `([\w-]+)` \|", page, re.M) == list(TIEBREAKS)
