"""Each organized-play rule and event-day case is in some test's name or docstring."""

import ast
import re

from tests.fixtures.needs import ROOT

IDS = {f"OP-{n}" for n in range(1, 49)} | {f"EV-{n}" for n in range(1, 25)}
ID = re.compile(r"\b(?:OP|EV)-\d+")


def named_by_tests():
    named = set()
    for path in (ROOT / "tests").rglob("test_*.py"):
        source = path.read_text(encoding="utf-8")
        for node in ast.walk(ast.parse(source)) if re.search(r"(?i)(op|ev)[-_]\d", source) else ():
            if isinstance(node, ast.FunctionDef) and node.name.startswith("test_"):
                named.update(ID.findall(ast.get_docstring(node) or ""))
                named.update(ID.findall(node.name.upper().replace("_", "-")))
    return named


def test_none_is_without_a_test():
    assert sorted(IDS - named_by_tests()) == []


def test_the_list_is_that_of_the_sources(shared):
    sources = (shared / "facts/organized-play.md", shared / "cases/event-day.md")
    assert {found for path in sources for found in ID.findall(path.read_text("utf-8"))} == IDS
