import datetime
from uuid import uuid4

import pytest
from django.utils import timezone

from runewars_core.site.refusals import Conflict, Forbidden, Invalid, NotFound
from tests.tournaments.event_day import ARMY, Day, field, small_event
from tournaments import selectors, services
from tournaments.devices import Device
from tournaments.models import Event
from tournaments.permissions import Actor, actor_for
from tournaments.services import Applicant, lists, transaction


def sign_up(day, name, **details):
    applicant = Applicant(name, **details)
    return day.by(Actor()).sign_up(token=day.event.signup_token, applicant=applicant)


@pytest.mark.rule("EV-10", "OP-31")
def test_late_entry_takes_unpaired_losses(user):
    day = small_event(user)
    before = day.standings()
    day.add("Fay")
    assert day.standings() == [*before, ("Fay", 0, 0, 0)]
    assert selectors.standings(day.event)[-1].losses == 2
    round = day.do.pair_round()
    assert [table.kind for table in round.tables.all()] == ["game"] * 3


@pytest.mark.rule("EV-11", "OP-29", "OP-16")
def test_a_drop_keeps_results_and_strength_of_schedule(user):
    first = small_event(user)
    first.player("Dee").drop(entrant=first["Dee"])
    day = Day(user, event=Event.objects.get(pk=first.event.pk))  # nothing is kept in memory
    day.start_round()
    assert day.pairings() == {"Ana-Eli", "Ben-Cy"}
    day.score("Ana", 100, 90)
    day.score("Cy", 100, 90)
    rows = {row.player.name: row for row in selectors.standings(day.event)}
    assert (rows["Dee"].player.status, rows["Dee"].tp) == ("dropped", 15)
    assert float(rows["Eli"].sos) == pytest.approx((7.5 + 23 / 3) / 2)
    assert float(rows["Cy"].sos) == pytest.approx((7.5 + 23 / 3 + 14 / 3) / 3)


@pytest.mark.rule("OP-30")
def test_undoing_a_drop_costs_nothing_and_rejoining_costs_the_missed_round(user):
    day = small_event(user, swiss_rounds=4)
    before = day.standings()
    day.do.reinstate(entrant=day.do.drop(entrant=day["Dee"]))
    assert day.standings() == before
    day.do.drop(entrant=day["Dee"])
    day.play(1)
    day.do.reinstate(entrant=day["Dee"])
    assert "Dee absent" in day.pairings(3)
    assert day.record("Dee") == (15, 155)


@pytest.mark.rule("OP-30")
def test_the_disqualified_do_not_rejoin(user):
    day = small_event(user)
    with pytest.raises(Invalid, match="reason"):
        day.do.disqualify(entrant=day["Ana"], reason=" ")
    day.do.disqualify(entrant=day["Ana"], reason="Loaded dice")
    day.play(1)
    with pytest.raises(Conflict, match="may not rejoin"):
        day.do.reinstate(entrant=day["Ana"])
    assert day.standings()[-1][0] == "Ana"


def test_a_player_drops_only_themselves(user):
    day = small_event(user)
    with pytest.raises(Forbidden):
        day.player("Ana").drop(entrant=day["Dee"])


def test_the_cap_and_the_waiting_list(user):
    day = Day(user, player_cap=2)
    ana, _ben, cy, dee = (sign_up(day, name) for name in ("Ana", "Ben", "Cy", "Dee"))
    assert (ana.status, cy.status, dee.status) == ("active", "waiting", "waiting")
    day.player("Ana").drop(entrant=ana)
    assert (day["Cy"].status, day["Dee"].status) == ("active", "waiting")
    day.start_round()
    assert day.pairings() == {"Ben-Cy"}
    with pytest.raises(Conflict, match="closed"):
        sign_up(day, "Eli")
    day.do.admit(entrant=dee)
    assert day.pairings() == {"Ben-Cy", "Dee absent"}


def test_only_those_who_check_in_are_paired(user):
    day = Day(user, requires_check_in=True)
    for name in ("Ana", "Ben", "Cy"):
        sign_up(day, name)
    day.player("Ana").check_in(entrant=day["Ana"])
    day.do.check_in(entrant=day["Ben"])
    day.start_round()
    assert (day.pairings(), len(day.standings())) == ({"Ana-Ben"}, 2)
    day.do.check_in(entrant=day["Cy"])
    assert day.pairings() == {"Ana-Ben", "Cy absent"}


@pytest.mark.rule("EV-23")
def test_namesakes_stay_distinct_and_a_double_entry_is_pointed_out(user):
    day = Day(user, "Sam Lee", "Sam Lee", "Ana Ríos", "ana  rios", "Ben")
    doubles = selectors.double_entries(selectors.roster(day.event))
    assert [[entrant.number for entrant in group] for group in doubles] == [[1, 2], [3, 4]]
    day.do.confirm_namesakes(entrant=doubles[0][0])
    day.do.remove_entrant(entrant=doubles[1][1])
    assert not selectors.double_entries(selectors.roster(day.event))
    day.play(1)
    day.do.drop(entrant=doubles[0][1])
    day.do.pair_round()
    seated = {entrant.label for table in day.round.tables.all() for entrant in table.players}
    assert seated == {"Sam Lee #1", "Ana Ríos", "Ben"}


