"""Every card's keywords, each measured by what it does in play."""

import pytest

from runewars_core.engine import events as ev
from runewars_core.engine.rules.combat.attack import rank_rerolls
from runewars_core.engine.rules.combat.morale import ChooseMorale
from runewars_core.engine.rules.combat.targets import legal_targets
from runewars_core.engine.rules.setup.deployment import ChooseDeployment
from runewars_core.engine.rules.setup.terrain import overgrowth
from tests.engine.effects.card_trial import CardTrial

RUNES = (2, 4, 3)  # stable, unstable, natural
# "fear" and "doubt" stand for Steadfast of that type.
KEYWORDS = {
    "oathsworn-cavalry": "impact 1",
    "rune-golems": "brutal 2",
    "kari-wraithstalker": "brutal 1, precise 1",
    "lord-hawthorne": "brutal 1",
    "heavy-crossbowmen": "protected 1",
    "outland-scouts": "scout 1",
    "baron-zachareth": "brutal 1, precise 1",
    "reanimates": "regenerate 3, doubt 1",
    "reanimate-archers": "doubt 1",
    "carrion-lancers": "doubt 1",
    "ardus-ixerebus": "brutal 1, doubt 1, fear 1",
    "death-knights": "impact 2, fear 1",
    "lord-vorunthul": "precise 1, protected 2",
    "vorunthul-the-cursed": "brutal 1, lethal 2, protected 2",
    "deepwood-archers": "precise 1",
    "leonx-riders": "impact 1",
    "ventala-skirmishers": "protected 1",
    "aliana-of-summersong": "impact 2, precise 1",
    "maegan-cyndewin": "lethal 3, protected 2",
    "prince-faolan": "brutal 1, precise 1",
    "berserkers": "fear 1",
    "spined-threshers": "brutal 1, fear 1",
    "obscenes": "protected 1",
    "ravos-the-everhungry": "brutal 1, precise 1, fear 2",
    "kethra-alaak": "brutal 1, precise 1",
    "beastmaster-thuk-tar": "precise 1, protected 1",
    "thuk-tar-and-gorgemaw": "lethal 1, precise 1, protected 1, scout 1",
    "rank-discipline": "precise 1",
    "bull-pennon": "impact 1",
    "greyhaven-runelore": "impact 2",
    "lion-standard-bearer": "fear 1",
    "front-line-rune-golem": "brutal 2",
    "vorunthul-the-cursed-siege": "brutal 1",
    "vorunthul-the-cursed-infantry": "brutal 1",
    "ancient-technique": "precise 1",
    "violent-forces": "brutal 1",
    "profane-banner-bearer": "protector 1",
    "hunters-guile": "overgrow 1",
    "honor-markings": "fear 1",
    "aliana-of-summersong-cavalry": "impact 1",
    "verdant-sorceress": "overgrow 2",
    "valor-of-the-fallen": "fear 1",
    "support-aymhelin-scion": "overgrow 1",
    "ravos-the-everhungry-siege": "precise 1, fear 1",
    "beastmaster-thuk-tar-cavalry": "precise 1",
    "frontline-spined-thresher": "brutal 1",
    "support-spined-thresher": "fear 1",
    "support-obscene": "protected 1",
    "front-line-obscene": "protected 1",
    "lunging-terror": "impact 2",
}


def field(card, **more):
    return CardTrial(card, "spearmen", runes=RUNES, **more)


def precise(card):
    f = field(card)
    f.reveal(f.me, "melee").until("roll")
    return rank_rerolls(f.referee, f.attack)[0]


def brutal(card):
    f = field(card)
    width = f.me.width
    return f.melee().total.threat - width


def impact(card):
    f = field(card, gap=50)
    return f.act("march", 1, modifier="charge").foe.panic


def steadfast(card, morale_card, icons):
    f = field(card, size=(2, 1))
    hands = (ChooseMorale(f.me.id, icons + more, (morale_card,)) for more in range(9))
    return next(hand.severity - icons for hand in hands if hand.options(f.referee))


def regenerate(card):
    f = field(card).defend("mortal_strike " * 3)
    return 3 - f.end_round().me.figures_lost


def overgrow(card):
    f = field(card)
    for x in (200, 400, 1400):
        f.terrain(x, 450)
    f.run(*overgrowth(f.referee)).go()
    return len(f.happened(ev.TerrainMarked))


def scout(card):
    f = field(card, at=None)
    offered = [ChooseDeployment(0, late).options(f.referee) for late in (False, True)]
    return [f.me.id in [option.id for option in options] for options in offered] == [False, True]


def protector(card):
    f = field(card, gap=300, foe={"card": "reanimate-archers"})
    f.ally(20)
    return legal_targets(f.board, f.foe.now, "ranged") == [f.me.now]


MEASURES = {
    "brutal": brutal,
    "precise": precise,
    "lethal": lambda card: field(card).melee().total.extra,
    "protected": lambda card: -field(card).defend().total.extra,
    "impact": impact,
    "fear": lambda card: steadfast(card, "rising-panic", 1),
    "doubt": lambda card: steadfast(card, "loss-of-faith", 2),
    "regenerate": regenerate,
    "overgrow": overgrow,
    "scout": scout,
    "protector": protector,
}


@pytest.mark.parametrize("card", KEYWORDS)
def test_keywords(card):
    expected = {name: int(value) for name, value in map(str.split, KEYWORDS[card].split(", "))}
    assert {name: MEASURES[name](card) for name in expected} == expected
    assert len(expected) == len(field(card).board.setup.cards[card].keywords)


def test_a_unit_without_keywords_measures_nothing():
    assert not any(measure("spearmen") for measure in MEASURES.values())
