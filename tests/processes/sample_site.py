"""Run inside a real site's process: fills it with a little of everything, and reads it back."""

import json

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from replays.models import StoredGame
from runewars_core.site.accounts.people import first_owner
from tests.fixtures.prerequisites import wait_until
from tests.replays.stored_games import load_game, new_game, orders, send, uploaded
from tests.tournaments.event_day import ARMY, Day, small_event
from tournaments.models import Event


def fill():
    day = small_event(first_owner(), name="O'Neil, Jürgen \u202bשלום\u202c")
    day.add("Fay", army=ARMY)
    uploaded(first_owner())
    game = new_game()
    send(game, 0, orders(game, 0))
    default_storage.save("pictures/final.png", ContentFile(b"\x89PNG\0"))


def upload_and_wait_for_the_check():
    game = StoredGame.objects.filter(pk=uploaded(first_owner()).pk)
    print(wait_until(lambda: game.get().check_status, "the check"))


def show():
    day = Day(first_owner(), event=Event.objects.order_by("pk").first())
    games = [len(load_game(game).entries) for game in StoredGame.objects.order_by("pk")[:2]]
    with default_storage.open("pictures/final.png") as picture:
        print(json.dumps([day.event.name, day.standings(), games, picture.read().hex()]))
