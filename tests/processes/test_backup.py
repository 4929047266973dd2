import json
import sqlite3
import threading
import zipfile
from contextlib import closing

import psycopg
import pytest
from click.testing import CliRunner
from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage, default_storage
from django.db import connection

from frontend.cli import cli
from runewars_core.site.db.backup import restore_backup, write_backup
from runewars_core.site.models import User
from tests.tournaments.event_day import small_event
from tournaments.models import Event


def contents(path):
    with zipfile.ZipFile(path) as archive:
        return {
            name: [json.loads(line) for line in archive.open(name)]
            if name.startswith("tables/")
            else archive.read(name)
            for name in archive.namelist()
            if name != "manifest.json"
        }


def test_a_laptops_data_moves_to_postgresql_unchanged(runewars, postgres_url, tmp_path):
    def run(*arguments, **site):
        process = runewars(*arguments, **site)
        assert process.finish() == 0, process.output
        return process.output

    def sample(code, **site):
        return run("manage", "shell", "-v0", "-c", f"{imports}; {code}", **site)

    imports = "from tests.processes.sample_site import *; from frontend.cli.database import *"
    storage = {
        "BACKEND": "django.core.files.storage.FileSystemStorage",
        "OPTIONS": {"location": str(tmp_path / "elsewhere")},
    }
    env = {"DATABASE_URL": postgres_url, "RUNEWARS_STORAGE": json.dumps(storage)}
    server = {"data": tmp_path / "server", "env": env}
    before = sample("open_database(); fill(); show()")
    run("backup", tmp_path / "laptop.zip")
    run("restore", tmp_path / "laptop.zip", **server)
    run("backup", tmp_path / "server.zip", **server)

    assert contents(tmp_path / "server.zip") == contents(tmp_path / "laptop.zip")
    assert (tmp_path / "elsewhere/pictures/final.png").exists()
    # Filling it again shows that new rows get new ids.
    assert sample("fill(); show()", **server) == before
    assert json.loads(before)[1][0][:2] == ["Ana", 17]
    keys = {(tmp_path / site / "secret-key").read_text() for site in ("data", "server")}
    assert len(keys) == 1
    with psycopg.connect(postgres_url) as database, pytest.raises(psycopg.IntegrityError):
        database.execute("DELETE FROM tournaments_historyentry")


def test_a_backup_from_an_older_version_is_upgraded(runewars, tmp_path):
    """A site that has only its accounts' migrations stands in for the older version."""
    new = tmp_path / "new"
    code = "User.objects.create_user('ardus')"
    assert runewars("manage", "migrate", "site").finish() == 0
    assert runewars("manage", "shell", "-c", code).finish() == 0
    assert runewars("backup", tmp_path / "old.zip").finish() == 0
    assert ENTRANTS not in contents(tmp_path / "old.zip")
    assert runewars("restore", tmp_path / "old.zip", data=new).finish() == 0
    with closing(sqlite3.connect(new / "runewars.sqlite3")) as database:
        assert database.execute("SELECT username FROM site_user").fetchall() == [("ardus",)]
        assert database.execute("SELECT * FROM tournaments_entrant").fetchall() == []


@pytest.fixture
def backup(transactional_db, user, tmp_path, settings):
    settings.MEDIA_ROOT = tmp_path / "files"
    small_event(user)
    write_backup(tmp_path / "site.zip", lambda *_: None)
    return tmp_path / "site.zip"


def restore(path, *options):
    return CliRunner().invoke(cli, ["restore", str(path), *options])


def test_a_backup_is_one_moment_and_holds_up_no_writer(backup, user, tmp_path):
    def write():
        Event.objects.update(name="Renamed")
        User.objects.update(display_name="Renamed")
        connection.close()

    def between_tables(done, total):
        if done == 0:
            writer = threading.Thread(target=write)
            writer.start()
            writer.join()

    write_backup(tmp_path / "during.zip", between_tables)
    assert Event.objects.get().name == "Renamed"
    assert contents(tmp_path / "during.zip") == contents(backup)


