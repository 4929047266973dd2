"""When a game ends, real workers check it and draw it."""

from io import BytesIO

import httpx
from PIL import Image

from tests.fixtures.prerequisites import wait_until


def concede(site):
    games = httpx.Client(base_url=f"{site.url}/api/v1/games/", trust_env=False, timeout=60)
    game = games.post("", json={}).json()["game"]
    games.base_url = f"{games.base_url}{game['id']}/"
    token = {"Seat-Token": game["seats"][0]["token"]}
    games.post("commands/", json={"commands": [{"command": "concede"}]}, headers=token)
    return games


def assert_checked_and_drawn(game):
    assert (
        wait_until(lambda: game.get("check/").json()["report"], "the check")["status"] == "verified"
    )
    url = wait_until(lambda: game.get("renders/").json()["renders"][0]["url"], "the picture")
    assert Image.open(BytesIO(game.get(url).content)).size == (1200, 630)


def test_the_embedded_worker_checks_and_draws(serve):
    assert_checked_and_drawn(concede(serve()))


def test_workers_check_and_draw_through_redis_even_what_ended_in_an_outage(runewars, redis_server):
    env = {"REDIS_URL": redis_server.url}
    assert runewars("sign-in-link", env=env).finish() == 0
    site = runewars("web", env=env)
    redis_server.stop()
    in_the_outage = concede(site)
    assert in_the_outage.get("").json()["game"]["finished"]
    redis_server.start()
    sweep = (
        "from datetime import timedelta; from replays.services import jobs;"
        "jobs.RESEND_AFTER = timedelta(); jobs.resend_lost()"
    )
    assert runewars("manage", "shell", "-c", sweep, env=env).finish() == 0
    afterwards = concede(site)
    assert [redis_server.client.llen(queue) for queue in ("check", "render")] == [2, 2]

    for queue in ("check", "render"):
        runewars("worker", queue, env=env)

    assert_checked_and_drawn(in_the_outage)
    assert_checked_and_drawn(afterwards)
