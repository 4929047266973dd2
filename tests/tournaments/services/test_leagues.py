import csv
import datetime
import io
from collections import Counter
from uuid import uuid4
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from runewars_core.site.refusals import Conflict, Forbidden, Invalid
from tests.tournaments.event_day import ARMY, Day, field
from tests.tournaments.league_season import League
from tournaments import eventfile, selectors, services, tasks
from tournaments.files import read_results
from tournaments.publishing.exports import data_file
from tournaments.publishing.load_events import public_events
from tournaments.publishing.seasons import season_table
from tournaments.publishing.services import save_season
from tournaments.rules import Ending
from tournaments.slips import Slip

FOUR = ("Ana", "Ben", "Cy", "Dee")
DAY = datetime.timedelta(days=1)


@pytest.fixture
def league(user):
    return League(user, *FOUR).open()


def public(league):
    league.event.refresh_from_db()
    return public_events([league.event])[0]


def test_all_rounds_open_at_once_each_due_at_the_end_of_its_fortnight(user):
    start = datetime.date(timezone.now().year + 1, 3, 1)
    league = League(
        user, *FOUR, "Eli", date=start, time_zone="Europe/Madrid", league_format="twice"
    )
    draft = league.do.pair_round()
    assert (draft.number, league.opponents("Ana")) == (1, [])
    league.do.publish_round(round=draft)
    assert league.opponents("Ana") == sorted(["Ben", "Cy", "Dee", "Eli"] * 2)
    assert not league.event.tables.exclude(kind="game").exists()
    # Summer time begins among them.
    dues = [
        timezone.localtime(r.due_at, ZoneInfo("Europe/Madrid")) for r in league.event.rounds.all()
    ]
    assert [((due.date() - start).days, due.hour, due.minute) for due in dues] == [
        (14 * n, 23, 59) for n in range(1, 11)
    ]


def test_a_draft_follows_the_roster_and_a_stale_one_is_not_published(user):
    league = League(user, *FOUR, pools=2)
    seen = league.do.pair_round().version
    league.add("Eli", pool=2)
    league.do.update_entrant(entrant=league["Ana"], changes={"pool": 2})
    league.do.update_entrant(entrant=league["Ben"], changes={"pool": 2})
    league.do.update_entrant(entrant=league["Cy"], changes={"pool": 1})
    league.do.update_entrant(entrant=league["Dee"], changes={"pool": 2})
    first = league.event.rounds.first()
    with pytest.raises(Conflict, match="has changed"):
        league.do.publish_round(round=first, version=seen)
    with pytest.raises(Conflict, match="Pool A has fewer than two"):
        league.do.publish_round(round=first)
    league.do.update_entrant(entrant=league["Dee"], changes={"pool": 1})
    league.do.publish_round(round=first)
    assert (league.opponents("Eli"), league.opponents("Cy")) == (["Ana", "Ben"], ["Dee"])


def test_players_report_any_fixture_and_a_result_of_any_round_can_be_taken_back(league):
    *_, last = selectors.open_fixtures(league.event, league["Ana"])
    for entrant in last.players:
        league.player(entrant.name).report_result(table=last, slip=Slip(150, 20))
    assert (last.round.number, league.record(last.a.name)) == (3, (9, 130))
    first = league.beat("Ana", league.opponents("Ana")[0])
    league.do.undo_result(table=first, version=first.version)
    assert len(league.opponents("Ana")) == 2


def test_a_swiss_league_goes_on_past_an_unplayed_game_with_no_rematch(user):
    league = League(user, *FOUR, league_format="swiss", swiss_rounds=3, cut_size=2)
    for _ in range(3):
        league.start_round()
    assert league.opponents("Ana") == ["Ben", "Cy", "Dee"]
    with pytest.raises(Conflict, match="6 results are missing"):
        league.do.pair_round()


