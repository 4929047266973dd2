"""Real processes are killed, and their servers stopped, while people write. KILLS says how often.

The races between organizers are in tests/tournaments/services/test_races.py.
"""

import gzip
import itertools
import os
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing, suppress
from io import BytesIO
from pathlib import Path
from random import Random
from types import SimpleNamespace

import psycopg
import pytest
from PIL import Image

from tests.fixtures.needs import ROOT, wait_until
from tests.fixtures.servers import Postgres, Redis
from tests.fixtures.sites import FROM_CHECKOUT, Served
from tests.services.faults import KILLS, SETTINGS, Crowd, Scorer, Writer, api_client, owners_token
from tests.services.test_game_jobs import assert_checked_and_drawn, concede

# The sweeps wait minutes for a job before they take it for lost.
MINUTES_PASS = "UPDATE replays_job SET touched_at = '2020-01-01 00:00:00' WHERE status != 'done'"
RENDER_KILLS = KILLS if "KILLS" in os.environ else 1
LINUX = pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="needs Linux's /proc")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    data = tmp_path_factory.mktemp("faults") / "data"
    with Postgres() as postgres, Redis() as redis:
        env = {**SETTINGS, "DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        token = owners_token(data, env)
        web = Served(["web"], data, env).start()

        def sql(query):
            with psycopg.connect(env["DATABASE_URL"], autocommit=True) as connection:
                connection.execute(query)

        with api_client(web, token) as api:
            yield SimpleNamespace(
                postgres=postgres,
                redis=redis,
                web=web,
                api=api,
                sql=sql,
                at={"data": data, "env": env},
            )
        web.stop()


def kill_during_writes(site, api):
    crowd, rng = Crowd(api), Random(1)
    with crowd.writing():
        for _ in range(KILLS):
            time.sleep(rng.random() / 10)
            site.kill()
            site.start()
            crowd.wait_for_more()
    assert len(crowd.failures) >= KILLS
    print(f"{sum(writer.acknowledged for writer in crowd.writers)} writes, {KILLS} kills")


def kill_during_renders(api, kill, sql, times):
    sample = gzip.decompress((ROOT / "tests/samples/introductory.jsonl.gz").read_bytes())
    game = api.post("games/uploads/", files={"file": sample}).json()["game"]["id"]
    widths = itertools.count(320, 2)
    while times:
        wanted = {"form": "gif", "end": 14, "width": next(widths)}
        job = f"games/{game}/renders/{Writer(api).post(f'games/{game}/renders/', wanted)['id']}/"

        def status(job=job):
            return api.get(job).json()["status"]

        wait_until(lambda: status() != "queued", "the render to start")
        kill()
        if status() == "running":  # and not done just before the kill
            times -= 1
            sql(MINUTES_PASS)
        wait_until(lambda: status() == "done", "the render to be made again")
        with Image.open(BytesIO(api.get(f"{job}file/").content)) as picture:
            picture.seek(picture.n_frames - 1)
            assert picture.convert("RGB").width == wanted["width"]


def test_serve_is_killed_during_writes_and_during_a_render(serve, tmp_path):
    token = owners_token(tmp_path / "data", SETTINGS)
    site = serve(env=SETTINGS)

    def sql(query):
        with closing(sqlite3.connect(site.data / "runewars.sqlite3", 60)) as database, database:
            return database.execute(query).fetchall()

    with api_client(site, token) as api:
        kill_during_writes(site, api)
        kill_during_renders(api, lambda: (site.kill(), site.start()), sql, RENDER_KILLS)
    assert sql("PRAGMA integrity_check") == [("ok",)]


def test_the_web_process_is_killed_during_writes(server):
    kill_during_writes(server.web, server.api)


@LINUX
def test_a_worker_is_killed_during_a_render(server, runewars):
    """By turns the process that draws, as when memory runs out, and the whole worker."""
    for command in (["beat"], ["worker", "check"]):  # These two run the sweeps.
        runewars(*command, **server.at)
    worker, whole = runewars("worker", "render", **server.at), itertools.cycle([False, True])

    def kill():
        pid = worker.process.pid
        tasks = Path(f"/proc/{pid}/task").iterdir()
        drawing = [int(n) for task in tasks for n in (task / "children").read_text().split()]
        if restart := next(whole):
            worker.kill()
        for child in drawing:
            with suppress(ProcessLookupError):
                os.kill(child, signal.SIGKILL)
        if restart:
            worker.start()

    kill_during_renders(server.api, kill, server.sql, KILLS)


def test_redis_is_down_and_emptied_and_postgresql_restarts(server, runewars):
    for command in (["worker", "check"], ["worker", "render"], ["beat"]):
        runewars(*command, **server.at)
    assert_checked_and_drawn(concede(server.web))
    crowd = Crowd(server.api)
    with crowd.writing():
        server.redis.client.flushall()
        crowd.wait_for_more()
        server.redis.stop()
        crowd.wait_for_more()
        ended_without_redis = concede(server.web)
        assert server.api.get(f"{server.web.url}/readyz").json()["status"] == "degraded"
        server.redis.start()
        assert not crowd.failures

        server.postgres.stop()
        wait_until(lambda: crowd.failures, "a write to be refused")
        assert server.api.get(f"{server.web.url}/readyz").status_code == 503
        server.postgres.start()
    assert set(crowd.failures) == {"The database is not answering. Try again in a moment."}

    server.sql(MINUTES_PASS)
    assert_checked_and_drawn(ended_without_redis)
    server.redis.client.flushall()
    ended = concede(server.web)
    server.sql(MINUTES_PASS)
    assert_checked_and_drawn(ended)
    live = f"{server.web.url}/live/?channel={crowd.mover.channel}"
    with server.api.stream("GET", live) as stream:
        lines = stream.iter_lines()
        assert next(lines) == "event: hello"
        crowd.mover.write()
        assert "event: changed" in itertools.islice(lines, 12)


@LINUX
def test_a_full_disk_gives_a_clear_error_and_loses_nothing(tmp_path):
    """The data folder is a small disk in memory that only the site's own process has."""
    private = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*private, "true"]).returncode:
        pytest.skip("needs user namespaces, to make a small disk")
    made, data = tmp_path / "made", tmp_path / "data"
    token = owners_token(made, SETTINGS)
    data.mkdir()
    script = 'mount -t tmpfs -o size=16m disk "$1" && cp -a "$0"/. "$1" && shift && exec "$@"'
    program = [*private, "sh", "-c", script, made, data, *FROM_CHECKOUT]
    site = Served(["serve"], data, SETTINGS, program=program).start()
    filler = Path(f"/proc/{site.process.pid}/root{data}/filler")
    try:
        with api_client(site, token) as api:
            scorer = Scorer(api)
            with pytest.raises(OSError, match="No space"):
                filler.write_bytes(bytes(17 * 2**20))
            with pytest.raises(AssertionError, match="disk is full, so nothing was saved"):
                scorer.write_up_to(1000)  # The database may have room of its own for a few.
            assert api.get(f"{site.url}/events/{scorer.slug}/").status_code == 200
            filler.unlink()
            scorer.write_up_to(last := scorer.acknowledged + 2)
            assert scorer.stored() == list(range(1, last + 1))
    finally:
        site.stop()
