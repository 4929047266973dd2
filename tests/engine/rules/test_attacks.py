"""Line of sight, attacks and damage."""

import pytest

from runewars_core.engine import events as ev
from runewars_core.engine.errors import Refused
from runewars_core.engine.rules.combat.targets import legal_targets
from tests.engine.table import Table


def targets(table, unit):
    return [enemy.id for enemy in legal_targets(table.board, unit.now, "ranged")]


@pytest.mark.rule("EX-7", "LOS-1", "LOS-2", "ATK-2")
def test_only_an_enemy_in_arc_range_and_sight_is_a_target(table):
    archers = table.daqan("reanimate-archers", 2, 1, at=(900, 200, 90))
    table.waiqar("rune-golems", at=(1200, 200, 270))
    table.waiqar("rune-golems", at=(1000, 701, 270))
    table.terrain(700, 420, size=(260, 30))
    table.waiqar("rune-golems", at=(640, 500, 270))
    in_the_open = table.waiqar("rune-golems", at=(1150, 500, 270))
    table.reveal(archers, "ranged")
    assert table.attack.defender == in_the_open.id


@pytest.mark.rule("LOS-1")
def test_any_one_clear_line_is_enough(table):
    """An ally hides the enemy from all but the left end of the front edge."""
    archers = table.daqan("reanimate-archers", 2, 1)
    table.daqan("spearmen", 3, 1, at=(945, 450, 90))
    enemy = table.waiqar("rune-golems", at=(870, 600, 270))
    assert targets(table, archers) == [enemy.id]
    table.daqan("rune-golems", at=(818, 450, 90))
    assert targets(table, archers) == []


@pytest.mark.rule("LOS-2")
@pytest.mark.parametrize(("x", "seen"), [(1095, True), (1130, False)])
def test_the_arc_opens_from_the_front_corners(table, x, seen):
    """The arc line from (963.5, 300) reaches x = 1080 at the enemy's far edge, y = 416.5."""
    archers = table.daqan("reanimate-archers", 2, 1)
    table.waiqar("rune-golems", at=(x, 353, 270))
    assert bool(targets(table, archers)) == seen


@pytest.mark.rule("LOS-3")
@pytest.mark.parametrize(("gap", "band"), [(99, 1), (101, 2), (499, 5)])
def test_range_is_the_lowest_segment_that_reaches(table, gap, band):
    archers = table.daqan("reanimate-archers", 2, 1)
    table.waiqar("rune-golems", facing=archers, gap=gap)
    assert table.reveal(archers, "ranged").attack.range == band


@pytest.mark.rule("LOS-3")
def test_range_is_measured_along_a_valid_line(table):
    """The enemy's near end is within range 1, but hidden."""
    kari = table.daqan("kari-wraithstalker")
    table.waiqar("spearmen", 3, 1, at=(990, 395, 270))
    table.terrain(880, 385, size=(200, 10))
    assert table.reveal(kari, "ranged").attack.range == 2


@pytest.mark.rule("ATK-1", "GAME-8")
def test_melee_needs_an_engaged_enemy(table):
    spearmen = table.daqan("spearmen", 2, 2)
    table.waiqar("reanimates", 2, 2, facing=spearmen, gap=1)
    table.reveal(spearmen, "melee")
    assert table.happened(ev.ActionCancelled) == [ev.ActionCancelled(spearmen.id, "melee", "ATK-1")]


@pytest.mark.rule("ATK-2")
def test_an_engaged_unit_cannot_shoot(table):
    archers = table.daqan("reanimate-archers", 2, 1)
    table.waiqar("rune-golems", facing=archers, edge="rear")
    table.waiqar("rune-golems", facing=archers, gap=200)
    table.reveal(archers, "ranged")
    assert table.happened(ev.ActionCancelled)[0].cause == "ATK-2"


@pytest.mark.rule("ATK-3")
@pytest.mark.parametrize(
    ("kind", "gap", "pool"), [("melee", 0, ("red",)), ("ranged", 90, ("red", "blue"))]
)
def test_the_profile_gives_the_dice(table, kind, gap, pool):
    archers = table.daqan("reanimate-archers", 2, 1)
    table.waiqar("rune-golems", facing=archers, gap=gap)
    assert table.reveal(archers, kind).attack.pool == pool


@pytest.mark.rule("ATK-9")
def test_only_the_white_die_has_a_mortal_strike(table):
    """It wounds a defense of 4 by itself."""
    kari = table.daqan("kari-wraithstalker")
    golem = table.waiqar("rune-golems", facing=kari)
    table.reveal(kari, "melee")
    with pytest.raises(Refused) as refusal:
        table.roll("mortal_strike", "blank")
    assert refusal.value.rule == "ATK-3"
    table.roll("blank", "mortal_strike").finish()
    assert golem.wounds == 1


