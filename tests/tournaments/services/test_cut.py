import pytest

from runewars_core.site.refusals import Conflict, Invalid
from tests.tournaments.event_day import Day, field
from tournaments import selectors
from tournaments.files import read_results
from tournaments.publishing.exports import data_file
from tournaments.publishing.load_events import public_events
from tournaments.rules import rank
from tournaments.services import Unconfirmed


@pytest.fixture
def day(user):
    """One Swiss round that ranks A, B, C, D, E, F in that order, and a cut to four."""
    day = Day(user, *"ABCDEF", kind="swiss-cut", swiss_rounds=1, cut_size=4)
    day.seat("A F", "B E", "C D")
    day.score("A", 200, 0)
    day.score("B", 120, 0)
    day.score("C", 80, 0)
    return day


def order(day):
    return "".join(row[0] for row in day.standings())


@pytest.mark.rule("OP-20", "OP-34", "OP-35")
def test_a_seeded_cut_is_played_to_a_champion(day):
    swiss = dict.fromkeys("ABCDEF") | {row[0]: row[1:] for row in day.standings()}
    semis = day.start_round()
    assert (day.pairings(), str(semis), semis.minutes) == ({"A-D", "B-C"}, "Semi-finals", 90)
    day.score("D", 100, 0)
    day.score("B", 100, 0)
    final = day.start_round()
    assert (day.pairings(), str(final), final.minutes) == ({"B-D"}, "Final", 120)
    day.score("D", 100, 0)
    assert order(day) == "DBACEF"
    assert {row[0]: row[1:] for row in day.standings()} == swiss
    assert selectors.progress_of(day.event).next_stage is None


@pytest.mark.rule("EV-12", "OP-36")
@pytest.mark.parametrize("published", [False, True])
def test_a_qualifier_who_leaves_before_any_game_is_replaced(day, published):
    round = day.start_round() if published else day.do.pair_round()
    day.do.drop(entrant=day["C"])
    assert day.pairings() == {"A-E", "B-D"}
    assert [day[name].cut_seed for name in "ABCDE"] == [1, 2, None, 3, 4]
    if not published:
        day.do.publish_round(round=round)
    day.score("E", 100, 0)
    day.score("B", 100, 0)
    day.start_round()
    day.score("E", 100, 0)
    day.do.finish_event()
    assert order(day) == "EBADCF"


@pytest.mark.rule("OP-37")
def test_a_later_drop_gives_a_bye_and_can_be_undone(day):
    day.start_round()
    day.score("A", 100, 0)
    day.do.drop(entrant=day["B"])
    assert day.pairings() == {"A-D", "C bye"}
    with pytest.raises(Unconfirmed, match="C no longer goes through"):
        day.do.reinstate(entrant=day["B"])
    assert day.pairings() == {"A-D", "C bye"}
    day.do.reinstate(entrant=day["B"], confirm=True)
    assert day.pairings() == {"A-D", "B-C"}
    day.do.drop(entrant=day["B"])
    day.start_round()
    assert day.pairings() == {"A-C"}
    with pytest.raises(Conflict, match="gone on"):
        day.do.reinstate(entrant=day["B"])


@pytest.mark.parametrize("final_is_up", [False, True])
def test_a_finalist_leaves_early(day, final_is_up):
    day.play(1)
    if final_is_up:
        day.start_round()
    day.do.drop(entrant=day["A"])
    assert selectors.bracket_of(day.event).champion == day["B"].player
    assert selectors.progress_of(day.event).next_stage is None
    day.do.finish_event()
    assert order(day) == "BACDEF"


@pytest.mark.rule("EV-15", "OP-11", "OP-12")
def test_level_scores_in_a_semi_final_need_a_winner(day):
    day.start_round()
    day.score("B", 100, 0)
    with pytest.raises(Invalid, match="who won"):
        day.score("D", 95, 95)
    day.score("D", 95, 95, wins=True)
    day.start_round()
    assert day.pairings() == {"B-D"}


def test_a_correction_redraws_a_drafted_cut(day):
    draft = day.do.pair_round()
    seen = draft.version
    day.score("F", 200, 0, round=1, reason="Backwards")
    assert day.pairings() == {"D-F", "B-C"}
    with pytest.raises(Conflict, match="changed"):
        day.do.publish_round(round=draft, version=seen)


def test_a_published_cut_stays_until_the_organizer_redraws_it(day):
    round = day.start_round()
    day.score("F", 200, 0, round=1, reason="Backwards")
    assert day.pairings() == {"A-D", "B-C"}
    assert selectors.cut_is_outdated(day.event, round)
    day.do.pair_again(round=round)
    assert day.pairings() == {"D-F", "B-C"}


