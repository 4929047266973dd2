from random import Random

import pytest

from runewars_core.engine.armies import Army, army_points, assess, check_army, random_army
from runewars_core.engine.armies.options import unit_options, upgrade_options, with_upgrade
from runewars_core.engine.cards import is_automatic
from runewars_core.engine.errors import Refused
from tests.engine.armies.army_shorthand import CARDS, army, texts


def problems(text, limit=200, **more):
    found = check_army(army(text, **more), CARDS, limit=limit)
    return [(problem.severity, problem.text) for problem in found]


@pytest.mark.rule("UPG-1")
def test_an_army_costs_its_configurations_and_upgrades():
    assert army_points(army("spearmen 3x2 shield-wall trumpets; kari-wraithstalker"), CARDS) == 79


@pytest.mark.rule("OP-42")
def test_the_points_limit():
    """68 + 68 + 59 + 5 is 200."""
    full = "oathsworn-cavalry 3x3; oathsworn-cavalry 3x3; spearmen 3x3 shield-wall"
    assert problems(full) == []
    ((severity, text),) = problems(f"{full} trumpets")
    assert severity == "illegal"
    assert "202 points: 2 over the limit of 200" in text


@pytest.mark.rule("Q20", "OP-43")
def test_two_unique_units_in_a_199_point_army():
    """One for each 100 points of the limit, not of the points spent."""
    text = "kari-wraithstalker; lord-hawthorne; rune-golems 3x2; spearmen 3x3"
    assert army_points(army(text), CARDS) == 199
    assert problems(text) == []


def test_a_skirmish_has_one_unique_unit():
    assert problems("kari-wraithstalker; spearmen 2x2 lord-hawthorne-infantry", 100) == []
    assert "may have 1 unique unit," in problems("kari-wraithstalker; lord-hawthorne", 100)[0][1]


@pytest.mark.parametrize(
    "text",
    [
        "kari-wraithstalker; deepwood-archers 2x1 fire-rune",
        "ankaur-maro; flesh-rippers 2x1",
        "ardus-ixerebus; carrion-lancers 2x1 master-crafted-weapons",
        "ardus-ixerebus; reanimates 4x3 front-line-carrion-lancer",
        "maegan-cyndewin; deepwood-archers 2x1 storm-sorceress",
        "maegan-cyndewin; darnati-warriors 2x2 storm-sorceress file-leader",
        "maegan-cyndewin; darnati-warriors 2x2 storm-sorceress verdant-sorceress",
        "spearmen 2x2 reaping-blade artifact-bearer",
        "reanimates 3x2 fallen-hero the-duskblade",
        "deepwood-archers 2x2 bull-pennon",
        "deepwood-archers 2x2 file-leader",
        "kari-wraithstalker; lord-hawthorne; spearmen 2x2 baron-zachareth-infantry",
    ],
)
def test_legal(text):
    assert problems(text) == []


@pytest.mark.rule("UPG-1", "OP-43")
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("spearmen 4x1", "Choose one of: 2x1, 2x2, 3x2, 3x3"),
        ("spearmen 2x1 shield-wall fire-rune", "no equipment slot left for Fire Rune"),
        ("spearmen 3x2 support-rune-golem", "no heavy slot for Support Rune Golem. Remove it, or"),
        ("spearmen 3x3 rank-discipline", "at any size"),
        ("spearmen 2x2 reaping-blade", "no artifact slot"),
        ("deepwood-archers 2x2 bull-pennon file-leader", "no champion slot"),
        ("carrion-lancers 2x1 master-crafted-weapons", "no equipment slot"),
        ("reanimates 3x2 ardus-ixerebus-infantry rank-discipline", "no training slot"),
        ("maegan-cyndewin; deepwood-archers 2x1 file-leader", "no champion slot"),
        ("oathsworn-cavalry 2x3 lance-corporal", "only for infantry"),
        ("lord-hawthorne wraith-step", "only for Kari Wraithstalker"),
        ("carrion-lancers 2x2 visored-helms", "only for Daqan Lords units"),
        ("spearmen 2x1; deepwood-archers 2x1", "no card in this Daqan Lords army admits it"),
        ("kari-wraithstalker; leonx-riders 2x1", "admits it"),
        ("spearmen 2x2 kari-wraithstalker-infantry; deepwood-archers 2x1", "admits it"),
        ("ankaur-maro; kari-wraithstalker", "admits it"),
        ("ankaur-maro; spearmen 2x1; berserkers 2x1", "Berserkers is one ally too many"),
        ("kari-wraithstalker; deepwood-archers 2x1 hunters-guile", "only for Latari"),
        ("kari-wraithstalker; deepwood-archers 2x1 visored-helms", "only for Daqan"),
        ("kari-wraithstalker; lord-hawthorne; baron-zachareth", "may have 2 unique units"),
    ],
)
def test_illegal(text, cause):
    ((severity, sentence),) = problems(text)
    assert severity == "illegal"
    assert cause in sentence


