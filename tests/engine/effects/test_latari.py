"""The Latari Elves."""

from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine.rules.abilities.stats import stat
from tests.engine.effects.card_trial import ARCHERS, plays
from tests.engine.effects.shared_ability_checks import (
    once,
    surges_hit,
    surges_inspire,
    swaps_for_white,
)

SCIONS, MAEGAN, ALIANA = "aymhelin-scions", "maegan-cyndewin", "aliana-of-summersong"
NATURAL = (1, 0, 2)


def overgrown(f, gap=150):
    """A piece that far to the right of two trays."""
    key = f.terrain(900 + 63.5 + gap + 80, 150)
    f.set(terrain={key: replace(f.board.terrain[key], overgrown=True)})
    return f


@plays("deepwood-archers")
def test_deepwood_archers(field):
    f = once(field, "surge-for-shift", 2, kind="ranged", gap=200)
    assert f.advance() == (0, 63.5)


@plays("leonx-riders")
def test_leonx_riders(field):
    surges_hit(field)
    assert once(field, "surge-for-mortal-strike", 2).total.mortal_strikes == 1


@plays(SCIONS)
def test_aymhelin_scions(field):
    assert field(gap=200).shoot("surge surge", "surge-for-stun").foe.stun == 1
    f = field(gap=50)
    assert f.act("march", 1, unit=f.foe).foe.immobilize == 1


@plays("darnati-warriors")
def test_darnati_warriors(field):
    f = field().melee("", ["hit", "hit surge", "hit surge"], "0", *["surge-for-lethal"] * 2)
    assert (f.total.hits, f.total.damage) == (2, 6)


@plays("ventala-skirmishers")
def test_ventala_skirmishers(field):
    assert [field(gap=gap).shoot().dice for gap in (250, 350)] == [
        {"red": 1, "blue": 1},
        {"red": 1},
    ]
    assert field(gap=400).act("march", 2, "nimble-march", "0").advance() == (0, 63.5)
    assert "nimble-march" not in field(gap=400).act("shift", 1).offered


@plays(ALIANA)
def test_aliana(field):
    f = once(field, "surge-for-hit", 1)
    assert (f.total.hits, f.total.mortal_strikes) == (1, 1)
    f = field(gap=400)
    f.set(zones=((((0, 0), (1800, 0), (1800, 200), (0, 200)),), ()))
    riders, other = f.ally(card="leonx-riders"), f.ally(300)
    f.at("setup.after_deployment", "redeploy")
    assert (f.moves(riders), f.moves(other)) == (["deploy"], [])


def blasts(field):
    f = field(runes=(1, 2, 0))
    near, far = f.enemy(150), f.enemy(450, "left")
    f.melee("surge surge surge", "surges-for-damage")
    assert (near.figures_lost, far.figures_lost, f.foe.figures_lost) == (3, 0, 0)


@plays(MAEGAN)
def test_maegan(field):
    blasts(field)


@plays("maegan-cyndewin-infantry", "maegan-cyndewin-cavalry")
def test_maegan_in_a_unit(field):
    blasts(field)
    f = field(runes=(1, 2, 2))
    f.enemy()
    assert f.melee("surge", "lethal").total.damage == 2
    assert "surges-for-damage" not in f.offered


@plays("prince-faolan")
def test_prince_faolan(field):
    f = field(runes=(2, 0, 0)).melee()
    assert (f.dice, len(f.happened(ev.DiceChanged)[0].dice)) == ({"blue": 3, "white": 1}, 3)
    assert (
        field(gap=400).act("march", 2, "agile-march", "1", "front wheel left").me.pose.facing == 180
    )
    f = field(gap=400).act("march", 3, "three-steps", modifier="charge")
    assert (f.moves(), f.advance(), f.me.panic) == (["march"] * 3, (0, 190.5), 0)
    assert (
        not {"three-steps", "agile-march"} & field(gap=400).act("shift", 3, modifier="turn").offered
    )
    f = field()
    allies = f.ally(300), f.ally(550, upgrades=["war-crier"]), f.ally(700)
    f.at("setup.after")
    assert [ally.inspiration for ally in allies] == [1, 1, 0]


@plays("prince-faolan-infantry", "prince-faolan-cavalry")
def test_prince_faolan_in_a_unit(field):
    swaps_for_white(field)
    f = field(gap=50)
    f.act("march", 1, "agile-march", "2", f.foe, modifier="shift 1")
    assert (len(f.attacks), f.me.engaged) == (1, True)
    f = field(gap=400)
    assert f.reveal(f.me, "march", 1, "march 1").decline().asking is None


@plays("hunters-guile")
def test_hunters_guile(field):
    assert overgrown(field(runes=NATURAL)).melee("", "swap-die").dice == {"red": 1, "white": 1}
    assert "swap-die" not in overgrown(field(runes=NATURAL), 250).melee().offered


