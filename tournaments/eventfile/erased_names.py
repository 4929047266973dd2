"""An older file of an event that is still here must not bring back a name removed since."""

from collections.abc import Iterable

from tournaments.eventfile.format import SavedEvent
from tournaments.models import Entrant


def erased_here(saved: SavedEvent) -> dict[int, str]:
    """The list of each such player, by number."""
    erased = Entrant.objects.filter(event__slug=saved.slug, event__seed=saved.seed, name="")
    return dict(erased.values_list("number", "army_text"))


def keep_names_erased(lists: dict[int, str], unsaved: Iterable[Entrant]) -> None:
    for entrant in unsaved:
        if entrant.number in lists:
            entrant.name = entrant.club = entrant.contact = ""
            entrant.shared_contact = entrant.time_zone = ""
            # A list's title may be the name.
            entrant.army_text = lists[entrant.number] if entrant.army else ""
