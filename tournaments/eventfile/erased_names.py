"""An older file of an event that is still here must not bring back a name removed since."""

from collections.abc import Iterable

from tournaments.eventfile.format import SavedEvent
from tournaments.models import Entry


def keep_names_erased(saved: SavedEvent, unsaved: Iterable[Entry]) -> None:
    erased = Entry.objects.filter(event__slug=saved.slug, event__seed=saved.seed, name="")
    lists = dict(erased.values_list("number", "army_text"))
    for entry in unsaved:
        if entry.number in lists:
            entry.name = entry.club = entry.contact = ""
            entry.army_text = lists[entry.number] if entry.army else ""  # its title may be the name