@pytest.mark.rule("EX-8", "ATK-6", "ATK-7", "ATK-12", "ATK-13", "MOD-3", "MOR-1", "MOR-2", "MOR-3")
def test_cavalry_attack_on_archers(table):
    cavalry = table.daqan("oathsworn-cavalry", 2, 1)
    archers = table.waiqar("reanimate-archers", 2, 1, facing=cavalry)

    table.reveal(cavalry, "melee", modifier="hit")
    table.roll("morale", "hit morale", "surge surge")
    table.use("oathsworn-cavalry")
    table.choose(tray=(0, 0))

    assert (archers.figures_lost, archers.trays, cavalry.inspiration) == (4, 1, 1)
    assert (table.asking, table.decision.seat) == ("draw-morale", 0)
    table.draw("betrayal", "uncertainty")
    assert (table.asking, table.decision.seat) == ("engaged-reform", 0)
    table.choose(label="About face")
    assert archers.contacts == {cavalry.id: ("rear",)}
    assert table.board.morale_discards == ("betrayal", "uncertainty")


@pytest.mark.rule("EX-9", "ATK-4", "ATK-5")
def test_flanking_spearmen_reroll_once(table):
    reanimates = table.waiqar("reanimates", 3, 3)
    spearmen = table.daqan("spearmen", 2, 2, facing=reanimates, edge="left")
    table.reveal(spearmen, "melee")
    assert table.options == ["red", "blue"]
    table.choose("red").roll("blank", "hit surge", "blank")
    table.pick(0, 2).roll("hit surge", "hit hit")
    assert (table.attack.icons("hit"), table.attack.icons("surge")) == (4, 2)
    assert table.asking == "spend-surges"


@pytest.mark.rule("Q3", "ATK-5")
def test_two_full_ranks_and_a_partial_one(table):
    """Two rerolls of any dice, then one of one die, and a die may go again."""
    spearmen = table.daqan("spearmen", 3, 4, without=[(0, 3)])
    table.waiqar("reanimates", 3, 2, facing=spearmen)
    table.reveal(spearmen, "melee").roll("blank", "blank")
    table.pick(0, 1).roll("blank", "blank").pick(0, 1).roll("blank", "blank")
    with pytest.raises(Refused) as refusal:
        table.pick(0, 1)
    assert refusal.value.rule == "ATK-5"
    table.pick(0).roll("blank")
    assert table.asking is None


def test_a_flanked_unit_has_no_rerolls_against_its_flanker_alone(table):
    spearmen = table.daqan("spearmen", 2, 2, upgrades=["rank-discipline"])
    flanker = table.waiqar("carrion-lancers", facing=spearmen, edge="rear")
    other = table.waiqar("ardus-ixerebus", facing=spearmen)
    table.reveal(spearmen, "melee").choose(flanker).roll("blank", "blank")
    assert table.asking is None
    table.reveal(spearmen, "melee").choose(other).roll("blank", "blank")
    table.pick(0).roll("blank").pick(0).roll("blank")
    assert table.asking is None


@pytest.mark.rule("GAME-9")
def test_the_introductory_battle_ignores_precise_even_with_the_advanced_rules():
    table = Table("introductory", advanced=True)
    kari = table.daqan("kari-wraithstalker", at=(400, 300, 90))
    spearmen = table.waiqar("spearmen", 2, 2, facing=kari)
    assert table.reveal(kari, "melee").roll("blank", "blank").asking is None
    assert table.reveal(spearmen, "melee").roll("blank", "blank").asking == "reroll"


@pytest.mark.rule("ATK-6", "MOD-6")
def test_surges_pay_as_often_as_they_last(table):
    """The ability is for ranged attacks, and 5 surges pay for it twice."""
    archers = table.daqan("reanimate-archers", 2, 1)
    golem = table.waiqar("rune-golems", facing=archers, gap=200)
    table.reveal(archers, "ranged", modifier="surge").roll("hit surge", "surge surge")
    table.use("reanimate-archers").use("reanimate-archers")
    assert (golem.blight, table.asking) == (2, None)


@pytest.mark.rule("MOD-6")
def test_a_ranged_ability_does_nothing_in_melee(table):
    archers = table.daqan("reanimate-archers", 2, 1)
    table.waiqar("rune-golems", facing=archers)
    assert table.reveal(archers, "melee", modifier="surge").roll("hit surge").asking is None


@pytest.mark.rule("EX-6", "ATK-8")
def test_threat_is_the_whole_touching_edge(table):
    spearmen = table.daqan("spearmen", 2, 3)
    table.waiqar("ardus-ixerebus", facing=spearmen)
    assert table.reveal(spearmen, "melee").attack.threat == 2


@pytest.mark.rule("ATK-8")
def test_ranged_threat_is_the_front_rank(table):
    archers = table.daqan("reanimate-archers", 3, 2)
    table.waiqar("rune-golems", facing=archers, gap=200)
    assert table.reveal(archers, "ranged").attack.threat == 3


