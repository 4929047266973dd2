from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from runewars_core.engine.errors import Refused
from tests.tournaments.rules.invented_events import (
    FIVE,
    ROUND_1,
    TWO_ROUNDS,
    absent,
    bye,
    field,
    random_day,
    tables,
)
from tournaments.rules import (
    Band,
    NoteKind,
    Player,
    RematchUnavoidable,
    Scoring,
    TableResult,
    annotate,
    pair_swiss,
    rank,
    round_robin,
)
from tournaments.rules.matching import WEIGHT_LIMIT, edges
from tournaments.rules.pairing import field_of

SEEDS = range(30)
NAMES = {player.id: player.name for player in FIVE}


def pair(players, games, seed=1, **options):
    return pair_swiss(rank(players, games), games, seed=seed, **options)


def kinds(pairing):
    return [note.kind for note in pairing.notes]


@pytest.mark.rule("OP-25", "EV-1")
def test_the_top_two_are_split_to_avoid_a_rematch_below():
    for seed in SEEDS:
        pairing = pair(FIVE, ROUND_1, seed)
        assert pairing.byes == ("Ben",)
        assert tables(pairing) in (["Ana-Cy", "Dee-Eli"], ["Ana-Dee", "Cy-Eli"])
        assert NoteKind.PAIR_DOWN_REMATCH in kinds(pairing)


@pytest.mark.rule("OP-26", "EV-2")
def test_the_bye_goes_to_the_lowest_without_one():
    pairing = pair(FIVE, TWO_ROUNDS)
    assert (pairing.byes, pairing.tables) == (("Cy",), (("Ana", "Dee"), ("Ben", "Eli")))
    bye_note, pair_down = (note.text(NAMES) for note in pairing.notes)
    assert bye_note.startswith("Cy has the bye, as the lowest-ranked")
    assert pair_down.startswith("Ana (17 TP) is left over on that total, and meets Dee (15 TP)")


@pytest.mark.rule("OP-26")
def test_when_all_have_had_a_bye_the_lowest_of_those_with_fewest_gets_it():
    pairing = pair(FIVE[:3], [bye(1, "Ana"), bye(1, "Ben"), bye(1, "Cy"), bye(2, "Cy")])
    assert (pairing.byes, kinds(pairing)[0]) == (("Ben",), NoteKind.BYE_FEWEST)


@pytest.mark.rule("OP-27")
def test_the_bye_moves_up_rather_than_force_a_rematch():
    pairing = pair(FIVE[:3], [TableResult(1, "Ana", "Ben", 100, 90), absent(1, "Cy")])
    assert (pairing.byes, tables(pairing)) == (("Ben",), ["Ana-Cy"])
    assert "giving it to Cy would force a rematch" in pairing.notes[0].text(NAMES)


@pytest.mark.rule("OP-22")
def test_the_first_round_and_its_bye_are_random_but_repeatable():
    rounds = Counter((*tables(p), *p.byes) for p in (pair(FIVE, [], seed) for seed in range(600)))
    assert len(rounds) == 15
    assert all(20 <= times <= 65 for times in rounds.values())
    assert pair(FIVE, [], 7) == pair(FIVE[::-1], [], 7)


@pytest.mark.rule("OP-23", "OP-24")
def test_margin_plays_no_part_among_equals():
    players = field("A B C D a b c d")
    games = [TableResult(1, name, name.lower(), 101 + i, 100) for i, name in enumerate("ABCD")]
    met = {table for seed in SEEDS for table in tables(pair(players, games, seed))}
    assert met == {"-".join(two) for group in ("ABCD", "abcd") for two in combinations(group, 2)}


@pytest.mark.rule("OP-28", "EV-4")
def test_earned_byes():
    pairing = pair(field("A B C D E F G"), [], earned_byes={"A", "B"})
    assert (len(pairing.tables), len(pairing.byes)) == (2, 3)
    assert {"A", "B"} < set(pairing.byes)
    assert kinds(pairing) == [NoteKind.BYE_EARNED, NoteKind.BYE_EARNED, NoteKind.BYE_RANDOM]


@pytest.mark.rule("EV-5")
def test_a_bye_chosen_by_hand():
    pairing = pair(FIVE, [], bye="Ana")
    assert (pairing.byes, len(pairing.tables), kinds(pairing)) == (("Ana",), 2, ["bye-chosen"])


def test_a_fixed_table_stands_and_is_flagged_if_it_is_a_rematch():
    pairing = pair(FIVE, ROUND_1, fixed=[("Ben", "Ana")])
    assert "Ana-Ben" in tables(pairing)
    assert {NoteKind.FIXED, NoteKind.REMATCH} < set(kinds(pairing))


@pytest.mark.parametrize(
    "options",
    [
        {"fixed": [("Ana", "Ana")]},
        {"fixed": [("Ana", "Zed")]},
        {"bye": "Zed"},
        {"bye": "Ana", "fixed": [("Ana", "Cy")]},
    ],
)
def test_impossible_hand_placements_are_refused(options):
    with pytest.raises(Refused, match="placed"):
        pair(FIVE, [], **options)


def test_a_round_edited_by_hand_is_not_blamed_on_the_rules():
    edited = [("Ana", "Eli"), ("Cy", "Ben")]
    notes = annotate(rank(FIVE, TWO_ROUNDS), TWO_ROUNDS, edited, ["Dee"])
    assert [note.kind for note in notes] == ["bye-chosen", "pair-down-chosen", "pair-down-chosen"]


@pytest.mark.rule("EV-6")
def test_a_fourth_round_of_four_needs_leave():
    players, games = random_day(4, 3)
    with pytest.raises(RematchUnavoidable, match="Allow them, or pair it by hand"):
        pair(players, games)
    assert kinds(pair(players, games, allow_rematches=True)).count(NoteKind.REMATCH) == 2