def test_a_failed_backup_leaves_the_earlier_file(backup):
    def interrupt(done, total):
        raise KeyboardInterrupt

    earlier = backup.read_bytes()
    with pytest.raises(KeyboardInterrupt):
        write_backup(backup, interrupt)
    assert backup.read_bytes() == earlier
    assert not list(backup.parent.glob("*.part"))


def test_a_folder_that_refuses_a_backup_is_named(backup, monkeypatch):
    def refuse(name, *_):
        raise PermissionError(13, "Permission denied", name)

    with monkeypatch.context() as patch:
        patch.setattr("os.open", refuse)  # Root may write anywhere.
        result = CliRunner().invoke(cli, ["backup", str(backup)])
    assert result.exit_code == 2
    assert result.stderr == f"{backup.parent}: nothing can be written here: Permission denied.\n"


@pytest.mark.slow
def test_restoring_over_data_must_be_asked_for(backup, user, tmp_path):
    small_event(user, rounds=1)
    refused = restore(backup)
    assert (refused.exit_code, Event.objects.count()) == (2, 2)
    assert "--replace" in refused.stderr

    assert restore(backup, "--replace").exit_code == 0
    write_backup(tmp_path / "after.zip", lambda *_: None)
    assert contents(tmp_path / "after.zip") == contents(backup)


@pytest.mark.slow
def test_a_restore_that_fills_the_disk_keeps_the_sites_files_and_adds_none(
    backup, settings, monkeypatch
):
    default_storage.save("kept.png", ContentFile(b"kept"))
    for name in ("new", "kept", "last"):
        rewritten(backup, f"files/{name}.png", lambda _, name=name: name.encode())
    save = FileSystemStorage._save

    def until_full(storage, name, content):
        if name != "new.png":
            raise OSError(28, "No space left on device")
        return save(storage, name, content)

    monkeypatch.setattr(FileSystemStorage, "_save", until_full)
    with pytest.raises(OSError, match="No space"):
        restore_backup(backup, lambda *_: None, replace=True)
    assert {f.name: f.read_bytes() for f in settings.MEDIA_ROOT.iterdir()} == {"kept.png": b"kept"}


@pytest.mark.slow
def test_a_restore_that_is_stopped_during_its_upgrade_has_kept_the_secret_key(
    backup, settings, tmp_path, monkeypatch
):
    def interrupt():
        raise KeyboardInterrupt

    settings.DATA_DIR = tmp_path
    monkeypatch.setattr("frontend.cli.restore.open_database", interrupt)
    assert restore(backup, "--replace").exit_code != 0
    assert (tmp_path / "secret-key").read_text() == settings.SECRET_KEY


def rewritten(path, name, change):
    with zipfile.ZipFile(path) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    members[name] = change(members.get(name))
    with zipfile.ZipFile(path, "w") as archive:
        for member, content in members.items():
            archive.writestr(member, content)


ENTRANTS = "tables/tournaments.entrant.jsonl"
DAMAGE = {
    "not a zip file": lambda path: path.write_bytes(path.read_bytes()[:2000]),
    "wrong number of rows": lambda path: rewritten(path, ENTRANTS, lambda b: b.splitlines()[0]),
    "JSON is malformed": lambda path: rewritten(path, ENTRANTS, lambda b: b + b"]"),
    "newer version": lambda path: rewritten(
        path, "manifest.json", lambda b: b.replace(b"0002_purge_permit", b"0099_future")
    ),
    "path traversal": lambda path: rewritten(path, "files/../outside", lambda _: b""),
    "cannot be unpacked": lambda path: path.write_bytes(
        path.read_bytes()[:100] + path.read_bytes()[200:]
    ),
    "not a whole Runewars backup": lambda path: rewritten(
        path, ENTRANTS, lambda b: b.replace(b"\n[", b"\n[" + b"9" * 19, 1)
    ),
    "No such file": lambda path: path.unlink(),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_bad_backup_gets_one_message_and_changes_nothing(backup, cause):
    Event.objects.update(name="Newer")
    DAMAGE[cause](backup)
    result = restore(backup, "--replace")
    assert result.exit_code == 2
    assert result.stderr.startswith(f"{backup}: ")
    assert cause in result.stderr
    assert Event.objects.get().name == "Newer"
    assert Event.objects.get().entrants.count() == 5
