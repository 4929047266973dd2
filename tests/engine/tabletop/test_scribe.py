"""The scribe's proposals, and how it fills in a short account of an activation."""

import pytest
from msgspec.structs import replace

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.armies import Army, ArmyUnit
from runewars_core.engine.catalogue.model import Action, Modifier
from runewars_core.engine.decide import decide
from runewars_core.engine.errors import Refused
from runewars_core.engine.game import new_game
from runewars_core.engine.geometry import Pose
from runewars_core.engine.history.log import not_undone
from runewars_core.engine.setup import Settings
from runewars_core.engine.tabletop import scribe
from runewars_core.engine.tabletop.scribe import Account
from runewars_core.engine.unit import Order
from runewars_core.engine.verify import verify
from tests.engine.game_builders import full_game

SPEARMEN, REANIMATES = "a1", "b1"
MARCH = Action("march", 4, "blue", 2)
CHARGE = Order(MARCH, Modifier("charge", "blue"))
MELEE, RANGED = Order(Action("melee", 5, "red")), Order(Action("ranged", 5, "red"))


def played(game, commands):
    for command in commands:
        game = game.play(0, command)
    return game


@pytest.fixture
def game():
    game = new_game(Settings(mode="table", advanced=True))
    runes = ("blank", "unstable unstable", "blank", "stable", "stable")
    return game.play(0, cmd.Draw(game.decisions[0].id, runes, typed=True))


def revealed(game, order, unit=SPEARMEN):
    return played(game, scribe.reveal_next(game, unit, order))


def facing_at(game, gap):
    pose = game.board.units[SPEARMEN].pose
    return game.play(0, cmd.Adjust((cmd.MoveUnit(REANIMATES, Pose(pose.x, pose.y + gap, 270)),)))


def test_a_straight_march_is_proposed_whole(game):
    start = game.board.units[SPEARMEN].pose
    proposal = scribe.propose(revealed(game, Order(MARCH)))

    assert [decision.kind for decision, _answer in proposal.steps] == ["path"]
    assert proposal.decision is None
    assert proposal.game.board.units[SPEARMEN].pose.y == start.y + 127


def test_a_charge_is_proposed_as_far_as_its_dice_and_any_step_can_be_reopened(game):
    game = revealed(facing_at(game, 100), CHARGE)

    assert scribe.propose(game).decision.kind == "roll"
    assert [scribe.propose(game, step).decision.kind for step in (0, 1)] == ["path", "target"]


def test_an_account_steers_a_shift(game):
    start = game.board.units[SPEARMEN].pose
    game = revealed(game, Order(Action("shift", 6, "green", 1)))

    game = played(game, scribe.finish_activation(game, Account(SPEARMEN, direction="left")))

    assert game.board.units[SPEARMEN].pose == Pose(start.x - 63.5, start.y, 90)
    assert not game.board.active


@pytest.mark.parametrize(
    ("gap", "overrulings"), [(100, ["losses"]), (150, ["collision", "losses"])]
)
def test_a_charge_that_the_table_says_landed_does_land(game, gap, overrulings):
    game = revealed(facing_at(game, gap), CHARGE)
    before = len(game.entries)

    account = Account(SPEARMEN, target=REANIMATES, wounds=3)
    game = played(game, scribe.finish_activation(game, account))

    events = [event for entry in game.entries[before:] for event in entry.events]
    assert [event.what for event in events if isinstance(event, ev.Overruled)] == overrulings
    assert game.board.units[REANIMATES].figures == 16 - 3
    assert verify(game.entries).status == "overrides"


def told(game, order, unit=SPEARMEN, **account):
    game = revealed(game, order, unit)
    return played(game, scribe.finish_activation(game, Account(unit, **account)))


def happened(game, kind):
    return [e for entry in not_undone(game.entries) for e in entry.events if isinstance(e, kind)]


def attacks(game):
    return [(e.attack.attacker, e.attack.defender) for e in happened(game, ev.AttackDeclared)]


def engaged(game, enemy=REANIMATES):
    return game.play(0, cmd.Adjust((cmd.Collide(SPEARMEN, enemy),)))


