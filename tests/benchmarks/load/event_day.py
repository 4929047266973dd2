"""What happens in the room: round 2 is paired and published, and then its results come in."""

import asyncio
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

import msgspec

from runewars_core.engine.bots import bot_command
from runewars_core.engine.view import View
from runewars_core.site.live.hub import LONGEST_REST_SECONDS, REST_SECONDS_EACH
from tests.benchmarks.load.browser import Browser, Failed, Traffic

MOVE_SECONDS = 2  # between a game's moves
AGREE_SECONDS = 2  # from a report until the opponent agrees
TABLES_FOR_EACH_EXTENSION = 8
OPENING_AT_ONCE = 8
PATIENCE_SECONDS = 60  # for any one stage to end, after which what is left counts as an error


class Size(NamedTuple):
    tables: int
    games: int
    viewers: int
    seconds: int


@dataclass
class Outcome:
    traffic: Traffic = field(default_factory=Traffic)
    lost: int = 0  # writes that were acknowledged and are not stored
    draft_requests: int = 0  # from phones
    tables_shown: float = 0  # seconds after the desk published
    last_result_shown: float = 0  # to every viewer
    cpu: dict = field(default_factory=dict)  # the server's seconds in each stage


class Moved(msgspec.Struct):
    view: View


def slip_at(table):
    return {"score_a": 100 + table["number"] % 100, "score_b": 50}


