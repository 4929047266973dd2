"""Imports that are killed part-way: nothing of one is seen, and the sweeps leave nothing of it."""

import datetime
import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from uuid import uuid4

import httpx
from django.apps import apps

from replays.models import LogEntry, Photo, Seat, StoredGame
from tests.fixtures.prerequisites import wait_until
from tests.tournaments.full_league import full_league
from tournaments import eventfile

# The sweep waits minutes for an import before it takes it for abandoned.
MINUTES_PASS = "UPDATE tournaments_event SET staged_at = '2020-01-01 00:00:00' WHERE staged"
GAMES = [model._meta.db_table for model in (StoredGame, Seat, LogEntry, Photo)]
MOST_MISSES = 10  # of one import, which ended before the kill


def league_file(user):
    """Its photos are repeated, so that restoring them lasts long enough to be killed."""
    saved = json.loads(eventfile.write(full_league(user).event, photos=True))
    for table in (table for round in saved["rounds"] for table in round["tables"]):
        table["photos"] = table.get("photos", []) * 10
    return json.dumps(saved).encode()


def restore(data, name):
    """Like the two below: the call, its files, and tables that fill, the latest first."""
    data = data.replace(b"House rules", name.encode()).replace(b"Test League", name.encode())
    return "events/restore/", {"file": data}, ["replays_photo", "replays_logentry", "packs_pack"]


def history(name):
    days = [datetime.date(2024, month, 20) for month in range(1, 13)]
    rows = [f"{day},{name} {day:%B},Iris Vega,200,Omar Gil,40" for day in days]
    sheet = "\n".join(["Date,Event,Player 1,Score 1,Player 2,Score 2", *rows])
    return "events/import/", {"results": ("club.csv", sheet)}, ["tournaments_result"]


def results(_name):
    rows = [f"1,Player {n},120,Player {n + 1},80" for n in range(0, 300, 2)]
    sheet = "\n".join(["Round,Player 1,Score 1,Player 2,Score 2", *rows])
    return "events/import/", {"results": ("open.csv", sheet)}, ["tournaments_entrant"]


class Importer:
    """`sql(query)` gives rows. `sweep_again()` forgets that the hourly sweeps have run."""

    def __init__(self, site, api, sql, sweep_again=lambda: None):
        self.site, self.api, self.sql, self.sweep_again = site, api, sql, sweep_again
        names = [model._meta.db_table for model in apps.get_models()]
        self.tables = [*GAMES, *(n for n in names if n.startswith(("tournaments_", "packs_")))]

    def rows(self, tables):
        counts = ", ".join(f"(SELECT count(*) FROM {table})" for table in tables)
        return dict(zip(tables, self.sql(f"SELECT {counts}")[0], strict=True))

    def photo_files(self):
        return list(self.site.data.glob("files/photos/*/*"))

    def photo_folders(self):
        return {file.parent for file in self.photo_files()}

    def seen(self, name):
        return self.api.get("events/", params={"name__icontains": name}).json()["count"]

    def kill_during(self, upload, stage=0):
        """Then it is sent again with the same key, and must be stored whole, and once."""
        for _ in range(MOST_MISSES):
            name, headers = uuid4().hex, {"Idempotency-Key": str(uuid4())}
            path, files, filling = upload(name)

            def send(path=path, files=files, name=name, headers=headers):
                return self.api.post(path, data={"name": name}, files=files, headers=headers)

            before, folders = self.rows(self.tables), self.photo_folders()
            self._kill_once_begun(send, filling[stage % len(filling)])
            if self.sql("SELECT 1 FROM tournaments_event WHERE staged"):
                break
        else:
            raise AssertionError("no kill fell within the import")
        assert self.seen(name) == 0
        self.sql(MINUTES_PASS)
        wait_until(lambda: self.rows(self.tables) == before, "its rows to be cleared")
        wait_until(lambda: self.photo_folders() <= folders, "its photos to be erased")
        made = send().raise_for_status().json()
        assert self.seen(name) == made.get("new_events", 1)

    def _kill_once_begun(self, send, table):
        before = self.rows([table])
        with ThreadPoolExecutor(1) as pool:
            sending = pool.submit(send)
            while not sending.done() and self.rows([table]) == before:
                time.sleep(0.002)
            self.site.kill()
        if not isinstance(sending.exception(), httpx.TransportError):
            assert sending.result().is_success, sending.result().text
        for file in self.photo_files():
            with suppress(FileNotFoundError):  # A worker may be developing it.
                os.utime(file, (0, 0))
        self.sweep_again()
        self.site.start()
