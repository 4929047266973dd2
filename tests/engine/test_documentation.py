"""The engine's examples run."""

import doctest
import re
from pathlib import Path

import pytest

from runewars_core.engine import game
from runewars_core.engine.rules import score


@pytest.mark.parametrize("module", [game, score])
def test_docstring_examples(module):
    results = doctest.testmod(module)
    assert results.attempted
    assert not results.failed


def test_the_architecture_page_plays_a_game():
    page = (Path(__file__).parents[2] / "docs/maintainers/architecture.md").read_text(
        encoding="utf-8"
    )
    names = {}
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], names)
    assert names["game"].finished
