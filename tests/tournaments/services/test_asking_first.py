"""No rematch, bye or change of plan comes about unannounced, on the pages or over the API."""

import pytest
from django.utils.html import strip_tags

from runewars_core.site.refusals import Conflict
from tests.tournaments.event_day import Day, field, small_event
from tournaments import selectors
from tournaments.rules.event_types import Plan
from tournaments.services import Unconfirmed


def post(api, day, path, **body):
    api.force_authenticate(day.user)
    return api.post(f"/api/v1/events/{day.event.slug}/{path}/", body, format="json")


def page(client, day, path):
    client.force_login(day.user)
    return " ".join(strip_tags(client.get(f"/events/{day.event.slug}/{path}").text).split())


@pytest.fixture
def four(user):
    day = Day(user, "Ana", "Ben", "Cy", "Dee", swiss_rounds=3)
    day.seat("Ana Ben", "Cy Dee")
    day.finish_round()
    return day


@pytest.mark.rule("OP-25")
def test_a_swap_into_a_rematch_asks_first(four, api):
    four.seat("Ana Cy", "Ben Dee")
    refused = post(api, four, "rounds/2/swap", first=2, second=3)
    assert (refused.status_code, four.pairings()) == (409, {"Ana-Cy", "Ben-Dee"})
    error = refused.json()["error"]
    assert (error["code"], error["rule"]) == ("unconfirmed", "OP-25")
    assert error["details"] == {"confirm_with": ["allow_rematches"]}
    assert "Ana and Ben met in round 1" in error["message"]
    assert "Cy and Dee met in round 1" in error["message"]
    post(api, four, "rounds/2/swap", first=2, second=3, allow_rematches=True)
    assert four.pairings() == {"Ana-Ben", "Cy-Dee"}


def test_a_table_made_by_hand_asks_and_the_form_shows_who_has_met(four, api, client):
    four.do.pair_round(by_hand=True)
    assert "Ana (No seat) · has met Ben" in page(client, four, "desk/rounds/2/edit/")
    assert post(api, four, "rounds/2/seat", first=1, second=2).status_code == 409
    assert four.pairings() == set()
    assert post(api, four, "rounds/2/seat", first=1, second=3).status_code == 200


@pytest.mark.rule("OP-30")
@pytest.mark.parametrize("over", [False, True])
def test_a_lone_returner_keeps_their_loss_unless_given_a_bye_knowingly(user, api, over):
    """Eli has 8 TP from round 1."""
    day = small_event(user, rounds=1)
    day.do.drop(entrant=day["Eli"])
    day.seat("Ana Cy", "Ben Dee")
    day.do.reinstate(entrant=day["Eli"])
    if over:
        day.finish_round()
    refused = post(api, day, "rounds/2/seat-waiting")
    assert (refused.status_code, day.record("Eli")) == (409, (8, 70))
    assert "worth 8 TP" in refused.json()["error"]["message"]
    post(api, day, "rounds/2/seat-waiting", confirm=True)
    assert day.record("Eli") == (16, 140)


def test_the_odd_one_of_three_late_entries_gets_no_bye_unasked(four):
    round = four.start_round()
    for name in "XYZ":
        four.add(name)
    with pytest.raises(Unconfirmed, match="gets a bye"):
        four.do.seat_waiting(round=round)
    assert [four.record(name) for name in "XYZ"] == [(0, 0)] * 3


def test_a_bye_is_not_withdrawn_unasked_once_its_round_is_over(user):
    day = small_event(user)
    day.add("Fay")
    with pytest.raises(Unconfirmed, match="has all its results"):
        day.do.seat_waiting(round=day.round)
    assert day.record("Ben") == (9, 70)


@pytest.mark.rule("OP-26")
def test_no_edit_gives_a_second_bye_unasked(user):
    """Eli and Ben have had one."""
    day = small_event(user)
    round = day.seat("Ana Dee", "Ben Eli", "Cy")
    with pytest.raises(Unconfirmed, match="Eli has had a bye"):
        day.do.swap_players(round=round, first=day["Cy"], second=day["Eli"])
    with pytest.raises(Unconfirmed, match="Eli has had a bye"):
        day.do.unseat(round=round, entrant=day["Ben"], drop=True)
    assert (day.pairings(), day["Ben"].status) == ({"Ana-Dee", "Ben-Eli", "Cy bye"}, "active")