@plays("flank-fire")
def test_flank_fire(field):
    assert (
        field(ARCHERS, (2, 3), gap=200, foe={"edge": "left", "size": (1, 1)}).shoot().total.threat
        == 3
    )
    assert field(ARCHERS, (2, 3), gap=300, foe={"size": (1, 1)}).shoot().total.threat == 2
    diagonal = {"at": (1200, 400, 270)}
    assert field(ARCHERS, (2, 3), foe=diagonal).shoot("", "either-arc").total.threat == 3


@plays("hedge-shroud")
def test_hedge_shroud(field):
    assert overgrown(field(runes=(1, 0, 3))).defend("", "shroud").total.defense == 3
    assert "shroud" not in overgrown(field(runes=(1, 0, 3)), 250).defend().offered


@plays("lay-of-the-land")
def test_lay_of_the_land(field):
    f = field(gap=400).act("shift", 1, "left", "shift-again", "left")
    f.offered.clear()
    assert (f.advance(), "shift-again" in f.act("shift", 1).offered) == ((-127, 0), False)
    assert "shift-again" not in field(gap=400).act("march", 1).offered


@plays("greenwatch-herald")
def test_greenwatch_herald(field):
    f = field(gap=300, runes=NATURAL).at("setup.after_deployment")
    [(x, y)] = f.board.overgrowth
    assert 200 < abs(complex(x - 900, y - 170)) < 600
    ally = f.ally(200)
    f.waiqar("reanimates", 2, 1, facing=ally)
    f.set(overgrowth=((1700, 800),))
    assert "reroll" not in f.strike(ally, "melee", "").offered
    f.set(overgrowth=((ally.pose.x, 50),))
    assert (f.strike(ally, "melee", "", "reroll", (0,)).rerolled, f.state_of_card) == (
        [(0,)],
        "exhausted",
    )


@plays("herald-of-the-twisting-gale")
def test_herald_of_the_twisting_gale(field):
    f = field(gap=50)
    assert (f.act("march", 1, "reform", unit=f.foe).moves(), f.state_of_card) == (
        ["reform"],
        "exhausted",
    )
    f = field()
    ally = f.ally(250)
    assert f.skill().moves(ally) == ["reform"]


@plays("warsong-herald")
def test_warsong_herald(field):
    for gap, offered in ((0, True), (10, False)):
        f = field(gap=gap)
        ally = f.daqan(ARCHERS, 1, 1, facing=f.foe, edge="rear", gap=200)
        f.strike(ally, "ranged", "", *["reroll", (0,)] * offered)
        assert ("reroll" in f.offered, f.happened(ev.MoraleTested)) == (offered, [])


@plays("aliana-of-summersong-cavalry")
def test_aliana_in_a_unit(field):
    assert field().melee().dice == {"red": 2, "white": 1}


@plays("firstblade-of-lord-aenoth")
def test_firstblade(field):
    for gap, left in ((250, 186.5), (350, 350)):
        f = field(gap=gap).skill()
        assert f.gap(f.me, f.foe) == left


@plays("avenger-of-latariana")
def test_avenger_of_latariana(field):
    f = field()
    f.change(f.me, order=f.order("rally", initiative=9))
    f.defend("", "avenge")
    assert (f.attacks[1], f.me.revealed, f.me.activated) == ((f.me.id, f.foe.id), True, True)
    assert "avenge" not in field().idle().defend().offered


@plays("blackthorn-assassin")
def test_blackthorn_assassin(field):
    f = field().at("setup.after_deployment").melee("", "poison")
    assert (f.counters, f.foe.blight) == (2, 1)
    assert "poison" not in field().melee().offered


@plays("storm-sorceress")
def test_storm_sorceress(field):
    for face, lost in (("surge surge", 8), ("hit", 0)):
        assert field(gap=250, runes=(1, 4, 0)).skill([face]).foe.figures_lost == lost


@plays("verdant-sorceress")
def test_verdant_sorceress(field):
    f = field(runes=NATURAL)
    near, far = f.ally(panic=3), f.ally(500, panic=3)
    f.set(overgrowth=((near.pose.x, 50),))
    f.skill()
    assert (near.panic, far.panic) == (1, 3)


@plays("dreamweaver-sorceress")
def test_dreamweaver_sorceress(field):
    f = field(gap=250).skill()
    assert (f.foe.stun, f.state_of_card, field(gap=350).skill().foe.stun) == (1, "exhausted", 0)


@plays("warden-of-horn-and-branch")
def test_warden_of_horn_and_branch(field):
    f = field(gap=300)
    for edge, gap in (("left", 100), ("right", 250), ("rear", 10)):
        f.daqan(
            "ventala-skirmishers" if gap > 10 else "reanimates",
            1,
            1,
            facing=f.foe,
            edge=edge,
            gap=gap,
        )
    assert f.skill(["surge surge", "hit surge"]).foe.figures_lost == 6
    assert not field(gap=300).skill().happened(ev.AbilityRolled)


