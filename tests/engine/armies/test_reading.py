"""What the reader says about a list: it corrects, guesses and leaves out nothing in silence."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from runewars_core.engine.armies import assess, random_army, read_list, write_json, write_text
from runewars_core.engine.errors import Unreadable
from tests.engine.armies.army_shorthand import CARDS, army, read, texts, units

LIST = "Ardus Ix’Erebus – Ardus’ Fury\n• Reanimates 3×2 – Trumpets\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_end(encoding, line_end):
    result = read(LIST.replace("\n", line_end).encode(encoding))
    assert result.army == army("ardus-ixerebus ardus-fury; reanimates 3x2 trumpets")
    assert result.problems == result.notes == ()


def test_text_that_was_once_decoded_wrongly():
    assert read(LIST.encode().decode("cp1252")).army == read(LIST).army


@pytest.mark.parametrize(
    "text",
    [
        "Spearmen 3x3\nKari Wraithstalker (I)",
        "Spearmen 3x3 [59]\nKari Wraithstalker [18]",
        "Spearmen 3x3\n- Kari",
        "Spearmen 3x3\nChampion: Kari",
        "Spearmen 3x3\nKari (embedded)",
        "Spearmen 3x3 with Kari",
        "Spearmen 3x3 (Kari) - 77",
        "Spearmen 3x3\nUpgrades: Kari",
    ],
)
def test_a_hero_inside_a_unit(text):
    result = read(text)
    assert result.army.units == units("spearmen 3x3 kari-wraithstalker-infantry")
    assert result.problems == ()


@pytest.mark.parametrize(
    "text",
    [
        "Spearmen 3x3\nKari",
        "- Spearmen 3x3\n- Kari",
        "Spearmen 3x3\n- Kari 32",
        "Spearmen 3x3, Kari",
        "Spearmen 3x3 + Kari 1x1",
        "Spearmen 3x3\nKari\n[32] 1x1",
    ],
)
def test_a_hero_after_a_unit(text):
    result = read(text)
    assert result.army.units == units("spearmen 3x3; kari-wraithstalker")
    assert result.problems == ()


def test_a_hero_takes_the_card_for_the_type_of_their_unit():
    assert read("Oathsworn 3x3 with Hawthorne").army.units[0].upgrades == (
        "lord-hawthorne-cavalry",
    )


def test_a_hero_who_could_be_either_is_flagged():
    result = read("6 trays of Spearmen with Shield Wall and Kari")
    assert len(result.army.units) == 2
    assert "is read as a unit of their own" in result.problems[0].text


def test_a_wrong_or_missing_cost_is_reported_and_the_cards_price_used():
    result = read("Spearmen 2x2 [28]\nShield Wall [4]\nTrumpets [2]\nFile Leader\nTotal: 34")
    assert result.points == 30 + 5 + 2 + 6
    assert texts(result.problems) == [
        "The list says 34 points, but its cards add up to 43.",
        "Line 1: Spearmen is written as 28; the card costs 30, or 43 with its upgrades.",
        "Line 2: Shield Wall is written as 4; the card costs 5.",
        "Line 4: File Leader has no cost written; the card costs 6.",
    ]
    assert result.legal


def test_a_heading_of_200_points_is_the_games_size_only_over_a_full_army():
    full = read("200 points\n2x Oathsworn 3x3\nSpearmen 3x3")
    assert (full.points, full.problems, len(full.notes)) == (195, (), 2)
    assert "add up to 59" in read("200 points\nSpearmen 3x3").problems[0].text


@pytest.mark.parametrize("heading", ["100 pts", "Night patrol - 100 points", "Daqan Lords (100)"])
def test_a_list_headed_100_points_is_a_skirmish_and_is_told_so(heading):
    result = read(f"{heading}\nSpearmen 3x3\nSpearmen 3x3")
    assert (result.points, result.limit, result.legal) == (118, 100, False)
    assert "The list says 100 points, so it is checked as a skirmish." in texts(result.notes)


def test_a_skirmish_list_at_a_200_point_event_is_told_which_limit_holds():
    result = assess(read_list("100 pts\nSpearmen 3x3", CARDS), CARDS, limit=200)
    assert "written for 100 points, but is checked against 200" in result.notes[-1].text


def test_a_list_may_name_the_skirmish_limit_but_not_raise_its_own():
    assert read("59/100\nSpearmen 3x3").limit == 100
    result = read("236/300\n4x Spearmen 3x3")
    assert (result.limit, result.legal) == (200, False)


def test_an_unknown_upgrade_is_reported_with_its_line():
    result = read("Spearmen 2x2 [30]\nFrost Rune [9]\nTrumpets [2]")
    assert result.army.units == units("spearmen 2x2 trumpets")
    (problem,) = texts(result.problems)
    assert problem.startswith("Line 2: “Frost Rune” was not understood, and is left out.")


@pytest.mark.parametrize(
    "text",
    [
        "Spearmen 2x2\nOrc Boars 2x2\nShield Wall",
        "Spearmen 2x2\n2x2 Orc Boars with Shield Wall",
        "Spearmen 2x2, 4 trays of Orc Boars with Shield Wall",
        "Spearmen 2x2\nOrc Boars\n- Shield Wall",
        "Orc Boars [31]\nShield Wall [5]\nSpearmen 2x2",
    ],
)
def test_an_unknown_units_upgrades_do_not_slip_onto_another_unit(text):
    result = read(text)
    assert result.army.units == units("spearmen 2x2")
    (problem,) = texts(result.problems)
    assert "“Orc Boars” was not understood. It is left out, with Shield Wall" in problem


def test_chat_under_a_list_adds_no_units():
    result = read("Spearmen 2x2\nKari\nThe plan: Spearmen hold the middle while Kari shoots things")
    assert result.army.units == units("spearmen 2x2; kari-wraithstalker")
    assert result.problems[0].text.startswith("Line 3:")


def test_a_short_name_is_settled_by_the_army_or_else_asked_about():
    assert read("Ardus\nArchers 2x1").army.units[1].card == "reanimate-archers"
    assert read("Aliana\nArchers 2x1").army.units[1].card == "deepwood-archers"
    result = read("Spearmen 2x2 with Cornicen")
    assert result.army.units == units("spearmen 2x2")
    assert "Aggressive Cornicen, Marching Cornicen, Rallying Cornicen" in result.problems[0].text


def test_a_correction_is_noted():
    assert texts(read("Beserkers 2x1").notes) == ["Line 1: “Beserkers” is read as Berserkers."]


def test_a_missing_size_is_guessed_aloud_from_the_slots():
    result = read("Spearmen with Bull Pennon")
    assert result.army.units == units("spearmen 3x2 bull-pennon")
    assert "has no size" in result.problems[0].text


def test_a_size_written_depth_first_is_turned_aloud():
    result = read("Oathsworn Cavalry 3x2")
    assert result.army.units == units("oathsworn-cavalry 2x3")
    assert "It is read as 2x3" in result.problems[0].text


@pytest.mark.parametrize("text", ["Spearmen 4x1", "5 trays of Spearmen"])
def test_a_size_that_is_not_on_the_card_is_illegal(text):
    assert not read(text).legal


def test_figures_counted_with_their_price_are_one_unit():
    assert read("2x Rune Golem [28]").army.units == units("rune-golems 2x1")
    assert read("Spearmen (x9) [59], Hawthorne [22], Support Golem [6]").points == 87
    assert read("2x Rune Golem [34]").army.units == units("rune-golems; rune-golems")


def test_the_faction_is_the_one_whose_hero_admits_the_ally():
    assert read("Darnati Warriors 3x3\nKari").army.faction == "daqan"
    assert "mentions Waiqar" in read("Undead\nSpearmen 2x2").problems[0].text


def test_a_title_on_the_same_line_as_its_list():
    result = read("Ardus's Wraiths - 100 pts. Ardus [37] 1x1 Wraiths [30] 2x2 Wraiths [24] 3x1")
    assert result.army.units == units("ardus-ixerebus; wraiths 2x2; wraiths 3x1")
    assert (result.title, result.problems) == ("Ardus's Wraiths - 100 pts", ())


def test_a_hero_who_cannot_ride_in_the_unit_leads_their_own():
    result = read("Carrion Lancers 2x1 led by Ardus")
    assert result.army.units == units("carrion-lancers 2x1; ardus-ixerebus")
    assert "a unit of their own" in result.problems[0].text


def test_json_pasted_in_a_code_block_under_a_comment():
    written = army("spearmen 2x2 trumpets")
    result = read(f"My list:\n```json\n{write_json(written)}```\n")
    assert (result.army, result.problems) == (written, ())


def test_terrain_cards():
    result = read("Spearmen 2x2\nTerrain: Forest / Swamp, Crumbling Wall, 2x Spikes")
    assert result.army.terrain == ("forest", "crumbling-wall", "spikes", "spikes")
    assert result.problems == ()


@pytest.mark.slow
def test_every_card_is_read_back_from_our_text_and_json():
    armies = [
        army(f"{card.id} {r.width}x{r.ranks}")
        for card in CARDS.units.values()
        for r in card.configurations
    ]
    armies += [army(f"reanimates 3x3 {upgrade}; kari-wraithstalker") for upgrade in CARDS.upgrades]
    armies.append(army("spearmen 2x2", "uthuk", list(CARDS.terrain)))
    rng = Random(1)
    armies += [random_army(rng, CARDS, allow_manual=True) for _ in range(20)]
    for written in armies:
        for text in (write_text(written, CARDS, "Kari 2x2"), write_json(written, "Kari 2x2")):
            reading = read_list(text, CARDS)
            assert (reading.army, reading.title, reading.problems) == (written, "Kari 2x2", ())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no unit was found"),
        (b"Dear diary", "no unit was found"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not a text file"),
        (b"%PDF-1.7", "Paste its text"),
        (b'{"faction": "daqan",\n"units": [', "line 2: not valid JSON"),
        (b'{"faction": "orcs", "units": []}', r"\$.faction"),
        (b'{"faction": "daqan", "units": [{"card": "x", "width": 1, "ranks": 1}]}', "id “x”"),
        (b'{"version": 2, "faction": "daqan", "units": []}', "up to version 1"),
        (b"Spearmen 2x2\n" * 2000, "20,000 characters"),
        (b" " * 2_000_001, "2 MB"),
        (b"99x Spearmen 2x2", "60 units"),
        (b"Spearmen 2x2 " + b"Trumpets, " * 21, "20 upgrades"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_its_cause(data, cause):
    with pytest.raises(Unreadable, match=f"^list.txt.*{cause}"):
        read(data)


PIECES = [
    *("Kari", "Spearmen", "Archers", "Rune Golem", "Shield Wall", "Forest", "zzz", "Daqan", "(I)"),
    *("2x2", "0x0", "2x", "x0", "6 trays", "0 trays", "3", "30", "200", "97/100", "[18]", "Total"),
    *(
        "with",
        "of",
        "on",
        "and",
        "cavalry",
        "8 figures",
        ",",
        ":",
        "(",
        ")",
        "/",
        "-",
        "\n",
        "\n\n",
    ),
]


@pytest.mark.slow
@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=14))
def test_any_text_is_read_or_refused(pieces):
    try:
        result = read(" ".join(pieces))
    except Unreadable:
        return
    assert result.army.units
    assert read_list(write_json(result.army), CARDS).army == result.army
