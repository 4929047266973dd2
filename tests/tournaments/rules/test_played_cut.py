from random import Random

import pytest

from tournaments.rules import (
    DEFAULT_SCORING,
    Player,
    Stage,
    TableResult,
    draw_bracket,
    rank,
)
from tournaments.rules.played_cut import NotABracket, played_cut, possible_sizes

NAMES = "ABCDEFGHIJKLMNOP"
PLAYERS = [Player(name, name, lot) for lot, name in enumerate(NAMES)]
# One round that ranks the winners A to H by margin, and then the losers I to P by lot.
SWISS = [TableResult(1, NAMES[n], NAMES[n + 8], 200 - n, 0) for n in range(8)]


def cut(*rounds):
    """Each round is its games, the winner first: "AC BD"."""
    return SWISS + [
        TableResult(number, a, b, 100, 50, stage=Stage.CUT)
        for number, games in enumerate(rounds, start=2)
        for a, b in games.split()
    ]


def outcome(games, size=0):
    played = played_cut(PLAYERS, games, DEFAULT_SCORING, size)
    bracket = draw_bracket(played.players, played.games, played.seeds, played.lines)
    order = rank(played.players, played.games, cut=played.seeds)
    return bracket, "".join(row.player.id for row in order)[: len(played.seeds)]


def meetings(matches):
    return " ".join(m.a + m.b for m in matches if m.a and m.b and not m.walkover)


@pytest.mark.rule("OP-20")
@pytest.mark.parametrize(
    ("rounds", "shown", "places"),
    [
        (["CA DB", "DC"], ["AC BD", "CD"], "DCAB"),
        (["DA CB", "DC BA"], ["AD BC", "DC"], "DCBA"),  # with a game for third place
        (["DA CB", "BA", "DC"], ["AD BC", "DC"], "DCBA"),  # which has a round before the final
        (["DA CB", "DC", "BA"], ["AD BC", "DC"], "DCBA"),  # or after it
        (["CB", "CA"], ["BC", "AC"], "CAB"),
        (["DC FE", "DA FB", "FD"], ["CD EF", "AD BF", "DF"], "FDABCE"),
        (["DC", "DB", "DA"], ["CD", "BD", "AD"], "DABC"),  # a ladder
        (["AB CD EF", "EC", "EA"], ["AB CD EF", "CE", "AE"], "EACBDF"),
        (["AB CD EF GH", "CA", "EC"], ["AB CD EF GH", "AC", "CE"], "ECAGBDFH"),  # G left
    ],
)
def test_the_bracket_shows_the_games_that_were_played(rounds, shown, places):
    bracket, order = outcome(cut(*rounds))
    assert [meetings(matches) for matches in bracket.rounds] == shown
    assert (order, bracket.champion) == (places, places[0])


@pytest.mark.parametrize(
    ("rounds", "size", "to_play"),
    [
        (["CB"], 3, "AC"),
        (["CB"], 4, "AD"),
        (["CA"], 4, "BD"),
        (["CA DB"], 0, "CD"),
        (["DC"], 6, "EF"),
        (["AB CD EF GH", "AC"], 0, "EG"),
        (["DA CB", "BA"], 0, "DC"),
    ],
)
def test_a_cut_under_way_has_its_next_games(rounds, size, to_play):
    bracket, _order = outcome(cut(*rounds), size)
    assert meetings(m for m in bracket.next_round if not m.decided) == to_play


@pytest.mark.parametrize(
    ("rounds", "settled"),
    [
        (["BA"], True),
        (["CA DB"], True),
        (["BE CD", "BC"], True),
        (["CB"], False),
        (["DC", "DB"], False),
    ],
)
def test_the_size_is_open_only_while_a_better_player_may_have_yet_to_play(rounds, settled):
    assert (len(possible_sizes(PLAYERS, cut(*rounds), DEFAULT_SCORING)) == 1) == settled


@pytest.mark.parametrize("rounds", [["AB CD", "BC"], ["AB CD EF GH", "AC EG BD"]])
def test_a_player_who_is_out_plays_again_only_for_third_place(rounds):
    with pytest.raises(NotABracket, match="knocked out"):
        outcome(cut(*rounds))


def test_any_knockout_stopped_anywhere_shows_all_its_games_and_no_others():
    rng = Random(1)
    for _ in range(300):
        size = rng.randint(2, 12)
        alive, games, number = list(NAMES[:size]), [], 1
        while len(alive) > 1:
            number += 1
            rng.shuffle(alive)
            for _table in range(rng.randint(max(len(alive) // 2 - 1, 1), len(alive) // 2)):
                a, b = alive.pop(), alive.pop()
                games.append(TableResult(number, a, b, 100, 50, stage=Stage.CUT))
                alive.insert(0, a)
        kept = games[: rng.randint(1, len(games))]
        bracket, order = outcome(SWISS + kept, size)
        assert {m.game for matches in bracket.rounds for m in matches} - {None} == set(kept)
        if kept == games:
            assert bracket.champion == alive[0] == order[0]
        elif not any(m.walkover and m.a and m.b for matches in bracket.rounds for m in matches):
            assert bracket.champion is None
