"""Rosters written by us to BattleScribe's schema. No real Runewars roster has been found."""

import io
import zipfile

import pytest

from runewars_core.engine.errors import Unreadable
from tests.engine.armies.army_shorthand import army, read, texts


def selection(name, cost=0, *parts, kind="upgrade", number=1):
    return (
        f'<selection id="a" name="{name}" entryId="b" number="{number}" type="{kind}">'
        '<rules><rule id="c" name="Rune Golems"><description>Spearmen 2x2</description></rule>'
        f"</rules><selections>{''.join(parts)}</selections>"
        f'<costs><cost name=" Points" typeId="p" value="{cost}.0"/></costs></selection>'
    )


def roster(*selections, total=0, limit=-1):
    return (
        '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
        '<roster id="r" name="Border guard" battleScribeVersion="2.03" gameSystemName="Runewars" '
        'xmlns="http://www.battlescribe.net/schema/rosterSchema">\n'
        f'<costs><cost name=" Points" typeId="p" value="{total}.0"/></costs>'
        f'<costLimits><costLimit name=" Points" typeId="p" value="{limit}.0"/></costLimits>'
        '<forces><force id="f" name="Standard" catalogueName="Daqan Lords (2017)">\n'
        f"<selections>{''.join(selections)}</selections></force></forces></roster>"
    ).encode()


def packed(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


ROSTER = roster(
    selection(
        "Spearmen",
        0,
        selection("Kari Wraithstalker", 18),
        selection("3x2  Trays", 40),
        selection("Shield Wall", 5),
        kind="unit",
    ),
    selection("Lord Hawthorne", 34, selection("Fortuna&apos;s Dice", 6), kind="model"),
    selection("Rune Golems", 0, selection("1x1 Tray", 34), kind="unit", number=2),
    total=137,
    limit=200,
)


@pytest.mark.parametrize(
    "data",
    [ROSTER, packed({"Border guard.ros": ROSTER}), ROSTER.decode().encode("utf-16")],
    ids=["ros", "rosz", "utf-16"],
)
def test_a_roster(data):
    result = read(data)
    assert result.army == army(
        "spearmen 3x2 kari-wraithstalker-infantry shield-wall; lord-hawthorne fortunas-dice;"
        "rune-golems; rune-golems"
    )
    assert (result.title, result.points, result.problems) == ("Border guard", 137, ())


def test_a_rosters_costs_and_unknown_entries_are_reported():
    result = read(
        roster(
            selection("Spearmen", 30, selection("Trumpets", 3), kind="unit"),
            selection("Orc Boars", 20, selection("Shield Wall", 5), kind="unit"),
            selection("Rune Golems", 28, kind="unit"),
            limit=100,
        )
    )
    assert (result.army, result.limit) == (army("spearmen 2x2 trumpets; rune-golems 2x1"), 100)
    assert "Trumpets is written as 3; the card costs 2." in texts(result.problems)
    assert any("Orc Boars" in text for text in texts(result.problems))


def test_a_rosz_that_unpacks_past_the_limit_is_refused_without_unpacking(monkeypatch):
    bomb = packed({"a.ros": ROSTER + b" " * 2_000_000})
    assert len(bomb) < 10_000
    monkeypatch.setattr(zipfile.ZipFile, "open", lambda *_: pytest.fail("it was unpacked"))
    with pytest.raises(Unreadable, match="2 MB, packed or unpacked"):
        read(bomb)


def test_a_rosz_that_understates_its_size_is_refused():
    bomb = bytearray(packed({"a.ros": ROSTER + b" " * 3_000_000}))
    size = bomb.rindex(b"PK\x01\x02") + 24
    bomb[size : size + 4] = len(ROSTER).to_bytes(4, "little")
    with pytest.raises(Unreadable, match="damaged"):
        read(bytes(bomb))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (ROSTER[:-30], "line 4: this XML is damaged"),
        (b'<?xml version="1.0"?><catalogue/>', "not a BattleScribe roster"),
        (b'<!DOCTYPE roster [<!ENTITY a "b">]><roster name="&a;"/>', "not a BattleScribe roster"),
        (packed({"notes.txt": b"Spearmen"}), "one .ros file, and this has 0"),
        (packed({"a.ros": ROSTER})[:200], "damaged"),
        (packed({"a.ros": ROSTER}, zipfile.ZIP_BZIP2), "unusual way"),
        (roster(), "no unit was found"),
    ],
    ids=range(7),
)
def test_a_bad_roster_is_refused_with_its_cause(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read(data)
