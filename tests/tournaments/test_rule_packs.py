"""An event under a rule pack. ARMY costs 35 as printed: 30 for its Spearmen, 5 for Shield Wall."""

import html
import json
import re
from uuid import uuid4

import pytest
from django.db import connection

from replays import selectors as game_selectors
from replays import services as games
from replays import workers
from replays.access import site_access
from replays.models import LogEntry
from runewars_core.engine import commands
from runewars_core.engine.errors import Unreadable
from runewars_core.packs import services as packs
from runewars_core.packs.models import Pack
from runewars_core.site.refusals import Conflict
from tests.replays.stored_games import load_game, send
from tests.rule_packs import BANNER, DIALS, change, costing, make_pack
from tests.tournaments.event_day import Day
from tests.tournaments.league_season import League
from tournaments import eventfile, selectors, tasks
from tournaments.models import Event
from tournaments.permissions import actor_for
from tournaments.publishing.load_events import public_events
from tournaments.selectors.list_checks import last_list_check, lists_being_checked
from tournaments.services import list_checks
from tournaments.slips import Slip

pytestmark = pytest.mark.django_db

ARMY = "Spearmen 2x2 with Shield Wall"


def day_under(user, pack, *names, **settings):
    day = Day(user, pack=pack, **{"swiss_rounds": 3, "lists_shown": True} | settings)
    for name in names:
        day.add(name, army=ARMY)
    return day


def totals(day):
    """As stored, and then as the desk and the public page give them."""
    stored = {entrant.name: entrant.army_points for entrant in day.event.entrants.all()}
    shown = [selectors.priced_today(day.event, entrant) for entrant in day.event.entrants.all()]
    assert {entrant.name: entrant.army_points for entrant in shown} == stored
    day.event.refresh_from_db()
    for entrant in public_events([day.event])[0].entrants.values():
        assert entrant.army_points in (None, stored[entrant.name])
    return stored


def take_up(day, version):
    day.do.update_event(changes={"pack": version})
    tasks.check_lists(day.event.pk)


def checked(game):
    workers.check_game(game_selectors.check_job(game).pk)
    game.refresh_from_db()
    return game_selectors.report_of(game)


def test_three_events_price_one_list_each_by_its_own_cards(user):
    versions = make_pack(user, costing(1)), make_pack(user, costing(9), "Other"), None
    days = [day_under(user, version, "Ana") for version in versions]
    assert [totals(day)["Ana"] for day in days] == [31, 39, 35]


def test_a_new_event_starts_with_the_default_and_an_older_one_does_not(user, owner):
    older = Day(user)
    packs.set_default(user=owner, version=make_pack(user, costing(1)))
    newer = Day(user)
    assert [day.add("Ana", army=ARMY).army_points for day in (older, newer)] == [35, 31]


def test_a_change_to_a_pack_reaches_no_event_until_its_organizer_takes_it_up(user, client):
    version = make_pack(user, costing(1))
    day = day_under(user, version, "Ana", points_limit=40)
    day.add("Ben", army="Reanimates 2x2")
    newer = change(version, costing(11))
    assert totals(day)["Ana"] == 31

    client.force_login(user)
    desk = f"/events/{day.event.slug}/desk/"
    assert "Version 2 is newer." in client.get(desk).text
    client.post(f"{desk}settings/pack/", {"pack": newer.ref})
    assert "The lists are being checked again." in client.get(f"{desk}players/").text
    tasks.check_lists_that_were_missed()

    check = last_list_check(day.event)
    assert (check.checked, check.changed) == (2, [(day["Ana"], (31, True), (41, False))])
    assert "31 → 41 points" in client.get(f"{desk}settings/pack/").text
    assert "is newer" not in client.get(desk).text


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("setting", ["pack", "points_limit"])
def test_lists_are_read_again_outside_any_transaction(user, monkeypatch, setting):
    day = day_under(user, None, "Ana")
    locked, price_list = [], list_checks.price_list

    def watched(event, entrant):
        locked.append(connection.in_atomic_block)
        price_list(event, entrant)

    monkeypatch.setattr(list_checks, "price_list", watched)
    value = make_pack(user, costing(171)) if setting == "pack" else 34
    day.do.update_event(changes={setting: value})
    assert locked == [False]
    assert (day["Ana"].army_legal, lists_being_checked(day.event)) == (False, False)


