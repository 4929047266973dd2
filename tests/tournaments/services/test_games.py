from random import Random
from uuid import uuid4

import pytest

from replays import selectors as game_selectors
from replays import services as games
from replays import store
from replays.access import access_to, site_access
from replays.models import StoredGame
from runewars_core.engine import commands
from runewars_core.engine.board import Result
from runewars_core.engine.bots import bot_command
from runewars_core.site.refusals import Conflict, Forbidden, Invalid, NotFound
from tests.tournaments.event_day import ARMY, Day
from tournaments import eventfile, selectors, tasks

RIVAL = "Reanimates 3x2"


@pytest.fixture
def day(user):
    day = Day(user, "Cy", "Dee")
    day.add("Ana", army=ARMY)
    day.add("Ben", army=RIVAL)
    day.seat("Ana Ben", "Cy Dee")
    return day


def start(day, mode="online"):
    day.player("Ben").start_game(table=day.table("Ana"), mode=mode)
    return day.player("Ana").start_game(table=day.table("Ana"), mode=mode).game


def as_seat(game, number):
    return access_to(game, tokens=[game.seat(number).token], seat=number)


def concede(game, seat):
    games.submit(access=as_seat(game, seat), key=uuid4(), commands=[commands.Concede()])


@pytest.mark.rule("OP-8", "OP-38", "OP-44", "OP-48")
def test_a_tables_game_uses_its_lists_and_the_rounds_cards(day):
    game = start(day)
    setup = store.load(game).board.setup
    assert setup.armies == (selectors.army_of(day["Ana"]), selectors.army_of(day["Ben"]))
    assert setup.settings.tournament
    assert setup.area == pytest.approx((6 * 304.8, 3 * 304.8), abs=1)
    assert setup.catalogue.objectives[setup.settings.objective].name == day.round.objective
    assert (game.names, game.visibility) == (("Ana", "Ben"), "private")
    assert day.player("Ben").start_game(table=day.table("Ben"), mode="online").game == game


def test_only_its_players_or_staff_start_it_and_only_with_lists(day):
    with pytest.raises(Forbidden):
        day.player("Cy").start_game(table=day.table("Ana"), mode="online")
    with pytest.raises(Conflict, match="hand in a list"):
        day.player("Cy").start_game(table=day.table("Cy"), mode="table")


@pytest.mark.rule("OP-40", "OP-41")
def test_the_cheaper_army_is_first_player(day):
    assert day["Ben"].army_points < day["Ana"].army_points
    assert selectors.first_player(day.table("Ana")) == day["Ben"]
    assert selectors.first_player(day.table("Cy")) is None


def test_a_game_proposes_its_result_exactly_once(day, django_capture_on_commit_callbacks):
    game = start(day)
    with django_capture_on_commit_callbacks(execute=True):
        concede(game, 0)
        games.offer_result(access=as_seat(game, 1))
    tasks.propose_what_was_missed()
    assert day.event.history.filter(action="game-proposed").count() == 1
    assert day.record("Ben") == (0, 0)
    table = day.do.accept_report(table=day.table("Ana"), side="game")
    assert (table.result.source, day.record("Ben"), day.record("Ana")) == ("game", (8, 70), (0, 0))


@pytest.mark.rule("OP-12")
def test_a_level_game_waits_for_staff_to_name_the_winner(day):
    game = start(day, "table")
    level = commands.DeclareResult(Result(None, (20, 20), "time"))
    games.submit(access=as_seat(game, 0), key=uuid4(), commands=[level])
    tasks.propose_what_was_missed()
    with pytest.raises(Invalid, match="who won"):
        day.do.accept_report(table=day.table("Ana"), side="game")
    day.score("Ana", 20, 20, wins=True)
    assert (day.record("Ana"), day.record("Ben")) == ((6, 0), (5, 0))


def test_a_lost_proposal_is_made_up_for(day):
    concede(start(day), 1)  # the test's transaction never commits, so the news is lost
    assert not day.table("Ana").reports.exists()
    tasks.propose_what_was_missed()
    assert day.table("Ana").reports.get().winner == "a"


