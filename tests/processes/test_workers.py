"""Both kinds of worker, as real processes."""

import pytest

from tests.fixtures.prerequisites import wait_until

PROBE = {"DJANGO_SETTINGS_MODULE": "tests.processes.probe_settings", "RUNEWARS_SWEEP_SECONDS": "1"}


@pytest.fixture
def data(tmp_path, runewars):
    folder = tmp_path / "data"
    folder.mkdir()
    (folder / "fail").touch()
    yield folder
    (folder / "release").touch()


def assert_checks_pass_a_slow_render(data):
    wait_until((data / "checked").exists, "the check")
    assert (data / "rendering").exists()
    assert not (data / "rendered").exists()
    (data / "release").touch()
    wait_until((data / "rendered").exists, "the render")


def test_embedded_worker_sweeps_and_checks_during_a_slow_render(serve, data):
    serve(env=PROBE)
    assert_checks_pass_a_slow_render(data)


def test_embedded_worker_checks_a_real_game(runewars):
    code = (
        "from tests.processes.sample_site import *;"
        "from frontend.cli.database import open_database;"
        "from runewars_core.site.jobs.embedded_worker import *;"
        "open_database(); start_workers(); upload_and_wait_for_the_check()"
    )
    upload = runewars("manage", "shell", "-v0", "-c", code)
    assert (upload.finish(), upload.output) == (0, "verified\n")


def test_serve_works_through_redis_when_it_is_given_one(serve, redis_server, data):
    serve(env={**PROBE, "REDIS_URL": redis_server.url})
    assert_checks_pass_a_slow_render(data)
    assert redis_server.client.exists("_kombu.binding.render")


def test_workers_and_beat_do_the_same_and_outlast_a_restart_of_redis(runewars, redis_server, data):
    env = {**PROBE, "REDIS_URL": redis_server.url}
    assert runewars("sign-in-link", env=env).finish() == 0
    for command in (["worker", "check"], ["worker", "render"], ["beat"]):
        runewars(*command, env=env)
    assert_checks_pass_a_slow_render(data)
    assert redis_server.client.exists("_kombu.binding.send")

    redis_server.stop()
    redis_server.start()
    (data / "checked").unlink()
    wait_until((data / "checked").exists, "a check after the restart")


def test_a_worker_without_redis_says_what_to_run(runewars):
    worker = runewars("worker", "check")
    assert worker.finish() == 2
    assert worker.output.startswith("REDIS_URL is not set.")


ACK_IN_AN_OUTAGE = """
from runewars_core.site.jobs.celery import app
from runewars_core.site.redis_client import client
queue = app.connection_for_read().SimpleQueue("probe")
queue.channel.basic_qos(prefetch_count=1)
queue.put("task")
taken = queue.get_nowait()
client().shutdown(nosave=True)
taken.ack()
print("takes more:", queue.channel.qos.can_consume())
"""


def test_a_task_acknowledged_in_an_outage_does_not_block_the_next(runewars, redis_server):
    worker = runewars(
        "manage", "shell", "-c", ACK_IN_AN_OUTAGE, env={"REDIS_URL": redis_server.url}
    )
    worker.finish()
    assert "takes more: True" in worker.output
