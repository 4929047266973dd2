"""The scribe's proposals, and how it fills in a short account of an activation."""

import pytest

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine import scribe
from runewars_core.engine.armies import Army, ArmyUnit
from runewars_core.engine.cards.model import Action, Modifier
from runewars_core.engine.errors import Refused
from runewars_core.engine.game import new_game
from runewars_core.engine.geometry import Pose
from runewars_core.engine.scribe import Account
from runewars_core.engine.setup import Settings
from runewars_core.engine.unit import Order
from runewars_core.engine.verify import verify

SPEARMEN, REANIMATES = "a1", "b1"
MARCH = Action("march", 4, "blue", 2)
CHARGE = Order(MARCH, Modifier("charge", "blue"))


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
