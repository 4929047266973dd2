"""The longest that another event's write waits during the largest work that the limits allow.

`LONG_WORK_SCALE=0.1` runs a tenth of each size.
"""

import os
import threading
import time
from contextlib import contextmanager
from uuid import uuid4

import httpx

from tests.benchmarks.load.setups import laptop
from tests.benchmarks.measure import Row, duration
from tests.benchmarks.released import ROOT, released_source
from tests.fixtures.prerequisites import wait_until
from tests.fixtures.sites import Process
from tests.tournaments.long_work import history_sheet, padded_game, results_sheet, roster_sheet

SCALE = float(os.environ.get("LONG_WORK_SCALE", "1"))
PLAYERS, ENTRIES, EVENTS, POOLS = (round(most * SCALE) for most in (2000, 20_000, 500, 16))
ROUNDS, GAMES = 30, 40
TENTH = max(PLAYERS // 10, 2 * ROUNDS)  # enough that nobody meets twice


class Organizer:
    def __init__(self, site):
        self.site, self.url = site, f"http://127.0.0.1:{site.address.port}"
        self.client, self.waits = self.new_client(), {}
        self.other = self.new_event()

    def new_client(self):
        headers = {"Authorization": f"Bearer {self.site.token}"}
        cookies = {"sessionid": self.site.session}
        options = {"headers": headers, "cookies": cookies, "timeout": 900, "trust_env": False}
        return httpx.Client(base_url=f"{self.url}/api/v1/", **options)

    def ask(self, method, path, **options):
        key = {"Idempotency-Key": str(uuid4())}
        answer = self.client.request(method, path, headers=key, **options)
        assert answer.is_success, f"{method} {path}: {answer.text[:500]}"
        return answer

    def send(self, path, field, content, file="file.csv", **data):
        return self.ask("POST", path, files={field: (file, content)}, data=data).json()

    def new_event(self, **settings):
        made = self.ask("POST", "events/", json={"name": "Open", **settings})
        return f"events/{made.json()['slug']}/"

    @contextmanager
    def during(self, work):
        """Another event is written to twenty times a second. A refusal counts for its wait."""
        over, waits = threading.Event(), []

        def write():
            with self.new_client() as client:
                while not (waits and over.wait(0.05)):
                    start = time.perf_counter()
                    answer = client.patch(self.other, json={"venue": f"Hall {len(waits)}"})
                    waits.append((time.perf_counter() - start, answer.status_code))

        writer, start = threading.Thread(target=write), time.perf_counter()
        writer.start()
        try:
            yield
        finally:
            over.set()
            writer.join()
        refused = sum(status != 200 for _wait, status in waits)
        self.waits[work] = max(waits)[0], time.perf_counter() - start, refused


def in_every_release(organizer, source, game):
    ask, send, during = organizer.ask, organizer.send, organizer.during
    sheet, size = results_sheet(PLAYERS, ROUNDS), f"{PLAYERS:,} players over {ROUNDS} rounds"
    with during(f"importing {size}"):
        slug = send("events/import/", "results", sheet, name="Big")["slug"]
    with during("saving that event's file"):
        saved = ask("GET", f"events/{slug}/file/").content
    with during("restoring that file"):
        send("events/restore/", "file", saved, "event.json")
    # A page for each of 2,000 players takes minutes, and the zip takes no lock at any size.
    tenth = send("events/import/", "results", results_sheet(TENTH, ROUNDS), name="Tenth")
    with during(f"the static site's zip of {TENTH} players over {ROUNDS} rounds"):
        ask("GET", f"{organizer.url}/events/{tenth['slug']}/publishing/site.zip")
    with during("a backup of the site, with those events"):
        data, env = organizer.site.data, {"PYTHONPATH": str(source)}
        backup = Process(["backup", data.with_name("backup.zip")], data, env, cwd=source).start()
        assert backup.finish() == 0, backup.output
    with during("erasing a name from the largest event"):
        ask("POST", f"events/{slug}/players/1/erase/")
    with during("deleting the largest event"):
        ask("DELETE", f"events/{slug}/")
    event, roster = organizer.new_event(), roster_sheet(PLAYERS)
    with during(f"a roster of {PLAYERS:,} lists"):
        send(f"{event}roster/", "file", roster)
    with during("checking those lists again"):
        ask("PATCH", event, json={"points_limit": 100})
        if source == ROOT:  # on a worker
            wait_until(lambda: "lists-checked" in ask("GET", f"{event}history/").text, "the check")
    with during(f"uploading a game of {ENTRIES:,} entries"):
        stored = send("games/uploads/", "file", game, "game.jsonl")
    assert stored["entries"] == ENTRIES, stored


def since_the_release(organizer):
    league = organizer.new_event(kind="league", pools=POOLS)
    organizer.send(f"{league}roster/", "file", roster_sheet(30 * POOLS, lists=False))
    with organizer.during(f"drafting a league of {30 * POOLS} players, and drafting it again"):
        organizer.ask("POST", f"{league}pair/")
        organizer.ask("POST", f"{league}rounds/1/pair-again/")
    for work, games in [
        (f"a history sheet of {EVENTS} events", 1),
        (f"adding {EVENTS * (GAMES - 1):,} games to those events", GAMES),
    ]:
        sheet = history_sheet(EVENTS, games)
        with organizer.during(work):
            added = organizer.send("events/import/", "results", sheet)
        assert added["new_games"] == EVENTS * max(games - 1, 1), added


def waits(source, game):
    with laptop(source) as site:
        organizer = Organizer(site)
        if source == ROOT:
            since_the_release(organizer)
        in_every_release(organizer, source, game)
        return organizer.waits


def shown(wait, took, refused):
    return f"{duration(wait)} in {duration(took)}" + (f", {refused} refused" if refused else "")


def rows():
    game = padded_game(ENTRIES)
    ours = waits(ROOT, game)
    with released_source() as release:
        peer = waits(release, game)
    for work, (wait, _took, refused) in ours.items():
        yield Row(
            work=f"another event's longest write during {work}",
            target="under 1 s",
            ours=shown(*ours[work]),
            peer=f"release 0.1.0 {shown(*peer[work])}" if work in peer else "",
            met=wait < 1 and not refused,
        )