def test_a_draft_warns_of_a_second_bye(user, client):
    day = small_event(user)
    day.do.pair_again(round=day.do.pair_round(), bye=day["Eli"])
    assert "Eli has the bye again: 2 in all." in page(client, day, "desk/")


def test_a_round_of_nothing_but_byes_is_not_published(four):
    round = four.do.pair_round(by_hand=True)
    for entrant in selectors.roster(four.event):
        four.do.seat_players(round=round, first=entrant)
    with pytest.raises(Conflict, match="Nobody has a game"):
        four.do.publish_round(round=round)


@pytest.mark.parametrize("published", [False, True])
def test_an_added_round_leaves_the_plan_when_it_is_discarded(user, client, published):
    day = small_event(user, kind="swiss-cut", swiss_rounds=2, cut_size=2)
    round = day.do.pair_round(extra=True)
    assert "The plan: 3 rounds, then a cut" in page(client, day, "desk/")
    if published:
        day.do.take_back_round(round=day.do.publish_round(round=round))
    day.do.take_back_round(round=round)
    assert selectors.plan_of(day.event) == Plan(2, cut=2)
    assert "Cut to the top 2" in page(client, day, "desk/")


def test_the_cut_can_be_resized_after_an_added_round(user):
    day = small_event(user, kind="swiss-cut", swiss_rounds=2, cut_size=2)
    day.start_round(extra=True)
    day.do.update_event(changes={"cut_size": 4})
    assert selectors.plan_of(day.event) == Plan(3, cut=4)


@pytest.mark.rule("OP-21")
@pytest.mark.parametrize(("chosen", "rounds"), [(None, 3), (2, 2)])
def test_with_round_one_taken_back_the_plan_follows_the_turnout_again(user, chosen, rounds):
    """Two rounds for eight players, and three for nine."""
    day = Day(user, *field(8), swiss_rounds=chosen)
    day.do.take_back_round(round=day.start_round())
    day.add("Ninth")
    assert selectors.plan_of(day.event) == Plan(rounds)


@pytest.mark.parametrize(
    ("tables", "fixed", "note"),
    [
        (
            ["Ana Ben", "Cy Dee"],
            {"Ana": 3, "Ben": 5},
            "Ben should always be at table 5, but is at table 3.",
        ),
        (
            ["Ana Ben", "Cy Dee"],
            {"Ana": 3, "Cy": 3},
            "Cy should always be at table 3, but is at table 1.",
        ),
    ],
)
def test_a_draft_says_who_is_off_their_fixed_table(user, client, api, tables, fixed, note):
    day = Day(user)
    for name in ("Ana", "Ben", "Cy", "Dee"):
        day.add(name, fixed_table=fixed.get(name))
    day.do.take_back_round(round=day.seat(*tables))
    assert note in page(client, day, "desk/")
    api.force_authenticate(user)
    notes = api.get(f"/api/v1/events/{day.event.slug}/rounds/1/notes/").json()
    assert notes["explanations"] == [note]


def test_moving_a_game_off_a_fixed_table_is_noted(user):
    day = Day(user, "Ben")
    day.add("Ana", fixed_table=3)
    round = day.do.pair_round()
    assert selectors.cautions(day.event, round) == []
    day.do.move_table(table=day.table("Ana"), number=4)
    assert selectors.cautions(day.event, round) == [
        "Ana should always be at table 3, but is at table 4."
    ]


def test_a_call_ends_with_its_round(four):
    four.start_round()
    table = four.player("Ana").call_judge().table
    four.finish_round()
    four.start_round()
    assert not selectors.open_calls(four.event)
    with pytest.raises(Conflict, match="Round 2, which is over"):
        four.do.give_ruling(table=table, ruling="Slow ruling", minutes=5)
    assert four.player("Ana").call_judge().table.round.number == 3


def test_an_appeal_outlives_its_round_under_its_name_and_blocks_no_new_call(four, client):
    four.start_round()
    four.player("Ana").call_judge(appeal=True)
    four.finish_round()
    four.start_round()
    assert "Round 2 Appeal to a marshal" in page(client, four, "desk/judges/")
    assert selectors.open_call_of(four.event, four["Ana"], four.table("Ana")) is None
    assert not four.player("Ana").call_judge().appeal
