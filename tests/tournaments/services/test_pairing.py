import itertools

import pytest

from runewars_core.site.refusals import Conflict, Invalid
from tests.tournaments.event_day import Day, field, small_event
from tournaments import selectors
from tournaments.rules import RematchUnavoidable
from tournaments.rules.event_types import Plan
from tournaments.services import Applicant


@pytest.mark.rule("EV-1", "OP-25")
def test_round_two_avoids_the_rematch_that_greedy_pairing_leaves(user):
    day = small_event(user, rounds=1)
    day.do.pair_round()
    assert day.pairings() in ({"Ana-Cy", "Dee-Eli", "Ben bye"}, {"Ana-Dee", "Cy-Eli", "Ben bye"})


@pytest.mark.rule("EV-2", "OP-26")
def test_the_bye_passes_over_those_who_have_had_one(user):
    day = small_event(user)
    round = day.do.pair_round()
    assert day.pairings() == {"Ana-Dee", "Ben-Eli", "Cy bye"}
    assert any("Cy" in line and "bye" in line for line in selectors.explanations(day.event, round))


@pytest.mark.rule("EV-3", "OP-5")
def test_a_bye_counts_with_nothing_entered(user):
    second = selectors.standings(small_event(user, rounds=1).event)[1]
    assert (second.player.name, second.tp, second.mov, second.wins) == ("Eli", 8, 70, 1)


@pytest.mark.rule("EV-4", "OP-28")
def test_earned_byes(user):
    day = Day(user, *field(5))
    day.add("Ana", earned_bye=True)
    day.add("Ben", earned_bye=True)
    day.start_round()
    byes = {pairing.split()[0] for pairing in day.pairings() if pairing.endswith("bye")}
    assert len(day.pairings()) == 5
    assert len(byes) == 3
    assert byes > {"Ana", "Ben"}
    assert {day.record(name) for name in byes} == {(8, 70)}


@pytest.mark.rule("EV-5")
def test_giving_a_drafts_bye_to_someone_else(user):
    day = small_event(user, rounds=0)
    round = day.do.pair_again(round=day.do.pair_round(), bye=day["Eli"])
    assert "Eli bye" in day.pairings()
    day.do.publish_round(round=day.do.pair_again(round=round, bye=day["Ana"]))
    assert len(day.pairings()) == 3
    assert "Ana bye" in day.pairings()
    assert [row.player.name for row in selectors.standings(day.event) if row.byes] == ["Ana"]


@pytest.mark.rule("EV-6")
def test_a_round_that_needs_rematches_leaves_nothing_behind(user):
    day = Day(user, *field(4), kind="round-robin")
    day.play(3)
    with pytest.raises(RematchUnavoidable, match="by hand"):
        day.do.pair_round(extra=True)
    assert (day.event.rounds.count(), selectors.plan_of(day.event).rounds) == (3, 3)
    round = day.do.pair_round(extra=True, allow_rematches=True)
    assert len(day.pairings()) == 2
    assert len(selectors.explanations(day.event, round)) >= 2


@pytest.mark.rule("EV-7")
def test_a_missing_result_stops_the_next_round(user):
    day = small_event(user, rounds=1)
    day.seat("Ana Cy", "Dee Eli", "Ben")
    day.score("Ana", 140, 100)
    with pytest.raises(Conflict, match=r"Table 2 \(Dee – Eli\)"):
        day.do.pair_round()
    assert day.record("Dee") == (5, 0)


@pytest.mark.rule("EV-8")
def test_a_draft_is_unseen_until_published(user):
    day = small_event(user, rounds=0)
    round = day.do.pair_again(round=day.do.pair_round(), bye=day["Eli"])
    day.do.swap_players(round=round, first=day["Eli"], second=day["Ana"])
    day.do.move_table(table=day.table("Eli"), number=7)
    assert not selectors.tables_of(day.event)
    assert day.record("Ana") == (0, 0)
    day.do.publish_round(round=round)
    assert [table.number for table in selectors.tables_played_by(day.event, day["Eli"])] == [7]
    assert day.record("Ana") == (8, 70)


@pytest.mark.rule("EV-9")
def test_walk_ins_are_seated_without_touching_other_tables(user):
    day = Day(user, *field(11))
    round = day.start_round()
    first_five = list(round.tables.filter(kind="game").values())
    holder = round.tables.get(kind="bye").a
    day.add("Late")
    day.do.seat_waiting(round=round)
    assert set(day.table("Late").players) == {holder, day["Late"]}
    assert day.record(holder.name) == (0, 0)
    for name in ("X", "Y", "Z"):
        day.add(name)
    day.do.seat_waiting(round=round)
    assert [table.number for table in round.tables.all()] == [1, 2, 3, 4, 5, 6, 7, None]
    assert round.tables.get(kind="bye").a.name in "XYZ"
    assert list(round.tables.values()[:5]) == first_five


