"""Recording beside a real table, which is the authority."""

import pytest

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.armies import Army, ArmyUnit
from runewars_core.engine.board import Result
from runewars_core.engine.errors import Refused
from runewars_core.engine.geometry import Pose
from runewars_core.engine.rules.combat.morale import MoraleTest
from runewars_core.engine.verify import verify
from tests.engine.game_builders import WAIQAR, asked, first_round, full_game, played_until
from tests.engine.table import Table


@pytest.fixture
def table():
    return Table(mode="table")


def overruled(table):
    return [event.what for event in table.happened(ev.Overruled) if event.what != "order"]


def adjust(table, *changes):
    return table.play(cmd.Adjust(changes))


def test_it_did_collide(table):
    spearmen = table.daqan("spearmen", 2, 2)
    enemy = table.waiqar("reanimates", 2, 2, facing=spearmen, gap=135)
    table.reveal(spearmen, "march", 2, "charge")
    assert table.decision.default == ("front",)
    table.choose(overrules="MOVE-6")
    assert (table.aligned(spearmen, enemy), table.asking, spearmen.panic) == (True, "target", 0)
    assert overruled(table) == ["collision"]


def test_a_move_can_be_dragged_to_where_it_really_ended(table):
    spearmen = table.daqan("spearmen", 2, 2)
    table.waiqar("reanimates", 2, 2, facing=spearmen, gap=120)
    table.reveal(spearmen, "march", 2).place(900, 410, 90, overrule=True)
    assert (spearmen.at, spearmen.engaged, overruled(table)) == (
        (900, 410, 90),
        False,
        ["placement"],
    )


def test_it_was_in_range(table):
    archers = table.daqan("reanimate-archers", 2, 1)
    enemy = table.waiqar("rune-golems", facing=archers, gap=510)
    table.reveal(archers, "ranged")
    assert table.decision.default == ("no",)
    assert table.choose(enemy).attack.defender == enemy.id
    assert overruled(table) == ["target"]


def test_losses_can_stand_in_for_the_dice(table):
    spearmen = table.daqan("spearmen", 2, 2)
    enemy = table.waiqar("oathsworn-cavalry", 2, 2, facing=spearmen)
    table.reveal(spearmen, "melee").play(table.decision.default_answer())
    table.play(cmd.EnterLosses(table.decision.id, 3)).finish()
    assert (enemy.figures_lost, enemy.trays, table.attack) == (3, 3, None)


def test_a_card_that_the_record_thinks_is_discarded_is_taken(table):
    spearmen = table.daqan("spearmen", 2, 2)
    table.set(morale_discards=("disarray",) * 4)
    table.run(MoraleTest(spearmen.id, 2, "ATK-13")).draw("disarray")
    assert (spearmen.stun, overruled(table)) == (1, ["deck"])


def test_the_rest_of_an_activation_can_be_skipped(table):
    spearmen = table.daqan("spearmen", 2, 2)
    table.waiqar("reanimates", 2, 2, facing=spearmen)
    table.reveal(spearmen, "melee").play(table.decision.default_answer()).roll("hit", "hit")
    table.play(cmd.Skip(table.decision.id, activation=True))
    assert (spearmen.activated, table.attack, table.decision.kind) == (True, None, "reveal")


def test_the_round_can_end_with_activations_missed(table):
    table.daqan("spearmen", 2, 2)
    table.waiqar("reanimates", 2, 2)
    table.choose("end-round")
    assert (overruled(table), table.decision.kind) == (["missed", "missed"], "cast-energy")


@pytest.mark.parametrize(("figures", "trays"), [(13, 4), (12, 3), (3, 1), (20, 5), (0, 0)])
def test_setting_the_figures_sets_the_trays(table, figures, trays):
    spearmen = table.daqan("spearmen", 2, 2, upgrades=["kari-wraithstalker-infantry"])
    table.waiqar("reanimates", 2, 2)
    adjust(table, cmd.SetFigures(spearmen.id, figures))
    assert (spearmen.figures, spearmen.trays, spearmen.destroyed) == (figures, trays, not figures)


