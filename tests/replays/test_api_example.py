import re

from tests.fixtures.prerequisites import ROOT


def test_the_documented_script_plays_a_whole_game(live_site, monkeypatch, capsys):
    page = (ROOT / "docs/games-api.md").read_text(encoding="utf-8")
    monkeypatch.setenv("SITE", live_site.url)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    exec(re.search("```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert capsys.readouterr().out.startswith("over [")
