"""Real processes are killed, and their servers stopped, while people write. KILLS says how often.

A full disk is in test_full_disk.py, and the races between organizers are in
tests/tournaments/services/test_races.py.
"""

import gzip
import itertools
import json
import os
import signal
import sqlite3
import time
from contextlib import closing, suppress
from functools import partial
from io import BytesIO
from pathlib import Path
from random import Random
from types import SimpleNamespace

import psycopg
import pytest
from PIL import Image

from runewars_core.site.live.hub import REDIS_TOPIC, now
from tests.fixtures.prerequisites import ROOT, wait_until
from tests.fixtures.servers import Postgres, Redis
from tests.fixtures.sites import Served
from tests.processes.concurrent_writers import (
    KILLS,
    SETTINGS,
    Crowd,
    Mover,
    Writer,
    api_client,
    owners_token,
)
from tests.processes.interrupted_imports import Importer, history, league_file, restore, results
from tests.processes.test_game_jobs import assert_checked_and_drawn, concede
from tests.samples.frozen_sets import SETS

# Two tests make a file in the test database. All are marked, so that they run together.
pytestmark = [pytest.mark.slow, pytest.mark.django_db, pytest.mark.one_database]

# The sweeps wait minutes for a job before they take it for lost.
MINUTES_PASS = "UPDATE replays_job SET touched_at = '2020-01-01 00:00:00' WHERE status != 'done'"
PHOTOS_WAIT = "UPDATE replays_photo SET touched_at = '2020-01-01 00:00:00'"
RENDER_KILLS = IMPORT_KILLS = KILLS if "KILLS" in os.environ else 1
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
                cursor = connection.execute(query)
                return cursor.fetchall() if cursor.description else []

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


@pytest.fixture
def leagues_restore(user, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "sample"
    return partial(restore, league_file(user))


def kill_during_imports(importer, *uploads):
    for number in range(IMPORT_KILLS):
        importer.kill_during(uploads[number % len(uploads)], stage=number // len(uploads))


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
    return crowd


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


def test_serve_is_killed_during_imports_writes_and_a_render(serve, tmp_path, leagues_restore):
    token = owners_token(tmp_path / "data", SETTINGS)
    site = serve(env=SETTINGS)

    def sql(query):
        with closing(sqlite3.connect(site.data / "runewars.sqlite3", 60)) as database, database:
            return database.execute(query).fetchall()

    with api_client(site, token) as api:
        kill_during_imports(Importer(site, api, sql), leagues_restore, history, results)
        crowd = kill_during_writes(site, api)
        sql(PHOTOS_WAIT)
        crowd.photographer.assert_developed()
        kill_during_renders(api, lambda: (site.kill(), site.start()), sql, RENDER_KILLS)
    assert sql("PRAGMA integrity_check") == [("ok",)]


KILLED_RESTORE = """
import os, signal
from runewars_core.site.db.backup import restore_backup
def report(done, total):
    if done == total - 1:
        os.kill(os.getpid(), signal.SIGKILL)
restore_backup({path!r}, report, replace=False)
"""


@LINUX
def test_a_backups_restore_is_killed_at_its_last_table(server, runewars):
    env = {"DATABASE_URL": server.postgres.new_database()}
    code = KILLED_RESTORE.format(path=str(SETS[0] / "site.zip"))
    killed = runewars("manage", "shell", "-c", code, env=env)
    assert killed.finish() == -signal.SIGKILL, killed.output
    with psycopg.connect(env["DATABASE_URL"]) as database:
        for table in ("site_user", "tournaments_event", "replays_logentry", "purge_permit"):
            assert database.execute(f"SELECT count(*) FROM {table}").fetchone() == (0,)


def test_the_web_process_is_killed_during_writes(server):
    kill_during_writes(server.web, server.api)


@LINUX
def test_an_import_is_killed_and_then_a_worker_during_a_render(server, runewars, leagues_restore):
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

    importer = Importer(server.web, server.api, server.sql, server.redis.client.flushall)
    kill_during_imports(importer, history, leagues_restore, results)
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
    server.sql(PHOTOS_WAIT)
    crowd.photographer.assert_developed()
    server.redis.client.flushall()
    ended = concede(server.web)
    server.sql(MINUTES_PASS)
    assert_checked_and_drawn(ended)


def test_a_viewer_on_another_web_process_hears_of_moves_made_without_redis(server, runewars):
    other, mover = runewars("web", **server.at), Mover(server.api)
    with server.api.stream("GET", f"{other.url}/live/?channel={mover.channel}") as stream:
        lines = stream.iter_lines()

        def hears_of_a_move():
            before = now()
            mover.write_up_to(mover.acknowledged + 1)
            # Three lines to a ping, so this gives up within a minute.
            news = (line for line in itertools.islice(lines, 18) if line.startswith("data:"))
            return any(json.loads(line[5:]).get(mover.channel, 0) >= before for line in news)

        assert next(lines) == "event: hello"
        next(lines)
        assert hears_of_a_move()
        server.redis.stop()
        assert hears_of_a_move()
        server.redis.start()
        wait_until(lambda: server.redis.client.pubsub_numsub(REDIS_TOPIC)[0][1] == 2, "both")
        assert hears_of_a_move()
