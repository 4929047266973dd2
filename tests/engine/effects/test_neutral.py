"""The upgrades that any faction may take."""

from runewars_core.engine import events as ev
from runewars_core.engine.catalogue.model import Action
from runewars_core.engine.rules.combat.morale import MoraleTest
from runewars_core.engine.rules.phases.activation import initiative
from runewars_core.engine.unit import Order
from tests.engine.effects.card_trial import ARCHERS, plays
from tests.engine.effects.shared_ability_checks import surges_hit


@plays("shield-wall")
def test_shield_wall(field):
    f = field(size=(2, 2), foe={"size": (2, 1)}).defend("hit hit", "brace")
    assert (f.me.figures_lost, f.state_of_card) == (2, "exhausted")
    assert "brace" not in field(foe={"size": (2, 1)}).defend("hit").offered


@plays("master-crafted-weapons", "outland-scouts")
def test_two_surges_buy_a_hit(field):
    surges_hit(field)


@plays("tempered-steel")
def test_tempered_steel(field):
    f = field().melee("surge surge", "surge-for-hit")
    assert (f.total.hits, f.state_of_card) == (1, "exhausted")


@plays("wind-rune")
def test_wind_rune(field):
    f = field(gap=300, runes=(1, 0, 2)).skill("left")
    assert (f.advance(), f.moves()) == ((-127, 0), ["shift", "reform"])
    assert "shift" not in field(gap=300).skill().moves()


@plays("fire-rune")
def test_fire_rune(field):
    f = field("rune-golems", gap=300, runes=(1, 4, 0)).skill(["hit hit"])
    assert (f.dice, f.total.damage) == ({"red": 1}, 8)  # Brutal adds nothing
    assert not field(gap=550, runes=(1, 4, 0)).skill().attacks


@plays("corruption-rune")
def test_corruption_rune(field):
    for card, icons, bane in (
        ("disarray", 1, "stun"),
        ("betrayal", 3, "panic"),
        ("uncertainty", 2, "immobilize"),
    ):
        f = field(gap=150, runes=(1, 2, 0)).skill([card])
        assert (f.foe.figures_lost, f.foe.tokens, f.board.morale_discards) == (
            icons,
            {bane: 1},
            (card,),
        )
    assert not field(gap=250, runes=(1, 2, 0)).skill().board.morale_discards


@plays("flank-guards")
def test_flank_guards(field):
    assert field(foe={"edge": "left"}).defend().dice == {"red": 2}


@plays("moment-of-inspiration")
def test_moment_of_inspiration(field):
    f = field().melee("", "extra-die")
    assert (f.dice, f.state_of_card) == ({"red": 2, "white": 1}, "exhausted")


@plays("close-quarters-targeting")
def test_close_quarters_targeting(field):
    f = field(ARCHERS)
    f.waiqar("reanimates", at=(700, 600, 270))
    assert f.reveal(f.me, "ranged").asking == "roll"  # the far enemy is no target
    assert (f.go().attacks, f.happened(ev.MoraleTested)) == ([(f.me.id, f.foe.id)], [])


@plays("column-tactics")
def test_column_tactics(field):
    f = field(size=(2, 3), without=[(1, 2)]).melee("hit", "fight-in-column")
    [revised] = f.happened(ev.AttackRevised)
    assert (f.total.threat, revised.attack.full_ranks, revised.attack.partial_rank) == (3, 1, False)


@plays("simultaneous-orders")
def test_simultaneous_orders(field):
    f = field("rune-golems", upgrades=["wind-rune"])
    f.skill("stun-engaged", "gust")
    assert (f.foe.stun, f.moves()) == (1, ["reform"])
    assert field("rune-golems").skill().foe.stun == 1
    assert field("rune-golems").melee().foe.stun == 0


@plays("terrifying-heraldry")
def test_terrifying_heraldry(field):
    assert [field(gap=gap).at("end_phase.start").foe.panic for gap in (0, 10)] == [1, 0]


