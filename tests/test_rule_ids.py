"""The list of rules that need a test is whole, and a run notices one that has none."""

import re

import pytest

from runewars_core.engine.rulebook import RULES
from tests.fixtures.prerequisites import ROOT
from tests.fixtures.rule_coverage import RULE_IDS

SERIES = "|".join({rule.rstrip("0123456789") for rule in RULE_IDS})
ID = re.compile(rf"\b(?:{SERIES})\d+\b")
PLANTED = """
import pytest
from tests.fixtures.rule_coverage import RULE_IDS

@pytest.mark.rule(*(rule for rule in RULE_IDS if rule != "ATK-1"))
def test_the_others(): ...

{decorators}
def test_one():
    "ATK-1"  # ATK-1
"""
MARKED = "@pytest.mark.rule('ATK-1')\n"
UNTESTED = "No test passed for these rules: ATK-1"


def test_every_rule_that_the_engine_cites_is_known():
    """A rule of the game must also be on the rules page, which is where RULE_IDS finds it."""
    sources = (ROOT / "runewars_core/engine").rglob("*.py")
    cited = {rule for path in sources for rule in ID.findall(path.read_text("utf-8"))}
    assert cited & set(RULES)
    assert sorted(cited - set(RULE_IDS)) == []


@pytest.mark.parametrize(
    "source", ["rules.md", "facts/rulings.md", "facts/organized-play.md", "cases/event-day.md"]
)
def test_every_numbered_rule_of_the_sources_needs_a_test(shared, source):
    numbered = set(ID.findall((shared / source).read_text("utf-8")))
    assert numbered
    assert sorted(numbered - set(RULE_IDS)) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("decorators", "arguments", "fault"),
    [
        (MARKED, [], None),
        (MARKED, ["-n1"], None),
        ("", ["-n1"], UNTESTED),
        (MARKED + "@pytest.mark.skip", [], UNTESTED),
        (MARKED + "@pytest.mark.slow", [], UNTESTED),
        (MARKED + "@pytest.mark.slow", ["--all"], None),
        (MARKED + "@pytest.mark.slow", ["--rule=ATK-1"], None),
        (MARKED + "@pytest.mark.slow", ["test_planted.py::test_one"], None),
        (MARKED + "@pytest.mark.rule('ATK-99')", [], "Tests name rules that do not exist: ATK-99"),
    ],
)
def test_only_a_marked_test_that_passes_counts(pytester, monkeypatch, decorators, arguments, fault):
    pytester.makepyfile(test_planted=PLANTED.format(decorators=decorators.strip()))
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    plugins = ["-pxdist", "-ptests.fixtures.selection", "-ptests.fixtures.rule_coverage"]
    run = pytester.runpytest_subprocess(*plugins, *arguments)
    assert run.ret == (pytest.ExitCode.TESTS_FAILED if fault else pytest.ExitCode.OK)
    assert fault is None or fault in run.outlines
