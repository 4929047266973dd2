"""The Uthuk Y'llan."""

from runewars_core.engine import events as ev
from runewars_core.engine.rules.abilities.stats import stat
from runewars_core.engine.rules.combat.morale import MoraleTest
from runewars_core.engine.view import seen_board
from tests.engine.effects.card_trial import ARCHERS, plays
from tests.engine.effects.shared_ability_checks import once, swaps_for_white

THRESHERS, RAVOS, KETHRA = "spined-threshers", "ravos-the-everhungry", "kethra-alaak"
THUK, GORGEMAW = "beastmaster-thuk-tar", "thuk-tar-and-gorgemaw"
UNSTABLE = (1, 2, 0)


def shaken(f, severity, *wants):
    return f.run(MoraleTest(f.foe.id, severity, "ATK-13")).go(*wants)


@plays("berserkers")
def test_berserkers(field):
    f = field().melee("", *["wound-for-lethal"] * 2)
    assert (f.me.figures_lost, f.total.damage, len(f.happened(ev.AbilityUsed))) == (2, 2, 2)


@plays("flesh-rippers")
def test_flesh_rippers(field):
    assert field().melee("surge surge surge", "surges-for-damage").foe.figures_lost == 3
    assert field(gap=300).idle().advance() == (0, 63.5)


def rerolls_against_panic(field):
    assert field(foe={"panic": 1}).melee("", "reroll-on-panic", (1,)).rerolled == [(1,)]
    assert "reroll-on-panic" not in field().melee().offered


def spreads_panic(field):
    f = field(gap=150, runes=UNSTABLE)
    panicked, far = f.enemy(panic=1), f.enemy(250, "left")
    assert (f.idle().foe.panic, panicked.panic, far.panic) == (1, 1, 0)


@plays(THRESHERS)
def test_spined_threshers(field):
    rerolls_against_panic(field)
    spreads_panic(field)


@plays("frontline-spined-thresher")
def test_frontline_spined_thresher(field):
    rerolls_against_panic(field)


@plays("support-spined-thresher")
def test_support_spined_thresher(field):
    spreads_panic(field)


@plays("viper-legion-archers")
def test_viper_legion_archers(field):
    assert once(field, "surge-for-panic", 2, kind="ranged", gap=200, runes=UNSTABLE).foe.panic == 1
    f = field(gap=200, foe={"stun": 1}).shoot("surge surge", *["surge-for-lethal"] * 2)
    assert (f.total.damage, "surge-for-panic" in f.offered) == (2, False)


@plays("obscenes")
def test_obscenes(field):
    f = field(foe={"size": (3, 1)}).skill("rear")
    assert (f.gap(f.me, f.foe), field().skill().me.engaged) == (63.5, True)


@plays("support-obscene")
def test_support_obscene(field):
    f = field(foe={"size": (1, 1)}).skill("rear")
    assert f.gap(f.me, f.foe) == 63.5
    assert not field(foe={"size": (2, 1)}).skill().happened(ev.UnitMoved)


def feeds_and_terrifies(field):
    f = field(gap=200)
    ally = f.ally()
    assert f.at("end_phase.before").at("setup.after").foe.tokens == {"panic": 1}
    assert (ally.figures_lost, ally.panic, f.foe.figures_lost) == (1, 0, 0)


@plays(RAVOS)
def test_ravos(field):
    feeds_and_terrifies(field)
    assert once(field, "surge-for-wounds", 1, foe={"card": "rune-golems"}).foe.wounds == 1


@plays("ravos-the-everhungry-siege")
def test_ravos_in_a_unit(field):
    feeds_and_terrifies(field)


def twists_bone(field):
    f = field(gap=150)
    ally, far = f.ally(10), f.enemy(400)
    f.skill(["hit hit"])
    assert (ally.figures_lost, f.foe.figures_lost, far.figures_lost, f.me.figures_lost) == (
        2,
        2,
        0,
        0,
    )


@plays(KETHRA)
def test_kethra(field):
    twists_bone(field)
    assert field().melee("surge surge", *["surge-for-damage"] * 2).foe.figures_lost == 4
    f = field()
    allies = [f.ally(gap) for gap in (10, 200, 400)]
    f.at("setup.after_deployment", (allies[0].id, allies[2].id))
    assert [ally.conditions for ally in allies] == [
        ("unnatural-growths",),
        (),
        ("unnatural-growths",),
    ]


@plays("kethra-alaak-infantry", "kethra-alaak-cavalry")
def test_kethra_in_a_unit(field):
    twists_bone(field)
    swaps_for_white(field)