class EventDay:
    def __init__(self, site, organizer, size, page, player_page):
        """Play round 1 through the API, before anyone has a page open."""
        self.site, self.organizer, self.size = site, organizer, size
        self.page, self.player_page = page, player_page
        self.outcome, self.rng = Outcome(), Random(1)
        self.traffic, self.agreed, self.last_entry = self.outcome.traffic, [], {}
        self.event = f"events/{organizer.post('events/', {'name': 'Load'})['slug']}/"
        roster = "name\n" + "".join(f"Player {n}\n" for n in range(2 * size.tables))
        files = {"file": ("roster.csv", roster)}
        organizer.api.post(f"{self.event}roster/", files=files).raise_for_status()
        organizer.post(f"{self.event}pair/")
        organizer.post(f"{self.event}rounds/1/publish/")
        for table in self.tables(1):
            slip = slip_at(table) | {"version": table["version"]}
            organizer.post(f"{self.event}tables/{table['id']}/result/", slip)
        self.keys = {row["number"]: row["key"] for row in organizer.rows(f"{self.event}players/")}
        both = {"seats": [{"holder": "me"}] * 2, "title": "Load"}
        self.games = [organizer.post("games/", both)["game"] for _ in range(size.games)]

    def tables(self, round):
        return list(self.organizer.rows(f"{self.event}tables/?round={round}"))

    async def run(self):
        with ExitStack() as self.open:
            await self.arrive()
            self.traffic.seconds.clear()
            for stage in (self.turn_over, self.rush):
                before = self.site.cpu_seconds()
                await stage()
                self.outcome.cpu[stage.__name__] = self.site.cpu_seconds() - before
        self.outcome.lost = self.lost()
        return self.outcome

    async def arrive(self):
        door = asyncio.Semaphore(OPENING_AT_ONCE)

        async def opened(page, path, kind, cookies=None):
            async with door:
                page = await page.opened(self.site.address, path, self.traffic, kind, cookies)
            self.open.callback(page.close)
            return page

        phones = (opened(self.player_page, f"/p/{key}/", "phone") for key in self.keys.values())
        self.phones = dict(zip(self.keys, await asyncio.gather(*phones), strict=True))
        viewers = (opened(self.page, f"/{self.event}", "viewer") for _ in range(self.size.viewers))
        self.viewers = await asyncio.gather(*viewers)
        session = {"sessionid": self.site.session}
        self.desk = await opened(self.page, f"/{self.event}desk/", "desk", session)
        await opened(self.page, f"/{self.event}projector/", "projector", session)
        await self.quiet()

    async def until(self, what, condition):
        """How many seconds it took."""
        started = time.monotonic()
        while not condition():
            if time.monotonic() - started > PATIENCE_SECONDS:
                self.traffic.errors.append(f"gave up waiting until {what}")
                break
            await asyncio.sleep(0.02)
        return time.monotonic() - started

    async def quiet(self, seconds=1):
        traffic, since = self.traffic, time.monotonic()

        def is_quiet():
            last = max(since, traffic.last_answer)
            return not traffic.unanswered and time.monotonic() - last > seconds

        await self.until("the room was quiet", is_quiet)

    def act(self, path, body=None):
        return self.desk.write("action", f"/api/v1/{self.event}{path}", body or {})

    async def turn_over(self):
        phones = self.phones.values()
        await self.act("pair/")
        await self.quiet()
        first, second, *_ = self.tables(2)
        swap = {"first": first["a"]["number"], "second": second["a"]["number"]}
        await self.act("rounds/2/swap/", swap)
        # The hardest case: the viewers' channel has rested, so they reload with the phones.
        await self.quiet(1 + min(self.size.viewers * REST_SECONDS_EACH, LONGEST_REST_SECONDS))
        self.outcome.draft_requests = len(self.traffic.seconds["phone"])

        self.round = self.tables(2)
        seats = {
            table[side]["number"]: (2, table["number"]) for table in self.round for side in "ab"
        }

        def all_show_it():
            return all((page.round, page.table) == seats[n] for n, page in self.phones.items())

        assert not any(page.round == 2 for page in phones)
        shown = self.until("every phone showed its table", all_show_it)
        self.outcome.tables_shown, _ = await asyncio.gather(shown, self.act("rounds/2/publish/"))
        await self.quiet()
        await self.act("rounds/2/clock/start/")
        await self.quiet()

    async def rush(self):
        self.end = time.monotonic() + self.size.seconds
        work = [*map(self.report, self.round), *map(self.play, self.games)]
        tasks = list(map(asyncio.create_task, work))
        done, unfinished = await asyncio.wait(tasks, timeout=self.size.seconds + PATIENCE_SECONDS)
        for task in unfinished:
            task.cancel()
            self.traffic.errors.append("a table or a game was left unfinished")
        for task in done:
            with suppress(Failed):
                task.result()

        latest = await self.browser().get("check", f"/{self.event}", {"HX-Request": "true"})
        tag, behind = latest.header("etag"), list(self.viewers)
        assert tag

        def all_show_it():
            while behind and behind[-1].answer.header("etag") == tag:
                behind.pop()
            return not behind

        await self.until("every viewer showed the last result", all_show_it)
        self.outcome.last_result_shown = time.monotonic() - self.last_report
        await self.quiet()

    def browser(self):
        browser = Browser(self.site.address, self.traffic)
        self.open.callback(browser.close)
        return browser

    async def report(self, table):
        await asyncio.sleep(self.rng.random() * max(self.size.seconds - AGREE_SECONDS, 1))
        if table["number"] % TABLES_FOR_EACH_EXTENSION == 0:
            await self.act(f"tables/{table['id']}/extend/", {"minutes": 1})
        a, b = (self.phones[table[side]["number"]] for side in "ab")
        await a.report(table["id"], slip_at(table))
        await asyncio.sleep(AGREE_SECONDS)
        await b.agree(table["id"], slip_at(table))
        self.agreed.append(table["id"])
        self.last_report = time.monotonic()

    async def play(self, game):
        """Through the API, by the random bot. After each move the opponent fetches the board."""
        path, tokens = f"/api/v1/games/{game['id']}/", [seat["token"] for seat in game["seats"]]
        mover, opponent = self.browser(), self.browser()
        view, body = None, {"commands": []}
        await asyncio.sleep(self.rng.random() * MOVE_SECONDS)
        while time.monotonic() < self.end and not (view and view.board.result):
            pause = time.monotonic() + MOVE_SECONDS
            answer = await mover.post(
                "move", f"{path}commands/", body, {"Seat-Token": ",".join(tokens)}
            )
            view = msgspec.json.decode(answer.content, type=Moved).view
            self.last_entry[game["id"]] = view.sequence
            await opponent.get("board", f"{path}view/", {"Seat-Token": tokens[1]})
            if view.decisions:
                body = {
                    "commands": [bot_command("random", view.board, view.decisions[0], self.rng)]
                }
            await asyncio.sleep(pause - time.monotonic())

    def lost(self):
        results = sum(
            (table["result"] or {}).get("score_a") != slip_at(table)["score_a"]
            for table in self.tables(2)
            if table["id"] in self.agreed
        )
        moves = sum(
            self.organizer.api.get(f"games/{game}/").json()["entries"] < entries
            for game, entries in self.last_entry.items()
        )
        return results + moves