def test_no_result_waits_on_a_game_or_is_changed_by_one(day):
    game = start(day)
    day.score("Ana", 100, 50)
    concede(game, 0)
    tasks.propose_what_was_missed()
    assert (day.record("Ana"), day.table("Ana").reports.count()) == ((7, 50), 0)


@pytest.mark.parametrize(("chosen", "score"), [(None, 60), (45, 90)])
def test_a_stand_in_value_decides_nothing_by_itself(day, make_user, chosen, score):
    cards = {"deployment": "Standoff", "objective": "Bounty"}
    day.do.set_scenario(round=day.round, token_value=chosen, **cards)
    game = start(day, "table")
    two_tokens = commands.Adjust((commands.SetObjectiveTokens(0, 2),))
    games.submit(access=as_seat(game, 0), key=uuid4(), commands=[two_tokens, commands.Concede()])
    tasks.propose_what_was_missed()
    report = day.table("Ana").reports.get()
    assert (report.score_a, report.stand_in) == (score, chosen is None)
    if chosen is None:
        with pytest.raises(Forbidden):
            day.staff(make_user("jo"), "marshal").accept_report(table=report.table, side="game")


def test_a_game_file_is_attached_the_right_way_round(day, user):
    other = games.create_game(user=user, key=uuid4(), players=(games.SeatHolder(mine=True),) * 2)
    concede(other, 0)
    data = game_selectors.export_of(site_access(other))
    table = day.do.upload_game(
        table=day.table("Cy"), data=data, name="game.jsonl", seat_of_a=1, accept=True
    )
    assert (table.game.names, day.record("Cy")) == (("Dee", "Cy"), (8, 70))
    day.do.recheck_games()
    assert day.event.history.first().details == {"count": 1}


def test_linking_a_strangers_game_gives_no_power_over_it(day, make_user, user):
    stranger = make_user("stranger")
    private, shared = (
        games.create_game(user=stranger, key=uuid4(), visibility=v) for v in ("private", "unlisted")
    )
    with pytest.raises(NotFound):
        day.do.attach_game(table=day.table("Cy"), game=private)
    table = day.do.attach_game(table=day.table("Cy"), game=shared)
    assert not access_to(table.game, user).manages
    with pytest.raises(NotFound):
        selectors.seat_in_game(table, day["Cy"])


def test_games_follow_the_events_settings_and_names(day, make_user):
    game = start(day)
    day.do.update_event(changes={"lists_shown": True, "spectator_delay": 120})
    day.player("Ana").erase_name(entrant=day["Ana"])
    game = StoredGame.objects.get(pk=game.pk)
    assert (game.visibility, game.spectator_delay) == ("unlisted", 120)
    assert game.names == ("Player 3", "Ben")
    assert access_to(game, day.user).judge
    assert not access_to(game, make_user("stranger")).judge


def test_the_event_file_holds_no_unrevealed_dial(user):
    day = Day(user, "Ana", "Ben")
    day.start_round()
    game = games.create_game(user=user, key=uuid4(), players=(games.SeatHolder(mine=True),) * 2)
    day.do.attach_game(table=day.table("Ana"), game=game)
    orders = None
    while not isinstance(orders, commands.SetOrders):
        battle = store.load(StoredGame.objects.get(pk=game.pk))
        before = eventfile.read(eventfile.write(day.event), "x").rounds[0].tables[0].game
        orders = bot_command("random", battle.board, battle.decisions[0], Random(1))
        games.submit(access=as_seat(game, battle.decisions[0].seat), key=uuid4(), commands=[orders])
    saved = eventfile.read(eventfile.write(day.event), "x")
    assert saved.rounds[0].tables[0].game.fetch() == before.fetch()
    restored = eventfile.restore_event(user=user, key=uuid4(), saved=saved).tables.get().game
    assert (restored.uploaded, set(restored.names)) == (False, {"Ana", "Ben"})
