"""The keys that hold an erased player's season together travel with the event."""

from collections.abc import Mapping
from uuid import UUID

from tournaments.eventfile.format import SavedEvent
from tournaments.models import Entrant, Event, Pseudonym


def keys_of(event: Event) -> dict[int, dict[str, UUID | None]]:
    """By entrant. A namesake's key is left out, as it would say what the erased name was."""
    rows = Pseudonym.objects.filter(entrant__event=event, name_key__isnull=False).values_list(
        "entrant", "entrant__name", "name_key", "club_key"
    )
    erased = {name_key for _entrant, name, name_key, _club_key in rows if not name}
    return {
        entrant: {"name_key": name_key, "club_key": club_key}
        for entrant, name, name_key, club_key in rows
        if not name or name_key not in erased
    }


def restore_keys(saved: SavedEvent, entrants: Mapping[int | None, Entrant]) -> None:
    Pseudonym.objects.bulk_create(
        Pseudonym(
            entrant=entrants[player.number], name_key=player.name_key, club_key=player.club_key
        )
        for player in saved.players
        if player.name_key
    )
