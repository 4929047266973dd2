"""What the fault tests share: a real site, and people writing to each kind of thing on it."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from io import BytesIO
from uuid import uuid4

import httpx
from PIL import Image

from replays.services.photos import MOST_PHOTOS
from tests.fixtures.prerequisites import wait_until
from tests.fixtures.sites import Process
from tests.replays.photo_files import made_up

KILLS = int(os.environ.get("KILLS", 2))
SETTINGS = {
    "RUNEWARS_SWEEP_SECONDS": "1",
    "RUNEWARS_WRITES_PER_MINUTE": "1000000",
}
_PREPARE = (
    "from uuid import uuid4; from frontend.cli.database import open_database;"
    "from runewars_core.site.accounts import people, tokens; open_database();"
    "print(tokens.create_token(user=people.first_owner(), name='test', key=uuid4()))"
)


def owners_token(data, env):
    """Make the database and its owner."""
    shell = Process(["manage", "shell", "-v0", "-c", _PREPARE], data, env).start()
    assert shell.finish() == 0, shell.output
    return shell.output.split()[-1]


def api_client(site, token):
    headers = {"Authorization": f"Bearer {token}"}
    return httpx.Client(
        base_url=f"{site.url}/api/v1/", headers=headers, trust_env=False, timeout=90
    )


class Writer:
    """Like a phone, it sends each write again, with the same key, until it is acknowledged."""

    def __init__(self, api):
        self.api, self.acknowledged, self.failures = api, 0, []

    def post(self, path, body=None):
        return self.send("POST", path, json=body or {})

    def send(self, method, path, headers=None, **content):
        headers = {"Idempotency-Key": str(uuid4()), **(headers or {})}

        def sent():
            try:
                response = self.api.request(method, path, headers=headers, **content)
            except httpx.TransportError as error:
                self.failures.append(error)
                return None
            if response.status_code == 503:
                self.failures.append(response.json()["error"]["message"])
                return None
            if response.status_code == 429:  # Nobody saves packs or photos this fast.
                return None
            assert response.is_success, response.text
            return [response.json()]

        return wait_until(sent, f"an answer from {path}", 300)[0]

    def write_up_to(self, count):
        while self.acknowledged < count:
            self.write()
            self.acknowledged += 1

    def rows(self, path):
        while path:
            page = self.api.get(path).json()
            yield from page["results"]
            path = page["next"]


class Scorer(Writer):
    """Corrects one table's result again and again, each time to a score of its own."""

    def __init__(self, api):
        super().__init__(api)
        self.slug = self.post("events/", {"name": "Scored"})["slug"]
        event = f"events/{self.slug}/"
        for name in ("Ana", "Ben"):
            self.post(f"{event}players/", {"name": name})
        self.post(f"{event}pair/")
        self.post(f"{event}rounds/1/publish/")
        (table,) = self.rows(f"{event}tables/")
        self.table, self.version = f"{event}tables/{table['id']}/", table["version"]

    def write(self):
        score = self.acknowledged + 1
        body = {"score_a": score, "score_b": 0, "version": self.version, "reason": "Recounted"}
        self.version = self.post(f"{self.table}result/", body)["version"]

    def stored(self):
        scores = sorted(row["score_a"] for row in self.rows(f"{self.table}versions/"))
        history = self.rows(f"events/{self.slug}/history/")
        assert sum(row["action"].startswith("result-") for row in history) == len(scores)
        return scores


class Founder(Writer):
    """Makes events: nothing but the retry key stops one of them from being made twice."""

    def __init__(self, api):
        super().__init__(api)
        self.name = uuid4().hex

    def write(self):
        self.post("events/", {"name": f"{self.name} {self.acknowledged + 1}"})

    def stored(self):
        events = self.rows(f"events/?name__icontains={self.name}")
        return sorted(int(event["name"].split()[1]) for event in events)


class Mover(Writer):
    """Nudges a unit in a game that is recorded at a table, each time to a place of its own."""

    def __init__(self, api):
        super().__init__(api)
        game = self.post("games/", {"settings": {"mode": "table"}})["game"]
        self.path, self.channel = f"games/{game['id']}/", game["channel"]
        units = api.get(f"{self.path}view/").json()["board"]["units"]
        self.unit, self.pose = next((key, unit["pose"]) for key, unit in units.items())

    def write(self):
        pose = [self.pose[0] + (self.acknowledged + 1) / 100, *self.pose[1:]]
        change = {"change": "move-unit", "unit": self.unit, "pose": pose}
        self.post(
            f"{self.path}commands/", {"commands": [{"command": "adjust", "changes": [change]}]}
        )

    def stored(self):
        entries = self.api.get(f"{self.path}entries/?after=1").json()["entries"]
        moves = [e for entry in entries for e in entry["events"] if e["event"] == "unit-moved"]
        return [round((move["pose"][0] - self.pose[0]) * 100) for move in moves]


