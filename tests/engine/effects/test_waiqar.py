"""Waiqar the Undying."""

import pytest

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.rules.score import totals
from tests.engine.effects.card_trial import ARCHERS, plays
from tests.engine.effects.shared_ability_checks import once, swaps_for_white

ARDUS, MARO = "ardus-ixerebus", "ankaur-maro"
LORD, CURSED = "lord-vorunthul", "vorunthul-the-cursed"
GOLEMS = {"card": "rune-golems", "size": (2, 1)}


@plays(ARCHERS)
def test_reanimate_archers(field):
    assert field(gap=200).shoot("surge " * 4, *["surge-for-blight"] * 2).foe.blight == 2
    assert "surge-for-blight" not in field().melee("surge surge").offered


def strikes_the_blighted(field):
    ability = "surge-for-mortal-strike"
    assert field(foe={"blight": 1}).melee("surge surge", ability, ability).total.mortal_strikes == 2
    assert ability not in field().melee("surge").offered


def spits_blight(field):
    assert [field(gap=gap).skill().foe.blight for gap in (450, 550, 0)] == [1, 0, 0]


@plays("carrion-lancers")
def test_carrion_lancers(field):
    strikes_the_blighted(field)
    spits_blight(field)


@plays("front-line-carrion-lancer")
def test_front_line_carrion_lancer(field):
    strikes_the_blighted(field)


@plays("support-carrion-lancer")
def test_support_carrion_lancer(field):
    spits_blight(field)


@plays(ARDUS, "ardus-ixerebus-infantry")
def test_ardus_borrows_surge_abilities(field):
    f = field()
    f.ally(250, ARCHERS)
    assert (f.melee("surge surge", "surge-for-blight").foe.blight, "white" in f.dice) == (1, True)
    f = field()
    f.ally(350, ARCHERS)
    assert "surge-for-blight" not in f.melee("surge surge").offered


def raises_trays(field, runes, count):
    f = field(runes=runes, at=(900, 400, 90), gap=200)
    ally, living = f.ally(), f.ally(250, "spearmen")
    f.skill(*["0,1", "1,1"][:count])
    assert (ally.figures, living.figures) == (8 + 4 * count, 8)
    assert f.me.wounds + f.me.figures_lost == count


@plays(MARO)
def test_ankaur_maro(field):
    assert (
        field(gap=200, wounds=2, runes=(1, 2, 0)).shoot("surge surge", "surge-to-heal").me.wounds
        == 1
    )
    raises_trays(field, (1, 2, 0), 1)
    f = field()
    hired, own = f.ally(card="leonx-riders"), f.ally(300, "spearmen")  # seat 0 plays Daqan here
    f.at("setup.after")
    assert (hired.blight, own.blight) == (2, 0)


@plays("ankaur-maro-infantry", "ankaur-maro-cavalry")
def test_ankaur_maro_in_a_unit(field):
    raises_trays(field, (2, 0, 0), 2)


@plays("violent-forces")
def test_violent_forces(field):
    raises_trays(lambda **more: field(MARO, **more), (1, 2, 0), 2)
    assert field(MARO, gap=200, runes=(1, 0, 3)).shoot().dice == {"white": 3}


@plays("death-knights")
def test_death_knights(field):
    assert field().defend("mortal_strike mortal_strike").total.mortal_strikes == 1


@plays("wraiths")
def test_wraiths(field):
    f = field(gap=20, foe={"size": (2, 1)}).act("march", 3, "front through 1")
    assert (f.advance(), f.moves(), f.me.panic) == ((0, 190.5), ["march", "reform"], 0)
    f = field(gap=20, foe={"size": (2, 1)})
    assert f.reveal(f.me, "march", 2).go().gap(f.me, f.foe) == 0  # it would end on the enemy
    assert not field().act("march", 2).melee().moves()
    f = field()
    f.reveal(f.foe, "melee").roll("hit hit", "hit")
    assert (f.asking, f.decision.seat, f.decision.most) == ("reroll", 0, 1)


