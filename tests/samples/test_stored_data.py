"""Every version's database, backup and files open today, with nothing lost.

CI runs the tests that use the test database on SQLite and again on PostgreSQL.
"""

import json
import zipfile
from uuid import uuid4

import pytest
from click.testing import CliRunner
from django.core.files.uploadedfile import SimpleUploadedFile

from frontend.cli import cli
from replays import workers
from replays.models import Photo, StoredGame
from replays.photos.worker import develop_photo
from runewars_core import __version__
from runewars_core.engine.cards.pack_documents import read_pack
from runewars_core.engine.gamefile import read_game
from tests.samples.earlier_database import is_behind
from tests.samples.freeze import freeze
from tests.samples.frozen_sets import SETS, content, document, each_of, every_set, holding
from tests.samples.known_values import check_event, check_league, check_site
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


@every_set
def test_an_event_file_is_restored(frozen, api, user):
    saved = eventfile.read(content(frozen / "event.runewars.json.gz"), "sample")
    event = eventfile.restore_event(user=user, key=uuid4(), saved=saved)
    api.force_authenticate(user)
    known = document(frozen / "known.json")
    check_event(lambda path: api.get(f"/api/v1/{path}").json(), event.slug, known)


@each_of(holding("league.runewars.json.gz"))
def test_a_leagues_file_is_restored(frozen, api, user, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    saved = eventfile.read(content(frozen / "league.runewars.json.gz"), "sample")
    event = eventfile.restore_event(user=user, key=uuid4(), saved=saved)
    for photo in Photo.objects.all():
        develop_photo(photo.pk)
    api.force_authenticate(user)
    known = document(frozen / "known.json")["league"]
    check_league(lambda path: api.get(f"/api/v1/{path}").json(), event.slug, known)


@each_of(holding("pack.toml"))
def test_a_packs_file_gives_the_same_cards(frozen):
    cards = read_pack(content(frozen / "pack.toml"), "pack.toml")[1]
    known = document(frozen / "known.json")["league"]
    assert [cards.pack.name, cards.upgrades["shield-wall"].cost] == known["pack"]


@pytest.mark.slow
@every_set
def test_a_game_file_is_uploaded_checked_and_given_back(frozen, api, user):
    api.force_authenticate(user)
    for path in frozen.glob("*.jsonl.gz"):
        file = SimpleUploadedFile("game.jsonl", content(path))
        made = api.post("/api/v1/games/uploads/", {"file": file}, format="multipart").json()
        game = StoredGame.objects.get(public_id=made["game"]["id"])
        workers.check_game(game.jobs.get(kind="check").pk)
        game.refresh_from_db()
        assert game.verdict in ("verified", "older-rules", "other-cards")  # One has a pack.
        given_back = api.get(f"/api/v1/games/{game.public_id}/file/").getvalue()
        assert read_game(given_back).lines == read_game(content(path)).lines
        assert api.get(game.get_absolute_url()).status_code == 200
    assert StoredGame.objects.filter(length=document(frozen / "known.json")["game"][0])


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


@pytest.fixture(params=["sqlite", "postgresql"])
def env(request):
    on_sqlite = request.param == "sqlite"
    return {} if on_sqlite else {"DATABASE_URL": request.getfixturevalue("postgres_url")}


@pytest.fixture
def run(runewars, env):
    def to_its_end(*command):
        process = runewars(*command, env=env)
        assert process.finish() == 0, process.output

    return to_its_end


def assert_nothing_is_lost(frozen, again):
    then, now = columns(frozen / "site.zip"), columns(again)
    for column, values in then.items():
        if not MIGRATED & {column, column.rpartition(".")[0]}:
            assert now.get(column) == values, column
    kinds = then["tournaments.receipt.model"]
    assert now["tournaments.receipt.model"] == [{"Entry": "Entrant"}.get(k, k) for k in kinds]


@every_set
def test_a_backup_is_restored_whole(frozen, run, runewars, env, tmp_path):
    run("restore", frozen / "site.zip")
    run("backup", tmp_path / "again.zip")
    assert_nothing_is_lost(frozen, tmp_path / "again.zip")
    check_site(runewars("serve", env=env).url, document(frozen / "known.json"))


@each_of([frozen for frozen in SETS if is_behind(frozen)])
def test_a_database_is_upgraded_in_place(frozen, run, runewars, env, tmp_path):
    make = f"from tests.samples.earlier_database import make; make({str(frozen)!r})"
    run("manage", "shell", "-v0", "-c", make)
    run("manage", "migrate")
    run("backup", tmp_path / "again.zip")
    assert_nothing_is_lost(frozen, tmp_path / "again.zip")
    check_site(runewars("serve", env=env).url, document(frozen / "known.json"))


@pytest.mark.slow
def test_a_frozen_set_is_not_replaced_unless_asked(tmp_path):
    kept = tmp_path / __version__ / "known.json"
    kept.parent.mkdir()
    kept.write_bytes(b"{}")
    result = CliRunner().invoke(freeze, ["--into", str(tmp_path)])
    assert (result.exit_code, kept.read_bytes()) == (1, b"{}")
    assert "--replace" in result.stderr
