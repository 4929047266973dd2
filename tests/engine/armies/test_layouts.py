"""One army, written in many ways. The layouts are invented; real ones are in test_real_lists."""

import textwrap
from random import Random

import pytest

from runewars_core.engine.armies import configuration_of, random_army
from runewars_core.engine.cards import full_name
from tests.engine.armies.army_shorthand import CARDS, read, texts, units, unordered

# 32+6, 40+5+2, twice 20+4, and 17: 150 points.
ARMY = units(
    "kari-wraithstalker fortunas-dice; spearmen 3x2 shield-wall trumpets;"
    "oathsworn-cavalry 2x1 rank-discipline; oathsworn-cavalry 2x1 rank-discipline; rune-golems"
)
ROWS = [
    ("Kari Wraithstalker", "1x1", 1, 32, [("Fortuna's Dice", 6)]),
    ("Spearmen", "3x2", 6, 40, [("Shield Wall", 5), ("Trumpets", 2)]),
    ("Oathsworn Cavalry", "2x1", 2, 20, [("Rank Discipline", 4)]),
    ("Oathsworn Cavalry", "2x1", 2, 20, [("Rank Discipline", 4)]),
    ("Rune Golems", "1x1", 1, 17, []),
]

# A unit's head, what leads to its upgrades, one upgrade, what joins upgrades, and the unit's tail.
PATTERNS = [
    ("{name} [{cost}] {size}", "\n", "{name} [{cost}]", "\n", "\nTotal Unit Cost: {total}"),
    ("{name}\n[{cost}] {size}", "\n", "{name} [{cost}]", "\n", "\nTotal: {total}"),
    ("{name} {size} ({cost})", "\n  ", "{name} ({cost})", "\n  ", ""),
    ("{name} ({size}) - {cost} pts", "\n\t- ", "{name} - {cost} pts", "\n\t- ", ""),
    ("{size} {name}", " w/ ", "{name}", " & ", ""),
    ("{size} {name}", " + ", "{name}", " + ", " = {total}"),
    ("{size} {name} {cost}", " ", "{name} {cost}", " ", ""),
    ("{name} {size}", ": ", "{name}", ", ", " ({total})"),
    ("{name} {size}", " - ", "{name}", " / ", " - {total}p"),
    ("{name}, {trays} trays", ", ", "{name}", ", ", ", {total} points"),
    ("{trays} trays of {name}", " with ", "{name}", " and ", "."),
    ("{trays}-tray {name}", " with ", "{name}", ", ", ";"),
    ("{name} ({trays})", " ", "[{name}]", " ", ""),
    ("{name} {trays}T", ", ", "{name}", ", ", ""),
    ("{name} x{trays} trays", " ", "+{name}", " ", ""),
    ("{name} ({cost})", "\n* ", "{name} ({cost})", "\n* ", ""),
    ("{name} [{total}]", "\n> ", "{name}", "\n> ", ""),
    ("[{total}] {name} {size}", "\n. ", "{name}", "\n. ", ""),
    ("{cost} {name} {size}", "\n", "{cost} {name}", "\n", ""),
    ("{cost} pts - {size} {name}", "\n", "{cost} pts - {name}", "\n", ""),
    ("({cost}) {name} ({size})", "\n", "({cost}) {name}", "\n", ""),
    ("1x {name} {size}", "\n1x ", "{name}", "\n1x ", ""),
    ("{n}. {name} {size}", "\n   a) ", "{name}", "\n   b) ", ""),
    ("{n} {name} {size}", " with ", "{name}", ", ", ""),
    ("Unit {n}: {name}\nSize: {size}", "\nUpgrades: ", "{name}", ", ", "\nCost: {total}"),
    ("Name: {name}\nTrays: {trays}", "\nUpgrade: ", "{name}", "\nUpgrade: ", "\nPoints: {total}"),
    ("**{name}** *{size}*", "\n- ", "_{name}_", "\n- ", ""),
    ("## {name} ({size}, {cost}pts)", "\n- ", "{name}", "\n- ", ""),
    ("[b]{name}[/b] {size}", "[list]\n[*]", "[i]{name}[/i]", "\n[*]", "[/list]"),
    ("<p><b>{name}</b>&#160;{size}</p>", "<ul>", "<li>{name}</li>", "", "</ul>"),
    ("| {name} | {size}", " | ", "{name}", ", ", " | {total} |"),
    ("{name}\t{trays}\t{cost}", "\t", "{name}\t{cost}", "\t", "\t{total}"),
    ('"{name}","{size}"', ',"', "{name}", "; ", ",{total}"),
    ("{name};{size};{cost}", ";", "{name};{cost}", ";", ""),
    ("{name} {size} ...... {cost}", "\n", "{name} ...... {cost}", "\n", "\nSubtotal {total}"),
    ("{name} [{total}pts]: {size} Trays [{cost}pts]", ", ", "{name} [{cost}pts]", ", ", ""),
    ("{name} {size}", " (", "{name} +{cost}", ", ", " {total}"),
    ("⚔️ {name} {size} — {cost}", "\n↳ ", "{name} — {cost}", "\n↳ ", "\n= {total} pts"),
]


