from random import Random

import pytest

from runewars_core.engine.armies import assess, random_army, read_list, write_text
from runewars_core.engine.bots.playing import play_game
from runewars_core.engine.cards import builtin_catalogue, missing_facts
from runewars_core.engine.cards.pack_documents import (
    changed,
    copy_of,
    pack_catalogue,
    read_pack,
    write_pack,
)
from runewars_core.engine.cards.search import cards_of, find_cards, kind_of
from runewars_core.engine.errors import Mistakes, Unreadable
from runewars_core.engine.game import new_game
from runewars_core.engine.gamefile import Header, read_game, write_game
from runewars_core.engine.setup import Settings
from runewars_core.engine.verify import verify

BUILTIN = builtin_catalogue()


def pack(text):
    return read_pack(f'name = "House"\n{text}'.encode(), "house.toml")[1]


def causes(text):
    with pytest.raises(Mistakes) as raised:
        pack(text)
    return raised.value.causes


def test_every_wrong_card_is_told_at_once_by_its_key():
    found = causes("units.spearman.defense = 2\nupgrades.trumpets.cost = 'two'\nunit = 1")
    assert set(found) == {"units.spearman", "upgrades.trumpets.cost", "unit"}


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("measures.tray = 0.5", "measures.tray"),
        ("measures.arc_angle = 90", "measures.arc_angle"),
        ("upgrades.trumpets.cost = 1000", "upgrades.trumpets.cost"),
        ("upgrades.trumpets.cost = 1e400", "upgrades.trumpets.cost"),
        ("upgrades.trumpets.notes = ['" + "x" * 2001 + "']", "upgrades.trumpets.notes[0]"),
        ('upgrades.trumpets.name_es = "a\\u0000b"', "upgrades.trumpets.name_es"),
        ("upgrades.trumpets.name_es = 'Lanceros'", "upgrades.trumpets.name_es"),
        ("upgrades.trumpets.name = 'Shield Walls'", "upgrades.trumpets.name"),
        ("upgrades.trumpets.name = 'Trumpets 2'", "upgrades.trumpets.name"),
        ("upgrades.spearmen = { name = 'Pikes', slots = ['music'] }", "upgrades.spearmen"),
        (
            "upgrades.trumpets.building = [{ rule = 2020-01-01 }]",
            "upgrades.trumpets.building[0].rule",
        ),
        ("units.spearmen.wound_threshold = 21", "units.spearmen.wound_threshold"),
        (
            "units.spearmen.attacks = [{ kind = 'melee', dice.red = '9*9*stable' }]",
            "units.spearmen.attacks[0].dice.red",
        ),
        (
            "units.spearmen.configurations = [{ width = 41, ranks = 1, cost = 9 }]",
            "units.spearmen.configurations[0].width",
        ),
        ("morale.uncertainty.banned = true", "morale.uncertainty.banned"),
        ("".join(f"objectives.{key}.banned = true\n" for key in BUILTIN.objectives), "objectives"),
        ("dice.blue = [[], ['hit'], ['hit', 'hit'], ['mortal_strike']]", "dice.blue"),
        ("dice.green = [['hit']]", "dice.green"),
        (
            "units.spearmen.abilities = "
            "[{ id = 'a', when = 'skill', do = [{ do = 'become', card = 'trumpets' }] }]",
            "units.spearmen.abilities[0].do[0].card",
        ),
        ("version = 0", "version"),
        ("description = 3", "description"),
    ],
    ids=lambda value: value[:40],
)
def test_a_pack_is_bounded(text, key):
    assert list(causes(text)) == [key]


def test_too_large_a_file_is_not_read():
    with pytest.raises(Unreadable, match="up to 500 kB"):
        read_pack(b"#" * 500_001, "large.toml")


def test_an_empty_file_is_no_pack():
    with pytest.raises(Unreadable, match="it is empty"):
        read_pack(b"", "club.toml")


def test_an_override_file_is_a_pack_by_the_name_of_its_file():
    _document, cards = read_pack(b"upgrades.trumpets.cost = 9", "folder/club.toml")
    assert (cards.pack.name, cards.upgrades["trumpets"].cost) == ("club", 9)


def test_a_restriction_to_one_faction_can_be_lifted():
    assert BUILTIN.upgrades["marching-drummer"].faction == "waiqar"
    assert (
        pack("upgrades.marching-drummer.faction = 'any'").upgrades["marching-drummer"].faction
        is None
    )


@pytest.mark.slow
def test_any_card_can_be_copied_and_the_copy_survives_its_file():
    document, copies = {"name": "Copies"}, {}
    for number, card in enumerate(find_cards(BUILTIN)):
        name = f"Copy {chr(98 + number // 17)}a{chr(98 + number % 17)}o"
        card_id, fragment = copy_of(card, name, BUILTIN)
        document, copies[card_id] = changed(document, fragment), card
    _document, cards = read_pack(write_pack(document).encode(), "copies.toml")
    described = {"id", "name", "name_es", "unique_name", "sure", "notes", "aliases", "sources"}
    for card_id, card in copies.items():
        copy = cards_of(cards, kind_of(card))[card_id]
        for field in set(card.__struct_fields__) - described - {"core_set", "needs"}:
            assert getattr(copy, field) == getattr(card, field), (card.id, field)
        assert card.id == "lord-vorunthul" or missing_facts(copy) == missing_facts(card)


def test_a_new_card_is_read_in_either_language_and_written_back():
    card_id, fragment = copy_of(BUILTIN.units["spearmen"], "Royal Spearmen", BUILTIN)
    fragment["units"][card_id]["name_es"] = "Lanceros reales"
    cards = pack_catalogue({"name": "House", **fragment})
    army = read_list("Lanceros reales 2x2\nSpearmen 2x1", cards).army
    assert [unit.card for unit in army.units] == ["royal-spearmen", "spearmen"]
    assert read_list(write_text(army, cards), cards).army == army


def test_a_banned_card_is_illegal_and_is_never_drawn():
    bans = ("units.spearmen", "upgrades.shield-wall", "objectives.bounty", "terrain.forest")
    cards = pack("".join(f"{card}.banned = true\n" for card in bans))
    result = assess(read_list("Spearmen 2x2 with Shield Wall", cards), cards)
    assert [problem.text for problem in result.problems] == [
        "Spearmen is banned. Remove it.",
        "Shield Wall is banned. Remove it.",
    ]
    armies = tuple(random_army(Random(seed), cards, 200, "daqan") for seed in range(2))
    assert "spearmen" not in {unit.card for army in armies for unit in army.units}
    dealt = new_game(Settings("standard"), armies, cards).board.catalogue
    assert "bounty" not in dealt.objectives
    assert len(dealt.terrain_deck) == 3


@pytest.mark.slow
def test_what_a_game_says_of_its_pack_excuses_nothing():
    cards = pack("units.spearmen.defense = 3")
    entries = read_game(
        write_game(play_game(1, bots=("random", "random"), catalogue=cards).entries, Header())
    ).game.entries

    under_it = verify(entries, catalogue=cards)
    assert (under_it.status, under_it.pack.name) == ("verified", "House")
    assert "pack" in under_it.qualifications

    elsewhere = verify(entries)
    assert (elsewhere.status, elsewhere.pack) == ("other-cards", None)
    assert elsewhere.claimed_pack.name == "House"
    namesake = verify(entries, catalogue=pack("units.spearmen.defense = 2"))
    assert namesake.status == "other-cards"
    assert namesake.card_differences[0].values == {"defense": (3, 2)}