@pytest.mark.rule("EV-10")
def test_a_late_entry_evens_the_field():
    pairing = pair([*FIVE, Player("Fay", "Fay")], [*TWO_ROUNDS, absent(1, "Fay"), absent(2, "Fay")])
    assert (len(pairing.tables), pairing.byes) == (3, ())


@pytest.mark.rule("OP-29", "EV-11")
def test_pairing_after_a_drop():
    staying = [standing for standing in rank(FIVE, TWO_ROUNDS) if standing.player.id != "Dee"]
    assert tables(pair_swiss(staying, TWO_ROUNDS, seed=1)) == ["Ana-Eli", "Ben-Cy"]


@pytest.mark.parametrize(("size", "club", "clashes"), [(8, 4, 0), (8, 5, 1), (200, 100, 0)])
def test_clubmates_are_kept_apart_in_round_1_as_far_as_can_be(size, club, clashes):
    players = [Player(str(n), "", n, ["Owls", " owls"][n % 2] * (n < club)) for n in range(size)]
    for seed in range(3):
        pairing = pair(players, [], seed, clubs_apart=True)
        assert sum(int(a) < club and int(b) < club for a, b in pairing.tables) == clashes


def all_rounds(names):
    if not names:
        yield []
    for other in names[1:]:
        for rest in all_rounds([name for name in names[1:] if name != other]):
            yield [(names[0], other), *rest]


def badness(round_, standings, games):
    """The priorities, in order, written out plainly. None stands for the bye."""
    tp = {standing.player.id: standing.tp for standing in standings}
    played = [table for table in round_ if None not in table]
    rematches = sum({game.a, game.b} == set(table) for game in games for table in played)
    holder = [s for s in standings if (s.player.id, None) in round_]
    gaps = [
        sum(abs(tp[a] - tp[b]) for a, b in played if max(tp[a], tp[b]) == group)
        for group in sorted(set(tp.values()), reverse=True)
    ]
    return rematches, [(s.byes, -s.rank) for s in holder], gaps


@st.composite
def small_days(draw):
    players = field(" ".join("ABCDEFGHIJ"[: draw(st.integers(2, 10))]))
    games = []
    for number in range(1, draw(st.integers(1, 7)) + 1):
        names = draw(st.permutations([player.id for player in players]))
        for a, b in zip(names[::2], names[1::2], strict=False):
            games.append(TableResult(number, a, b, draw(st.sampled_from([1, 40, 80, 160])), 0))
        if len(names) % 2:
            games.append(bye(number, names[-1]))
    return players, games


@pytest.mark.slow
@settings(max_examples=120, derandomize=True, deadline=None)
@given(small_days(), st.integers(0, 99))
def test_no_round_found_by_brute_force_is_better(day, seed):
    standings, games = rank(*day), day[1]
    names = [standing.player.id for standing in standings] + [None] * (len(standings) % 2)
    best = min(badness(round_, standings, games) for round_ in all_rounds(names))

    pairing = pair_swiss(standings, games, seed=seed, allow_rematches=True)
    round_ = [*pairing.tables, *((name, None) for name in pairing.byes)]
    assert Counter(name for table in round_ for name in table) == Counter(names)
    assert badness(round_, standings, games) == best
    if best[0]:
        with pytest.raises(RematchUnavoidable):
            pair_swiss(standings, games, seed=seed)
    else:
        strict = pair_swiss(standings, games, seed=seed)
        assert (
            badness([*strict.tables, *((n, None) for n in strict.byes)], standings, games) == best
        )


@pytest.mark.slow
def test_a_big_field_has_no_rematch_no_second_bye_and_at_most_one_pair_down_a_group():
    players, games = random_day(301, 5)
    assert len({frozenset(game.players) for game in games}) == len(games) == 5 * 151
    standings = rank(players, games[:302])
    tp = {standing.player.id: standing.tp for standing in standings}
    third = [sorted((tp[g.a], tp[g.b])) for g in games if g.round == 3 and g.b]
    totals = sorted(total for table in third for total in table)
    assert sorted(third) == [totals[i : i + 2] for i in range(0, 300, 2)]


def test_the_band_widens_for_a_leader_who_has_met_all_their_neighbours():
    players = [Player(f"p{n}", "", n) for n in range(80)]
    games = [TableResult(n, "p0", f"p{n}", 1, 0) for n in range(1, 79)]
    assert "p0-p79" in tables(pair(players, games))


def test_weights_stay_in_range_when_everyone_is_on_different_points():
    players = [Player(str(n), "", n) for n in range(201)]
    scoring = Scoring(10**6, bands=tuple(Band(n, 10**6 - n * 4999, n) for n in range(100)))
    games = [TableResult(1, str(n), str(n + 100), n + 1, 1, winner=str(n)) for n in range(100)]
    games.append(bye(1, "200"))
    standings = rank(players, games, scoring)
    weights = [
        weight for *_, weight in edges(field_of(standings, games, seed=1)[1], 16, rematches=True)
    ]
    assert 0 < min(weights) <= max(weights) < WEIGHT_LIMIT
    assert pair_swiss(standings, games, seed=1).tables[:2] == (("0", "1"), ("2", "3"))


@pytest.mark.parametrize("size", range(2, 9))
def test_a_round_robin_has_each_game_once_and_shares_the_byes(size):
    names = list("ABCDEFGH"[:size])
    rounds = round_robin(names, seed=size)
    assert sorted(t for r in rounds for t in tables(r)) == [
        "-".join(two) for two in combinations(names, 2)
    ]
    assert sorted(name for r in rounds for name in r.byes) == names * (size % 2)
    assert all(sorted([*sum(r.tables, ()), *r.byes]) == names for r in rounds)
