import re
from pathlib import Path

import pytest

from runewars_core.engine.armies import assess, read_list
from runewars_core.engine.cards import (
    apply_overrides,
    builtin_catalogue,
    catalogue,
    doubts,
    missing_facts,
    support,
)
from runewars_core.engine.errors import Unreadable

BUILTIN = builtin_catalogue()


def overridden(text):
    return apply_overrides(BUILTIN, text.encode(), "overrides.toml")


def test_a_measurement_is_replaced_and_marked_as_the_owners():
    measures = overridden("[measures]\nrange_segment = 110\nareas.skirmish = [900, 900]").measures
    assert (measures.range_segment, measures.sure["range_segment"]) == (110, "owner")
    assert measures.areas == BUILTIN.measures.areas | {"skirmish": (900, 900)}
    assert (measures.tray, measures.sure["turn_radii"]) == (63.5, "assumed")
    assert BUILTIN.measures.range_segment == 100


def test_a_figures_missing_stat_is_merged_with_the_one_we_have():
    cards = overridden("upgrades.marching-drummer.figure.wound_threshold = 1")
    card = cards.upgrades["marching-drummer"]
    assert (card.figure.defense, card.figure.wound_threshold) == (2, 1)
    assert (missing_facts(card), card.sure["figure"], card.notes) == ([], "owner", ())


def test_a_missing_effect_value_is_supplied():
    card = overridden("upgrades.hedge-shroud.values.range = 2").upgrades["hedge-shroud"]
    assert missing_facts(card) == []
    assert "Effect values: supplied by this site's owner" in doubts(card)
    assert "Effect: from one source only" in doubts(card)


def test_confirmed_slots_turn_a_warning_into_a_refusal():
    cards = overridden(
        "units.obscenes.configurations = [{ width = 1, ranks = 1, cost = 20, slots = ['music'] }]"
    )
    assert assess(read_list("Obscenes 1x1, Fire Rune", BUILTIN), BUILTIN).legal
    result = assess(read_list("Obscenes 1x1, Fire Rune", cards), cards)
    assert (result.legal, result.points) == (False, 27)


def test_a_new_card_is_read_priced_and_played():
    cards = overridden(
        """
        [upgrades.house-banner]
        name = "House Banner"
        slots = ["heraldry"]
        cost = 2
        keywords = [{ keyword = "steadfast", type = "fear" }]
        abilities = []
        """
    )
    result = assess(read_list("Spearmen 3x2 with hose banner", cards), cards)
    assert (result.points, result.legal) == (42, True)
    assert support(cards.upgrades["house-banner"]) == "automatic"
    assert cards.upgrades["house-banner"].sure == {"card": "owner"}


def test_the_examples_in_the_manual_work():
    pages = [Path(__file__).parents[3] / "docs" / name for name in ("measuring.md", "scenarios.md")]
    manual = "".join(page.read_text(encoding="utf-8") for page in pages)
    cards = overridden("\n".join(re.findall(r"```toml\n(.*?)```", manual, re.S)))
    assert missing_facts(cards.units["prince-faolan"]) == []
    assert support(cards.deployments["maelstrom"]) == "automatic"
    assert cards.terrain["forest"].sure == {"outline": "owner"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[measures\n", "not valid TOML: .*line 1"),
        ("[measure]\ntray = 60", "measure: no such section. Did you mean measures"),
        ("measures = 3", "measures: must be a table"),
        ("measures.trey = 60", "measures.trey: no such key. Did you mean tray"),
        ("measures.tray = '60 mm'", "measures.tray: must be a number"),
        ("measures.tray = 0", "measures.tray: must be above 0"),
        ("measures.tray = nan", "measures.tray: must be above 0"),
        ("measures.straight = []", "measures.straight: must be above 0"),
        ("measures.areas.standard = [6, 3]", "measures.areas.standard: give millimetres"),
        ("units.spearman.defense = 2", "units.spearman: no such card. Did you mean spearmen"),
        ("units.spearmen.defense = 'stabel'", "units.spearmen.defense: must be a whole number"),
        ("units.spearmen.faction = 'orcs'", "units.spearmen.faction: 'orcs' is not one of"),
        (
            "units.obscenes.actions = [{ kind = 'rally', colour = 'red' }]",
            r"units.obscenes.actions\[0\].initiative: must be given",
        ),
        (
            "units.obscenes.actions = [{ kind = 'rally', colour = 'red', initiative = 2 }]",
            "units.obscenes.modifiers: give both dials",
        ),
        ("upgrades.trumpets.cost = -1", "upgrades.trumpets.cost: must be at least 0"),
        ("upgrades.trumpets.slots = ['musik']", "upgrades.trumpets.slots: 'musik' is not one of"),
        ("upgrades.trumpets.units = ['orcs']", "upgrades.trumpets.units: there is no unit 'orcs'"),
        ("upgrades.trumpets.building = [{ rule = 'x' }]", r"upgrades.trumpets.building\[0\]"),
        ("upgrades.hedge-shroud.values.rnage = 2", "upgrades.hedge-shroud.values.rnage: this card"),
        (
            "upgrades.trumpets.abilities = [{ id = 'a', when = 'teatime', do = [] }]",
            "upgrades.trumpets.*'teatime' is not a timing window",
        ),
        ("upgrades.drum.name = 'Drum'", "upgrades.drum.slots: must be given"),
        ("terrain.forest.outline = [[0, 0], [9, 9], [9, 0], [0, 9]]", "terrain.forest.outline"),
        ("terrain_deck = [['swamp', 'forest']]", r"terrain_deck\[0\]: 'swamp' is not a defensive"),
        (
            "deployments.standoff.red = [{ depth = 200 }]",
            r"deployments.standoff.red\[0\]: the zone",
        ),
        ("objectives.bounty.value = 'ten'", "objectives.bounty.value: must be a whole number"),
        ("dice.red = [['hits']]", r"dice.red\[0\]\[0\]: 'hits' is not one of"),
    ],
)
def test_a_mistake_is_reported_by_its_key(text, message):
    with pytest.raises(Unreadable, match=f"^overrides.toml: {message}"):
        overridden(text)


def test_the_override_file_is_not_held_to_a_packs_limits():
    text = (
        "upgrades.mk2 = { name = 'Mk 2', slots = ['music'], cost = 5000 }\ndice.green = [['hit']]"
    )
    assert overridden(text).upgrades["mk2"].cost == 5000


def test_the_file_is_found_in_the_data_folder_or_where_it_is_named(tmp_path, monkeypatch):
    monkeypatch.delenv("RUNEWARS_OVERRIDES", raising=False)
    monkeypatch.setenv("RUNEWARS_DATA", str(tmp_path))
    (tmp_path / "overrides.toml").write_text("upgrades.trumpets.cost = 9", encoding="utf-16")
    assert catalogue().upgrades["trumpets"].cost == 9

    monkeypatch.setenv("RUNEWARS_OVERRIDES", str(tmp_path / "absent.toml"))
    with pytest.raises(Unreadable, match=r"absent\.toml"):
        catalogue()