@pytest.mark.rule("EV-24", "OP-42", "OP-43", "OP-47")
def test_an_over_limit_list_is_kept_and_flagged(user, shared):
    day = Day(user)
    text = (shared / "cases/lists/waiqar-admiral-over-limit.txt").read_text(encoding="utf-8")
    entrant = sign_up(day, "Ana", army=text)
    check = selectors.assessment_of(day.event, entrant)
    (problem,) = [problem.text for problem in check.problems if problem.severity == "illegal"]
    assert (entrant.army_points, entrant.army_legal, entrant.faction) == (202, False, "waiqar")
    assert "202 points" in problem


@pytest.mark.rule("OP-42")
def test_lists_are_checked_again_when_the_limit_changes(user):
    day = Day(user)
    assert day.add("Ana", army=ARMY).army_legal
    day.do.update_event(changes={"points_limit": 50})
    services.check_due_lists(event=day.event)
    assert day["Ana"].army_legal is False


@pytest.mark.rule("OP-44")
def test_lists_lock_at_the_deadline_and_at_the_start(user):
    day = Day(user, "Ana", "Ben", list_deadline=timezone.now() - datetime.timedelta(minutes=1))
    with pytest.raises(Conflict, match="locked"):
        day.player("Ana").submit_list(entrant=day["Ana"], army=ARMY)
    day.do.update_event(changes={"list_deadline": None})
    day.player("Ana").submit_list(entrant=day["Ana"], army=ARMY)
    day.start_round()
    with pytest.raises(Conflict, match="locked"):
        day.player("Ana").submit_list(entrant=day["Ana"], army="Spearmen 2x1")
    assert day.do.submit_list(entrant=day["Ana"], army="Spearmen 2x1").army_points == 18


def test_a_roster_with_one_bad_row_adds_nobody(user):
    day = Day(user)
    with pytest.raises(Invalid, match="Ben"):
        day.do.add_players(applicants=[Applicant("Ana"), Applicant("Ben", fixed_table=0)])
    assert not day.event.entrants.exists()


def test_a_private_link_is_collected_once_and_can_be_revoked(user, client):
    day = Day(user, "Ana")
    visitor, old = day.by(Actor()), day["Ana"].token
    with pytest.raises(NotFound):
        visitor.collect_link(token="guess", entrant=day["Ana"], device=Device("1"))
    visitor.collect_link(token=day.event.find_token, entrant=day["Ana"], device=Device("1"))
    with pytest.raises(Conflict, match="already taken"):
        visitor.collect_link(token=day.event.find_token, entrant=day["Ana"], device=Device("2"))
    day.do.renew_link(entrant=day["Ana"])
    assert actor_for(day.event, token=old).entrant is None
    assert client.get(f"/p/{old}/").status_code == 404


def test_an_entry_is_claimed_by_one_account(user, make_user):
    day = Day(user, "Ana")
    first, second = (actor_for(day.event, make_user(n), day["Ana"].token) for n in "xy")
    day.by(first).claim_entrant(entrant=day["Ana"])
    assert actor_for(day.event, first.user).entrant == day["Ana"]
    with pytest.raises(Conflict):
        day.by(second).claim_entrant(entrant=day["Ana"])


def test_nobody_joins_once_the_cut_has_begun(user):
    day = Day(user, *field(4), kind="swiss-cut", swiss_rounds=1)
    day.play(1)
    day.start_round()
    with pytest.raises(Conflict, match="cut has begun"):
        day.add("Late")


def test_a_rosters_lists_are_read_before_the_event_is_locked(user, monkeypatch):
    day, steps = Day(user), []
    for module, name in ((lists, "assess_for_event"), (transaction, "lock")):
        real = getattr(module, name)
        spy = lambda *given, real=real, **more: steps.append(real.__name__) or real(*given, **more)  # noqa: E731
        monkeypatch.setattr(module, name, spy)
    day.do.add_players(applicants=[Applicant(name, army=ARMY) for name in field(3)])
    assert steps == ["assess_for_event"] * 3 + ["lock"]


def test_a_roster_is_held_to_a_limit_that_changed_while_it_was_read(user):
    day, key = Day(user), uuid4()
    Event.objects.update(points_limit=50)
    for _ in range(2):
        day.do.add_players(applicants=[Applicant("Ana", army=ARMY)], key=key)
    assert (day["Ana"].army_points, day["Ana"].army_legal) == (79, False)
    with pytest.raises(Conflict):
        day.do.add_players(applicants=[Applicant("Ben")], key=key)
