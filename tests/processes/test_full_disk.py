"""The database is on a small disk in memory, which only its own process has."""

import shutil
import subprocess

import psycopg
import pytest

from tests.fixtures.servers import Postgres
from tests.fixtures.sites import FROM_CHECKOUT, Served
from tests.processes.concurrent_writers import SETTINGS, Scorer, api_client, owners_token

pytestmark = pytest.mark.slow

MEGABYTES = 24
MOUNT = f'mount -t tmpfs -o size={MEGABYTES}m,mode=700 disk "$0"'
PRIVATELY = ["unshare", "--map-current-user", "--keep-caps", "--mount"]


@pytest.fixture(autouse=True)
def _namespaces():
    if not shutil.which("unshare") or subprocess.run([*PRIVATELY, "true"]).returncode:
        pytest.skip("needs Linux's user namespaces, to make a small disk")


def assert_a_clear_error_and_no_loss(site, token, pid, disk, **owner):
    filler = f"/proc/{pid}/root{disk}/filler"
    with api_client(site, token) as api:
        scorer = Scorer(api)
        fill = ["dd", "if=/dev/zero", f"of={filler}", "bs=1M", f"count={MEGABYTES}"]
        assert subprocess.run(fill, **owner, capture_output=True).returncode
        with pytest.raises(AssertionError, match="disk is full, so nothing was saved"):
            scorer.write_up_to(1000)  # The database may have room of its own for a few.
        assert api.get(f"{site.url}/events/{scorer.slug}/").status_code == 200
        subprocess.run(["rm", filler], **owner, check=True)
        scorer.write_up_to(last := scorer.acknowledged + 2)
        assert scorer.stored() == list(range(1, last + 1))


def test_a_laptops_disk_is_full(tmp_path):
    made, data = tmp_path / "made", tmp_path / "data"
    token = owners_token(made, SETTINGS)
    data.mkdir()
    script = f'{MOUNT} && cp -a "$1"/. "$0" && shift && exec "$@"'
    program = [*PRIVATELY, "sh", "-c", script, data, made, *FROM_CHECKOUT]
    site = Served(["serve"], data, SETTINGS, program=program).start()
    try:
        assert_a_clear_error_and_no_loss(site, token, site.process.pid, data)
    finally:
        site.stop()


def test_the_disk_of_postgresqls_tables_is_full(runewars, tmp_path):
    with Postgres() as postgres:
        disk = postgres.folder / "disk"
        disk.mkdir()
        postgres.stop()
        postgres.start(within=[*PRIVATELY, "sh", "-c", f'{MOUNT} && exec "$@"', disk])
        with psycopg.connect(postgres.new_database(), autocommit=True) as connection:
            connection.execute(f"CREATE TABLESPACE small LOCATION '{disk}'")
        env = {**SETTINGS, "DATABASE_URL": postgres.new_database("small")}
        token = owners_token(tmp_path / "data", env)
        pid = (postgres.folder / "data/postmaster.pid").read_text().split()[0]
        assert_a_clear_error_and_no_loss(
            runewars("serve", env=env), token, pid, disk, **postgres.owner
        )
