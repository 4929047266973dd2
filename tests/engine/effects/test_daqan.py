"""The Daqan Lords."""

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.catalogue.model import Action, Modifier
from runewars_core.engine.effects.one_offs.daqan import ShiftInitiative
from runewars_core.engine.rules.abilities.stats import defense, stat
from runewars_core.engine.rules.abilities.windows import Window
from runewars_core.engine.rules.setup.deployment import ChooseDeployment
from runewars_core.engine.unit import Order
from runewars_core.engine.view import seen_board
from tests.engine.effects.card_trial import ARCHERS, plays
from tests.engine.effects.shared_ability_checks import once, surges_inspire

KARI = "kari-wraithstalker"


@plays("spearmen", "oathsworn-cavalry")
def test_two_surges_buy_inspiration(field):
    surges_inspire(field)


@plays("rune-golems", "support-rune-golem")
def test_golems_stun_engaged_enemies(field):
    f = field(runes=(2, 0, 0))
    near = f.enemy(10)
    assert (f.skill().foe.stun, near.stun) == (2, 0)


@plays(KARI, "kari-wraithstalker-infantry")
def test_kari(field):
    f = field()
    other = f.enemy(450)
    f.melee("surge surge surge", "surges-for-damage")
    assert (other.figures_lost, f.foe.figures_lost, f.dice["blue"]) == (6, 0, 1)
    f = field()
    f.enemy(550)
    assert "surges-for-damage" not in f.melee("surge").offered


def attacks_each_enemy_once(field):
    f = field()
    other = f.enemy(0, "rear")
    f.melee("", f.foe, "attack-again")
    assert f.attacks == [(f.me.id, f.foe.id), (f.me.id, other.id)]
    assert "attack-again" not in field().melee().offered
    return f


@plays("lord-hawthorne")
def test_lord_hawthorne(field):
    surges_inspire(field)
    attacks_each_enemy_once(field)
    f = field()
    near, far = f.ally(250), f.ally(400)
    assert (f.skill().me.inspiration, near.inspiration, far.inspiration) == (0, 1, 0)
    f = field()
    f.set(phase="setup")
    ally = f.daqan("spearmen", 3, 2, at=None)
    f.run(Window("setup.before")).use("lord-hawthorne")
    assert f.options == ["2", "no"]  # 6 x 1 is too wide, and 1 x 6 too deep
    f.choose("2")
    assert (ally.width, ally.ranks, ally.figures) == (2, 3, 24)


@plays("lord-hawthorne-infantry", "lord-hawthorne-cavalry")
def test_lord_hawthorne_in_a_unit(field):
    assert attacks_each_enemy_once(field).dice == {"red": 2, "white": 1}


@plays("heavy-crossbowmen")
def test_heavy_crossbowmen(field):
    assert (
        once(field, "surge-for-mortal-strike", 2, kind="ranged", gap=250).total.mortal_strikes == 1
    )
    assert "surge-for-mortal-strike" not in field(gap=350).shoot("surge surge").offered


@plays("baron-zachareth")
def test_baron_zachareth_chooses_a_side_once(field):
    f = field().idle("choose-a-side", "1")
    f.offered.clear()
    assert (f.me.conditions, "choose-a-side" in f.idle().offered) == (
        ("betrayer-of-carthridge",),
        False,
    )
    f = field()
    ally = f.ally(stun=1)
    f.idle("choose-a-side", "0", "0", ("stun-1",))
    assert ally.stun == 0


@plays("betrayer-of-carthridge")
def test_betrayer_of_carthridge(field):
    f = field()
    ally = f.ally()
    assert (f.melee("", "extra-die", "1").dice, ally.stun) == ({"red": 2, "blue": 1}, 1)


@plays("wraith-step")
def test_wraith_step(field):
    f = field(KARI).skill()
    assert (f.foe.contacts, f.me.contacts) == ({f.me.id: ("rear",)}, {f.foe.id: ("front",)})
    assert not field(KARI, gap=10).skill().moves()


@plays("latari-training")
def test_latari_training(field):
    assert field(KARI, gap=400).shoot("surge surge", "surges-for-march").advance() == (0, 127)


@plays("sweeping-strikes")
def test_sweeping_strikes(field):
    assert field(
        "lord-hawthorne", gap=90, foe={"edge": "rear", "size": (1, 1)}, at=(900, 400, 90)
    ).melee().dice == {"red": 1, "white": 1}
    assert not field("lord-hawthorne", gap=110).melee().attacks