def test_a_list_handed_in_during_the_check_is_not_overwritten(user, monkeypatch):
    day = day_under(user, None, "Ana")
    day.do.update_event(changes={"pack": make_pack(user, costing(1))})
    price_list = list_checks.price_list

    def interrupted(event, entrant):
        price_list(event, entrant)
        day.do.submit_list(entrant=day["Ana"], army="Spearmen 2x1")

    monkeypatch.setattr(list_checks, "price_list", interrupted)
    tasks.check_lists(day.event.pk)
    assert totals(day) == {"Ana": 18}


def test_a_list_is_read_afresh_by_the_new_packs_cards(user):
    day = day_under(user, None)
    assert day.add("Ana", army="Spearmen 3x2\n- House Banner").army_legal is False
    take_up(day, make_pack(user, BANNER))
    assert (day["Ana"].army_points, day["Ana"].army_legal) == (42, True)
    assert selectors.army_of(day["Ana"]).units[0].upgrades == ("house-banner",)


@pytest.mark.slow
def test_what_has_been_played_keeps_its_version(user):
    version = make_pack(user, costing(1))
    day = day_under(user, version, "Ana", "Ben", "Cy", "Dee", "Eli")
    day.seat("Ana Ben", "Cy Dee", "Eli")
    game = day.do.start_game(table=day.table("Ana"), mode="online").game
    lines = list(LogEntry.objects.values_list("line", flat=True))

    take_up(day, change(version, costing(9)))
    assert totals(day) == {"Ana": 31, "Ben": 31, "Cy": 39, "Dee": 39, "Eli": 39}
    assert list(LogEntry.objects.values_list("line", flat=True)) == lines
    assert day.do.start_game(table=day.table("Cy"), mode="online").game.pack.number == 2
    send(game, 0, commands.Concede())
    game.refresh_from_db()
    report = checked(game)
    assert (report.status, report.pack.version) == ("verified", 1)

    day.finish_round()
    take_up(day, change(version, costing(2)))
    assert totals(day) == {"Ana": 31, "Ben": 31, "Cy": 39, "Dee": 39, "Eli": 32}
    assert (day.round.pack.number, day.start_round().pack.number) == (2, 3)


def played_then_changed(user, update):
    version = make_pack(user, costing(1))
    day = day_under(user, version, "Ana", "Ben", points_limit=35)
    day.play(1)
    take_up(day, change(version, update))
    day.start_round(allow_rematches=True)
    return day


@pytest.mark.slow
def test_a_played_list_is_counted_and_shown_at_its_own_prices(user, client):
    day = played_then_changed(user, {"upgrades": {"shield-wall": {"cost": 9, "banned": True}}})
    table, whole = day.table("Ana"), selectors.ArmyLeft([selectors.UnitLeft(4)])
    slip = Slip(winner="a", score_a=0, score_b=0)
    slip = selectors.with_tallies(day.event, actor_for(day.event, user), table, slip, {"a": whole})
    assert slip.score_a == 31
    assert selectors.assessment_of(day.event, day["Ana"]).legal
    page = client.get(f"/p/{day['Ana'].token}/", follow=True).text
    assert f"shield-wall/?pack={day['Ben'].pack.ref}" in page
    assert f"shield-wall/?pack={day.event.pack.ref}" not in page


@pytest.mark.parametrize(
    ("update", "number"), [(costing(9), 1), ({"units": {"spearmen": {"defense": 2}}}, 2)]
)
def test_a_later_game_takes_the_new_version_unless_that_reprices_a_played_list(
    user, update, number
):
    day = played_then_changed(user, update)
    game = day.do.start_game(table=day.table("Ana"), mode="online").game
    send(game, 0, commands.Concede())
    game.refresh_from_db()
    report = checked(game)
    assert (report.status, report.pack.version) == ("verified", number)
    assert load_game(game).board.catalogue.upgrades["shield-wall"].cost == 1


