"""Every version's event file, results files and backup open today, with nothing lost."""

import json
import zipfile
from uuid import uuid4

import httpx
import pytest
from click.testing import CliRunner

from frontend.cli import cli
from runewars_core import __version__
from tests.samples.freeze import freeze
from tests.samples.frozen_sets import content, document, every_set
from tournaments import eventfile

# Tables ("app.model") and columns ("app.model.column") that a migration has since rewritten.
MIGRATED = {"tournaments.receipt.model"}
# Models and columns that a migration has since renamed, by their earlier names.
RENAMED = {
    "replays.game": "replays.storedgame",
    "tournaments.entry": "tournaments.entrant",
    "tournaments.entry_seats": "tournaments.entrant_seats",
    "publishing.pseudonym": "tournaments.pseudonym",
    "entry_id": "entrant_id",
}


def check_event(get, slug, known):
    """`get(path)` reads the API as the organizer. Gives the id of the recorded game."""

    def rows(path):
        return get(f"events/{slug}/{path}/")["results"]

    assert get(f"events/{slug}/")["name"] == known["event"]
    assert [[r["player"], r["tp"], r["mov"], r["sos"]] for r in rows("standings")] == known[
        "standings"
    ]
    lists = {p["name"]: [p["army_text"], p["army_points"]] for p in rows("players") if p["army"]}
    assert lists == known["lists"]
    tables = rows("tables")
    (corrected,) = [t for t in tables if t["result"] and t["result"]["version"] > 1]
    versions = sorted(rows(f"tables/{corrected['id']}/versions"), key=lambda v: v["version"])
    assert [[v["score_a"], v["score_b"], v["reason"]] for v in versions] == known["correction"]
    (game,) = [table["game"] for table in tables if table["game"]]
    view = get(f"games/{game}/view/")
    assert [view["sequence"], view["scores"]] == known["game"]
    return game


@every_set
def test_an_event_file_is_restored(frozen, api, user):
    saved = eventfile.read(content(frozen / "event.runewars.json.gz"), "sample")
    event = eventfile.restore_event(user=user, key=uuid4(), saved=saved)
    api.force_authenticate(user)
    known = document(frozen / "known.json")
    check_event(lambda path: api.get(f"/api/v1/{path}").json(), event.slug, known)


@every_set
@pytest.mark.parametrize("form", ["csv", "json", "xlsx"])
def test_a_results_file_ranks_the_same(frozen, form):
    result = CliRunner().invoke(cli, ["standings", str(frozen / f"results.{form}"), "--json"])
    ranked = [[r["player"], r["tp"], r["mov"], r["sos"]] for r in json.loads(result.stdout)]
    assert ranked == document(frozen / "known.json")["standings"]


def columns(backup):
    """Every value in a backup, by "app.model.column"."""
    found = {}
    with zipfile.ZipFile(backup) as archive:
        for name in archive.namelist():
            if name.startswith("tables/"):
                table = name.removeprefix("tables/").removesuffix(".jsonl")
                table = RENAMED.get(table, table)
                headings, *rows = map(json.loads, archive.read(name).splitlines())
                for place, heading in enumerate(headings):
                    found[f"{table}.{RENAMED.get(heading, heading)}"] = [row[place] for row in rows]
    return found


@every_set
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_backup_is_restored_whole(frozen, database, runewars, request, tmp_path):
    env = {} if database == "sqlite" else {"DATABASE_URL": request.getfixturevalue("postgres_url")}
    for command in (("restore", frozen / "site.zip"), ("backup", tmp_path / "again.zip")):
        process = runewars(*command, env=env)
        assert process.finish() == 0, process.output
    now = columns(tmp_path / "again.zip")
    for column, values in columns(frozen / "site.zip").items():
        if not MIGRATED & {column, column.rpartition(".")[0]}:
            assert now.get(column) == values, column
    kinds = columns(frozen / "site.zip")["tournaments.receipt.model"]
    assert now["tournaments.receipt.model"] == [{"Entry": "Entrant"}.get(k, k) for k in kinds]

    known = document(frozen / "known.json")
    at = known["addresses"]
    with httpx.Client(base_url=runewars("serve", env=env).url, trust_env=False) as client:

        def get(path):
            headers = {"Authorization": f"Bearer {at['token']}"}
            return client.get(f"/api/v1/{path}", headers=headers).raise_for_status().json()

        assert get("me/")["username"] == known["account"]
        game = check_event(get, at["event"], known)
        assert [note["text"] for note in get(f"games/{game}/notes/")["notes"]] == [known["note"]]
        season = get(f"seasons/{at['season']}/table/")["results"]
        assert [[row["player"], row["points"]] for row in season] == known["season"]
        assert get(f"games/{at['unfinished_game']}/view/")["decisions"][0]["form"] == "orders"
        assert known["event"] in client.get(at["private_link"], follow_redirects=True).text


@pytest.mark.slow
def test_a_frozen_set_is_not_replaced_unless_asked(tmp_path):
    kept = tmp_path / __version__ / "known.json"
    kept.parent.mkdir()
    kept.write_bytes(b"{}")
    result = CliRunner().invoke(freeze, ["--into", str(tmp_path)])
    assert (result.exit_code, kept.read_bytes()) == (1, b"{}")
    assert "--replace" in result.stderr
