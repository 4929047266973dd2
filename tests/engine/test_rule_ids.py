"""Every rule has a test that names it, and a place on the rules page."""

import re
from pathlib import Path

import pytest

from runewars_core.engine.rulebook import RULES

ROOT = Path(__file__).parents[2]
ID = re.compile(r"\b(?:(?:UNIT|GAME|MOVE|ENG|REF|LOS|ATK|MOR|TOK|MOD|TER|UPG|SCO|EX)-|Q|D)\d+\b")


def ids_in(folder):
    files = [path for path in (ROOT / folder).rglob("*.py") if path != Path(__file__)]
    return {found for path in files for found in ID.findall(path.read_text(encoding="utf-8"))}


def test_every_rule_of_the_engine_has_a_test():
    assert sorted((set(RULES) | ids_in("runewars_core/engine")) - ids_in("tests/engine")) == []


def test_every_rule_that_the_engine_cites_is_on_the_rules_page():
    cited = {key for key in ids_in("runewars_core/engine") if not key.startswith(("EX", "Q"))}
    assert sorted(cited - set(RULES)) == []


@pytest.mark.parametrize("source", ["rules.md", "facts/rulings.md"])
def test_every_numbered_rule_example_question_and_dispute_has_a_test(shared, source):
    numbered = re.findall(r"^\| (\S+) \|", (shared / source).read_text(encoding="utf-8"), re.M)
    assert sorted({key for key in numbered if ID.fullmatch(key)} - ids_in("tests/engine")) == []