@plays("heraldic-surcoats")
def test_heraldic_surcoats(field):
    for severity, drawn in ((3, 2), (1, 1)):
        f = field()
        assert len(f.run(MoraleTest(f.me.id, severity, "")).go().board.morale_discards) == drawn


@plays("raven-tabards")
def test_raven_tabards(field):
    f = field()
    orders = [Order(Action("march", 5, colour)) for colour in ("blue", "red")]
    assert [initiative(f.board, f.me.now, order) for order in orders] == [4, 5]


@plays("raven-standard-bearer")
def test_raven_standard_bearer(field):
    f = field()
    orders = [Order(Action("march", 5, colour)) for colour in ("blue", "red")]
    assert [initiative(f.board, f.me.now, order) for order in orders] == [5, 4]


@plays("cursed-signets")
def test_cursed_signets(field):
    f = field(foe={"card": "rune-golems", "size": (1, 1)}, runes=(2, 0, 0))
    f.act("skill", unit=f.foe).act("rally")
    assert (f.me.figures_lost, f.me.tokens) == (2, {"inspiration": 1})


@plays("trumpets")
def test_trumpets(field):
    f = field(gap=550).act("march", 2, modifier="turn", change=-1)
    assert f.happened(ev.UnitMoved)[0].template.speed == 2


@plays("metered-march")
def test_metered_march(field):
    assert field(gap=550).act("march", 2, "stop 10").advance() == (0, 50.8)  # 10 of 25 steps


@plays("triumphant-cry")
def test_triumphant_cry(field):
    assert field(foe={"size": (1, 1)}).melee("hit hit", "reform").moves() == ["reform"]
    f = field(ARCHERS, gap=200, foe={"size": (1, 1)}).shoot("hit hit")
    assert (f.foe.destroyed, "reform" in f.offered) == (True, False)


@plays("heartseeker")
def test_heartseeker(field):
    assert field(ARCHERS, gap=300, foe={"edge": "left"}).shoot().attacks
    assert not field(ARCHERS, gap=550, foe={"edge": "left"}).shoot().attacks


@plays("reaping-blade")
def test_reaping_blade(field):
    assert field().melee("", ["blank", "hit"]).total.mortal_strikes == 1
    assert field().melee("", ["hit", "hit"]).total.mortal_strikes == 0


@plays("fortunas-dice")
def test_fortunas_dice(field):
    f = field().melee("", "set-die", "1", "hit hit")
    assert (f.total.hits, f.state_of_card) == (2, "exhausted")


@plays("shield-of-margath")
def test_shield_of_margath(field):
    assert field("ardus-ixerebus").defend().foe.figures_lost == 3
    f = field("ardus-ixerebus", gap=200, foe={"card": ARCHERS})
    assert f.strike(f.foe, "ranged", "").foe.figures_lost == 0


@plays("war-crier")
def test_war_crier(field):
    f = field(gap=250, blight=2).skill()
    assert (f.me.blight, f.foe.blight) == (1, 1)
    assert field(gap=350, blight=2).skill().foe.blight == 0


@plays("dispatch-runner")
def test_dispatch_runner(field):
    f = field(gap=300)
    ally = f.ally(250)
    enemy = f.waiqar("reanimates", 2, 1, facing=ally)
    assert (f.skill().attacks, ally.stun, f.state_of_card) == (
        [(ally.id, enemy.id)],
        1,
        "exhausted",
    )


@plays("file-leader")
def test_file_leader(field):
    f = field(gap=50).melee()
    f.act("march", 1, f.me, modifier="charge", unit=f.foe)
    assert f.attacks == [(f.me.id, f.foe.id), (f.foe.id, f.me.id)]
    f = field(gap=50)
    assert f.act("march", 1, f.me, modifier="charge", unit=f.foe).attacks == [(f.foe.id, f.me.id)]
    f = field(gap=50).melee()
    assert not f.act("march", 1, unit=f.foe).attacks