@pytest.mark.parametrize(("rule", "ending", "played"), [("void", "void", 0), ("loss", "absent", 1)])
def test_an_overdue_fixture_becomes_what_the_organizer_chose(league, rule, ending, played):
    idle, reported, arranged = (league.fixture("Ana", other) for other in FOUR[1:])
    league.player("Ana").report_result(table=reported, slip=Slip(120, 80))
    for name in ("Ana", "Dee"):
        league.player(name).propose_time(table=arranged, time=idle.due_at - 13 * DAY)
    for table in (idle, reported, arranged):
        league.lapse(table)
    tasks.settle_overdue_fixtures()
    assert set(selectors.needing_a_decision(league.event)) == {idle, reported, arranged}

    league.do.update_event(changes={"overdue": rule})
    tasks.settle_overdue_fixtures()
    tasks.settle_overdue_fixtures()
    assert [result.ending for result in idle.results.all()] == [ending]
    assert set(selectors.needing_a_decision(league.event)) == {reported, arranged}
    ben = next(row for row in selectors.standings(league.event) if row.player.name == "Ben")
    assert (ben.rounds, ben.tp) == (played, 0)


def test_a_lapsed_fixture_that_staff_open_again_stays_open(league):
    league.do.update_event(changes={"overdue": "void"})
    undone, extended = (league.lapse(league.fixture("Ana", other)) for other in ("Ben", "Cy"))
    tasks.settle_overdue_fixtures()
    league.do.undo_result(table=undone, version=1)
    league.do.set_fixture_due(table=extended, due_at=timezone.now() + DAY)
    tasks.settle_overdue_fixtures()
    assert league.opponents("Ana") == ["Ben", "Cy", "Dee"]


def test_calling_off_what_is_left_asks_first_and_spares_a_reported_game(league):
    reported = league.fixture("Ana", "Ben")
    league.player("Ana").report_result(table=reported, slip=Slip(120, 80))
    with pytest.raises(services.Unconfirmed, match="5"):
        league.do.call_off_remaining()
    league.do.call_off_remaining(confirm=True)
    assert list(selectors.open_fixtures(league.event)) == [reported]


def test_fixtures_taken_back_leave_no_higher_autosave_to_restore(league, tmp_path):
    eventfile.save_to_folder(league.event, tmp_path)
    league.do.take_back_round(round=league.event.rounds.first())
    latest = eventfile.save_to_folder(league.event, tmp_path)
    assert (league.opponents("Ana"), list(tmp_path.glob("*.json"))) == ([], [latest])


def test_moving_a_round_keeps_a_fixtures_own_later_date(league):
    round = league.event.rounds.first()
    extended = round.tables.first()
    due = round.due_at
    league.do.set_fixture_due(table=extended, due_at=due + 9 * DAY)
    league.do.set_round_due(round=round, due_at=due + 2 * DAY)
    assert [table.due_at - due for table in round.tables.all()] == [9 * DAY, 2 * DAY]


def test_a_leavers_results_stand_and_the_rest_count_for_nobody_until_they_return(league):
    league.beat("Ana", "Ben")
    begun = league.fixture("Ana", "Cy")
    league.player("Cy").report_result(table=begun, slip=Slip(120, 80))
    before = [row[:3] for row in league.standings()]
    league.player("Ana").drop(entrant=league["Ana"])
    assert [row[:3] for row in league.standings()] == [*before[1:], before[0]]
    assert league.opponents("Dee") == ["Ben", "Cy"]
    assert selectors.needing_a_decision(league.event) == [begun]
    league.add("Eli")
    league.do.reinstate(entrant=league["Ana"])
    assert league.opponents("Ana") == ["Cy", "Dee", "Eli"]


def test_a_late_joiner_meets_the_smaller_pool_in_rounds_to_come(user):
    league = League(user, *field(9), pools=2).open()
    league.do.set_round_due(round=league.event.rounds.first(), due_at=timezone.now() + DAY)
    before = list(league.event.tables.values())
    late = league.add("Late")
    mates = league.event.entrants.filter(pool=2).exclude(pk=late.pk)
    assert league.opponents("Late") == sorted(mate.name for mate in mates)
    assert len(mates) == 4
    assert list(league.event.tables.exclude(b=late).values()) == before
    assert sorted(t.round.number for t in selectors.open_fixtures(league.event, late)) == [
        2,
        3,
        4,
        5,
    ]
    league.do.update_entrant(entrant=late, changes={"pool": 1})
    assert len(league.opponents("Late")) == 5
    league.do.remove_entrant(entrant=late)
    assert list(league.event.tables.values()) == before