@pytest.mark.parametrize("gap", [250, 600])
def test_a_charge_lands_at_any_distance(game, gap):
    game = told(facing_at(game, gap), CHARGE, target=REANIMATES, wounds=3)

    assert attacks(game) == [(SPEARMEN, REANIMATES)]
    assert game.board.units[REANIMATES].figures == 16 - 3
    assert list(game.board.units[SPEARMEN].contacts) == [REANIMATES]
    assert not game.board.units[SPEARMEN].count("panic")
    assert verify(game.entries).status == "overrides"


@pytest.mark.parametrize("gap", [3, 100])
def test_a_charge_with_no_attack_fell_short_and_the_enemy_still_marches(game, gap):
    game = told(facing_at(game, gap), CHARGE, target="")

    assert attacks(game) == []
    assert not game.board.units[SPEARMEN].engaged
    assert game.board.units[SPEARMEN].count("panic") == 1
    game = told(game, Order(MARCH), REANIMATES, target=None)
    assert happened(game, ev.ActionCancelled) == []


@pytest.mark.parametrize("order", [MELEE, RANGED], ids=["not engaged", "no such attack"])
def test_an_attack_that_the_engine_would_not_allow_deals_its_wounds(game, order):
    game = told(game, order, target=REANIMATES, wounds=5)

    assert game.board.units[REANIMATES].figures == 16 - 5
    assert verify(game.entries).status == "overrides"


def test_a_shot_out_of_range_and_sight_is_recorded(game):
    kari = next(u.id for u in game.board.units.values() if u.card == "kari-wraithstalker")
    game = game.play(0, cmd.Adjust((cmd.MoveUnit(kari, Pose(100, 100, 270)),)))

    game = told(game, RANGED, kari, target=REANIMATES, wounds=2)

    assert attacks(game) == [(kari, REANIMATES)]
    assert game.board.units[REANIMATES].figures == 16 - 2


@pytest.mark.parametrize("last_enemy", [False, True])
def test_a_melee_with_no_attack_declares_none(game, last_enemy):
    others = [u.id for u in game.board.in_play(1) if u.id != REANIMATES and last_enemy]
    game = game.play(0, cmd.Adjust(tuple(cmd.SetFigures(key, 0) for key in others)))

    assert attacks(told(engaged(game), MELEE, target="")) == []


def test_a_charge_that_the_engine_cancelled_is_recorded(game):
    game = told(engaged(game, "b2"), CHARGE, target=REANIMATES, wounds=3)

    assert attacks(game) == [(SPEARMEN, REANIMATES)]
    assert game.board.units[REANIMATES].figures == 16 - 3
    assert REANIMATES in game.board.units[SPEARMEN].contacts


def test_a_cancelled_charge_that_ends_the_game_still_counts_in_the_score(game):
    others = [cmd.SetActivated(key, True) for key in game.board.units if key != SPEARMEN]
    game = played(engaged(game, "b2"), [cmd.CallTime(), cmd.Adjust(tuple(others))])
    untouched = revealed(game, CHARGE).board.result

    game = told(game, CHARGE, target=REANIMATES, wounds=16)

    assert game.board.units[REANIMATES].destroyed
    assert game.board.result.scores[1] < untouched.scores[1]
    assert verify(game.entries).status == "overrides"


def test_a_shift_that_the_engine_would_not_allow_goes_the_way_told(game):
    game = engaged(game)
    start = game.board.units[SPEARMEN].pose

    game = told(game, Order(Action("shift", 6, "green", 4)), direction="left")

    end = game.board.units[SPEARMEN].pose
    right, ahead = start.local((end.x, end.y))
    assert (right < -60, ahead) == (True, pytest.approx(0, abs=0.1))


def test_a_unit_leaves_terrain_the_way_told():
    forest = cmd.MoveTerrain(Pose(450, 450, 90), card="forest")
    game = full_game(mode="table").play(0, cmd.Checkpoint((forest,)))
    game = game.play(0, cmd.Adjust((cmd.Occupy(SPEARMEN, [*game.board.terrain][-1]),)))
    start = game.board.units[SPEARMEN].pose

    unit = told(game, Order(Action("shift", 6, "green", 1)), direction="left").board.units[SPEARMEN]

    assert (unit.terrain, unit.pose.x < start.x - 60) == ("", True)