@pytest.mark.rule("Q15", "ATK-8")
@pytest.mark.parametrize(
    ("edge", "slide", "gap", "threat"),
    [("left", 0, 0, 1), ("right", 0, 0, 2), ("right", 1, 0, 1), ("rear", 1, 0, 1)],
)
def test_threat_with_a_partial_rank(table, edge, slide, gap, threat):
    """A 2 x 2 that has lost its rear left tray."""
    spearmen = table.daqan("spearmen", 2, 2, without=[(0, 1)])
    table.waiqar("carrion-lancers", facing=spearmen, edge=edge, slide=slide, gap=gap)
    assert table.reveal(spearmen, "melee").attack.threat == threat


@pytest.mark.rule("Q12", "ATK-7", "ATK-11", "MOD-8")
def test_defense_divides_damage(table):
    """Threat 1 and 2 stable runes, 2 hits, defense 3."""
    table.runes(stable=2)
    golem = table.daqan("rune-golems")
    lancer = table.waiqar("carrion-lancers", facing=golem)
    table.reveal(golem, "melee").roll("hit", "hit")
    assert (lancer.wounds, lancer.figures) == (2, 1)
    table.reveal(golem, "melee").roll("hit", "blank")
    assert lancer.destroyed


@pytest.mark.rule("ATK-10")
def test_a_remainder_below_defense_is_lost(table):
    """3 damage on defense 2."""
    spearmen = table.daqan("spearmen", 3, 1)
    cavalry = table.waiqar("oathsworn-cavalry", 2, 1, facing=spearmen)
    table.reveal(spearmen, "melee").roll("hit", "blank").finish()
    assert (cavalry.figures_lost, cavalry.wounds) == (1, 0)


@pytest.mark.rule("ATK-10")
def test_the_attacker_assigns_to_the_back_rank_first(table):
    spearmen = table.daqan("spearmen", 3, 1)
    reanimates = table.waiqar("reanimates", 3, 2, facing=spearmen)
    table.reveal(spearmen, "melee").roll("hit", "hit")
    assert table.decision.seat == 0
    assert {option.tray for option in table.decision.options} == {(0, 1), (1, 1), (2, 1)}
    table.choose("one 0,1").choose(tray=(1, 1)).choose(tray=(2, 1))
    assert {t.cell: len(t.figures) for t in reanimates.now.trays if t.rank} == {
        (0, 1): 3,
        (2, 1): 3,
    }


def test_damage_never_splits_a_unit(table):
    spearmen = table.daqan("spearmen", 2, 1)
    table.waiqar("reanimates", 3, 1, facing=spearmen)
    table.reveal(spearmen, "melee").roll("hit", "blank")
    assert {option.tray for option in table.decision.options} == {(0, 0), (2, 0)}


@pytest.mark.rule("ATK-12")
def test_a_unit_with_no_trays_is_destroyed(table):
    cavalry = table.daqan("oathsworn-cavalry", 2, 1)
    archers = table.waiqar("reanimate-archers", 2, 1, facing=cavalry)
    table.reveal(cavalry, "melee").roll("hit hit", "hit hit", "hit")
    assert (archers.destroyed, archers.trays, cavalry.engaged) == (True, 0, False)


@pytest.mark.rule("ATK-14")
def test_shooting_into_a_melee_tests_the_ally(table):
    archers = table.daqan("reanimate-archers", 2, 1)
    golem = table.waiqar("rune-golems", facing=archers, gap=200)
    ally = table.daqan("reanimates", 2, 1, facing=golem, edge="rear")
    table.reveal(archers, "ranged").roll("blank", "blank")
    assert table.happened(ev.MoraleTested) == [ev.MoraleTested(ally.id, 1, "ATK-14")]
    assert table.decision.seat == 1


@pytest.mark.rule("Q13")
def test_kari_pools_or_splits_her_surges(table):
    """3 surges, at enemies that she cannot see. Defense applies."""
    kari = table.daqan("kari-wraithstalker")
    table.waiqar("reanimates", 2, 2, facing=kari)
    lancer = table.waiqar("carrion-lancers", facing=kari, edge="rear", gap=100)
    cavalry = table.waiqar("oathsworn-cavalry", 2, 1, facing=kari, edge="left", gap=300)

    table.reveal(kari, "melee").roll("surge", "surge surge").pick()
    table.use("kari-wraithstalker", count=3).choose(lancer)
    assert (lancer.wounds, table.asking) == (2, None)

    table.reveal(kari, "melee").roll("surge", "surge surge").pick()
    table.use("kari-wraithstalker", count=1).choose(lancer)
    table.use("kari-wraithstalker", count=2).choose(cavalry).finish()
    assert (lancer.wounds, cavalry.figures_lost) == (2, 2)
