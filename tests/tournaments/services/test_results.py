from uuid import uuid4

import pytest
from django.db import IntegrityError, transaction

from runewars_core.engine.errors import Refused
from runewars_core.site.refusals import Conflict, Forbidden, Invalid
from tests.tournaments.event_day import ARMY, Day, small_event
from tournaments import selectors
from tournaments.publishing.selectors import public_event
from tournaments.rules import Ending
from tournaments.slips import Slip


@pytest.fixture
def day(user):
    day = Day(user, "Ana", "Ben", "Cy", "Dee", swiss_rounds=3)
    day.seat("Ana Ben", "Cy Dee")
    return day


@pytest.mark.rule("EV-13", "OP-15", "OP-17")
def test_the_small_event(user):
    assert small_event(user).standings() == [
        ("Ana", 17, 200, 4.75),
        ("Dee", 15, 155, 4.75),
        ("Cy", 10, 20, 8.0),
        ("Ben", 9, 70, 8.5),
        ("Eli", 9, 70, 7.5),
    ]


@pytest.mark.rule("EV-14")
def test_two_who_met_twice_rank_by_margin(user):
    day = Day(user, "Ana", "Ben", swiss_rounds=2)
    day.seat("Ana Ben")
    day.score("Ana", 130, 100)
    day.seat("Ana Ben")
    day.score("Ben", 160, 100)
    assert [row[:3] for row in day.standings()] == [("Ben", 11, 60), ("Ana", 11, 30)]


@pytest.mark.rule("EV-16", "OP-6", "OP-7")
@pytest.mark.parametrize(("ana", "record"), [(160, (10, 160)), (40, (8, 70))])
def test_a_conceders_army_counts_as_destroyed(day, ana, record):
    day.score("Ana", ana, 120, "concession", wins=True)
    assert (day.record("Ana"), day.record("Ben")) == (record, (0, 0))


@pytest.mark.rule("EV-16")
def test_the_preview_of_a_concession_shows_stopping_to_score_too(day):
    slip = Slip(160, 120, Ending.CONCESSION, "a")
    preview = selectors.preview_result(day.event, day.organizer, day.table("Ana"), slip)
    assert (preview.outcome.points_a, preview.outcome.points_b) == (10, 0)
    assert (preview.if_scored_instead.points_a, preview.if_scored_instead.points_b) == (7, 4)


@pytest.mark.rule("OP-9", "OP-10", "OP-13", "OP-14", "OP-32", "OP-33")
def test_every_ending(day):
    with pytest.raises(Refused, match="lower score"):
        day.score("Ana", 20, 50, "time", wins=True)
    day.score("Ana", 20, 50, "destroyed", wins=True)
    day.score("Cy", None, None, "no-show", wins=True, drop_absent=True)
    assert [day.record(n) for n in ("Ana", "Ben", "Cy", "Dee")] == [(6, 0), (5, 0), (8, 70), (0, 0)]
    assert day["Dee"].status == "dropped"


def test_every_scoring_number_is_a_setting(day):
    day.score("Ana", 180, 20)
    bands = [{"from": 0, "winner": 3, "loser": 0}]
    day.do.update_event(changes={"scoring": {"bands": bands, "margin_cap": 100}})
    assert (day.record("Ana"), day.record("Ben")) == ((3, 100), (0, 0))
    with pytest.raises(Invalid, match="margin of 0"):
        day.do.update_event(changes={"scoring": {"bands": []}})


@pytest.mark.rule("OP-1", "OP-2", "OP-3", "SCO-4", "SCO-5", "SCO-6")
def test_scoring_by_trays_and_tokens_uses_no_stand_in(day):
    day.do.submit_list(entrant=day["Ana"], army=ARMY)
    day.do.set_scenario(round=day.round, deployment="Standoff", objective="Bounty")

    def score(spearmen, cavalry, tokens):
        tally = {
            "a": selectors.ArmyLeft([selectors.UnitLeft(n) for n in (spearmen, cavalry)], tokens)
        }
        table = day.table("Ana")
        return selectors.with_tallies(day.event, day.organizer, table, Slip(), tally).score_a

    assert [score(8, 0, 0), score(5, 2, 0), score(1, 1, 0), score(9, 6, 0)] == [40, 50, 0, 79]
    with pytest.raises(Invalid, match="token is worth"):
        score(9, 2, 1)
    day.do.set_scenario(round=day.round, deployment="Standoff", objective="Bounty", token_value=45)
    assert score(9, 2, 3) == 214


@pytest.mark.rule("EV-17")
def test_an_earlier_round_is_corrected_and_later_ones_stay(user):
    day = small_event(user)
    day.seat("Ana Dee", "Ben Eli", "Cy")
    later = list(day.event.tables.filter(round__number__gt=1).values())
    table, slip = day.table("Dee", 1), day.slip("Dee", 120, 100, round=1)
    moves = selectors.preview_result(day.event, day.organizer, table, slip).moves
    assert {m.after.player.name: m.after.tp - m.before.tp for m in moves}["Dee"] == 1
    with pytest.raises(Invalid, match="reason"):
        day.score("Dee", 120, 100, round=1)
    day.score("Dee", 120, 100, round=1, reason="Entered backwards")

    order, _games = selectors.standings_before(day.event, 3)
    assert [(row.player.name, row.tp, row.mov) for row in order] == [
        ("Ana", 17, 200),
        ("Dee", 16, 175),
        ("Ben", 9, 70),
        ("Eli", 9, 70),
        ("Cy", 9, 0),
    ]
    assert list(day.event.tables.filter(round__number__gt=1).values()) == later
    logged = day.event.history.first()
    assert (logged.action, logged.by, logged.reason) == (
        "result-corrected",
        "Kari",
        "Entered backwards",
    )
    assert (logged.details["old"]["score_a"], logged.details["new"]["score_a"]) == (120, 100)


