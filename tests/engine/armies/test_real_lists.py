"""Lists as players posted them, against a model-labelled reading of each."""

import json
import re

import pytest

from runewars_core.engine.cards import faction_name
from tests.engine.armies.army_shorthand import CARDS, read

FORMS = {
    "as posted": lambda text: text.encode(),
    "Windows line ends": lambda text: text.replace("\n", "\r\n").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "upper case": lambda text: text.upper().encode(),
    "lower case": lambda text: text.lower().encode(),
    "curly quotes": lambda text: text.replace("'", "’").encode(),
    "title line": lambda text: f"My list for Saturday\n{text}".encode(),
    "all at once": lambda text: (
        f"“Regionals 2018”\n\n{text}".replace("'", "’").replace("\n", "\r\n").title()
    ).encode("cp1252"),
}


def plain(name):
    return re.sub("[^a-z]", "", name.lower())


@pytest.mark.parametrize("form", FORMS)
def test_the_twelve_real_lists(shared, form):
    folder = shared / "cases" / "lists"
    cases = json.loads((folder / "expected.json").read_text(encoding="utf-8"))["lists"]
    assert len(cases) == 12
    for name, expected in cases.items():
        result = read(FORMS[form]((folder / name).read_text(encoding="utf-8")))

        assert faction_name(result.army.faction) == expected["faction"], name
        assert (result.points, result.legal) == (expected["total_points"], expected["legal"]), name
        assert sorted(
            (
                plain(CARDS.units[unit.card].name),
                f"{unit.width}x{unit.ranks}",
                sorted(plain(CARDS.upgrades[upgrade].name) for upgrade in unit.upgrades),
                points,
            )
            for unit, points in zip(result.army.units, result.unit_points, strict=True)
        ) == sorted(
            (
                plain(unit["name"]),
                unit["size"],
                sorted(plain(upgrade["name"]) for upgrade in unit["upgrades"]),
                unit["points"],
            )
            for unit in expected["units"]
        ), name
        # The wording is ours; each problem must carry the figures of the expected one.
        for problem, wanted in zip(result.problems, expected["problems"], strict=True):
            assert set(re.findall(r"\d+", wanted)) <= set(re.findall(r"\d+", problem.text)), name
