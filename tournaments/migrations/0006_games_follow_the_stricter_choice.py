"""Tell each stored game's own choices from its event's. No game becomes more public."""

import json
from typing import Any

from django.db import migrations

ORDER = ["private", "unlisted", "public"]


def was_played(game: Any) -> bool:
    if game.mode == "table" and game.ending in ("played", "time", "destroyed"):
        return True
    for line in game.entries.order_by("sequence").values_list("line", flat=True).iterator():
        for event in json.loads(bytes(line)).get("events", ()):
            kind = event.get("event")
            if kind == "activation-started" or (kind == "round-started" and event["round"] > 1):
                return True
    return False


def limit_of(event: Any, *, played: bool) -> str:
    shown = event.lists_shown or (played and event.finished_at)
    if event.hidden or not event.pairings_public or not shown:
        return "private"
    return "public" if event.listed else "unlisted"


def hold_to(game: Any, visibility: str) -> None:
    game.event_visibility = visibility
    game.visibility = min(game.visibility, visibility, key=ORDER.index)
    game.save()
    for branch in game.branches.filter(event_label=""):
        hold_to(branch, visibility)


def split_choices(apps: Any, _editor: object) -> None:
    for game in apps.get_model("replays", "Game").objects.all():
        game.own_visibility, game.own_delay = game.visibility, game.spectator_delay
        game.played = was_played(game)
        game.save()
    tables = apps.get_model("tournaments", "Table").objects.exclude(game=None)
    for table in tables.exclude(game__event_label="").select_related("event", "game", "a", "b"):
        event, game = table.event, table.game
        # What equals the event's choice was copied from it, and goes on following it.
        if game.visibility == limit_of(event, played=True):
            game.own_visibility = "public"
        if game.spectator_delay == event.spectator_delay:
            game.own_delay = 0
        game.event_delay = event.spectator_delay
        game.spectator_delay = max(game.spectator_delay, event.spectator_delay)
        hold_to(game, limit_of(event, played=game.played))
        for entry, number in ((table.a, table.seat_of_a), (table.b, 1 - table.seat_of_a)):
            entry.seats.add(game.seats.get(number=number))


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0005_game_requests_and_entry_seats")]
    operations = [migrations.RunPython(split_choices, migrations.RunPython.noop)]
