"""Standing answers in the introductory battle, where a1 are Spearmen and b1 Reanimates."""

from random import Random
from uuid import uuid4

import pytest
from django.test import Client
from msgspec.structs import replace

from replays import selectors, services
from replays.access import site_access
from replays.models import StoredGame
from replays.services import automatic_answers
from replays.services.play_requests import SayAhead
from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.armies import Army, ArmyUnit
from runewars_core.engine.bots import bot_command
from runewars_core.engine.errors import Refused
from runewars_core.engine.geometry import Pose
from runewars_core.engine.setup import Settings
from runewars_core.engine.standing import (
    USUAL,
    Defaults,
    Plans,
    Spot,
    Standing,
    UnitPlan,
    standing_answer,
)
from runewars_core.engine.standing.deployment import DeploymentQuery
from runewars_core.engine.verify import verify
from runewars_core.site import live
from runewars_core.site.refusals import Forbidden, Invalid
from tests.replays.stored_games import (
    access_for,
    load_game,
    new_game,
    orders,
    play_until,
    send,
    whole_battle,
)

pytestmark = pytest.mark.django_db


def leave(game, seat, **parts):
    services.leave_answers(access=access_for(game, seat), **parts)


def dials(game, unit, action, modifier=None):
    """The first setting with these kinds. Without a modifier, one whose colour cancels it."""
    board = load_game(game).board
    card = board.card(board.units[unit])
    return next(
        cmd.Dials(a, m)
        for a, first in enumerate(card.actions)
        for m, second in enumerate(card.modifiers)
        if first.kind == action
        and (second.kind == modifier if modifier else second.colour != "white")
        and (second.colour == first.colour) == bool(modifier)
    )


def duel(**poses):
    """Only a1, a3 and b1 are left, and both players have left the usual answers."""
    game = new_game()
    gone = [cmd.SetFigures(unit, 0) for unit in ("a2", "a4", "b2", "b3", "b4")]
    moved = [cmd.MoveUnit(unit, pose) for unit, pose in poses.items()]
    adjust = cmd.Adjust((*gone, *moved))
    services.submit(access=site_access(game), key=uuid4(), commands=[adjust])
    for seat in (0, 1):
        leave(game, seat, defaults=USUAL)
    return game


def play_round(game, plan, dialled=None):
    """Spearmen follow the plan, while the others rally."""
    given = {"a1": dialled or plan.dials, "a3": dials(game, "a3", "rally")}
    sent = SayAhead(Plans(1, {"a1": plan}), orders=cmd.SetOrders("", given))
    services.handle_request(access=access_for(game, 0), key=uuid4(), sent=sent)
    send(game, 1, cmd.SetOrders("", {"b1": dials(game, "b1", "rally")}))
    return load_game(game)


APART = {"a1": Pose(450, 300, 90), "a3": Pose(800, 100, 90), "b1": Pose(450, 800, 270)}


@pytest.mark.parametrize(("side", "turns_left"), [("left", True), ("right", False)])
def test_a_planned_round_plays_itself_and_is_listed_afterwards(side, turns_left):
    game = duel(**APART)
    battle = play_round(game, UnitPlan(dials(game, "a1", "march", "turn"), side=side))

    assert battle.board.round == 2
    assert (battle.board.units["a1"].pose.facing > 90) == turns_left
    assert f"Turn {side}" in [a.answer for a in selectors.answers_given(access_for(game, 0))]
    assert selectors.screen_of(access_for(game, 0)).standing.answered >= 1
    assert selectors.answers_given(access_for(game, 1)) == []


def test_a_reform_faces_the_enemy_named():
    game = duel(**APART | {"a1": Pose(450, 500, 0)})
    battle = play_round(game, UnitPlan(dials(game, "a1", "reform"), face="b1"))
    assert 60 < battle.board.units["a1"].pose.facing < 90


def test_a_path_that_would_now_run_into_an_ally_is_asked():
    game = duel(**APART | {"a3": Pose(300, 300, 90)})
    battle = play_round(game, UnitPlan(dials(game, "a1", "shift"), shift="left"))
    assert [(d.seat, d.kind) for d in battle.decisions] == [(0, "path")]


def test_a_plan_for_other_dials_or_another_round_is_not_used():
    game = duel(**APART)
    plan = UnitPlan(dials(game, "a1", "march", "wheel"), side="left")
    battle = play_round(game, plan, dialled=dials(game, "a1", "march", "turn"))
    assert battle.decisions[0].kind == "path"
    fitting = {"a1": replace(plan, dials=dials(game, "a1", "march", "turn"))}
    for round, answers in (1, True), (2, False):
        standing = Standing(plans=Plans(round, fitting))
        assert bool(standing_answer(battle, battle.decisions[0], standing, Random(1))) == answers


@pytest.mark.parametrize("first", ["a1", "a3"])
def test_tied_units_go_in_the_order_given(first):
    game = duel(**APART)
    board = load_game(game).board
    actions = [board.card(board.units[unit]).actions for unit in ("a1", "a3")]
    one, three = next(
        (a, b)
        for a, own in enumerate(actions[0])
        for b, other in enumerate(actions[1])
        if own.initiative == other.initiative
    )
    leave(game, 0, plans=Plans(1, first=(first,)))
    send(game, 0, cmd.SetOrders("", {"a1": cmd.Dials(one, 0), "a3": cmd.Dials(three, 0)}))
    send(game, 1, cmd.SetOrders("", {"b1": dials(game, "b1", "rally")}))
    events = [event for entry in load_game(game).entries for event in entry.events]
    started = [event.unit for event in events if isinstance(event, ev.ActivationStarted)]
    assert next(unit for unit in started if unit != "b1") == first