def test_a_time_is_agreed_only_as_the_opponent_saw_it(league):
    table, soon = league.fixture("Ana", "Ben"), timezone.now() + DAY
    ana, ben = league.player("Ana"), league.player("Ben")
    ana.propose_time(table=table, time=soon)
    with pytest.raises(Conflict):
        ana.agree_time(table=table, time=soon)
    with pytest.raises(Forbidden):
        league.player("Cy").agree_time(table=table, time=soon)
    ana.propose_time(table=table, time=soon + DAY)
    with pytest.raises(Conflict, match="changed"):
        ben.agree_time(table=table, time=soon)
    ben.agree_time(table=table, time=soon + DAY)
    ben.propose_time(table=table, time=soon)
    ana.cancel_time(table=table, time=soon)
    assert (table.agreed_time, table.proposed_time) == (soon + DAY, None)
    with pytest.raises(Invalid, match="passed"):
        ana.propose_time(table=table, time=soon - 2 * DAY)


def test_only_a_player_shares_their_contact_and_erasing_takes_it(league):
    with pytest.raises(Forbidden):
        league.do.set_availability(entrant=league["Ana"], shared_contact="555")
    with pytest.raises(Forbidden):
        league.player("Ben").set_availability(entrant=league["Ana"], time_zone="Asia/Tokyo")
    league.player("Ana").set_availability(entrant=league["Ana"], shared_contact="@ana_1")
    stage = league.do.save_stage(changes={"first_round": 2})
    league.do.submit_list(entrant=league["Ana"], army=f"# Ana's host\n{ARMY}", stage=stage)
    older = eventfile.read(eventfile.write(league.event), "older.json")
    league.do.erase_name(entrant=league["Ana"])
    restored = eventfile.restore_event(user=league.user, key=uuid4(), saved=older)
    for event in (league.event, restored):
        assert b"Ana" not in eventfile.write(event)
        assert b"ana_1" not in eventfile.write(event)


def test_each_stage_has_its_own_limit_scenario_and_lists(user):
    league = League(user, *FOUR, points_limit=100, lists_shown=True, lists_to_opponents=True)
    changes = {"first_round": 3, "points_limit": 50, "objective": "Bounty"}
    stage = league.do.save_stage(changes=changes)
    league.open()
    table = league.event.rounds.last().tables.first()
    a, b = table.a, table.b
    for entrant in (a, b):
        league.player(entrant.name).submit_list(entrant=entrant, army="Oathsworn Cavalry 2x1")
        league.player(entrant.name).submit_list(entrant=entrant, army=ARMY, stage=stage)
    assert table.round.objective == "Bounty"
    assert list(stage.lists.values_list("army_points", "army_legal")) == [(79, False)] * 2
    league.do.save_stage(stage=stage, changes={"points_limit": 200})
    services.check_due_lists(event=stage.event)
    assert all(stage.lists.values_list("army_legal", flat=True))

    opponent = league.player(b.name).given["actor"]
    assert not selectors.may_see_army_at(league.event, opponent, table, a)
    assert public(league).stages[1].lists == []
    league.player(a.name).start_game(table=table, mode="online")
    assert table.game is None
    league.player(b.name).start_game(table=table, mode="online")
    assert table.game.pace == "3-days"
    assert table.game.seat(0).cards.split() == ["oathsworn-cavalry", "spearmen"]
    assert selectors.may_see_army_at(league.event, opponent, table, a)
    with pytest.raises(Conflict, match="locked"):
        league.player(a.name).submit_list(entrant=a, army="Spearmen 2x1", stage=stage)
    league.player(a.name).submit_list(entrant=a, army="Spearmen 2x1")
    for change in (
        lambda: league.do.remove_stage(stage=stage, confirm=True),
        lambda: league.do.save_stage(stage=stage, changes={"first_round": 4}),
    ):
        with pytest.raises(Conflict, match="keeps its stage"):
            change()
    league.beat(a.name, b.name)
    assert [one.army_points for one in public(league).stages[1].lists] == [79, 79]


def test_a_stages_deadline_locks_only_its_own_lists(league):
    stage = league.do.save_stage(changes={"first_round": 2, "list_deadline": timezone.now()})
    with pytest.raises(Conflict, match="locked"):
        league.player("Ana").submit_list(entrant=league["Ana"], army=ARMY, stage=stage)
    league.player("Ana").submit_list(entrant=league["Ana"], army=ARMY)
    league.do.submit_list(entrant=league["Ana"], army=ARMY, stage=stage)
    with pytest.raises(services.Unconfirmed):
        league.do.remove_stage(stage=stage)
    assert stage.lists.count() == 1