@pytest.mark.rule("UPG-7")
@pytest.mark.parametrize(
    "text",
    [
        "kari-wraithstalker; spearmen 2x2 kari-wraithstalker-infantry",
        "kari-wraithstalker fortunas-dice; lord-hawthorne fortunas-dice",
        "lord-vorunthul; vorunthul-the-cursed",
        "beastmaster-thuk-tar; spined-threshers 2x2 thuk-tar-and-gorgemaw-siege",
    ],
)
def test_no_unique_name_twice(text):
    ((severity, sentence),) = problems(text)
    assert severity == "illegal"
    assert "is unique" in sentence


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("outland-scouts 2x2 seasoned-pathfinder", "cost of Seasoned Pathfinder is unknown"),
        ("viper-legion-archers 2x1 fire-rune", "unconfirmed"),
        ("berserkers 2x1 warsprinter", "Which units may take Warsprinter is unknown"),
        ("ravos-the-everhungry viscera-goblet; kethra-alaak viscera-goblet", "may be unique"),
    ],
)
def test_unsure_data_warns_and_does_not_refuse(text, cause):
    result = assess(army(text), CARDS)
    assert result.legal
    assert [cause in sentence for sentence in texts(result.problems)] == [True]


@pytest.mark.rule("OP-45", "OP-46", "OP-47")
def test_terrain_cards():
    """Four cards or none, and no two over capacity 8 together."""

    def terrain(*pieces):
        return [severity for severity, _ in problems("spearmen 2x1", terrain=pieces)]

    assert terrain() == []
    assert terrain("forest", "crumbling-wall", "spikes", "spikes") == []
    assert terrain("forest", "spikes") == ["illegal"]
    assert terrain("forest", "stone-terrace", "spikes", "spikes") == ["illegal"]
    assert terrain("forest", "swamp", "spikes", "spikes") == ["warning"]  # its 4 is assumed


def test_no_units_or_an_unknown_card_is_illegal():
    assert not assess(Army("daqan", ()), CARDS).legal
    assert "no card “orcs”" in problems("orcs", faction="daqan")[0][1]


def test_the_options_offered_are_those_that_keep_the_army_legal():
    start = army("maegan-cyndewin fortunas-dice; darnati-warriors 2x2 file-leader")
    for index in range(2):
        legal = {
            upgrade
            for upgrade in CARDS.upgrades
            if assess(with_upgrade(start, index, upgrade), CARDS).legal
        }
        assert {card.id for card in upgrade_options(start, index, CARDS)} == legal
    allies = {card.id for card in unit_options(army("kari-wraithstalker"), CARDS, 100)}
    assert {card for card in allies if CARDS.units[card].faction != "daqan"} == {
        "deepwood-archers",
        "darnati-warriors",
    }
    assert "lord-hawthorne" not in allies


@pytest.mark.slow
@pytest.mark.parametrize("points", [100, 200])
def test_random_armies_are_legal_full_and_automatic(points):
    for seed in range(25):
        result = assess(random_army(Random(seed), CARDS, points), CARDS, limit=points)
        assert result.legal
        assert result.manual == ()
        assert result.points > points - 19  # every faction has a unit for 18 or less
        assert result.army == random_army(Random(seed), CARDS, points)


@pytest.mark.slow
def test_random_armies_can_hold_any_card():
    rng = Random(1)
    for card in (*CARDS.units, *CARDS.upgrades):
        made = random_army(rng, CARDS, featuring=card, allow_manual=True)
        assert assess(made, CARDS).legal
        assert any(card in (unit.card, *unit.upgrades) for unit in made.units)


def test_a_random_army_that_cannot_be_made_is_refused():
    assert is_automatic(CARDS.units["reanimates"])
    with pytest.raises(Refused):
        random_army(Random(1), CARDS, points=10)


def test_lunging_terror_is_for_thuk_tar_and_gorgemaw_alone():
    assert not [
        text for _, text in problems("thuk-tar-and-gorgemaw lunging-terror") if "Lunging" in text
    ]
    [(severity, text)] = problems("ravos-the-everhungry lunging-terror")
    assert (severity, "Lunging Terror" in text) == ("illegal", True)