def test_opponents_of_no_shows_can_play_each_other(user):
    day = Day(user, "Ana", "Ben", "Cy", "Dee", "Eli", "Fay")
    round = day.seat("Ana Ben", "Cy Dee", "Eli Fay")
    day.do.unseat(round=round, entrant=day["Ben"], drop=True)
    day.do.unseat(round=round, entrant=day["Dee"], drop=True)
    assert day.pairings() == {"Ana bye", "Cy bye", "Eli-Fay"}
    day.do.seat_waiting(round=round)
    assert day.pairings() == {"Ana-Cy", "Eli-Fay"}
    assert len(day.standings()) == 4


def test_a_table_with_a_result_is_not_mended(user):
    day = small_event(user, rounds=1)
    with pytest.raises(Conflict, match="has a result"):
        day.do.swap_players(round=day.round, first=day["Ana"], second=day["Eli"])


def test_mending_forgets_what_the_earlier_players_reported(user):
    day = Day(user, "Ana", "Ben", "Cy", "Dee")
    round = day.seat("Ana Ben", "Cy Dee")
    day.report("Ana", 100, 50)
    day.do.swap_players(round=round, first=day["Ana"], second=day["Cy"])
    assert day.report("Ben", 50, 100).result is None


def test_a_draft_with_someone_unseated_is_not_published(user):
    day = Day(user, "Ana", "Ben", "Cy", "Dee")
    round = day.do.pair_round()
    opponent = next(entrant for entrant in day.table("Ana").players if entrant.name != "Ana")
    day.do.drop(entrant=day["Ana"])
    with pytest.raises(Conflict, match=opponent.name):
        day.do.publish_round(round=round)
    day.do.publish_round(round=day.do.seat_waiting(round=round))
    assert f"{opponent} bye" in day.pairings()


@pytest.mark.rule("OP-22")
def test_the_same_seed_pairs_alike_and_fixed_tables_are_kept(user):
    days = [Day(user, *field(15)) for _ in range(2)]
    for day in days:
        day.add("Ana", fixed_table=3)
        day.do.pair_round()
    assert days[0].pairings() == days[1].pairings()
    assert days[0].table("Ana").number == 3
    assert [table.number for table in days[0].round.tables.all()] == list(range(1, 9))
    days[1].do.pair_again(round=days[1].round)
    assert days[0].pairings() != days[1].pairings()


def test_clubmates_are_kept_apart_in_round_one(user):
    day = Day(user, separate_clubs=True)
    for index, name in enumerate(field(12)):
        day.add(name, club="North" if index < 6 else "South")
    assert all(table.a.club != table.b.club for table in day.do.pair_round().tables.all())


@pytest.mark.rule("OP-21")
def test_the_plan_follows_the_turnout_until_it_is_announced(user):
    day = Day(user, *field(8))
    assert selectors.plan_of(day.event) == Plan(2)
    day.do.update_event(changes={"kind": "swiss-cut"})
    day.do.add_players(applicants=[Applicant(f"Q{n}") for n in range(20)])
    assert selectors.plan_of(day.event) == Plan(3, cut=2)
    round = day.start_round()
    day.add("Twenty-ninth")
    day.do.seat_waiting(round=round, confirm=True)
    assert selectors.plan_of(day.event) == Plan(3, cut=2)


def test_no_round_is_paired_past_the_plan_unless_asked(user):
    day = small_event(user, swiss_rounds=2)
    with pytest.raises(Conflict, match="Every round"):
        day.do.pair_round()
    with pytest.raises(Invalid, match="Round 2"):
        day.do.update_event(changes={"swiss_rounds": 1})
    assert day.do.pair_round(extra=True).number == 3


@pytest.mark.parametrize("size", [3, 4, 5, 6])
def test_round_robin_meets_everyone_once_even_after_a_hand_edit(user, size):
    day = Day(user, *field(size), kind="round-robin")
    round = day.do.pair_round()
    first, second = (table.a for table in round.tables.all()[:2])
    day.do.publish_round(round=day.do.swap_players(round=round, first=first, second=second))
    day.finish_round()
    day.play(size - 2 + size % 2)
    met = [sorted(e.name for e in t.players) for t in day.event.tables.filter(kind="game")]
    assert sorted(map(tuple, met)) == list(itertools.combinations(field(size), 2))
    assert selectors.progress_of(day.event).next_stage is None


@pytest.mark.rule("OP-38", "OP-39")
def test_every_table_shares_cards_that_the_event_has_not_used(user):
    day = Day(user, *field(8), swiss_rounds=4, objectives=["Bounty", "A Card Known by Name"])
    day.play(4)
    deployments, objectives = zip(
        *day.event.rounds.values_list("deployment", "objective"), strict=True
    )
    assert set(deployments[:3]) == {"Battle Lines", "Careful Approach", "Hammer and Anvil"}
    assert set(objectives[:2]) == set(objectives[2:]) == {"Bounty", "A Card Known by Name"}


def test_a_round_published_by_mistake_is_taken_back(user):
    day = small_event(user)
    round = day.do.start_clock(round=day.start_round())
    day.do.take_back_round(round=round)
    assert (day.round.draft, day.round.started_at, day.record("Cy")) == (True, None, (10, 20))
    day.do.take_back_round(round=round)
    with pytest.raises(Conflict, match="no result"):
        day.do.take_back_round(round=day.round)