def write(pattern, between, rows=ROWS):
    head, lead, upgrade, join, tail = pattern
    entries = []
    for n, (name, size, trays, cost, upgrades) in enumerate(rows, 1):
        total = cost + sum(price for _, price in upgrades)
        values = dict(n=n, name=name, size=size, trays=trays, cost=cost, total=total)  # noqa: C408
        cards = join.join(upgrade.format(name=name, cost=cost) for name, cost in upgrades)
        entries.append(head.format(**values) + (cards and lead + cards) + tail.format(**values))
    return between.join(entries)


def assert_is_the_army(text):
    result = read(text)
    assert unordered(result.army.units) == unordered(ARMY)
    assert (result.army.faction, result.points, texts(result.problems)) == ("daqan", 150, [])


@pytest.mark.slow
@pytest.mark.parametrize("pattern", PATTERNS, ids=lambda pattern: pattern[0])
def test_a_layout_is_read_however_it_is_spaced_cased_or_headed(pattern):
    for between in ("\n", "\n\n", "\n-----\n"):
        assert_is_the_army(write(pattern, between))
    text = write(pattern, "\n")
    assert_is_the_army(text.upper())
    assert_is_the_army(text.lower().replace("\n", "\n\n"))
    assert_is_the_army(f"Kari's Raiders\nDaqan Lords\n\n{text}\n\nTotal: 150")


@pytest.mark.parametrize("number", [0, 2, 4, 5, 6, 7, 8, 9, 10, 11, 15, 21, 34, 35])
def test_a_layout_is_read_with_its_line_breaks_lost_or_moved(number):
    one_line = " ".join(write(PATTERNS[number], "\n").split())
    assert_is_the_army(one_line)
    if number in (0, 2):
        for width in (30, 47, 72):
            assert_is_the_army(textwrap.fill(one_line, width))


def rows_of(army):
    for unit in army.units:
        upgrades = [CARDS.upgrades[upgrade] for upgrade in unit.upgrades]
        yield (
            CARDS.units[unit.card].name,
            f"{unit.width}x{unit.ranks}",
            unit.width * unit.ranks,
            configuration_of(unit, CARDS).cost,
            [(full_name(upgrade), upgrade.cost or 0) for upgrade in upgrades],
        )


@pytest.mark.slow
@pytest.mark.parametrize("number", range(len(PATTERNS)))
def test_a_layout_is_read_with_any_cards_in_it(number):
    rng = Random(number)
    for _ in range(3):
        army = random_army(rng, CARDS, allow_manual=True)
        text = write(PATTERNS[number], "\n", rows_of(army))
        assert unordered(read(text).army.units) == unordered(army.units), text