def test_correcting_a_semi_final_changes_the_final_until_that_is_played(day):
    day.play(1)
    day.start_round()
    day.score("D", 100, 0, round=2, reason="Backwards")
    assert day.pairings() == {"B-D"}
    day.score("B", 100, 0)
    with pytest.raises(Conflict, match="Take back its result"):
        day.score("A", 100, 0, round=2, reason="No, it was right")
    assert order(day) == "BDACEF"


def test_the_desk_opens_when_one_player_is_left_for_a_cut(day, client):
    round = day.do.pair_round()
    for entrant in list(selectors.roster(day.event))[1:]:
        day.do.drop(entrant=entrant)
    assert not selectors.cut_is_outdated(day.event, round)
    client.force_login(day.user)
    assert client.get(f"/events/{day.event.slug}/desk/").status_code == 200


def test_a_cut_of_six_gives_the_top_seeds_byes(user):
    day = Day(user, *field(8), kind="swiss-cut", swiss_rounds=1, cut_size=6)
    day.play(1)
    top = [row[0] for row in day.standings()[:2]]
    day.start_round()
    assert {p for p in day.pairings() if "bye" in p} == {f"{name} bye" for name in top}
    day.finish_round()
    day.play(2)
    assert selectors.bracket_of(day.event).champion


@pytest.mark.rule("OP-29", "OP-37")
@pytest.mark.parametrize("final", ["not paired", "drafted", "published"])
def test_the_finalist_who_leaves_last_is_champion(day, final):
    day.play(1)
    if final != "not paired":
        day.start_round() if final == "published" else day.do.pair_round()
    day.do.drop(entrant=day["A"])
    day.do.drop(entrant=day["B"])
    day.do.finish_event()
    assert (order(day), day.pairings()) == ("BACDEF", {"B bye"})
    assert selectors.bracket_of(day.event).champion == day["B"].player
    (public,) = public_events([day.event])
    exported = read_results(data_file(public, "results.csv")[0], "results.csv")
    assert [row.player.name for row in rank(exported.players, exported.games)] == list("BACDEF")


def test_a_walkover_in_a_semi_final_stands_when_its_holder_leaves(day):
    day.start_round()
    day.score("A", 100, 0)
    day.do.drop(entrant=day["B"])
    day.do.drop(entrant=day["C"])
    assert (day.pairings(), order(day)) == ({"A-D", "C bye"}, "ACBDEF")
    day.do.drop(entrant=day["A"])
    assert order(day) == "ACBDEF"


def test_a_return_does_not_take_the_walkover_of_someone_who_has_left(day):
    day.play(1)
    final = day.start_round()
    day.do.drop(entrant=day["A"])
    day.do.drop(entrant=day["B"])
    with pytest.raises(Conflict, match="B won that place"):
        day.do.reinstate(entrant=day["A"], confirm=True)
    with pytest.raises(Conflict, match="B won that place"):
        day.do.take_back_round(round=final)
    day.do.reinstate(entrant=day["B"])
    day.do.reinstate(entrant=day["A"], confirm=True)
    assert day.pairings() == {"A-B"}


def test_whoever_gave_a_walkover_does_not_come_back_in_the_next_round(day):
    day.start_round()
    day.score("A", 100, 0)
    day.do.drop(entrant=day["B"])
    day.start_round()
    day.do.drop(entrant=day["C"])
    with pytest.raises(Conflict, match="gone on"):
        day.do.reinstate(entrant=day["B"], confirm=True)
    assert order(day) == "ACBDEF"


@pytest.mark.rule("OP-36")
def test_a_return_that_puts_someone_out_of_the_cut_asks_first(day):
    day.start_round()
    day.do.drop(entrant=day["C"])
    with pytest.raises(Unconfirmed, match="E loses their place"):
        day.do.reinstate(entrant=day["C"])
    assert day.pairings() == {"A-E", "B-D"}


def test_each_drop_in_the_cut_is_told_what_it_would_do(day):
    def effect(name):
        return selectors.effects_of_leaving(day.event).get(day[name].number)

    day.start_round()
    assert "next player enters" in effect("A")
    day.score("A", 100, 0)
    assert [effect(name) for name in "ABDE"] == [
        "The next opponent goes through without a game.",
        "C goes through without a game.",
        None,
        None,
    ]
    day.score("B", 100, 0)
    assert effect("A") == "B wins the final without a game."


def test_a_removed_entry_leaves_a_drafted_cut(day):
    day.do.update_event(changes={"cut_size": 8})
    day.add("G")
    round = day.do.pair_round()
    day.do.remove_entrant(entrant=day["G"])
    day.do.publish_round(round=round)
    assert day.pairings() == {"A bye", "B bye", "C-F", "D-E"}
