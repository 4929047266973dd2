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
from io import BytesIO
from pathlib import Path

import httpx
from PIL import Image

from tests.fixtures.prerequisites import ROOT, wait_until
from tests.fixtures.sites import Served

RESULTS = "round,player_a,score_a,player_b,score_b\n1,Ana,150,Ben,90\n1,Cy,20,Dee,200\n"
PACK = 'name = "Club"\nupgrades.trumpets.cost = 9\n'


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, text=True, stdout=subprocess.PIPE).stdout


def install(source, folder):
    """Nothing but the package's own requirements, at the versions in the lock."""
    folder.mkdir()
    uv = (sys.executable, "-m", "uv", "--quiet")
    run(*uv, "venv", "--python", sys.executable, "venv", cwd=folder)
    lock = (ROOT / "deploy/requirements.txt").read_text()
    (folder / "versions.txt").write_text("\n".join(re.findall(r"(?m)^\w[^\\\n]*", lock)))
    run(*uv, "pip", "install", "--python", "venv", "-c", "versions.txt", source, cwd=folder)
    return folder / "venv/bin/runewars"


def files_in(folder):
    """Each installed file of ours, with its hash."""
    (record,) = folder.glob("venv/lib/*/site-packages/runewars-*.dist-info/RECORD")
    return {
        line for line in record.read_text().splitlines() if not re.match(r"\.\.|runewars-", line)
    }


def use_the_commands(runewars, folder):
    def ask(*arguments):
        return json.loads(run(runewars, *arguments, "--json", cwd=folder))

    (folder / "club.toml").write_text(PACK)
    (game,) = ask("simulate", "--seed=1", "--out=games", "--pack=club.toml")
    run(runewars, "verify", game["file"], "--pack=club.toml", cwd=folder)
    assert len(ask("coach", game["file"], "--quick")["chances"]) > 1
    for name in ("board.png", "viewer.html"):
        run(runewars, "render", game["file"], "--out", name, cwd=folder)
    Image.open(folder / "board.png").load()
    rank_a_results_file(runewars, folder)


def rank_a_results_file(runewars, folder):
    (folder / "results.csv").write_text(RESULTS)
    standings = json.loads(run(runewars, "standings", "results.csv", "--json", cwd=folder))
    assert [row["player"] for row in standings[:2]] == ["Dee", "Ana"]


def use_the_site(runewars, folder):
    site = Served(["serve", "--demo"], folder / "data", program=[runewars], cwd=folder).start()
    try:
        demo = site.wait_for("The demo (is ready|could not)", seconds=600)
        assert demo.endswith("ready"), site.output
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
            client.headers["X-CSRFToken"] = client.cookies["csrftoken"]
            use_the_api(client)
        assert "Traceback" not in site.output, site.output
    finally:
        site.stop()


def use_the_api(client):
    def post(path, **body):
        return client.post(f"/api/v1/{path}", **body).raise_for_status().json()

    results = {"results": ("results.csv", RESULTS)}
    event = post("events/import/", files=results, data={"name": "Imported"})
    assert "Dee" in client.get(f"/events/{event['slug']}/").text

    pack = post("packs/", files={"file": ("club.toml", PACK)})
    assert "Trumpets" in client.get(f"/packs/{pack['slug']}/").text

    game = post("games/", json={})["game"]
    at, seat = f"games/{game['id']}", {"Seat-Token": game["seats"][0]["token"]}
    taken = BytesIO()
    Image.new("RGB", (300, 200), "green").save(taken, "JPEG")
    photo = post(f"{at}/photos/", files={"file": ("table.jpg", taken.getvalue())}, headers=seat)
    picture = f"/api/v1/{at}/photos/{photo['id']}/picture/"
    wait_until(lambda: client.get(picture, headers=seat).status_code == 200, "the photo")
    assert Image.open(BytesIO(client.get(picture, headers=seat).content)).size == (300, 200)

    post(f"{at}/commands/", json={"commands": [{"command": "concede"}]}, headers=seat)
    wait_until(lambda: client.get(f"/api/v1/{at}/check/").json()["report"], "the check")
    post(f"{at}/coach/", headers=seat)
    wait_until(lambda: client.get(f"/api/v1/{at}/coach/").json()["job"] == "done", "the coach")


def main():
    for variable in ("PYTHONPATH", "DJANGO_SETTINGS_MODULE", "DATABASE_URL", "REDIS_URL"):
        os.environ.pop(variable, None)
    with tempfile.TemporaryDirectory(prefix="runewars-installed-") as scratch:
        clone, wheel, git = (Path(scratch, name) for name in ("clone", "wheel", "git"))
        os.environ["RUNEWARS_DATA"] = str(wheel / "data")
        run("git", "clone", "--quiet", ROOT, clone, cwd=scratch)
        run(sys.executable, "-m", "uv", "--quiet", "build", "--wheel", cwd=clone)

        runewars = install(next(clone.glob("dist/*.whl")), wheel)
        use_the_commands(runewars, wheel)
        use_the_site(runewars, wheel)
        print(
            "From a wheel: the commands, the demo, an import, a pack, a photo and the coach work."
        )

        rank_a_results_file(install(f"git+{clone.as_uri()}", git), git)
        assert files_in(git) == files_in(wheel) != set()
        print("From a git URL: the same files are installed, and the command runs.")


if __name__ == "__main__":
    main()