def reaches_ahead(field):
    assert [len(field(gap=gap).melee().attacks) for gap in (90, 110)] == [1, 0]
    behind = {"edge": "rear", "size": (1, 1)}
    assert not field(gap=20, foe=behind).melee().attacks


def goads(field):
    f = field(gap=400)
    ally, hero = f.ally(150), f.ally(10, RAVOS, (1, 1))
    assert (f.skill("1", "front").moves(ally), ally.figures_lost, hero.wounds) == (["shift"], 1, 0)


@plays(THUK)
def test_beastmaster_thuk_tar(field):
    reaches_ahead(field)
    goads(field)
    f = field(gap=400)
    f.set(zones=((((0, 0), (1800, 0), (1800, 200), (0, 200)),), ()))
    ally = f.ally(500)
    assert f.at("setup.after_deployment", "redeploy").gap(f.me, ally) <= 100


@plays(GORGEMAW)
def test_thuk_tar_and_gorgemaw(field):
    reaches_ahead(field)
    assert field(gap=400).act("march", 2, "faster-march").advance() == (0, 190.5)
    assert field(gap=400).act("shift", 1, "front turn left").me.pose.facing == 135
    f = field()
    whipped, spared = f.ally(), f.ally(300)
    f.at("setup.after", "0")
    assert [(u.figures_lost, u.inspiration) for u in (whipped, spared)] == [(1, 1), (0, 0)]


@plays("cruel-master")
def test_cruel_master(field):
    goads(field)


@plays("bannerscamp")
def test_bannerscamp(field):
    f = shaken(field(gap=450), 3, "panic-instead")
    assert (f.foe.panic, f.happened(ev.MoraleTested)) == (3, [])
    assert shaken(f, 1).happened(ev.MoraleTested)  # once a round
    assert "panic-instead" not in shaken(field(gap=550), 3).offered
    for gap, panic in ((450, 1), (550, 0)):
        f = field(gap=gap)
        assert f.act("rally", unit=f.foe).foe.panic == panic


@plays("rage-spine")
def test_rage_spine(field):
    f = shaken(field(gap=150, runes=UNSTABLE), 1, ["disarray"], "echo")
    assert (f.foe.stun, f.me.stun) == (2, 1)
    f = shaken(field(gap=150, runes=UNSTABLE), 2, ["uncertainty", "betrayal"])
    assert "echo" not in f.offered


@plays("warsprinter")
def test_warsprinter(field):
    f = field(gap=400, runes=UNSTABLE)
    ally = f.ally(100)
    assert not f.act("skill", unit=ally).moves(ally)
    assert (f.skill().advance(), f.act("skill", unit=ally) and ally.pose.y) == ((0, 127), 263.5)


@plays("bloodrage-conduit")
def test_bloodrage_conduit(field):
    f = field()
    ally = f.ally(400, upgrades=[f.card])
    f.melee("", "channel", tuple(f"{unit.id} {f.card}" for unit in (f.me, ally)))
    assert (f.total.damage, ally.state_of(f.card)) == (2, "exhausted")
    assert f.defend("hit hit hit", "pass-on").me.destroyed
    assert ally.state_of(f.card) == "ready"


@plays("viscera-goblet")
def test_viscera_goblet(field):
    f = field(RAVOS, gap=50, wounds=2).at("setup.after").idle("drink")
    assert (f.me.wounds, f.counters) == (1, 0)
    assert [f.wipe_out(enemy).counters for enemy in (f.enemy(150), f.foe)] == [0, 1]


@plays("fearmongers-whip")
def test_fearmongers_whip(field):
    assert [field(foe={"panic": n}).melee("hit").total.damage for n in (3, 0)] == [5, 2]


@plays("dragonjaw-focus")
def test_dragonjaw_focus(field):
    f = field("rune-golems", runes=UNSTABLE).skill("focus", ["rising-panic"], "0", "stun-engaged")
    assert (f.foe.tokens, f.me.tokens) == ({"panic": 2, "stun": 1}, {"panic": 2})
    assert not field(runes=UNSTABLE).skill(["rising-panic"]).me.tokens


def lashes_forward(field):
    f = field(gap=50).idle("lash-forward", "0", "front")
    assert (f.me.figures_lost, f.me.engaged, f.me.panic) == (1, True, 0)


@plays("beastmaster-thuk-tar-cavalry")
def test_thuk_tar_in_a_unit(field):
    lashes_forward(field)


@plays("thuk-tar-and-gorgemaw-siege")
def test_gorgemaw_in_a_unit(field):
    lashes_forward(field)
    assert field().melee("", "extra-die").dice == {"red": 3}