@plays(LORD)
def test_lord_vorunthul(field):
    assert once(field, "surge-for-stun", 2).foe.stun == 1
    assert field().at("setup.after").foe.stun == 1
    f = field(gap=120)
    points = totals(f.board)
    f.skill()
    assert (f.me.card, f.me.engaged, sum(f.dice.values()), totals(f.board)) == (
        CURSED,
        True,
        1,
        points,
    )
    assert field(gap=170).skill().me.card == LORD


@plays(CURSED)
def test_vorunthul_the_cursed(field):
    assert once(field, "surge-for-brutal", 1).total.threat == 3
    f = field(wounds=2).skill()
    assert (f.me.card, f.me.engaged, f.me.stun, f.me.wounds) == (LORD, False, 1, 2)


def steers(field):
    f = field(gap=300, runes=(2, 0, 0))
    x = f.foe.pose.x
    assert f.reveal(f.me, "skill").decision.seat == 0
    assert round(f.go("left").foe.pose.x - x) == 127
    assert not field(gap=550).skill().happened(ev.UnitMoved)


@plays("lord-vorunthul-infantry")
def test_lord_vorunthul_in_a_unit(field):
    swaps_for_white(field)
    steers(field)
    assert not field().skill().happened(ev.UnitMoved)


@plays("entrancing-gaze")
def test_entrancing_gaze(field):
    steers(field)


@plays("vorunthul-the-cursed-siege", "vorunthul-the-cursed-infantry")
def test_the_cursed_in_a_unit(field):
    swaps_for_white(field)


@plays("executioner")
def test_executioner(field):
    assert (
        field(foe={"card": "spined-threshers", "size": (2, 1), "wounds": 1}).skill().foe.trays == 1
    )
    assert field(foe={"card": "spined-threshers", "size": (2, 1)}).skill().foe.trays == 2


@plays("mistlands-saboteur")
def test_mistlands_saboteur(field):
    f = field(foe={"upgrades": ["executioner", "trumpets"]}).skill()
    assert [upgrade.state for upgrade in f.foe.upgrades] == ["ready", "discarded"]


@plays("necromancer")
def test_necromancer(field):
    assert field("spearmen", runes=(1, 0, 2)).defend("hit").skill().me.figures_lost == 1


@plays("deathcaller")
def test_deathcaller(field):
    f = field(gap=450, runes=(1, 4, 0), foe={**GOLEMS, "size": (3, 1), "blight": 2}).skill()
    assert (f.foe.figures_lost, f.foe.blight) == (2, 1)
    assert field(gap=450, runes=(1, 4, 0)).skill().foe.figures_lost == 0


@plays("captivating-hexer")
def test_captivating_hexer(field):
    for gap, moves in ((0, []), (10, ["shift"])):
        f = field(gap=gap)
        assert f.act("shift", 1, unit=f.foe).moves(f.foe)[:1] == moves


@plays("tactical-drummer", "tactical-starling", "tactical-shrieker")
def test_disengaging_without_panic(field):
    f = field().act("shift", 1, "rear")
    assert (f.me.engaged, f.me.panic) == (False, 0)


@plays("unhallowed-wind")
def test_unhallowed_wind(field):
    for ability in ("panic-before", "panic-after"):
        f = field(gap=150, runes=(2, 0, 0)).idle(ability)
        assert (f.foe.panic, f.state_of_card) == (1, "exhausted")
    assert "panic-before" not in field(gap=150).idle().offered


@plays("combat-ingenuity", "regenerative-magic")
def test_surges_cost_less(field):
    assert field(ARCHERS, gap=200).shoot("surge surge", *["surge-for-blight"] * 2).foe.blight == 2
    assert "surge-for-damage" not in field("kethra-alaak").melee().offered


@plays("lingering-dead")
def test_lingering_dead(field):
    f = field(size=(3, 1), runes=(1, 0, 1)).defend("hit hit hit")
    assert (f.me.trays, f.melee("hit").total.threat) == (3, 3)
    assert (f.end_round().me.trays, f.me.figures) == (1, 4)
    f = field(size=(3, 1), runes=(1, 0, 3)).defend("hit hit hit").end_round()
    assert [len(tray.figures) for tray in f.me.now.trays] in ([4, 2], [2, 4])