@plays("might-of-daqan")
def test_might_of_daqan(field):
    assert field("lord-hawthorne").defend().total.defense == 4


@plays("nerekhall-training")
def test_nerekhall_training(field):
    f = field("baron-zachareth", gap=200).shoot("surge", "surge-for-bane", "immobilize")
    assert (f.dice, f.foe.immobilize) == ({"white": 1}, 1)
    assert field("baron-zachareth").melee().dice == {"red": 2}


@plays("greyhaven-runelore")
def test_greyhaven_runelore(field):
    golems = {"card": "rune-golems", "size": (2, 1)}
    assert once(field, "surge-to-pierce", 1, foe=golems).total.defense == 3


@plays("lord-of-subterfuge")
def test_lord_of_subterfuge(field):
    f = field(gap=400)
    ally, secret = f.ally(), f.order("march", 2, initiative=9)
    f.change(f.foe, order=secret)
    f.change(ally, order=secret)
    f.run(Window("command.after")).use(f.card).pick(f.foe.id).choose(ally)
    f.play(cmd.SetOrders(f.decision.id, {ally.id: cmd.Dials(2, 0)}))
    seen = [[seen_board(f.board, v).units[u.id].order for u in (f.foe, ally)] for v in (0, 1, None)]
    assert seen == [[secret, ally.order], [secret, None], [None, None]]
    assert (ally.order.action.kind, f.state_of_card) == ("rally", "exhausted")


@plays("visored-helms")
def test_visored_helms(field):
    assert field().defend("", "brace").total.defense == 2
    assert "brace" not in field().idle().defend().offered


@plays("baron-zachareth-infantry", "baron-zachareth-cavalry")
def test_baron_zachareth_in_a_unit(field):
    f = field().melee("", "choose-a-side", "swap-die")
    assert (f.dice, f.me.conditions) == ({"red": 1, "white": 1}, ("savior-of-carthridge",))


@plays("lance-corporal")
def test_lance_corporal(field):
    order = Order(Action("melee", 3, "yellow"), Modifier("enhance", "red", icons=("hit",)))
    assert field().act(order, 0, "white-modifier").total.hits == 1
    assert field().act(order).total.hits == 0
    assert "white-modifier" not in field().melee("hit").offered


@plays("uncontrolled-geomancer")
def test_uncontrolled_geomancer(field):
    f = field(gap=150, runes=(1, 2, 0))
    near, far = f.ally(), f.enemy(250)
    f.skill()
    assert [unit.figures_lost for unit in (f.me, f.foe, near, far)] == [2, 6, 2, 0]
    assert field().skill().me.figures_lost == 0


@plays("greyhaven-channeler")
def test_greyhaven_channeler(field):
    f = field().at("energy.after_cast", "recast", (0, 1), ["unstable unstable"] * 2)
    assert (f.board.runes("unstable"), f.state_of_card) == (4, "exhausted")


@plays("citadel-weapons-master")
def test_citadel_weapons_master(field):
    assert field().melee().dice == {"red": 3}
    assert field(ARCHERS, gap=200).shoot().dice == {"red": 1, "blue": 1}


@plays("artifact-bearer", "fallen-hero")
def test_an_artifact_falls_with_its_bearer(field):
    f = field(upgrades=["heartseeker", "flank-guards"])
    f.defend("mortal_strike mortal_strike", f.card, f.card)
    assert [upgrade.state for upgrade in f.me.upgrades] == ["discarded", "discarded", "ready"]
    assert field(upgrades=["heartseeker"]).defend("hit").me.state_of("heartseeker") == "ready"


@plays("nerekhall-hexer")
def test_nerekhall_hexer(field):
    f = field(gap=250, runes=(1, 0, 2)).skill()
    assert [(e.unit, e.severity) for e in f.happened(ev.MoraleTested)] == [(f.foe.id, 2)]
    assert not field(gap=350, runes=(1, 0, 2)).skill().happened(ev.MoraleTested)


@plays("forged-in-battle")
def test_forged_in_battle(field):
    for number, expected in ((3, [0, 0]), (4, [1, 0]), (6, [1, 1])):
        f = field()
        f.set(round=number)
        assert [stat(f.board, f.me.now, name) for name in ("precise", "brutal")] == expected


