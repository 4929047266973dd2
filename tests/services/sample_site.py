"""Run inside a real site's process: fills it with a little of everything, and reads it back."""

import json

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from runewars_core.site.accounts.people import first_owner
from tests.tournaments.day import ARMY, Day, small_event
from tournaments.models import Event


def fill():
    day = small_event(first_owner(), name="O'Neil, Jürgen \u202bשלום\u202c")
    day.add("Fay", army=ARMY)
    default_storage.save("pictures/final.png", ContentFile(b"\x89PNG\0"))


def show():
    day = Day(first_owner(), event=Event.objects.order_by("pk").first())
    with default_storage.open("pictures/final.png") as picture:
        print(json.dumps([day.event.name, day.standings(), picture.read().hex()]))