def test_nobody_else_can_tell_that_answers_were_left(owner, worker, monkeypatch):
    game = new_game()
    send(game, 0, orders(game, 0))
    opponent, staff = Client(), Client()
    opponent.get(game.seat(1).private_path)
    staff.force_login(owner)
    api = f"/api/v1/games/{game.public_id}/"
    addresses = (f"{api}view/", f"{api}entries/", f"{api}standing-answers/", f"{api}file/")

    def seen():
        stored = StoredGame.objects.values().get()
        return stored, [who.get(at).getvalue() for who in (opponent, staff) for at in addresses]

    before, published = seen(), []
    monkeypatch.setattr(live, "publish", lambda *channels: published.append(channels))
    with worker():
        leave(game, 0, defaults=USUAL, plans=Plans(1, {"a1": UnitPlan(cmd.Dials(0, 0), "left")}))

    assert (seen(), published) == (before, [])
    with pytest.raises(Forbidden):
        selectors.answers_given(site_access(game))


@pytest.mark.slow
@pytest.mark.one_database
def test_whether_and_how_the_site_answers_never_depends_on_hidden_dials():
    """At each moment of a game, every unrevealed order is swapped for another."""
    standing, whole, answered = Standing(replace(USUAL, abilities="judge")), whole_battle(), 0
    battle = whole.at(1)
    for entry in whole.entries[1:-1]:
        battle = battle.extended([entry])
        board, decision = battle.board, battle.decisions[0]
        swapped = {
            unit.id: replace(unit, order=replace(unit.order, action=board.card(unit).actions[-1]))
            for unit in board.in_play()
            if unit.order and not unit.revealed
        }
        other = type(battle)(battle.entries, replace(board, units=board.units | swapped))
        ours, theirs = (standing_answer(g, decision, standing, Random(1)) for g in (battle, other))
        assert ours == theirs
        assert ours or decision.kind != "activate"
        answered += bool(ours)
    assert answered > 40


@pytest.mark.slow
@pytest.mark.one_database
def test_a_whole_game_with_the_usual_answers_asks_only_what_they_leave_open(monkeypatch):
    monkeypatch.setattr(automatic_answers, "generator", Random(1))
    game, rng, asked = new_game(), Random(1), set()
    for seat in (0, 1):
        leave(game, seat, defaults=USUAL)
    while not (battle := load_game(game)).finished:
        decision = battle.decisions[0]
        asked.add(decision.kind)
        send(game, decision.seat, bot_command("tactical", battle.board, decision, rng))

    assert {"orders", "path"} <= asked
    assert not asked & {"activate", "reroll", "assign-damage", "spend-surges", "choose-morale"}
    assert verify(battle.entries).status == "verified"


def test_units_are_placed_ahead_and_a_place_must_be_legal():
    army = Army("daqan", (ArmyUnit("spearmen", 2, 2), ArmyUnit("rune-golems", 1, 1)))
    game = new_game(settings=Settings("skirmish", objective="bounty"), armies=(army, army))
    play_until(game, lambda battle: battle.decisions[0].kind == "deploy-unit")
    waiting = 1 - load_game(game).decisions[0].seat
    units, spots = [f"{'ab'[waiting]}{number}" for number in (2, 1)], ()
    for unit in units:
        asked = selectors.answer_query(access_for(game, waiting), DeploymentQuery(unit)).decision
        spots += (Spot(unit, asked.options[0].pose),)
        leave(game, waiting, deployment=spots)
    with pytest.raises(Refused, match="overlap"):
        leave(game, waiting, deployment=(spots[1], replace(spots[1], unit=units[0])))

    play_until(game, lambda battle: all(unit.pose for unit in battle.board.units.values()))

    board = load_game(game).board
    assert [board.units[unit].pose for unit in units] == [spot.pose for spot in spots]


@pytest.mark.parametrize(
    "parts",
    [
        {"plans": Plans(1, {"b1": UnitPlan(cmd.Dials(0, 0))})},
        {"plans": Plans(1, {"a1": UnitPlan(cmd.Dials(40, 0))})},
        {"plans": Plans(1, {"a1": UnitPlan(cmd.Dials(0, 0), target="a2")})},
        {"plans": Plans(2, first=("a1",))},
        {"defaults": Defaults(cards={"no such-ability": "use"})},
        {"deployment": (Spot("b1", Pose(0, 0, 0)),)},
    ],
)
def test_answers_that_cannot_be_meant_are_refused_whole(parts):
    game = new_game()
    with pytest.raises((Invalid, Refused)):
        leave(game, 0, **{"defaults": USUAL, **parts})
    assert access_for(game).game.seat(0).standing == {}


def test_the_api_leaves_them_and_an_emptied_seat_forgets_them(client):
    game = new_game()
    address = f"/api/v1/games/{game.public_id}/standing-answers/"
    headers = {"Seat-Token": game.seat(1).token}
    body = {"defaults": {"activate": True, "surges": "keep"}}
    left = client.patch(address, body, "application/json", headers=headers).json()
    assert left["defaults"] == body["defaults"]

    services.reset_link(access=site_access(game), seat=1, key=uuid4())

    assert access_for(game).game.seat(1).standing_answers == Standing()
