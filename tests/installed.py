"""`python -m tests.installed`: the product works away from its checkout.

It is installed from a built wheel and from a git URL, each into a new environment, and used from
another folder. This needs a package index, so CI runs it and `./run test` does not. What is
installed is the last commit.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx
from PIL import Image

from tests.fixtures.prerequisites import ROOT
from tests.fixtures.sites import Served

RESULTS = "round,player_a,score_a,player_b,score_b\n1,Ana,150,Ben,90\n1,Cy,20,Dee,200\n"


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, text=True, stdout=subprocess.PIPE).stdout


def install(source, folder):
    """Nothing but the package's own requirements, at the versions in the lock."""
    uv = (sys.executable, "-m", "uv", "--quiet")
    run(*uv, "venv", "--python", sys.executable, "venv", cwd=folder)
    lock = (ROOT / "deploy/requirements-server.txt").read_text()
    (folder / "versions.txt").write_text("\n".join(re.findall(r"(?m)^\w[^\\\n]*", lock)))
    run(*uv, "pip", "install", "--python", "venv", "-c", "versions.txt", source, cwd=folder)
    return folder / "venv/bin/runewars"


def use_the_commands(runewars, folder):
    (game,) = json.loads(run(runewars, "simulate", "--seed=1", "--out=games", "--json", cwd=folder))
    run(runewars, "verify", game["file"], cwd=folder)
    for name in ("board.png", "viewer.html"):
        run(runewars, "render", game["file"], "--out", name, cwd=folder)
    Image.open(folder / "board.png").load()
    (folder / "results.csv").write_text(RESULTS)
    standings = json.loads(run(runewars, "standings", "results.csv", "--json", cwd=folder))
    assert [row["player"] for row in standings[:2]] == ["Dee", "Ana"]


def use_the_site(runewars, folder):
    site = Served(["serve", "--demo"], folder / "data", program=[runewars], cwd=folder).start()
    try:
        assert site.wait_for("The demo (is ready|could not)").endswith("ready"), site.output
        with httpx.Client(base_url=site.url, trust_env=False, timeout=60) as client:
            home = client.get("/", headers={"Accept-Language": "es"}).text
            assert "Repasa una partida" in home
            for url in set(re.findall(r'(?:src|href)="(/(?:static|events|games)/[^"]*)"', home)):
                client.get(url).raise_for_status()
            sheet = client.get(re.findall(r'/static/[^"]+all.css', home)[0])
            assert sheet.headers["Content-Encoding"] == "gzip"
            assert "immutable" in sheet.headers["Cache-Control"]
            client.get(site.sign_in_link)
            client.post(site.sign_in_link, headers={"X-CSRFToken": client.cookies["csrftoken"]})
            imported = client.post(
                "/api/v1/events/import/",
                files={"results": ("results.csv", RESULTS)},
                data={"name": "Imported"},
                headers={"X-CSRFToken": client.cookies["csrftoken"]},
            ).raise_for_status()
            assert "Dee" in client.get(f"/events/{imported.json()['slug']}/").text
    finally:
        site.stop()


def main():
    for variable in ("PYTHONPATH", "DJANGO_SETTINGS_MODULE", "DATABASE_URL", "REDIS_URL"):
        os.environ.pop(variable, None)
    with tempfile.TemporaryDirectory(prefix="runewars-installed-") as scratch:
        clone = Path(scratch, "clone")
        run("git", "clone", "--quiet", ROOT, clone, cwd=scratch)
        run(sys.executable, "-m", "uv", "--quiet", "build", "--wheel", cwd=clone)
        sources = {"wheel": next(clone.glob("dist/*.whl")), "git": f"git+{clone.as_uri()}"}
        for name, source in sources.items():
            folder = Path(scratch, name)
            folder.mkdir()
            os.environ["RUNEWARS_DATA"] = str(folder / "data")
            runewars = install(source, folder)
            use_the_commands(runewars, folder)
            use_the_site(runewars, folder)
            print(f"Installed from {name}: the commands, the demo and an import all work.")


if __name__ == "__main__":
    main()
