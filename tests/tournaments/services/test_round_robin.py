"""A round robin stays one under late entries, drops and returns."""

import itertools

import pytest

from runewars_core.site.refusals import Conflict
from tests.tournaments.event_day import Day, field
from tournaments import selectors
from tournaments.rules import Ending, Player, TableResult, rank
from tournaments.rules.event_types import EVENT_TYPES, PairingField
from tournaments.rules.schedule import rounds_left
from tournaments.services import Unconfirmed


def play_out(day):
    while selectors.progress_of(day.event).next_stage:
        day.play(1)


def games(day):
    tables = day.event.tables.filter(kind="game")
    return sorted(tuple(sorted(entrant.name for entrant in table.players)) for table in tables)


def byes(day):
    return {row.player.name: row.byes for row in selectors.standings(day.event)}


@pytest.mark.rule("OP-26")
@pytest.mark.parametrize("rounds", [None, 3])
def test_a_fifth_who_joins_after_round_one_meets_everyone(user, rounds):
    """Eight games are left, at two a round."""
    day = Day(user, *field(4), kind="round-robin", swiss_rounds=rounds)
    day.play(1)
    day.add("P05")
    assert selectors.plan_of(day.event).rounds == 5
    play_out(day)
    assert games(day) == list(itertools.combinations(field(5), 2))
    assert byes(day) == dict.fromkeys(field(4), 1) | {"P05": 0}


def test_an_entry_that_would_give_the_others_second_byes_is_refused(user):
    """The newcomer would need four rounds, in which each of the others has two games."""
    day = Day(user, *field(4), kind="round-robin")
    day.play(2)
    with pytest.raises(Conflict, match="too late") as refusal:
        day.add("P05")
    assert (refusal.value.rule, day.event.entrants.count()) == ("OP-26", 4)
    day.do.update_event(changes={"kind": "swiss", "swiss_rounds": 3})
    assert day.add("P05").status == "active"


def test_two_who_walk_in_during_round_one_are_seated_in_it(user):
    day = Day(user, *field(3), kind="round-robin")
    round = day.start_round()
    day.add("P04")
    day.add("P05")
    day.do.seat_waiting(round=round)
    day.finish_round()
    play_out(day)
    assert games(day) == list(itertools.combinations(field(5), 2))
    assert byes(day) == dict.fromkeys(field(5), 1)


def test_a_fifth_who_joins_a_draft_is_not_left_to_sit_it_out(user):
    day = Day(user, *field(4), kind="round-robin")
    day.play(1)
    draft = day.do.pair_round()
    day.add("P05")
    with pytest.raises(Unconfirmed, match="second byes"):
        day.do.seat_waiting(round=draft)
    day.do.pair_again(round=draft)
    assert day.table("P05").is_game


def test_someone_who_misses_a_round_still_meets_everyone(user):
    day = Day(user, *field(4), kind="round-robin")
    day.play(1)
    day.do.drop(entrant=day["P04"])
    day.play(1)
    day.do.reinstate(entrant=day["P04"])
    play_out(day)
    assert games(day) == list(itertools.combinations(field(4), 2))
    assert max(byes(day).values()) == 1


@pytest.mark.parametrize("after", [1, 2, 3, 4])
def test_it_is_complete_once_those_left_have_all_met(user, client, after):
    day = Day(user, *field(5), kind="round-robin")
    day.play(after)
    # In the last case, two go: those who would meet the others in round 5.
    gone = [table.a.name for table in day.do.pair_round().tables.filter(kind="game")]
    gone = gone if after == 4 else gone[:1]
    day.do.take_back_round(round=day.round)
    for name in gone:
        day.do.drop(entrant=day[name])
    play_out(day)
    left = [name for name in field(5) if name not in gone]
    assert [pair for pair in games(day) if set(pair) <= set(left)] == list(
        itertools.combinations(left, 2)
    )
    client.force_login(user)
    assert "Finish and publish" in client.get(f"/events/{day.event.slug}/desk/").text


@pytest.mark.slow
@pytest.mark.parametrize(("size", "late"), [(n, late) for n in range(3, 13) for late in (0, 1)])
def test_nobody_has_two_byes_with_one_late_entry_or_none(size, late):
    players, played = [Player(name, name) for name in field(size + late)], []
    for number in itertools.count(1):
        here = players if number > 1 else players[:size]
        given = PairingField(number=number, standings=rank(here, played), games=played, seed=number)
        pairing = EVENT_TYPES["round-robin"].pair(given)
        played += [TableResult(number, a, b, 100, 0) for a, b in pairing.tables]
        played += [TableResult(number, a, ending=Ending.BYE) for a in pairing.byes]
        if not rounds_left(field(size + late), played):
            break
    met = sorted(tuple(sorted(game.players)) for game in played if game.b)
    assert met == list(itertools.combinations(field(size + late), 2))
    assert max(row.byes for row in rank(players, played)) <= 1
