"""The manual's pages, for the tests that run their examples."""

import re
import textwrap
from pathlib import Path

ROOT = Path(__file__).parents[1]
INDEX = ROOT / "docs/README.md"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def examples(page, language):
    """The code blocks of the page of this name, in one language."""
    text = next(path for path in PAGES if path.stem == page).read_text(encoding="utf-8")
    return [textwrap.dedent(code) for code in re.findall(rf"```{language}\n(.*?)```", text, re.S)]


def run_example_test(code, names, *arguments):
    """Define the one test of an example among `names`, and run it."""
    scope = dict(names)
    exec(code, scope)
    scope[re.search(r"def (test_\w+)", code)[1]](*arguments)
