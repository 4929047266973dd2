"""Exhausting cards, figure and heavy upgrades, and accuracy."""

import pytest

from runewars_core.engine.armies import Army, ArmyUnit, army_points, check_army
from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.rules import formation
from runewars_core.engine.rules.abilities.stats import defense
from runewars_core.engine.unit import Boost

KARI, GOLEM = "kari-wraithstalker-infantry", "front-line-rune-golem"


def illegal(*units):
    problems = check_army(Army("daqan", units), builtin_catalogue())
    return [problem for problem in problems if problem.severity == "illegal"]


@pytest.mark.rule("UPG-1")
def test_a_configuration_sets_the_cost_and_the_slots():
    army = Army("daqan", (ArmyUnit("spearmen", 2, 2, ("shield-wall", "war-crier")),))
    assert army_points(army, builtin_catalogue()) == 30 + 5 + 5
    assert not illegal(*army.units)
    assert illegal(ArmyUnit("spearmen", 2, 1, ("war-crier",)))


@pytest.mark.rule("UPG-7")
def test_a_hero_cannot_be_both_a_unit_and_an_upgrade():
    assert illegal(ArmyUnit("kari-wraithstalker", 1, 1), ArmyUnit("spearmen", 2, 2, (KARI,)))


@pytest.mark.rule("UPG-2")
def test_an_exhausted_upgrade_cannot_be_used(table):
    spearmen = table.daqan("spearmen", 2, 2, upgrades=["shield-wall"])
    enemy = table.waiqar("reanimates", 2, 1, facing=spearmen)
    table.reveal(enemy, "melee").roll("hit hit", "blank").use("shield-wall").finish()
    assert (spearmen.figures_lost, spearmen.state_of("shield-wall")) == (2, "exhausted")
    assert table.reveal(enemy, "melee").roll("hit hit", "blank").asking == "assign-damage"


@pytest.mark.rule("UPG-3")
def test_a_figure_upgrade_has_its_own_defense_and_shares_changes(table):
    spearmen = table.daqan("spearmen", 2, 2, upgrades=[KARI])
    assert (formation.holder_of(spearmen.now, KARI)[0].rank, spearmen.figures) == (0, 16)
    table.change(spearmen, boosts=(Boost("defense", 1, "round"),))
    assert [defense(table.board, spearmen.now, key) for key in ("", KARI)] == [2, 4]


@pytest.mark.rule("UPG-4", "Q16")
def test_accuracy_opens_a_figure_upgrade_to_one_wound(table):
    """Kari attacks from the rear, and the figure is in the front rank."""
    spearmen = table.waiqar("spearmen", 2, 2, upgrades=[KARI])
    kari = table.daqan("kari-wraithstalker", facing=spearmen, edge="rear")
    table.reveal(kari, "melee").choose("red").roll("hit accuracy", "hit", "hit").pick()
    table.choose(KARI)
    assert (spearmen.wounds, table.asking) == (1, "assign-damage")
    assert KARI not in table.options
    table.finish()
    assert table.reveal(spearmen, "melee").roll("blank", "blank", "blank").asking is None


@pytest.mark.rule("UPG-5", "D2")
def test_a_fallen_figure_upgrade_is_replaced_from_the_back(table):
    spearmen = table.waiqar("spearmen", 2, 2, upgrades=[KARI])
    kari = table.daqan("kari-wraithstalker", facing=spearmen)
    table.reveal(kari, "melee", modifier="hit").roll("hit accuracy", "hit accuracy").pick()
    table.choose(KARI).choose(KARI)
    assert (table.asking, table.decision.seat) == ("fill-gap", 0)
    table.choose("1,1")
    assert [len(tray.figures) for tray in spearmen.now.trays] == [4, 4, 4, 3]
    assert spearmen.state_of(KARI) == "discarded"


def _strike_at_the_golem(table, deep):
    spearmen = table.waiqar("spearmen", 3, deep, upgrades=[GOLEM])
    attacker = table.daqan("outland-scouts", 4, 1, facing=spearmen)
    table.reveal(attacker, "melee").roll("hit accuracy", "hit accuracy")
    return spearmen


@pytest.mark.rule("UPG-6", "Q14")
def test_a_fallen_heavy_upgrade_is_replaced_by_a_whole_tray(table):
    spearmen = _strike_at_the_golem(table, deep=2)
    assert spearmen.figures == 21
    table.choose(GOLEM).choose(GOLEM).choose("2,1")
    assert spearmen.cells == ((0, 0), (1, 0), (2, 0), (0, 1), (1, 1))
    assert spearmen.figures == 20


@pytest.mark.rule("Q14")
def test_accuracy_cannot_split_a_unit(table):
    _strike_at_the_golem(table, deep=1)
    assert GOLEM not in table.options


def test_a_figure_upgrade_can_be_the_last_figure(table):
    spearmen = table.waiqar("spearmen", 2, 1, upgrades=[KARI])
    cavalry = table.daqan("oathsworn-cavalry", 2, 1, facing=spearmen)
    table.reveal(cavalry, "melee").roll("hit hit", "hit hit", "blank").finish()
    assert (spearmen.figures, spearmen.state_of(KARI)) == (1, "ready")
