"""How long another page waits while a stranger sends 40 costly requests at once."""

import time
from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.benchmarks.load.setups import laptop
from tests.benchmarks.measure import Row, duration
from tests.benchmarks.released import ROOT, released_source
from tests.tournaments.long_work import padded_game

REQUESTS = 40
FLOODS = {
    "a game's film, each from another entry": "/games/{game}/film/?after={n}",
    "the API's schema, each with another query": "/api/v1/schema/?x={n}",
    "a game's picture, each of another moment": "/games/{game}/picture/board.png?at={n}0",
}


def timed(client, path):
    start = time.perf_counter()
    client.get(path).raise_for_status()
    return time.perf_counter() - start


def longest_wait(client, paths):
    """Of the list of events, read again and again; the flood's time; and its failures."""
    waits, start = [], time.perf_counter()
    with ThreadPoolExecutor(len(paths)) as pool:
        flood = [pool.submit(client.get, path) for path in paths]
        while not all(request.done() for request in flood):
            waits.append(timed(client, "/events/"))
            time.sleep(0.05)
    failed = sum(request.result().is_error for request in flood)
    return max(waits), time.perf_counter() - start, failed


def shown(wait, took, failed):
    return f"{duration(wait)} in {duration(took)}" + (f", {failed} failed" if failed else "")


def measured(source):
    with laptop(source) as site:
        url = f"http://127.0.0.1:{site.address.port}"
        with httpx.Client(base_url=url, timeout=300, trust_env=False) as client:
            game = client.post(
                "/api/v1/games/uploads/",
                files={"file": ("game.jsonl", padded_game())},
                headers={"Authorization": f"Bearer {site.token}"},
            ).json()["game"]["id"]
            timed(client, "/events/")
            return [
                longest_wait(client, [path.format(game=game, n=n + 1) for n in range(REQUESTS)])
                for path in FLOODS.values()
            ]


def rows():
    ours = measured(ROOT)
    with released_source() as release:
        peers = measured(release)
    for work, (wait, took, failed), peer in zip(FLOODS, ours, peers, strict=True):
        yield Row(
            work=f"another page's longest wait during {REQUESTS} requests for {work}",
            target="under 1 s",
            ours=shown(wait, took, failed),
            peer=f"release 0.1.0 {shown(*peer)}",
            met=wait < 1 and not failed,
        )
