import pytest

from runewars_core.engine.armies import Army, ArmyUnit, read_list
from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.errors import Unreadable

CARDS = builtin_catalogue()


@pytest.mark.parametrize(
    "name",
    [
        *("Skeleton Dragon", "Reanimate Dragon", "Dragon Knights", "Dragon", "Bone Golem"),
        *("Skeleton Knights", "Death Worm", "Death Riders", "Flesh Golem", "Carrion Beasts"),
        *("Blood Witches", "Lord Blackwood", "Skeleton Lord", "Frost Golems"),
    ],
)
def test_an_unknown_unit_is_named_and_no_card_is_read_into_it(name):
    reading = read_list(f"Reanimates 2x1\n{name} 1x1\nReanimate Archers 2x1", CARDS)
    assert reading.army.units == (ArmyUnit("reanimates", 2, 1), ArmyUnit("reanimate-archers", 2, 1))
    (problem,) = reading.problems
    assert f"The unit “{name}” was not understood" in problem.text


@pytest.mark.parametrize(
    ("line", "unit"),
    [
        ("Death Nights 2x1", ArmyUnit("death-knights", 2, 1)),
        ("Run Golems 2x1", ArmyUnit("rune-golems", 2, 1)),
        ("Skeleton Archers 2x1", ArmyUnit("reanimate-archers", 2, 1)),
        ("Spears Shield 2x2", ArmyUnit("spearmen", 2, 2, ("shield-wall",))),
        ("Lord Hathorn", ArmyUnit("lord-hawthorne", 1, 1)),
    ],
)
def test_slips_and_short_forms_are_still_read(line, unit):
    assert read_list(line, CARDS).army.units == (unit,)


@pytest.mark.parametrize("around", ["{}", " <{}>\n", "My list: {}#unit-0"])
def test_the_builders_link_is_a_list(around):
    link = "http://laptop.test/armies/build/?army=daqan~spearmen.2x2.shield-wall&title=Red+Watch"
    reading = read_list(around.format(link), CARDS)
    assert reading.army == Army("daqan", (ArmyUnit("spearmen", 2, 2, ("shield-wall",)),))
    assert reading.title == "Red Watch"


def test_a_link_that_was_cut_short_says_so():
    with pytest.raises(Unreadable, match="cut short"):
        read_list("http://laptop.test/armies/build/?army=daqan~spearmen.2", CARDS)
