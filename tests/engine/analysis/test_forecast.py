from random import Random

import pytest

from runewars_core.engine import commands as cmd
from runewars_core.engine.analysis import evaluation
from runewars_core.engine.analysis.forecast.fighting import wound
from runewars_core.engine.analysis.forecast.routes import Route
from runewars_core.engine.analysis.forecast.weapons import Harm, Weapon, blow_of, weapon_of
from runewars_core.engine.analysis.search import Search
from runewars_core.engine.armies import Army, ArmyUnit
from runewars_core.engine.game import new_game
from runewars_core.engine.geometry import Pose, Template
from runewars_core.engine.setup import Settings
from tests.engine.bots.positions import CARDS, duel, facing

FACES = tuple(CARDS.dice.items())
CAVALRY, SPEARMEN = ("oathsworn-cavalry", 2, 1), ("spearmen", 2, 2)
APART = facing((500, 200, 90), (500, 800, 270))


def melee_weapon(unit, pool):
    board = duel(unit, SPEARMEN, *APART).board
    return weapon_of(board, board.units["a1"], "melee", pool)


def test_a_surge_that_buys_a_hit_adds_to_the_wounds():
    # Of a blue die's 8 faces, 4 have a hit and 3 have a surge.
    plain = Weapon(("blue",))
    surging = plain._replace(surge=Harm(hits=1), surge_uses=1)
    assert blow_of(FACES, plain, 0, 2, 0, 1).mean == pytest.approx(2 * 4 / 8)
    assert blow_of(FACES, surging, 0, 2, 0, 1).mean == pytest.approx(2 * 7 / 8)


def test_a_die_that_a_card_removes_cannot_hit():
    weapon = melee_weapon(("darnati-warriors", 2, 1), ("blue",) * 3)._replace(surge_uses=0)
    assert max(wounds for _share, wounds in blow_of(FACES, weapon, 0, 1, 0, 1).spread) == 2


def test_a_mortal_strike_that_a_card_adds_wounds_on_the_worst_roll():
    weapon = melee_weapon(("aliana-of-summersong", 1, 1), ("red", "blue", "white"))
    assert blow_of(FACES, weapon, 0, 1, 0, 9).at(0.0) == 1


def engaged_spearmen():
    game = duel(("spearmen", 3, 2), SPEARMEN, *facing((500, 400, 90), (531.75, 400, 270)))
    position = evaluation.position_of(game.board)
    assert position.contacts[0]
    return position, *position.field.fighters


def test_an_engaged_unit_loses_its_rear_rank_and_keeps_its_front():
    position, ours, theirs = engaged_spearmen()
    before = position.boxes[theirs.index]
    wound(position, theirs, 8, ours)
    after = position.boxes[theirs.index]
    assert after.half_depth == CARDS.measures.tray / 2
    assert after.pose.y == pytest.approx(before.pose.y)


def test_finishing_an_enemy_is_better_than_keeping_it_at_one_wound():
    ours = Army("daqan", (ArmyUnit("spearmen", 3, 3),))
    theirs = Army("daqan", (ArmyUnit(*CAVALRY), ArmyUnit(*SPEARMEN)))
    settings = Settings("standard", "table", deployment="standoff", objective="confluence-of-magic")
    changes = *facing((300, 400, 90), (331.75, 400, 270)), cmd.MoveUnit("b2", Pose(1700, 100, 0))
    game = new_game(settings, (ours, theirs), CARDS).play(0, cmd.Checkpoint(changes))
    position = evaluation.position_of(game.board)
    attacker, beaten = position.field.by_id["a1"], position.field.by_id["b1"]
    assert position.contacts[beaten.index]
    wound(position, beaten, beaten.health - 1, attacker)
    keeping = evaluation.lead(position, 0)
    wound(position, beaten, 1, attacker)
    assert evaluation.lead(position, 0) > keeping


def test_an_enemy_is_expected_to_charge_what_it_can_reach():
    game = duel(SPEARMEN, CAVALRY, *facing((500, 300, 90), (500, 450, 270)))
    sights = Search(game.board, 0, Random(0)).foresee({})
    charged = [any(each.kind == "charge" for each in sight.happenings) for sight in sights]
    assert sum(charged) > len(charged) / 2


def test_a_march_passes_through_the_gap_of_a_lost_tray():
    # The Spearmen face away, and have lost one tray of their back rank.
    # A lone tray is aimed at each file.
    def contact_at(x):
        changes = (*facing((x, 200, 90), (500, 200 + 30 + 127, 90)), cmd.SetFigures("b1", 12))
        game = duel(("carrion-lancers", 1, 1), SPEARMEN, *changes)
        position = evaluation.position_of(game.board)
        ours = position.field.fighters[0]
        route = Route(position.field, ours, position.boxes[0], Template("straight", 3))
        return round(route.end(position)[0].pose.y - 200)

    assert sorted(map(contact_at, (468.25, 531.75))) == pytest.approx([30, 30 + 63.5], abs=1)
