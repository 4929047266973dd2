import gzip
import json
import re
import subprocess

import pytest
from django.templatetags.static import static

from runewars_core.site.web.bundling import without_comments
from runewars_core.site.web.static_files import installed
from tests.fixtures.prerequisites import ROOT, missing, program

ZIPPED = {"Accept-Encoding": "gzip, br"}


@pytest.fixture
def install(settings, tmp_path):
    """`install(text)` is an upgrade that changes one module, and a restart."""

    def install(text):
        (tmp_path / "imported.js").write_text(text)
        settings.STATICFILES_DIRS = [tmp_path]
        installed.cache_clear()

    yield install
    installed.cache_clear()


@pytest.mark.django_db
def test_all_that_a_page_loads_is_compressed_and_kept_for_good(client):
    page = client.get("/", headers={"Accept-Language": "es"}).text
    addresses = re.findall(r'(?:src|href)="([^"]+\.(?:js|css)[^"]*)"', page)
    assert any("htmx" in address for address in addresses)
    assert any("catalogue" in address for address in addresses)
    for address in addresses:
        packed = client.get(address, headers=ZIPPED)
        assert gzip.decompress(packed.content) == client.get(address).content
        assert packed["Cache-Control"] == "max-age=31536000, immutable"
        assert "Accept-Encoding" in packed["Vary"]


def test_an_upgrade_changes_the_address_even_of_a_module_that_is_only_imported(client, install):
    install("old")
    before = static("site/site.js").replace("site/site.js", "imported.js")
    tag = client.get("/static/imported.js")["ETag"]
    install("old")
    assert static("imported.js") == before, "every process gives the same address"
    assert client.get("/static/imported.js", headers={"If-None-Match": tag}).status_code == 304

    install("new")
    after = static("site/site.js").replace("site/site.js", "imported.js")
    assert after != before
    assert client.get(after).text == "new"
    for address in (before, "/static/imported.js"):
        answer = client.get(address, headers={"If-None-Match": tag})
        assert (answer.text, answer["Cache-Control"]) == ("new", "no-cache")
    assert client.get("/language/es/catalogue.js?v=1")["Cache-Control"] == "no-cache"


@pytest.mark.parametrize("name", ["../urls.py", "site/", "site/absent.js", "%00"])
def test_nothing_else_is_served(client, name):
    answer = client.get(static("") + name)
    assert (answer.status_code, answer.get("Cache-Control")) == (404, None)


def test_while_debugging_an_edit_shows_at_once(client, install, settings, tmp_path):
    settings.DEBUG = True
    install("old")
    assert client.get(static("imported.js")).text == "old"
    (tmp_path / "imported.js").write_text("new")
    answer = client.get(static("imported.js"))
    assert (answer.text, answer["Cache-Control"]) == ("new", "no-cache")


SAME_TOKENS = """
import { readFileSync } from "node:fs";
import { tokenize } from "espree";
const words = (text) => tokenize(text, { ecmaVersion: 2022, sourceType: "module", loc: true })
  .map(({ value, loc }) => `${loc.start.line} ${value}`).join();
for (const [name, written, sent] of JSON.parse(readFileSync(0))) {
  if (words(written) !== words(sent)) console.log(name);
}
"""


@pytest.mark.slow
def test_taking_out_comments_changes_no_script():
    if not (ROOT / "node_modules/espree").exists():
        missing("ESLint (npm ci)")
    written = {str(path): path.read_text("utf-8") for path in ROOT.glob("frontend/static/**/*.js")}
    written["mistaken"] = "`\n// in a string\n`"
    scripts = json.dumps([(name, text, without_comments(text)) for name, text in written.items()])
    command = [program("node"), "--input-type=module", "--eval", SAME_TOKENS]
    assert subprocess.check_output(command, cwd=ROOT, input=scripts, text=True) == "mistaken\n"
