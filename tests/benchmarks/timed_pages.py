"""Time the pages that span events, each as the first request after a result. It prints JSON.

`python -P timed_pages.py FOLDER TURNS SIZE…` runs on whichever source is on the path.
"""

import datetime
import gc
import json
import os
import sys
import time
from importlib import import_module
from random import Random
from statistics import median
from uuid import uuid4

from django.apps import apps
from django.conf import settings
from django.test import Client

from frontend.cli.database import open_database, start_django
from tournaments import rules

TableResult = getattr(rules, "TableResult", None) or rules.Game  # as the release calls it

PEOPLE, PLAYERS, ROUNDS = 400, 40, 4
WITH_PROFILES, MERGED = 200, 20
FACTIONS = ("daqan", "waiqar", "latari", "uthuk")
PUBLIC = (
    *("/", "/events/", "/events/{event}/", "/games/", "/field/", "/field/?season={season}"),
    *("/players/", "/players/{profile}/", "/seasons/", "/seasons/{season}/"),
    "/seasons/{season}/table.csv",
    *("/api/v1/public/events/", "/api/v1/games/", "/api/v1/field/"),
    *("/api/v1/profiles/", "/api/v1/profiles/{profile}/"),
    *("/api/v1/seasons/", "/api/v1/seasons/{season}/", "/api/v1/seasons/{season}/table/"),
)
ORGANIZERS = (
    *("/organize/", "/organize/history/", "/organize/history/field/"),
    *("/organize/history/head-to-head/?player=Person+7", "/organize/people/"),
    *("/api/v1/events/", "/api/v1/me/people/", "/seasons/{season}/edit/"),
)
#: Those whose figures follow from an old event's results.
FIGURES = ("/players/", "/players/{profile}/", "/seasons/{season}/", "/field/")


class Site:
    """One organizer's events, all in one season. Only the latest is still being played."""

    def __init__(self):
        self.services, self.rng = import_module("tournaments.services"), Random(1)
        self.events, model = [], apps.get_model
        users = model(settings.AUTH_USER_MODEL).objects
        self.owner = users.create_superuser("owner")
        self.accounts = [users.create_user(f"user{n}") for n in range(WITH_PROFILES)]
        for n, user in enumerate(self.accounts):
            model("publishing.Profile").objects.create(user=user, slug=f"p{n}", name=f"Person {n}")
        seasons = model("publishing.Season").objects
        self.season = seasons.create(slug="all", name="All", owner=self.owner, key=uuid4())
        self.merges, self.visits = [uuid4() for _ in range(MERGED)], 0

    def add_older_event(self):
        rng, people = self.rng, self.rng.sample(range(PEOPLE), PLAYERS)
        players = [rules.Player(str(n), f"Person {n}", n) for n in people]
        games = []
        for round in range(1, ROUNDS + 1):
            for table in range(PLAYERS // 2):  # with no rematch
                a, b = players[table], players[PLAYERS // 2 + (table + round) % (PLAYERS // 2)]
                scores = rng.sample(range(200), 2)
                games.append(TableResult(round, a.id, b.id, *scores, table=table + 1))
        date = datetime.date(2026, 1, 1) - datetime.timedelta(days=3 * len(self.events))
        event = self.services.import_event(
            user=self.owner,
            key=uuid4(),
            results=import_module("tournaments.files").Results(tuple(players), tuple(games)),
            settings={"name": f"Open {len(self.events)}", "listed": True, "date": date},
            finished=bool(self.events),
        )
        # Nothing has read the event yet, so its rows can be written directly.
        if hasattr(event, "imported_as"):
            type(event).objects.filter(pk=event.pk).update(imported_as=event.name)
        entrants = getattr(event, "entrants", None) or event.entries  # as the release calls them
        for entrant in entrants.all():
            n = int(entrant.name.split()[1])
            changes = {"faction": FACTIONS[n % 4]}
            if n < WITH_PROFILES:
                changes["user"] = self.accounts[n]
            elif n < WITH_PROFILES + MERGED and hasattr(entrant, "person_key"):
                changes["person_key"] = self.merges[n - WITH_PROFILES]
            entrants.filter(pk=entrant.pk).update(**changes)
        self.season.events.add(event)
        self.events.append(event)

    def turn_a_result_round(self, event):
        table = event.tables.exclude(a__user=None).exclude(b__user=None).order_by("pk").last()
        self.services.enter_result(
            event=event,
            actor=import_module("tournaments.permissions").actor_for(event, self.owner),
            key=uuid4(),
            table=table,
            slip=import_module("tournaments.slips").Slip(
                table.result.score_b, table.result.score_a
            ),
            version=table.version,
            reason="The slip was read wrongly.",
        )

    def timed(self, path, event, turns):
        """Its median CPU time and its size. None if this source has no such page."""
        client, times = Client(headers={"Host": "localhost"}), []
        if path in ORGANIZERS:
            client.force_login(self.owner)
        for _ in range(turns + 1):
            self.visits += "{profile}" in path  # Each time, a profile that nobody has opened.
            url = path.format(event=event.slug, season="all", profile=f"p{self.visits}")
            if times:
                self.turn_a_result_round(event)
            start = time.process_time()
            answer = client.get(url)
            times.append(time.process_time() - start)
            if answer.status_code == 404:
                return None
            assert answer.status_code == 200, (url, answer.status_code)
        return median(times[1:]), len(answer.content)


def main(folder, turns, *sizes):
    os.environ["RUNEWARS_DATA"] = folder
    start_django()
    open_database()
    gc.freeze()  # as the server does
    gc.set_threshold(700, 50, 10)
    site, found = Site(), []
    for size in map(int, sizes):
        while len(site.events) < size:
            site.add_older_event()
        latest, oldest = site.events[0], site.events[-1]
        found.append(
            {
                "latest": {p: site.timed(p, latest, int(turns)) for p in (*PUBLIC, *ORGANIZERS)},
                "oldest": {p: site.timed(p, oldest, int(turns)) for p in FIGURES},
            }
        )
    print(json.dumps(found))


if __name__ == "__main__":
    main(*sys.argv[1:])