class Photographer(Writer):
    """Uploads photos with no time taken, which only the retry key stops from being kept twice."""

    def __init__(self, api):
        super().__init__(api)
        self.albums, self.numbers = [], {}

    def write(self):
        if self.acknowledged % (MOST_PHOTOS // 2) == 0:
            game = self.post("games/", {"settings": {"mode": "table"}})["game"]
            self.albums.append(f"games/{game['id']}/photos/")
        number = self.acknowledged + 1
        photo = self.send("POST", self.albums[-1], files={"file": made_up(size=(number + 1, 2))})
        self.numbers[photo["id"]] = number

    def photos(self):
        return [photo for album in self.albums for photo in self.rows(album)]

    def stored(self):
        return sorted(self.numbers.get(photo["id"], 0) for photo in self.photos())

    def assert_developed(self):
        wait_until(lambda: all(p["url"] or p["error"] for p in self.photos()), "the pictures")
        for photo in self.photos():
            assert not photo["error"]
            with Image.open(BytesIO(self.api.get(photo["url"]).content)) as picture:
                assert picture.convert("RGB").width == self.numbers[photo["id"]] + 1


class Amender(Writer):
    """Amends the result of a game that is over, each time to a score of its own."""

    def __init__(self, api):
        super().__init__(api)
        game = self.post("games/", {"settings": {"mode": "table"}})["game"]
        self.path = f"games/{game['id']}/"
        ending = {"command": "declare-result", "result": self.result(1000)}
        self.post(f"{self.path}commands/", {"commands": [ending]})

    def result(self, score):
        return {"winner": 0, "scores": [score, 0], "ending": "time"}

    def write(self):
        edit = {"edit": "correct-result", "result": self.result(self.acknowledged + 1)}
        self.post(f"{self.path}amendments/", {"edit": edit})

    def stored(self):
        entries = self.api.get(f"{self.path}entries/?after=1").json()["entries"]
        amends = [e["command"] for e in entries if (e["command"] or {}).get("command") == "amend"]
        assert self.api.get(f"{self.path}view/").json()["scores"] == [len(amends), 0]
        return [amend["result"]["scores"][0] for amend in amends]


class PackMaker(Writer):
    """Saves a pack again and again, each time with a description of its own."""

    def __init__(self, api):
        super().__init__(api)
        self.path = f"packs/{self.post('packs/', {'name': 'House rules'})['slug']}/"

    def write(self):
        number = self.acknowledged + 1
        changes = {"upgrades": {"shield-wall": {"cost": number % 20}}}
        self.send("PATCH", self.path, json={"description": str(number), "changes": changes})

    def stored(self):
        numbers = range(2, self.api.get(self.path).json()["version"] + 1)
        versions = (self.api.get(self.path, params={"version": n}).json() for n in numbers)
        return [int(version["description"]) for version in versions]


class LeagueReporter(Writer):
    """A fixture's two players report it by turns, each time with a score of its own."""

    def __init__(self, api):
        super().__init__(api)
        self.event = f"events/{self.post('events/', {'name': 'Winter', 'kind': 'league'})['slug']}/"
        self.keys = [self.post(f"{self.event}players/", {"name": n})["key"] for n in ("Ana", "Ben")]
        self.post(f"{self.event}pair/")
        self.post(f"{self.event}rounds/1/publish/")
        (fixture,) = self.rows(f"{self.event}tables/")
        self.fixture = f"{self.event}tables/{fixture['id']}/"

    def write(self):
        score = self.acknowledged + 1
        player = {"Authorization": "", "Player-Key": self.keys[score % 2]}
        self.send("POST", f"{self.fixture}report/", player, json={"score_a": score, "score_b": 0})

    def stored(self):
        history = self.rows(f"{self.event}history/")
        reported = (row["details"]["new"] for row in history if row["action"] == "result-reported")
        scores = sorted(slip["score_a"] for slip in reported)
        reports = self.api.get(self.fixture).json()["reports"]
        assert sorted(report["score_a"] for report in reports) == scores[-2:]
        return scores


class Crowd:
    def __init__(self, api):
        self.photographer = Photographer(api)
        others = (Scorer, Founder, Mover, Amender, PackMaker, LeagueReporter)
        self.writers = [self.photographer, *(kind(api) for kind in others)]

    @contextmanager
    def writing(self):
        """All write for as long as the block lasts. Then each write must be there exactly once."""
        over = threading.Event()

        def keep_writing(writer):
            while not over.is_set():
                writer.write_up_to(writer.acknowledged + 1)

        with ThreadPoolExecutor(len(self.writers)) as pool:
            self._running = [pool.submit(keep_writing, writer) for writer in self.writers]
            try:
                self.wait_for_more()
                yield
                self.wait_for_more()
            finally:
                over.set()
        for writer, running in zip(self.writers, self._running, strict=True):
            running.result()
            assert writer.stored() == list(range(1, writer.acknowledged + 1))

    def wait_for_more(self):
        """Until each has had a write acknowledged that was begun after now."""
        wanted = [(writer, writer.acknowledged + 2) for writer in self.writers]

        def reached():
            for running in self._running:
                assert not running.done(), running.result()
            return all(writer.acknowledged >= count for writer, count in wanted)

        wait_until(reached, "more writes")

    @property
    def failures(self):
        return [failure for writer in self.writers for failure in writer.failures]