@plays("seasoned-pathfinder")
def test_seasoned_pathfinder(field):
    f = field("outland-scouts", at=None)
    f.terrain(400, 450)
    assert f.me.id not in [o.id for o in ChooseDeployment(0, scouts=True).options(f.referee)]
    f.set(round=2)
    assert f.at("round.end").me.pose is None
    f.set(round=1)
    assert f.at("round.end", "0").moves() == ["place", "reform"]
    assert abs(f.me.pose.x - 400) < 200


@plays("aggressive-cornicen", "aggressive-drummer", "aggressive-shrieker")
def test_every_march_is_a_charge(field):
    f = field(gap=50)
    assert (len(f.act("march", 1, f.foe).attacks), f.me.panic) == (1, 0)
    assert field(gap=300).act("march", 1).me.panic == 0


@plays("marching-cornicen", "marching-drummer", "marching-starling")
def test_any_march_may_turn(field):
    assert field(gap=400).act("march", 2, "front turn left").me.pose.facing == 135
    assert field(gap=400).act("march", 2, "front").advance() == (0, 127)


@plays("rallying-cornicen", "rallying-starling", "rallying-shrieker")
def test_allies_rally(field):
    f = field(stun=1)
    stunned, far = f.ally(10, stun=2), f.ally(400, stun=1)
    spent = f.ally(200, upgrades=["shield-wall"])
    f.play(cmd.Adjust((cmd.SetUpgrade(spent.id, "shield-wall", "exhausted"),)), None)
    f.skill("0", "1")
    assert (f.me.stun, stunned.stun, far.stun, spent.state_of("shield-wall")) == (1, 1, 1, "ready")


@plays("raven-pennon-bearer")
def test_raven_pennon_bearer(field):
    for answer, number, state in (
        ("1", 4, "exhausted"),
        ("-1", 6, "exhausted"),
        ("no", 5, "ready"),
    ):
        f = field()
        f.change(f.me, order=f.order("march", initiative=5))
        f.run(ShiftInitiative(f.me.id)).choose(answer)
        assert (f.state_of_card, seen_board(f.board, 1).units[f.me.id].order) == ("ready", None)
        assert (f.choose(f.me).board.initiative, f.state_of_card) == (number, state)


@plays("eagle-banner-bearer")
def test_eagle_banner_bearer(field):
    f = field(inspiration=3).melee("", "inspiration-for-mortal-strikes", "2")
    assert (f.total.mortal_strikes, f.me.inspiration) == (2, 1)
    assert "inspiration-for-mortal-strikes" not in field().melee().offered


@plays("piercing-strike")
def test_piercing_strike(field):
    for card, lowered in (("rune-golems", 3), ("oathsworn-cavalry", 2), ("spearmen", 1)):
        f = field(foe={"card": card, "size": (2, 1)}).melee("", "pierce")
        assert (f.total.defense, f.state_of_card) == (lowered, "exhausted")
        assert defense(f.board, f.foe.now) == f.board.card(f.foe.now).defense
    f = field().melee("", "mortal-strike")
    assert (f.total.mortal_strikes, f.state_of_card) == (1, "discarded")
    assert not {"pierce", "mortal-strike"} & field(ARCHERS, gap=350).shoot().offered


@plays("know-your-enemy")
def test_know_your_enemy(field):
    f = field(inspiration=1).melee("", "reroll", (1,))
    assert (f.rerolled, f.me.inspiration) == ([(1,)], 0)
    assert once(field, "surge-for-inspiration", 1).me.inspiration == 1


@plays("coiled-stance")
def test_coiled_stance(field):
    f = field()
    assert (f.melee("hit").total.damage, f.defend("hit").total.damage) == (3, 3)
    f = field()
    assert (f.defend("hit").total.damage, f.melee("hit").total.damage) == (2, 2)


@plays("the-dawnblade")
def test_the_dawnblade(field):
    f = field(KARI)  # threat 1, and Brutal 1
    assert f.melee("surge surge surge", "surges-for-damage").foe.figures_lost == 6


@plays("shard-of-the-shadow-rune")
def test_shard_of_the_shadow_rune(field):
    assert field(KARI, wounds=2).melee("hit hit", "drain", "1").me.wounds == 1
    f = field(KARI, panic=2).melee("hit hit", "drain")
    assert (f.me.panic, f.state_of_card) == (0, "exhausted")
    assert "drain" not in field(KARI).melee("hit").offered
