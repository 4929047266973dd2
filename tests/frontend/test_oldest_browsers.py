"""The check that holds the browser's code to the oldest browsers: what it refuses, and htmx."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from tests.fixtures.prerequisites import ROOT, missing, program

# Each is one line that Safari 15.5, Chrome 108 or Firefox 121 lacks.
TOO_NEW = {
    "js": [
        "AbortSignal.timeout(5);",
        "form.requestSubmit();",
        "list.toSorted();",
        "Object.groupBy(list, key);",
        "navigator.share(link);",
        "new OffscreenCanvas(1, 1);",
        "requestIdleCallback(work);",
        "element.addEventListener('scrollend', work);",
        "/(?<!a)b/.test(text);",
        "class Dial { static {} }",
        "h('div', { popover: true });",
    ],
    "css": [
        "a { color: color-mix(in srgb, red, blue); }",
        "a { & b { color: red; } }",
        "a { text-wrap: balance; }",
        "a { grid-template-columns: subgrid; }",
        "a { width: 1cqw; }",
        "a { user-select: none; }",
        "a:user-invalid { color: red; }",
        "@container (min-width: 1px) { a { color: red; } }",
        "@media (width < 30rem) { a { color: red; } }",
    ],
    "html": [
        '<div {% if menu %}popover="auto"{% endif %}></div>',
        "<search></search>",
        '<script type="importmap"></script>',
        '<button commandfor="menu"></button>',
    ],
}
SERVED = {
    "js": "list.at(-1); dialog.showModal(); element.inert = true; CSS.escape(id); game.command;",
    "css": "a:has(b) { height: 1dvh; -webkit-user-select: none; user-select: none; }",
    "html": '<dialog inert class="{{ kind }}"></dialog>',
}
LINT = """
import { readFileSync } from "node:fs";
import { ESLint } from "eslint";
const [eslint, found] = [new ESLint(), {}];
for (const [name, text] of Object.entries(JSON.parse(readFileSync(0)))) {
  found[name] = (await eslint.lintText(text, { filePath: `frontend/${name}` }))[0].messages;
}
console.log(JSON.stringify(found));
"""


@pytest.fixture(scope="module")
def findings():
    if not (ROOT / "node_modules/eslint").exists():
        missing("ESLint (npm ci)")
    files = {f"sample.{kind}": "\n".join([SERVED[kind], *TOO_NEW[kind]]) for kind in TOO_NEW}
    frame = (ROOT / "frontend/templates/site/bare.html").read_text("utf-8")
    htmx = finders.find(re.search(r"django_htmx/[^']+", frame)[0])
    files["htmx.js"] = Path(htmx).read_text("utf-8")
    files["syntax.js"] = "/[a--b]/v.test(text);"
    command = [program("node"), "--input-type=module", "--eval", LINT]
    return json.loads(subprocess.check_output(command, cwd=ROOT, input=json.dumps(files).encode()))


@pytest.mark.slow
def test_it_refuses_what_is_too_new_and_nothing_else_and_htmx_passes(findings):
    for kind, lines in TOO_NEW.items():
        source = [SERVED[kind], *lines]
        assert {source[found["line"] - 1] for found in findings[f"sample.{kind}"]} == set(lines)
    assert findings["syntax.js"][0]["fatal"]
    # htmx asks whether each of these is there. Read its source before adding to them.
    assert {found["message"].split()[0] for found in findings["htmx.js"]} == {
        "api.Document.parseHTMLUnsafe_static",
        "api.Document.startViewTransition",
        "api.Element.moveBefore",
    }


@pytest.mark.parametrize("page", ["README.md", "frontend/templates/site/old_browser.html"])
def test_people_are_told_the_versions_that_are_checked(page):
    oldest = json.loads((ROOT / "package.json").read_bytes())["oldestBrowsers"]
    text = (ROOT / page).read_text("utf-8")
    for browser, version in oldest.items():
        assert f"{browser.split('_')[0].title()} {version}" in text
