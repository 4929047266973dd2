import pytest
from django.utils import translation

from runewars_core.engine.armies import read_list
from runewars_core.engine.cards import apply_overrides, builtin_catalogue, display_name
from runewars_core.engine.catalogue.model import CARD_SECTIONS
from runewars_core.engine.catalogue.spanish_names import is_unofficial, spanish_name

CARDS = builtin_catalogue()
EVERY_CARD = [card for section in CARD_SECTIONS for card in getattr(CARDS, section).values()]


def test_only_proper_names_are_left_in_english():
    assert {card.name for card in EVERY_CARD if spanish_name(card) == card.name} == {
        *("Ankaur Maro", "Ardus Ix'Erebus", "Berserkers", "Kethra A'laak", "Lord Hawthorne"),
        *("Lord Vorun'thul", "Maegan Cyndewin"),
    }


@pytest.mark.slow
def test_a_list_in_spanish_is_read_as_the_same_list_in_english():
    def lists(name):
        yield from (f"{name(card)} 2x1" for card in CARDS.units.values())
        upgrades = [name(card) for card in CARDS.upgrades.values()]
        for start in range(0, len(upgrades), 10):
            yield "Spearmen 3x3\n- " + "\n- ".join(upgrades[start : start + 10])
        yield "Spearmen 3x3\nTerrain: " + ", ".join(map(name, CARDS.terrain.values()))

    for english, spanish in zip(lists(lambda card: card.name), lists(spanish_name), strict=True):
        assert read_list(spanish, CARDS).army == read_list(english, CARDS).army, spanish


def test_an_override_corrects_a_name():
    mended = apply_overrides(CARDS, b'[upgrades.trumpets]\nname_es = "Clarines"', "test")
    with translation.override("es"):
        assert display_name(CARDS.upgrades["trumpets"]) == "Trompetas"
        assert display_name(mended.upgrades["trumpets"]) == "Clarines"
    assert not is_unofficial(mended.upgrades["trumpets"])


@pytest.mark.django_db
def test_a_cards_page_marks_our_own_translation_beside_the_english_name(client):
    ours, booklets = (
        client.get(f"/armies/cards/{card}/", headers={"Accept-Language": "es"}).text
        for card in ("upgrade/shield-wall", "terrain/rocky-outcrop")
    )
    assert "<h1>Muro de escudos</h1>" in ours
    assert 'Shield Wall</span> <span class="badge">Traducción no oficial' in ours
    assert "<h1>Afloramiento rocoso</h1>" in booklets
    assert "no oficial</span>" not in booklets
