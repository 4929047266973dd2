"""What would fail every page is said once, at the start."""

import re
import subprocess

import psycopg
import pytest

from tests.fixtures.prerequisites import ROOT, free_port
from tests.fixtures.servers import Postgres
from tests.fixtures.sites import Process

pytestmark = pytest.mark.slow

# Never called: each command stops before it would.
REDIS = {"REDIS_URL": "redis://127.0.0.1:9/0"}


def refusal(command, data, env=None):
    port = ["--port", free_port()] if command in ("serve", "web") else []
    process = Process([*command.split(), *port], data, env).start()
    try:
        assert process.finish() == 2, process.output
    finally:
        process.stop()
    (line,) = process.output.splitlines()
    return line


@pytest.mark.parametrize("command", ["serve", "web", "worker check"])
def test_a_broken_override_file(tmp_path, command):
    data = tmp_path / "data"
    data.mkdir()
    (data / "overrides.toml").write_text("measures.trey = 60")
    said = refusal(command, data, REDIS if "worker" in command else None)
    assert said.endswith("overrides.toml: measures.trey: no such key. Did you mean tray?")


def test_a_missing_secret_key_beside_a_database(tmp_path):
    data = tmp_path / "data"
    data.mkdir()
    (data / "runewars.sqlite3").touch()
    assert refusal("serve", data).startswith(f"{data / 'secret-key'}: the secret key")
    assert not (data / "secret-key").exists()


def test_on_a_server_with_no_locale_only_the_manuals_database_is_taken(tmp_path):
    (recipe,) = re.findall(r"-- createdb (.*)", (ROOT / "docs/hosting.md").read_text("utf-8"))
    with Postgres(encoding="SQL_ASCII") as server:
        plain = server.new_database()
        for command in ("web", "manage migrate"):
            said = refusal(command, tmp_path / "data", {"DATABASE_URL": plain})
            assert "encoding is SQL_ASCII, and must be UTF8" in said

        where = ["-h", "127.0.0.1", "-p", str(server.port), "-U", "runewars"]
        subprocess.run([server.programs / "createdb", *where, *recipe.split()], check=True)
        with psycopg.connect(plain.rpartition("/")[0] + "/runewars") as database:
            asked = database.execute(r"""SELECT upper('"Jos\u00e9"'::jsonb #>> '{}')""")
            assert asked.fetchone() == ("JOSÉ",)
