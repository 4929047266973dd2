"""An older file of an event that is still here must not bring back a name removed since."""

from collections.abc import Iterable

from tournaments.eventfile.format import SavedEvent
from tournaments.models import Entrant


def keep_names_erased(saved: SavedEvent, unsaved: Iterable[Entrant]) -> None:
    erased = Entrant.objects.filter(event__slug=saved.slug, event__seed=saved.seed, name="")
    lists = dict(erased.values_list("number", "army_text"))
    for entrant in unsaved:
        if entrant.number in lists:
            entrant.name = entrant.club = entrant.contact = ""
            entrant.army_text = (
                lists[entrant.number] if entrant.army else ""
            )  # its title may be the name