@plays("ardus-fury")
def test_ardus_fury(field):
    assert field("spearmen").melee("surge", "surge-for-inspiration").me.inspiration == 1


@plays("undying-hate")
def test_undying_hate(field):
    f = field().at("setup.before_deployment")
    assert f.foe.conditions == ("mark-of-vengeance",)


@plays("mark-of-vengeance")
def test_mark_of_vengeance(field):
    f = field(foe={"upgrades": ["undying-hate"]})
    assert f.reveal(f.foe, "melee").decision.seat == 1
    assert f.go("0").dice == {"red": 1, "white": 1}
    assert f.defend("hit hit hit").foe.state_of("undying-hate") == "discarded"
    f = field()
    assert f.reveal(f.foe, "melee").asking == "roll"


@plays("faces-of-the-fallen")
def test_faces_of_the_fallen(field):
    f = field()
    assert not f.melee().happened(ev.MoraleTested)
    f.play(cmd.Adjust((cmd.SetFigures(f.enemy().id, 0),)), None)
    assert f.melee().happened(ev.MoraleTested)[0].severity == 1


@plays("thirst-of-bilehall")
def test_thirst_of_bilehall(field):
    assert field(LORD, wounds=1, stun=1).melee("hit hit hit", "1").me.stun == 0
    assert field(LORD, wounds=1).melee("hit hit hit").me.wounds == 0
    assert field(LORD, wounds=1).melee("hit hit").me.wounds == 1


@plays("blighted-vexillum-bearer")
def test_blighted_vexillum_bearer(field):
    f = field(gap=50)
    assert f.act("march", 1, unit=f.foe).foe.blight == 1
    assert field(gap=50).act("march", 1).foe.blight == 1


@plays("deathmist-banners")
def test_deathmist_banners(field):
    assert [field(gap=gap, runes=(2, 0, 0)).idle().foe.figures_lost for gap in (90, 110)] == [2, 0]


@plays("bloodied-tatters")
def test_bloodied_tatters(field):
    f = field().melee("mortal_strike")
    assert (f.counters, f.happened(ev.MoraleTested)) == (1, [])
    assert (f.melee("hit").counters, f.melee().happened(ev.MoraleTested)[0].severity) == (2, 1)
    assert field(ARCHERS, gap=200).shoot("hit").counters == 0


@plays("the-duskblade")
def test_the_duskblade(field):
    assert field(foe=GOLEMS).melee("surge " * 4, *["surge-to-pierce"] * 2).total.defense == 2


@plays("obcasiums-gauntlet")
def test_obcasiums_gauntlet(field):
    f = field()
    earlier = f.enemy(300)
    f.change(earlier, conditions=("deaths-grasp",))
    assert (f.melee("", "grasp").foe.conditions, earlier.conditions) == (("deaths-grasp",), ())


@plays("deaths-grasp")
def test_deaths_grasp(field):
    assert field(ARDUS, runes=(2, 0, 0)).at("end_phase.before").me.wounds == 2


@plays("dimodian-blades")
def test_dimodian_blades(field):
    f = field(runes=(1, 4, 0)).melee("", "blades", (0, 1))
    assert (f.total.damage, f.rerolled) == (4, [(0, 1)])
    f = field("maegan-cyndewin", runes=(0, 4, 1))
    assert f.melee().total.damage == 1
    assert "blades" not in f.offered


@plays("unnatural-growths")
def test_unnatural_growths(field):
    assert field().defend().foe.figures_lost == 2


@pytest.mark.rule("UNIT-2")
def test_no_tray_is_added_to_a_hero(table):
    maro = table.daqan(MARO)
    ardus = table.daqan(ARDUS, facing=maro, gap=100)
    assert (table.reveal(maro, "skill").finish().asking, ardus.trays, maro.wounds) == (None, 1, 0)
    assert not table.happened(ev.AbilityUsed)
