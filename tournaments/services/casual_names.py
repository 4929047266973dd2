"""Erasing a name from an organizer's casual games."""

from django.db import transaction

from runewars_core.site.models import User
from tournaments.models import Entrant, Event, Staff
from tournaments.selectors import plain_name
from tournaments.selectors.history import casual_holder
from tournaments.services.pseudonyms import keep_identity
from tournaments.services.transaction import announce, lock


def erase_from_casual_games(entrant: Entrant) -> None:
    """Call this just before an event's entrant is erased."""
    organizer = entrant.event.staff.filter(role=Staff.Role.ORGANIZER).values("user")
    holders = Event.with_casual.filter(casual=True, staff__user__in=organizer)
    for holder in holders.exclude(pk=entrant.event_id):
        for other in holder.entrants.exclude(name=""):
            if _may_be_one(entrant, other):
                _erase(holder, other)


def _may_be_one(entrant: Entrant, other: Entrant) -> bool:
    if entrant.person_key and other.person_key:
        return entrant.person_key == other.person_key
    clubs = {plain_name(entrant.club), plain_name(other.club)} - {""}
    return plain_name(entrant.name) == plain_name(other.name) and len(clubs) < 2


@transaction.atomic
def erase_casual_name(*, user: User, number: int) -> None:
    """The organizer's way, for a player who has only casual games."""
    holder = casual_holder(user)
    if holder and (entrant := holder.entrants.filter(number=number).first()):
        _erase(holder, entrant)


def _erase(holder: Event, entrant: Entrant) -> None:
    lock(holder)
    keep_identity(entrant)
    entrant.name, entrant.club, entrant.namesake = "", "", False
    entrant.save()
    announce(holder)