TYPED = [
    "Kari w/ Fortuna's\n3x2 spears w/ shield wall, trumpets\n2x 2x1 cav w/ RD\n1x1 golem",
    "kari + dice, 6 trays spearmen + shieldwall + trumpet, 2 x 2x1 oathsworn + rank disc, "
    "a single tray of golems",
    "Kari (Fortunas Dice)\n24 Spearmen (Shield Wall, Trumpets)\n"
    "Oathsworn Cav 2x1 (Rank Discipline) x2\nRune Golem 17",
    "I am taking Kari with Fortuna's Dice. Then six trays of Spearmen with Shield Wall and "
    "Trumpets, two units of two trays of Oathsworn Cavalry, each with Rank Discipline, and "
    "finally one tray of Rune Golems.",
    "Kari Wraithstaker - Fortunes Dice\nSpearman 3 by 2 - Sheild Wall - Trumpets\n"
    "2x Oathsword Calvary 2 wide 1 deep - Rank Dicipline\nRune Golum 1 X 1",
    "Señores de Daqan, 150 puntos\nKari Acechaespectros con Fortuna's Dice\n"
    "6 bandejas de Lanceros con Shield Wall y Trumpets\n"
    "2 unidades de Caballería juramentada 2x1 con Rank Discipline\nGólem rúnico, 1 bandeja",
    "Heroes:\nKari 38\n Artifact: Fortuna's Dice\nInfantry:\nSpearmen 3*2\n Equipment: Shield Wall"
    "\n Music: Trumpets\n Champion: none\nCavalry:\nOathsworn 2*1 (x2) 48\n Training: Rank "
    "Discipline\nSiege:\nGolem 1*1",
    "++ Standard (Daqan Lords) [150pts] ++\n\n+ Infantry [85pts] +\n\n"
    "Kari Wraithstalker [38pts]: Fortuna's Dice [6pts]\n\nSpearmen [47pts]\n. 3x2 Trays\n"
    ". Shield Wall\n. Trumpets\n\n+ Cavalry [48pts] +\n\n"
    "2x Oathsworn Cavalry [48pts]: 2x1 Trays, Rank Discipline\n\n+ Siege [17pts] +\n\n"
    "Rune Golems [17pts]: 1x1 Trays\n\n++ Total: [150pts] ++\n\nCreated with BattleScribe",
    "Qty,Unit,Size,Upgrades,Points\n1,Kari,1x1,Fortuna's Dice,38\n"
    '1,Spearmen,3x2,"Shield Wall, Trumpets",47\n2,Oathsworn Cavalry,2x1,Rank Discipline,48\n'
    "1,Rune Golem,1x1,,17\n,,,Total,150",
    "Upgrades;Points;Unit;Size\nFortuna's Dice;38;Kari;1x1\nShield Wall, Trumpets;47;Spearmen;3x2\n"
    "Rank Discipline;24;Oathsworn;2x1\nRank Discipline;24;Oathsworn;2x1\n;17;Rune Golem;1x1",
    "Fortuna's Dice on Kari\nShield Wall and Trumpets on Spearmen 3x2\n"
    "2x 2x1 Rank Discipline Oathsworn\nGolem 1x1",
    "Kari, Fortuna's Dice: 32+6=38\nSpearmen 3x2 (6 trays), Shield Wall, Trumpets: 40+5+2=47\n"
    "2x 2 trays of cavalry, Rank Discipline\nRune Golem (1 model)\n150 points (50 left)",
]


@pytest.mark.parametrize("text", TYPED, ids=range(len(TYPED)))
def test_a_list_as_someone_typed_it(text):
    assert_is_the_army(text)


@pytest.mark.parametrize(
    "title",
    [
        "My army list",
        "Store Championship 2018, round 3",
        "Spearmen spam",
        "Kari and friends",
        "Spearmen",
        "“The Wraiths of Winter”",
        "Death Knights Must Die",
        "Fury",
        "Forest Guard",
        "Elf hunters (v2) 12/03/2018",
        "Runewars list - 150 points",
        "Player: Kari Smith",
        "Title: Spearmen 3x3",
        "https://example.org/lists/spearmen-2x2",
        "Here is what I took to the last event, where the Spearmen held and Kari won me two games:",
    ],
)
def test_a_title_is_no_unit_even_when_it_names_one(title):
    for pattern in (PATTERNS[0], PATTERNS[4], PATTERNS[10]):
        assert_is_the_army(f"{title}\n{write(pattern, chr(10))}")
