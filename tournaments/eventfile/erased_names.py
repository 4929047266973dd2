"""An older file of an event that is still here must not bring back a name removed since."""

from collections.abc import Iterable

from tournaments.eventfile.format import SavedEvent
from tournaments.models import Entrant


def keep_names_erased(saved: SavedEvent, unsaved: Iterable[Entrant]) -> list[str]:
    """Returns the names that it took off."""
    erased = Entrant.objects.filter(event__slug=saved.slug, event__seed=saved.seed, name="")
    lists = dict(erased.values_list("number", "army_text"))
    names = []
    for entrant in unsaved:
        if entrant.number in lists:
            names.append(entrant.name)
            entrant.name = entrant.club = entrant.contact = ""
            entrant.shared_contact = entrant.time_zone = ""
            # A list's title may be the name.
            entrant.army_text = lists[entrant.number] if entrant.army else ""
    return names