def test_a_unit_destroyed_by_mistake_comes_back(table):
    lancers = table.daqan("carrion-lancers", 2, 1)
    table.waiqar("reanimates", 2, 2)
    adjust(table, cmd.SetFigures(lancers.id, 0))
    adjust(table, cmd.SetFigures(lancers.id, 2, wounds=1))
    assert (lancers.destroyed, lancers.cells, lancers.wounds) == (False, ((0, 0), (1, 0)), 1)


@pytest.mark.parametrize(
    ("upgrade", "figures"), [("kari-wraithstalker-infantry", 23), ("front-line-rune-golem", 20)]
)
def test_discarding_a_figure_upgrade_takes_its_figure(table, upgrade, figures):
    spearmen = table.daqan("spearmen", 3, 2, upgrades=[upgrade])
    adjust(table, cmd.SetUpgrade(spearmen.id, upgrade, "discarded"))
    assert spearmen.figures == figures
    assert [len(tray.figures) for tray in spearmen.now.trays[:3]] == [4, 4, 4]


@pytest.mark.parametrize(
    "change",
    [
        cmd.MoveUnit("z9", Pose(1, 1, 0)),
        cmd.MoveUnit("a2", Pose(1e9, 1, 0)),
        cmd.SetFigures("a2", 999),
        cmd.SetFigures("a2", 3, wounds=1),
        cmd.SetEnergy(("stable",)),
        cmd.Occupy("a2", "t1"),
        cmd.SetUpgrade("a2", "trumpets", "ready"),
    ],
)
def test_a_change_that_means_nothing_is_refused(table, change):
    table.daqan("spearmen", 2, 2)
    with pytest.raises(Refused):
        adjust(table, change)


def test_a_game_of_checkpoints_alone_is_scored_and_verifies_with_overrides():
    obscenes = Army("uthuk", (ArmyUnit("obscenes", 2, 3),))
    game = full_game((obscenes, WAIQAR), mode="table", objective="bounty")
    game = game.play(0, cmd.Checkpoint((cmd.MoveUnit("a1", Pose(900, 300, 90)),)))
    assert (game.board.round, len(game.board.in_play())) == (1, 3)
    for _round in range(7):
        game = game.play(0, cmd.Checkpoint())
    game = game.play(0, cmd.Checkpoint((cmd.SetFigures("b2", 0), cmd.SetObjectiveTokens(0, 1))))
    assert game.board.result == Result(0, (70 + 30, 35), "played")
    report = verify(game.entries)
    assert (report.status, len(report.overrides)) == ("overrides", 9)


def test_a_result_alone_can_be_recorded_and_taken_back():
    result = Result(1, (40, 150), "time")
    game = full_game(mode="table").play(0, cmd.DeclareResult(result))
    assert game.board.result == result
    assert not game.play(0, cmd.Undo()).finished


@pytest.mark.parametrize(
    "command",
    [cmd.Checkpoint(), cmd.DeclareResult(Result(0, (8, 0), "played")), cmd.Skip("orders-1-0")],
)
def test_online_the_engine_is_the_referee(command):
    with pytest.raises(Refused, match="real table"):
        first_round().play(0, command)


@pytest.mark.parametrize(("reply", "panic"), [("yes", 2), ("no", 0)])
def test_online_an_adjustment_waits_for_the_opponent(reply, panic):
    request = cmd.Adjust((cmd.SetTokens("b1", "panic", 2),))
    game = first_round().play(0, request)
    assert (asked(game).seat, asked(game).request) == (1, request)
    game = game.play(1, cmd.Choose(asked(game).id, reply))
    assert (game.board.units["b1"].count("panic"), asked(game).kind) == (panic, "orders")


def test_a_recorded_game_can_be_played_on_online():
    game = first_round(mode="table").play(None, cmd.PlayOnline())
    assert verify(played_until(game, lambda g: g.board.round == 2).entries).status == "verified"