def test_a_whole_round_entered_backwards_is_turned_round(user):
    day = small_event(user)
    first = day.event.rounds.first()
    with pytest.raises(Invalid, match="have a result"):
        day.do.reverse_results(round=first, numbers=[1, 3], reason="Backwards")
    day.do.reverse_results(round=first, numbers=[1, 2], reason="Backwards")
    records = [day.record(name) for name in ("Ana", "Ben", "Cy", "Dee")]
    assert records == [(8, 40), (18, 230), (9, 0), (16, 175)]


def test_a_correction_is_undone_as_a_new_version(user):
    day = small_event(user)
    before = day.standings()
    table = day.score("Dee", 120, 100, round=1, reason="Backwards")
    day.do.undo_result(table=table, version=table.version)
    assert day.standings() == before
    assert [result.score_a for result in table.results.all()] == [120, 100, 120]
    with pytest.raises(Conflict, match="later round"):
        day.do.undo_result(table=table, version=table.version, clear=True)


def test_a_draft_paired_before_a_correction_must_be_looked_at_again(user):
    day = small_event(user)
    draft = day.do.pair_round()
    day.score("Dee", 120, 100, round=1, reason="Backwards")
    with pytest.raises(Conflict, match="changed"):
        day.do.publish_round(round=draft)
    assert not day.do.publish_round(round=draft, version=day.round.version).draft


def test_two_people_editing_one_result_get_a_conflict(day):
    table = day.table("Ana")
    seen = table.version
    day.do.enter_result(table=table, slip=Slip(100, 50), version=seen)
    for version in (seen, None):
        with pytest.raises(Conflict, match="100–50"):
            day.do.enter_result(table=table, slip=Slip(50, 100), version=version, reason="Mine")
    assert day.record("Ana") == (7, 50)


@pytest.mark.rule("EV-18")
def test_reports_stand_when_they_agree_and_wait_when_they_do_not(day):
    assert day.report("Ana", 140, 100).result is None
    day.report("Ben", 100, 140, "time")
    assert (day.record("Ana"), day.record("Ben")) == ((7, 40), (4, 0))
    day.report("Cy", 150, 20)
    table = day.report("Dee", 120, 150)
    assert (table.result, selectors.is_disputed(table)) == (None, True)
    assert [str(report) for report in table.reports.all()] == ["150–20", "150–120"]


@pytest.mark.rule("EV-19")
def test_only_the_confirmed_result_counts(day):
    day.report("Cy", 150, 20)
    day.report("Dee", 120, 150)
    assert day.record("Cy") == (0, 0)
    day.do.accept_report(table=day.table("Cy"), side="b")
    assert (day.record("Cy"), day.record("Dee")) == ((7, 30), (4, 0))
    with pytest.raises(Conflict, match="confirmed"):
        day.report("Cy", 150, 20)


def test_an_accepted_concession_keeps_the_conceders_tokens(day):
    slip = Slip(160, 120, Ending.CONCESSION, "a", kept=30)
    table = day.player("Ana").report_result(table=day.table("Ana"), slip=slip)
    assert str(day.do.accept_report(table=table, side="a").result) == "160–30"


@pytest.mark.rule("EV-20")
def test_a_write_sent_three_times_happens_once(day):
    day.report("Ben", 100, 140)
    key, ana, table = uuid4(), day.player("Ana"), day.table("Ana")
    for _ in range(3):
        assert ana.report_result(key=key, table=table, slip=Slip(140, 100)).result
    assert table.results.count() == 1
    assert day.event.history.filter(action="result-reported").count() == 2
    with pytest.raises(Conflict, match="other values"):
        ana.report_result(key=key, table=table, slip=Slip(141, 100))


def test_who_may_report_and_correct(day, make_user):
    with pytest.raises(Forbidden):
        day.player("Cy").report_result(table=day.table("Ana"), slip=Slip(1, 0))
    judge = day.staff(make_user("judge"), "judge")
    table = judge.enter_result(table=day.table("Ana"), slip=Slip(100, 0))
    with pytest.raises(Forbidden):
        judge.enter_result(table=table, slip=Slip(0, 100), version=table.version, reason="x")


def test_the_history_is_append_only(day):
    for change in (lambda rows: rows.update(by="Nobody"), lambda rows: rows.delete()):
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
            change(day.event.history.all())


def test_a_correction_after_the_finish_is_marked(day):
    day.finish_round()
    day.do.finish_event()
    assert public_event(day.event.slug).state == "final"
    day.score("Ben", 100, 0, reason="Backwards")
    assert public_event(day.event.slug).state == "corrected"