def test_a_played_list_is_replaced_only_by_other_words(user):
    day = played_then_changed(user, costing(9))
    day.do.submit_list(entrant=day["Ana"], army=ARMY + "\r\n")
    day.do.submit_list(entrant=day["Ben"], army=ARMY.replace("2x2", "2x1"))
    assert totals(day) == {"Ana": 31, "Ben": 27}


def test_a_leagues_opponent_sees_a_played_list_as_it_was(user, client):
    version = make_pack(user, costing(1))
    league = League(user, pack=version, lists_shown=True)
    for name in ("Ana", "Ben", "Cy", "Dee"):
        league.add(name, army=ARMY)
    for table in league.open().event.tables.filter(round__number=1):
        league.beat(table.a.name, table.b.name)
    take_up(league, newer := change(version, costing(9)))
    page = client.get(f"/p/{league['Ana'].token}/", follow=True).text
    assert 'id="their-list' in page
    assert f"shield-wall/?pack={newer.ref}" not in page


def test_an_events_players_keep_the_builder_and_the_cards_of_a_hidden_pack(user, client):
    version = make_pack(user, BANNER)
    day = day_under(user, version)
    unused = change(version, costing(9))
    packs.hide_pack(pack=version.pack, hidden=True)
    pages = "/armies/?", "/armies/build/?army=daqan&", "/armies/cards/upgrade/house-banner/?"

    def answers(ref, *pages):
        return {client.get(f"{page}pack={ref}").status_code for page in pages}

    for page in pages:
        shown = client.get(f"{page}pack={version.ref}")
        assert (shown.status_code, "House rules" in shown.text) == (200, False)
    assert answers(unused.ref, *pages) == {400}
    client.force_login(user)
    assert answers(version.ref, "/play/new/?", "/organize/new/?", "/packs/new/?") == {400}
    Event.objects.filter(pk=day.event.pk).update(hidden=True)
    assert answers(version.ref, *pages) == {400}


def test_a_player_at_a_real_table_can_read_a_home_made_deployment(user, client):
    zones = [{"depth": 2, "width": 5, "anchor": "left", "offset": 1, "gap": 0.5}]
    ford = {"name": "Ford", "defensive": 1, "dangerous": 1, "red": zones, "blue": zones}
    version = make_pack(user, {"deployments": {"ford": ford}})
    day = day_under(user, version, "Ana", "Ben", deployments=["Ford"], objectives=["Bounty"])
    day.start_round()
    page = client.get(f"/p/{day['Ana'].token}/", follow=True).text
    (link,) = re.findall(r'href="([^"]+)">Read the card', page)
    card = html.unescape(client.get(link).text)
    assert "Blue: 5 wide and 2 deep, 1 from that player's left and 0.5 from their edge" in card


def test_a_round_on_the_clock_keeps_its_version(user):
    version = make_pack(user, costing(1))
    day = day_under(user, version, "Ana", "Ben")
    day.do.start_clock(round=day.start_round())
    take_up(day, change(version, costing(9)))
    assert (totals(day), day.round.pack) == ({"Ana": 31, "Ben": 31}, version)


def test_a_leagues_lists_for_a_later_stage_follow_the_pack(user):
    version = make_pack(user, costing(1))
    league = League(user, pack=version)
    stage = league.do.save_stage(changes={"first_round": 2, "points_limit": 35})
    for name in ("Ana", "Ben", "Cy", "Dee"):
        league.do.submit_list(entrant=league.add(name, army=ARMY), army=ARMY, stage=stage)
    table = league.open().event.tables.filter(round__number=1).first()
    league.beat(table.a.name, table.b.name)

    take_up(league, change(version, costing(9)))
    opening = {entrant: entrant.army_points for entrant in league.event.entrants.all()}
    assert {entrant for entrant, points in opening.items() if points == 31} == set(table.players)
    assert set(stage.lists.values_list("army_points", "army_legal")) == {(39, False)}
    assert len(last_list_check(league.event).changed) == 6