@plays("blood-diviner")
def test_blood_diviner(field):
    f = field(runes=(2, 0, 0)).at("round.start", ["betrayal", "disarray"], "discard", "0")
    seen = [[top.card for top in seen_board(f.board, v).morale_top] for v in (0, 1, None)]
    assert (seen, f.board.morale_discards) == ([["disarray"], [""], [""]], ("betrayal",))
    assert "ready" not in f.wipe_out(f.enemy(350)).offered
    assert (f.melee("hit morale", "ready").foe.stun, f.state_of_card) == (1, "ready")


@plays("bloodfire-witch")
def test_bloodfire_witch(field):
    f = field().at("energy.after_cast", "recast", (2,), ["natural"])
    assert (f.board.runes("natural"), f.state_of_card, f.me.figures_lost) == (1, "exhausted", 0)
    f = field(runes=(0, 0, 0)).at("energy.after_cast", "blood-recast", (0,), ["unstable unstable"])
    assert (f.board.runes("unstable"), f.state_of_card, f.me.figures_lost) == (2, "ready", 1)


@plays("cacophony-reaver")
def test_cacophony_reaver(field):
    f = field().at("round.start", ["betrayal"])
    assert seen_board(f.board, None).morale_top[0].card == "betrayal"
    f.melee("morale", ["blank", "blank"], ["disarray"])
    assert (f.total.damage, f.board.morale_discards, f.melee().total.damage) == (
        3,
        ("betrayal",),
        1,
    )


@plays("grotesque-slasher")
def test_grotesque_slasher(field):
    f = field().melee("", "slash", ["hit surge"], "0")
    assert (f.foe.tokens, f.me.wounds, f.state_of_card) == (
        {"stun": 1, "immobilize": 1},
        1,
        "ready",
    )
    assert f.melee("", "slash", ["hit"], "0").state_of_card == "discarded"
    assert (f.foe.tokens, f.me.figures_lost) == ({"stun": 2, "immobilize": 1}, 1)


@plays("mutilated-grotesque")
def test_mutilated_grotesque(field):
    f = field().melee("", "extra-morale")
    assert (f.happened(ev.MoraleTested)[0].severity, len(f.board.morale_discards)) == (1, 2)
    assert len(shaken(field(gap=10), 1).board.morale_discards) == 1


@plays("psychosis-siren")
def test_psychosis_siren(field):
    f = field(gap=150, runes=UNSTABLE)
    other = f.enemy()
    f.skill("wail", ["disarray"], ["disarray"]).skill(other)
    assert (f.foe.tokens, other.tokens) == ({"stun": 1}, {"stun": 1, "panic": 1})


@plays("viper-trapmaster")
def test_viper_trapmaster(field):
    f = field(gap=400)
    f.terrain(500, 200)
    f.at("setup.before_deployment", "stun")
    assert "spring-trap" not in f.at("command.after").offered
    near = f.waiqar("reanimates", at=(500, 400, 270))
    f.at("command.after", "spring-trap")
    assert (near.stun, f.state_of_card, f.board.terrain["t1"].traps) == (1, "discarded", {})


@plays("ritual-venom")
def test_ritual_venom(field):
    f = field(runes=(1, 0, 2)).melee("", "brew", "2", "blight", "envenom")
    assert (f.me.figures_lost, f.counters, f.foe.blight) == (2, 1, 1)
    f.offered.clear()
    assert "brew" not in f.idle().offered


@plays("serrated-spines")
def test_serrated_spines(field):
    assert field(runes=(2, 0, 0)).melee("hit").total.damage == 4
    assert field(ARCHERS, gap=200, runes=(2, 0, 0)).shoot("hit").total.damage == 2


@plays("front-line-obscene")
def test_front_line_obscene(field):
    assert field().defend("hit").melee("surge", "surge-for-blight").foe.blight == 1
    assert "surge-for-blight" not in field().melee("surge").offered


@plays("aim-of-the-serpent")
def test_aim_of_the_serpent(field):
    f = field(ARCHERS, gap=200, foe={"panic": 2}).shoot("surge", "surge-to-change-bane", "stun")
    assert f.foe.tokens == {"panic": 1, "stun": 1}


@plays("fear-incarnate")
def test_fear_incarnate(field):
    for gap, lost in ((450, 2), (550, 0)):
        assert shaken(field(gap=gap), 2, ["uncertainty", "betrayal"]).foe.figures_lost == lost


@plays("insatiable-hunger")
def test_insatiable_hunger(field):
    assert field(gap=400).at("end_phase.before", "prowl", "2").advance() == (0, 127)
    assert "prowl" not in field().at("end_phase.before").offered


