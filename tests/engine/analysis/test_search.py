from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.analysis import evaluation
from runewars_core.engine.analysis.evaluation import chance
from runewars_core.engine.analysis.forecast.field import Happening
from runewars_core.engine.analysis.search import Search
from runewars_core.engine.armies import Army, ArmyUnit
from runewars_core.engine.bots import bot_command, play_on
from runewars_core.engine.catalogue.model import Faction
from runewars_core.engine.commands import Dials
from runewars_core.engine.game import new_game
from runewars_core.engine.geometry import Pose
from runewars_core.engine.setup import Settings
from tests.engine.bots.positions import CARDS, duel, facing, ordering

CAVALRY, SPEARMEN = ("oathsworn-cavalry", 2, 1), ("spearmen", 2, 2)
CHARGE, RALLY = Dials(1, 1), Dials(4, 1)  # of the cavalry; the charge is at speed 2


def behind_the_spearmen():
    return duel(CAVALRY, SPEARMEN, *facing((500, 300, 90), (500, 500, 90)))


def test_the_weights_name_every_feature():
    assert tuple(evaluation.model().weights) == evaluation.FEATURES


def test_a_mirrored_position_is_even():
    game = duel(SPEARMEN, SPEARMEN, *facing((500, 300, 90), (500, 614.4, 270)))
    assert chance(game.board) == pytest.approx(0.5)


def test_standing_on_the_enemys_flank_is_an_advantage():
    game = duel(SPEARMEN, SPEARMEN, *facing((500, 300, 90), (560, 450, 0)))
    assert chance(game.board) > 0.55


def test_a_lead_is_surer_in_the_last_round():
    board = duel(("spearmen", 3, 2), SPEARMEN, *facing((300, 200, 90), (1300, 700, 270))).board
    ended = replace(board, round=8, phase="end")
    assert 0.5 < chance(board) < chance(ended)


def test_every_board_of_a_game_has_a_chance_and_the_last_has_the_result():
    start = new_game(Settings("introductory"), catalogue=CARDS)
    games = [start, *play_on(start, ("random", "tactical"), Random(1))]
    assert all(0 < chance(game.board) < 1 for game in games[:-1:7])
    assert chance(games[-1].board) == {0: 1, 1: 0, None: 0.5}[games[-1].board.result.winner]


def test_hidden_dials_change_neither_the_chance_nor_the_samples():
    boards = [ordering(behind_the_spearmen(), 1, action).board for action in ("march", "reform")]
    assert len({chance(board) for board in boards}) == 1
    first, second = (Search(board, 0, Random(0)).foresee({"a1": CHARGE}) for board in boards)
    assert first == second


def test_an_order_is_worth_the_same_whatever_was_asked_before():
    fresh, used = (Search(behind_the_spearmen().board, 0, Random(0)) for _ in range(2))
    used.best_orders()
    assert fresh.chances({"a1": RALLY}) == used.chances({"a1": RALLY})
    assert used.compare({"a1": RALLY}, "a1", RALLY) == (RALLY, 0, 0)


def test_a_charge_on_the_rear_is_foreseen_and_beats_a_rally():
    search = Search(behind_the_spearmen().board, 0, Random(0), 16)
    best = search.alternatives({"a1": RALLY}, "a1")[0]
    assert best.gain > 2 * best.noise
    seen = [each for sight in search.foresee({"a1": CHARGE}) for each in sight.happenings]
    assert Happening("charge", "a1", "b1", "rear") in seen


@pytest.mark.parametrize(
    "enemy", [(500, 400, 270), (560, 390, 250), (600, 430, 0), (430, 480, 100), (900, 700, 270)]
)
def test_the_look_ahead_ends_a_charge_where_the_rules_do(enemy):
    game = duel(CAVALRY, SPEARMEN, *facing((500, 300, 90), enemy))
    search = Search(game.board, 0, Random(0))
    position, fighter = search.start.copy(), search.field.by_id["a1"]
    search.forecaster.play(position, {fighter.index: fighter.plans[CHARGE]}, [0.0, 0.0])

    game = ordering(game, 1, "rally")
    game = game.play(0, cmd.SetOrders(game.decisions[0].id, {"a1": CHARGE}))
    rng, poses = Random(0), []
    while game.board.round == 1 and not game.board.attacks:
        decision = game.decisions[0]
        game = game.play(decision.seat, bot_command("tactical", game.board, decision, rng))
        poses += [e.pose for e in game.entries[-1].events if isinstance(e, ev.UnitMoved)]
    real, foreseen = poses[-1], position.boxes[fighter.index].pose
    assert (foreseen.x, foreseen.y, foreseen.facing) == pytest.approx(
        (real.x, real.y, real.facing), abs=0.5
    )
    assert bool(position.contacts[fighter.index]) == game.board.units["a1"].engaged


@pytest.mark.parametrize("faction", get_args(Faction))
def test_a_checkpoint_has_a_chance_even_with_cards_whose_dials_are_unknown(faction):
    cards = [c for c in CARDS.units.values() if c.faction == faction and not c.unique_name]
    smallest = [(card.id, min(card.configurations, key=lambda size: size.cost)) for card in cards]
    army = Army(faction, tuple(ArmyUnit(key, size.width, size.ranks) for key, size in smallest))
    settings = Settings("standard", "table", deployment="standoff", objective="confluence-of-magic")
    game = new_game(settings, (army, army), CARDS).play(0, cmd.Checkpoint())
    assert chance(game.board) == pytest.approx(0.5, abs=0.1)

    overlapping = (cmd.MoveUnit("a1", Pose(900, 450, 37)), cmd.MoveUnit("b1", Pose(905, 440, 200)))
    board = game.play(0, cmd.Checkpoint(overlapping)).board
    search = Search(board, 0, Random(0), samples=2)
    assert all(0 < each < 1 for each in (chance(board), *search.chances({"a1": Dials(0, 0)})))
