from itertools import combinations
from random import Random

import pytest

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine import geometry
from runewars_core.engine.armies import Army, ArmyUnit
from runewars_core.engine.bots import bot_command, play_game, play_on, strong
from runewars_core.engine.game import new_game
from runewars_core.engine.geometry import Pose
from runewars_core.engine.rules import space
from runewars_core.engine.setup import Settings
from tests.engine.bots.positions import CARDS, duel, facing, ordering

CAVALRY, REANIMATES = ("oathsworn-cavalry", 2, 1), ("reanimates", 2, 2)
ARCHERS, SPEARMEN = ("reanimate-archers", 2, 1), ("spearmen", 2, 2)


def against(game, action, rounds=1):
    """The events of some rounds in which seat 1's only unit always takes that action."""
    start, rng = len(game.entries), Random(0)
    while not game.finished and game.board.round <= rounds:
        decision = game.decisions[0]
        if decision.form == "orders" and decision.seat == 1:
            game = ordering(game, 1, action)
        else:
            bot = ("strong", "tactical")[decision.seat]
            game = game.play(decision.seat, bot_command(bot, game.board, decision, rng))
    return [event for entry in game.entries[start:] for event in entry.events]


def attacks(events):
    declared = [event.attack for event in events if isinstance(event, ev.AttackDeclared)]
    return [attack for attack in declared if attack.attacker.startswith("a")]


def deployed(*units):
    """The armies set up by `strong`, with one enemy unit."""
    ours = Army("daqan", tuple(ArmyUnit(*unit) for unit in units))
    theirs = Army("waiqar", (ArmyUnit(*REANIMATES),))
    settings = Settings("standard", deployment="standoff", objective="bounty", terrain=("spikes",))
    games = play_on(new_game(settings, (ours, theirs), CARDS), ("strong", "random"), Random(0))
    return next(game for game in games if game.board.phase == "command")


def test_the_opponents_hidden_dials_change_nothing():
    game = duel(CAVALRY, REANIMATES, *facing((500, 300, 90), (500, 560, 270)))
    commands = []
    for action in ("march", "melee", "shift", "rally"):
        dialled = ordering(game, 1, action)
        decision = next(d for d in dialled.decisions if d.seat == 0)
        # Given the whole board, so that the search's own discretion is what is tested.
        commands.append(strong.answer(dialled.board, decision, Random(3)))
    assert all(command == commands[0] for command in commands)


def test_it_charges_an_exposed_flank():
    events = against(duel(CAVALRY, REANIMATES, *facing((500, 300, 90), (560, 480, 0))), "rally")
    assert [attack.flanking for attack in attacks(events)] == [True]


def test_it_shoots_what_is_in_range():
    events = against(duel(ARCHERS, SPEARMEN, *facing((500, 150, 90), (500, 600, 270))), "rally")
    assert [attack.kind for attack in attacks(events)] == ["ranged"]


def test_it_brings_on_a_fight_with_an_enemy_that_never_comes():
    game = duel(SPEARMEN, REANIMATES, *facing((300, 150, 90), (900, 800, 270)))
    assert attacks(against(game, "rally", rounds=7))


def test_it_goes_for_an_objective():
    positions = facing((300, 300, 90), (1300, 150, 90))
    game = duel(CAVALRY, REANIMATES, *positions, objective="break-their-defenses")
    [theirs] = [marker.id for marker in game.board.markers.values() if marker.seat == 1]
    game = game.play(None, cmd.Adjust((cmd.MoveMarker(theirs, (200, 800)),)))
    assert ev.ObjectiveScored(0, 1) in against(game, "rally", rounds=5)


def test_it_deploys_abreast_with_room_between_its_units():
    board = deployed(SPEARMEN, CAVALRY, CAVALRY, ("rune-golems", 2, 1)).board
    bodies = [space.body(board, unit) for unit in board.in_play(0)]
    for one, other in combinations(bodies, 2):
        assert abs(one.pose.x - other.pose.x) > 2 * one.tray
        assert geometry.distance(one, other) > 10


def test_it_does_not_run_into_an_ally_in_its_lane():
    changes = (
        cmd.MoveTerrain(Pose(1600, 450, 90), "t1"),
        cmd.MoveUnit("a1", Pose(500, 400, 90)),
        cmd.MoveUnit("a2", Pose(500, 120, 90)),
        cmd.MoveUnit("b1", Pose(500, 400, 270)),
    )
    events = against(deployed(SPEARMEN, CAVALRY).play(None, cmd.Adjust(changes)), "rally", rounds=3)
    assert any(isinstance(e, ev.UnitMoved) and (e.unit, e.how) == ("a2", "march") for e in events)
    assert not any(ev.Collided("a2", "a1", charge) in events for charge in (True, False))


@pytest.mark.slow
def test_a_seed_fixes_its_game():
    armies = (
        Army("daqan", (ArmyUnit(*CAVALRY), ArmyUnit(*SPEARMEN))),
        Army("waiqar", (ArmyUnit(*ARCHERS),)),
    )
    first, second = (
        play_game(
            4,
            bots=("strong", "tactical"),
            settings=Settings("skirmish"),
            armies=armies,
            catalogue=CARDS,
        )
        for _ in range(2)
    )
    assert first.finished
    assert first.entries == second.entries


def test_it_picks_the_deployment_with_the_most_room():
    army = Army("daqan", (ArmyUnit(*SPEARMEN),))
    game = new_game(Settings("standard", "table", objective="bounty"), (army, army), CARDS)
    game = game.settled(Random(0))
    decision = game.decisions[0]
    assert strong.answer(game.board, decision, Random(0)).option == "deployment standoff"


def test_it_puts_terrain_in_the_enemys_way():
    army = Army("daqan", (ArmyUnit(*SPEARMEN),))
    settings = Settings("standard", deployment="standoff", objective="bounty", terrain=("spikes",))
    game = new_game(settings, (army, army), CARDS).settled(Random(0))
    decision, (width, depth) = game.decisions[0], game.board.setup.area
    pose = strong.answer(game.board, decision, Random(0)).pose
    assert abs(pose.x - width / 2) < width / 6
    assert (pose.y > depth / 2) == (decision.seat == 0)