@plays("bonecaster")
def test_bonecaster(field):
    f = field(KETHRA, gap=450).melee("surge")
    assert (f.happened(ev.AttackDeclared)[0].attack.kind, f.dice) == ("ranged", {"white": 2})
    assert not field(KETHRA, gap=550).melee().attacks


@plays("kingsbone-armor")
def test_kingsbone_armor(field):
    f = field(KETHRA, gap=50)
    assert f.act("march", 1, unit=f.foe).foe.figures_lost == 2
    assert (f.defend().total.defense, f.foe.figures_lost) == (4, 4)


@plays("bestial-ferocity")
def test_bestial_ferocity(field):
    assert field(gap=400).idle("prowl").advance() == (0, 63.5)
    f = field(gap=400)
    f.change(f.me, terrain=f.terrain(900, 170, capacity=2))
    assert "prowl" not in f.idle().offered


@plays("cunning-strikes")
def test_cunning_strikes(field):
    f = field(THUK, foe={"at": (900, 380, 90)}).melee("", "strike-from-behind", "blue")
    assert (f.dice, f.state_of_card) == ({"red": 1, "white": 1, "blue": 1}, "exhausted")
    assert "strike-from-behind" not in field(THUK, gap=50).melee().offered


@plays("driven-fury")
def test_driven_fury(field):
    f = field(THUK, gap=400)
    ally = f.ally(150)
    enemy = f.waiqar("reanimates", 2, 1, facing=ally, gap=100)
    assert "drive" not in f.act("shift", 1, "front", unit=ally).offered
    f.skill("1", "drive", "front", enemy)
    assert (f.attacks, ally.tokens) == ([(ally.id, enemy.id)], {"stun": 1})


@plays("tyrants-lash")
def test_tyrants_lash(field):
    assert field(THUK, gap=50, foe={"edge": "left", "size": (1, 1)}).melee().attacks
    f = field()
    ally = f.ally(150, panic=2, stun=1)
    f.skill()
    assert (ally.figures_lost, ally.banes) == (1, 0)


@plays("crushing-jaws")
def test_crushing_jaws(field):
    f = field("spearmen")
    f.act("melee", 0, ["blank", "surge"], ["blank", "surge"], "surge-for-brutal", modifier="melee")
    assert [total.threat for total in f.happened(ev.DamageTotalled)] == [2, 3]


@plays("grasping-coils")
def test_grasping_coils(field):
    f = field()
    assert not f.act("shift", 1, unit=f.foe, modifier="reform").moves(f.foe)
    assert shaken(f, 2, ["uncertainty", "betrayal"]).moves(f.foe) == ["reform"]


@plays("thrashing-tail")
def test_thrashing_tail(field):
    f = field(gap=50).act("reform", 0, "thrash")
    assert (f.foe.figures_lost, "thrash" in field().melee().offered) == (2, False)


@plays("whirling-sinew")
def test_whirling_sinew(field):
    assert field(foe={"size": (1, 1)}).melee("hit hit", "whirl").moves() == ["reform"]
    assert "whirl" not in field().melee().offered


@plays("feeding-frenzy")
def test_feeding_frenzy(field):
    f = field().melee("hit " * 4)
    assert (f.counters, stat(f.board, f.me.now, "lethal")) == (2, 0)
    assert (f.melee("hit hit").counters, f.melee().total.damage) == (3, 1)
    assert f.wipe_out(f.enemy(10)).counters == 3


@plays("dead-sprint")
def test_dead_sprint(field):
    f = field("flesh-rippers", gap=500)
    assert f.reveal(f.me, "march", 2).use(f.card).choose("0").asking is None
    assert f.advance() == (0, 254)


@plays("devouring-maws")
def test_devouring_maws(field):
    assert field(THRESHERS, wounds=2).melee("", "heal").me.wounds == 1


@plays("scuttling-horror")
def test_scuttling_horror(field):
    assert field(THRESHERS).melee("", "stun").foe.stun == 1
    assert field(THRESHERS, gap=300).at("command.after", "scuttle").advance() == (-63.5, 0)


@plays("ynfernael-blood")
def test_ynfernael_blood(field):
    f = field(blight=2)
    assert f.reveal(f.me, "melee").roll("hit", "hit").decision.seat == 1
    assert (f.go("0").rerolled, f.me.blight, f.total.hits) == ([(0, 1)], 1, 0)


@plays("odious-appetite")
def test_odious_appetite(field):
    f = field("obscenes", wounds=2).melee("hit", "heal")
    assert (f.me.wounds, f.state_of_card) == (1, "exhausted")
    f = field("obscenes", wounds=2)
    assert "heal" not in f.wipe_out(f.enemy(150)).offered