def test_a_unit_that_did_not_move_stays(game):
    start = game.board.units[SPEARMEN].pose

    game = told(game, Order(MARCH, Modifier("turn", "blue")), stayed=True)

    assert game.board.units[SPEARMEN].pose == start


def test_an_account_that_cannot_be_kept_is_refused(game):
    once = told(game, MELEE, target=REANIMATES, wounds=2)
    assert scribe.finish_activation(once, Account(SPEARMEN, target=REANIMATES, wounds=2)) == []
    for other in ({"target": REANIMATES, "wounds": 3}, {"target": "b2", "wounds": 2}, {}):
        with pytest.raises(Refused, match="already recorded"):
            scribe.finish_activation(once, Account(SPEARMEN, **other))
    with pytest.raises(Refused, match="not the unit that activated last"):
        scribe.finish_activation(once, Account("a2", target=REANIMATES, wounds=1))
    gone = game.play(0, cmd.Adjust((cmd.SetFigures(REANIMATES, 0),)))
    with pytest.raises(Refused, match="Reanimates is not on the table"):
        told(gone, MELEE, target=REANIMATES, wounds=2)


@pytest.mark.rule("GAME-4")
@pytest.mark.parametrize(
    ("turns", "overridden"),
    [
        ("FSFS", False),
        ("FSS", False),
        ("SS", False),
        ("FF", False),
        ("SSFF", True),
        ("SF", True),
        ("FFS", True),
        ("FSSF", True),
    ],
)
def test_a_tie_taken_out_of_turn_is_an_override(game, turns, overridden):
    """F is a unit of the first player's, and S one of the second's."""
    first = game.board.first_player
    waiting = {"F": game.board.in_play(first), "S": game.board.in_play(1 - first)}
    for turn in turns:
        game = revealed(game, Order(Action("rally", 5, "green")), waiting[turn].pop().id)

    rules = [override.rule for override in verify(game.entries).overrides]
    assert rules.count("GAME-4") == overridden


def test_the_first_release_saw_no_override_in_a_tie_and_asked_for_no_only_target(game):
    def by_old_rules(game, unit, order):
        state = game.state._replace(board=replace(game.board, rules=2))
        return decide(state, 0, cmd.Reveal(game.decisions[0].id, unit, order)).events

    rally = Order(Action("rally", 5, "green"))
    first, second = (game.board.in_play(s ^ game.board.first_player)[0].id for s in (0, 1))
    tie = by_old_rules(revealed(game, rally, second), first, rally)
    assert "GAME-4" not in [event.rule for event in tie if isinstance(event, ev.Overruled)]

    others = [cmd.SetFigures(u.id, 0) for u in game.board.in_play(1) if u.id != REANIMATES]
    duel = by_old_rules(engaged(game.play(0, cmd.Adjust(tuple(others)))), SPEARMEN, MELEE)
    assert any(isinstance(event, ev.AttackDeclared) for event in duel)


def test_the_next_order_passes_over_what_was_left_open(game):
    game = revealed(facing_at(game, 100), CHARGE)

    game = revealed(game, Order(Action("rally", 9, "green")), "a2")

    assert game.board.units[SPEARMEN].activated
    assert game.board.units["a2"].activated
    assert game.board.units[REANIMATES].figures == 16


def test_a_unit_cannot_activate_twice(game):
    game = revealed(game, Order(MARCH))
    with pytest.raises(Refused, match="Spearmen has already activated"):
        revealed(game, Order(MARCH))


def test_ending_a_round_that_is_over_does_nothing(game):
    game = played(game, scribe.end_round(game, 1))

    assert game.board.round == 2
    assert scribe.end_round(game, 1) == []


def test_a_deployment_with_unknown_zones_gives_each_player_their_half():
    army = Army("daqan", (ArmyUnit("spearmen", 2, 1),))
    settings = Settings("standard", "table", deployment="maelstrom", objective="bounty")
    game = new_game(settings, (army, army))
    while (decision := game.decisions[0]).kind != "deploy":
        game = game.play(0, cmd.Skip(decision.id))

    game.play(0, cmd.Place(decision.id, Pose(900, 400, 90)))
    with pytest.raises(Refused, match="inside your zone"):
        game.play(0, cmd.Place(decision.id, Pose(900, 600, 90)))