@plays("packleaders-spear")
def test_packleaders_spear(field):
    f = field(foe={"size": (1, 1)}, inspiration=1).melee("", "lethal")
    assert (f.total.damage, f.act("rally").state_of_card) == (3, "exhausted")
    assert stat(f.board, f.me.now, "stays-exhausted")
    far = f.enemy(300, size=(1, 1))
    assert f.wipe_out(far).state_of_card == "exhausted"
    assert f.melee("hit").state_of_card == "ready"


@plays("malcornes-bequest")
def test_malcornes_bequest(field):
    f = field().at(
        "energy.after_cast",
        "recast-unstable",
        (1,),
        ["unstable unstable"],
        "recast-any",
        (2,),
        ["natural"],
    )
    assert (f.board.energy[1:3], f.state_of_card) == (("unstable unstable", "natural"), "exhausted")
    assert "recast-any" not in field().at("energy.after_cast").offered


@plays("the-spirit-sword")
def test_the_spirit_sword(field):
    surges_inspire(field)
    f = field(inspiration=1).defend("hit mortal_strike", "parry", "hit")
    assert (f.me.figures_lost, f.me.inspiration) == (1, 0)


@plays("fertile-soil")
def test_fertile_soil(field):
    assert field(SCIONS, wounds=2, runes=NATURAL).at("end_phase.before", "heal").me.wounds == 1
    assert "heal" not in field(SCIONS, wounds=2, runes=(1, 0, 1)).at("end_phase.before").offered


@plays("vicious-roots")
def test_vicious_roots(field):
    f = field(SCIONS, gap=250, foe={"inspiration": 2}).shoot("", "root")
    assert (f.foe.tokens, f.me.immobilize, f.state_of_card) == ({"immobilize": 1}, 1, "discarded")
    assert "root" not in field(SCIONS, gap=350).shoot().offered


@plays("ambush-predator")
def test_ambush_predator(field):
    f = field(gap=200, foe={"card": ARCHERS})
    assert not f.strike(f.foe, "ranged", "").attacks
    f = field()
    f.set(round=3)
    assert (f.melee().total.damage, f.state_of_card, f.melee().total.damage) == (3, "discarded", 0)


@plays("wildcalls-instinct")
def test_wildcalls_instinct(field):
    for action in ("march", "shift"):
        assert field(gap=400).act(action, 1, "front turn right").me.pose.facing == 45


@plays("martial-magic")
def test_martial_magic(field):
    assert [len(field(MAEGAN, gap=gap).shoot().attacks) for gap in (250, 350)] == [1, 0]
    assert field(MAEGAN).defend().total.defense == 3


@plays("arcane-mastery")
def test_arcane_mastery(field):
    f = field(gap=150, runes=(2, 2, 2), foe={"inspiration": 2}).skill()
    assert f.foe.tokens == {"inspiration": 1, "panic": 1, "stun": 1}
    assert field(gap=150, runes=(1, 2, 1), foe={"inspiration": 2}).skill().foe.tokens == {
        "inspiration": 2,
        "panic": 1,
    }


@plays("etharyon-of-the-ailatar")
def test_etharyon(field):
    f = field(gap=400)
    ally = f.ally(250)
    f.skill("1", "front turn left")
    assert ally.pose.facing == 135


@plays("legendary-prowess")
def test_legendary_prowess(field):
    assert field("spearmen").melee("", "swap-die", "blue red").dice == {"red": 2}
    f = field()
    f.daqan("spearmen", facing=f.foe, edge="rear")
    assert "swap-die" not in f.melee().offered
    assert field(foe={"edge": "left"}).defend().dice == {"red": 2}


@plays("valor-of-the-fallen")
def test_valor_of_the_fallen(field):
    for held in (1, 0):
        f = field(inspiration=held)
        ally = f.ally(450)
        assert (f.skill().me.inspiration, ally.inspiration) == (held, held)


@plays("pathwalkers-amulet")
def test_pathwalkers_amulet(field):
    f = field(runes=NATURAL).defend("hit", "ward")
    assert (f.total.damage, f.state_of_card) == (1, "discarded")


@plays("bolo-nets")
def test_bolo_nets(field):
    f = field(gap=250).skill()
    assert (f.foe.immobilize, f.state_of_card, field().skill().state_of_card) == (
        1,
        "discarded",
        "ready",
    )


@plays("frontline-aymhelin-scion")
def test_frontline_aymhelin_scion(field):
    f = field().melee("surge surge", "stun", "surge-to-ready")
    assert (f.foe.stun, f.state_of_card) == (1, "ready")


@plays("support-aymhelin-scion")
def test_support_aymhelin_scion(field):
    assert overgrown(field(gap=400, runes=NATURAL)).idle("creep").advance() == (0, 63.5)
    assert "creep" not in field(gap=400, runes=NATURAL).idle().offered