def test_what_only_a_day_or_only_a_league_has_is_refused_in_the_other(league, user):
    table, round = league.fixture("Ana", "Ben"), league.round
    for refused in (
        lambda: league.do.start_clock(round=round),
        lambda: league.do.extend_table(table=table, minutes=5),
        lambda: league.player("Ana").call_judge(),
        lambda: league.do.unseat(round=round, entrant=league["Ana"]),
        lambda: league.do.update_event(changes={"kind": "swiss"}),
        lambda: league.do.update_event(changes={"pools": 2}),
    ):
        with pytest.raises(Conflict):
            refused()
    with pytest.raises(Forbidden):
        league.player("Ana").report_result(table=table, slip=Slip(ending=Ending.VOID))
    day = Day(user, *FOUR)
    day.start_round()
    with pytest.raises(Invalid, match="Only a league"):
        day.score("Ana", 0, 0, "void")
    with pytest.raises(Conflict, match="Only a league"):
        day.do.set_fixture_due(table=day.table("Ana"), due_at=timezone.now())


@pytest.fixture
def season(user):
    """Two pools of three, of which the first entered wins every game, played to the end."""
    league = League(user, pools=2, cut_size=4, third_place=True, league_format="twice")
    for number, name in enumerate(field(6)):
        league.add(name, pool=1 + number % 2)
    league.open()
    league.call_off("P03", "P05")
    league.add("P07")
    league.finish_round()
    league.play(2)
    league.do.finish_event()
    return league


def test_the_play_off_crosses_the_pools_and_settles_third_place(season):
    semi_finals, final = (r.number for r in season.event.rounds.filter(stage="cut"))
    assert season.pairings(semi_finals) == {"P01-P04", "P02-P03"}
    assert season.pairings(final) == {"P01-P02", "P03-P04"}
    assert season.order()[:4] == field(4)


def test_a_finished_league_counts_in_a_season(season, user):
    saved = save_season(user=user, key=uuid4(), settings={"name": "Year"}, events=[season.event])
    assert [row.label for row in season_table(saved, [public(season)])] == season.order()


@pytest.mark.parametrize("name", ["results.csv", "results.xlsx", "results.json"])
def test_a_leagues_results_file_gives_the_same_standings(season, user, name):
    results = read_results(data_file(public(season), name)[0], name)
    event = services.import_event(
        user=user, key=uuid4(), results=results, settings={"name": "Copy"}
    )
    assert (event.kind, event.pools) == ("league", 2)
    assert Day(user, event=event).standings() == season.standings()
    eventfile.restore_event(
        user=user, key=uuid4(), saved=eventfile.read(eventfile.write(event), "f")
    )


def test_the_fixtures_file_holds_what_is_still_to_play(league):
    league.beat("Ana", "Ben")
    text = data_file(public(league), "fixtures.csv")[0].decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert Counter(row["ending"] for row in rows) == {"": 5, "played": 1}
    assert all(row["due"].endswith("23:59+00:00") for row in rows)


@pytest.mark.parametrize("published", [False, True])
def test_an_event_file_holds_all_of_a_league(user, published):
    league = League(user, *FOUR, pools=2, overdue="loss", round_days=7, pace="1-day")
    stage = league.do.save_stage(
        changes={"first_round": None, "name": "Finals", "points_limit": 300}
    )
    league.do.submit_list(entrant=league["Ana"], army=ARMY, stage=stage)
    league.player("Ana").set_availability(
        entrant=league["Ana"], time_zone="Asia/Tokyo", shared_contact="@ana"
    )
    league.add("Eli")
    draft = league.do.pair_round()
    if published:
        league.do.publish_round(round=draft)
        table = selectors.open_fixtures(league.event, league["Ana"])[0]
        league.player("Ana").propose_time(table=table, time=timezone.now() + DAY)
    saved = eventfile.read(eventfile.write(league.event), "league.json")
    restored = eventfile.restore_event(user=user, key=uuid4(), saved=saved)
    again = eventfile.read(eventfile.write(restored), "league.json")
    for part in ("settings", "players", "stages", "rounds"):
        assert getattr(again, part) == getattr(saved, part)
    assert (restored.overdue, restored.entrants.first().zone.key) == ("loss", "Asia/Tokyo")
    assert restored.stages.get().lists.get().army_points == 79
    assert restored.tables.exclude(proposed_time=None).count() == published