def test_a_finished_event_never_changes(user):
    version = make_pack(user, costing(1))
    day = day_under(user, version, "Ana", "Ben", "Cy")
    day.play(1)
    day.do.finish_event()
    with pytest.raises(Conflict, match="finished"):
        take_up(day, change(version, costing(9)))
    day.do.update_event(changes={"points_limit": 10})
    tasks.check_lists(day.event.pk)
    assert set(day.event.entrants.values_list("army_points", "army_legal")) == {(31, True)}
    with pytest.raises(Conflict, match="uses this pack"):
        packs.delete_pack(pack=version.pack, user=user)


def test_a_pack_that_lacks_a_card_of_a_played_list_is_refused(user):
    version = make_pack(user, BANNER)
    day = day_under(user, version, "Ben")
    day.add("Ana", army="Spearmen 3x2 with House Banner")
    day.play(1)
    with pytest.raises(Conflict, match="Ana has already played a list with house-banner"):
        take_up(day, None)
    assert Event.objects.get().pack == version


def test_a_banned_objective_is_not_drawn_for_a_round(user):
    version = make_pack(user, {"objectives": {"bounty": {"banned": True}}})
    day = day_under(user, version, "Ana", "Ben", "Cy", "Dee", objectives=["Bounty", "Escort"])
    day.play(2)
    assert {round.objective for round in day.event.rounds.all()} == {"Escort"}


def test_a_game_under_other_cards_is_told_from_the_events(user, make_user, client):
    day = day_under(user, make_pack(user, {"units": {"spearmen": {"defense": 2}}}), "Ana", "Ben")
    day.start_round()
    stranger = make_user("stranger")
    namesake = make_pack(stranger, {"units": {"spearmen": {"defense": 4}}})
    game = games.create_game(user=stranger, key=uuid4(), pack=namesake)
    send(game, 0, commands.Concede())
    game.refresh_from_db()
    assert checked(game).status == "verified"

    # A game that is only linked keeps its own verdict, and the desk is told.
    table = day.do.attach_game(table=day.table("Ana"), game=game)
    client.force_login(user)
    assert (
        "Not this event's cards" in client.get(f"/events/{day.event.slug}/tables/{table.pk}/").text
    )
    game.refresh_from_db()
    assert game.verdict == "verified"

    day.do.detach_game(table=table)
    data = game_selectors.export_of(site_access(game))
    copy = day.do.upload_game(table=day.table("Ana"), data=data, name="game.jsonl").game
    report = checked(copy)
    assert (report.status, report.card_differences[0].values) == (
        "other-cards",
        {"defense": (4, 2)},
    )
    assert (
        "Compared with its event's rule pack" in client.get(f"{copy.get_absolute_url()}check/").text
    )


def restored(user, data):
    return eventfile.restore_event(user=user, key=uuid4(), saved=eventfile.read(data, "event"))


@pytest.mark.slow
def test_packs_travel_in_the_event_file(user, make_user):
    maker = make_user("maker", trusted=False)
    version = change(make_pack(maker, BANNER), {"units": {"obscenes": DIALS}})
    day = day_under(user, version)
    day.add("Ana", army="Spearmen 3x2 with House Banner")
    day.add("Ben", army="Obscenes 2x1")
    day.start_round()
    day.do.start_game(table=day.table("Ana"), mode="online")
    day.add("Cy", army=ARMY)
    take_up(day, change(version, costing(9)))

    copy = Day(user, event=restored(user, eventfile.write(day.event)))
    assert totals(copy) == totals(day)
    assert copy.event.pack.pack != version.pack
    assert (copy.event.pack.number, copy.round.pack.number) == (3, 3)
    assert copy.table("Ana").game.check_pack.text == copy["Ana"].pack.text == version.text
    before = Pack.objects.count()
    restored(user, eventfile.write(day.event))
    assert Pack.objects.count() == before


def test_a_bad_pack_in_an_event_file_restores_nothing(user):
    day = day_under(user, make_pack(user, costing(1)), "Ana")
    saved = json.loads(eventfile.write(day.event))
    saved["packs"] = {"sound": 'name = "Sound"'} | {
        ref: text.replace("cost = 1", "cost = 5000") for ref, text in saved["packs"].items()
    }
    with pytest.raises(Unreadable, match=r"upgrades\.shield-wall\.cost: must be at most 999"):
        restored(user, json.dumps(saved).encode())
    assert (Event.objects.count(), Pack.objects.count()) == (1, 1)
