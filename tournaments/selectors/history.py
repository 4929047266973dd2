"""What an organizer has imported from history sheets."""

from django.db.models import QuerySet

from runewars_core.site.models import User
from tournaments.models import Entrant, Event, Staff


def organized_by(user: User) -> QuerySet[Event]:
    """The real events that the account organizes, and the holder of its casual games."""
    own = Event.with_casual.filter(staff__user=user, staff__role=Staff.Role.ORGANIZER)
    return own.filter(hidden=False, simulated=False)


def imported_events(user: User) -> QuerySet[Event]:
    return organized_by(user).exclude(imported_as="")


def casual_holder(user: User) -> Event | None:
    return organized_by(user).filter(casual=True).first()


def known_names(user: User) -> list[str]:
    """The names in the account's events, against which a sheet's near names are checked."""
    entrants = Entrant.objects.filter(event__in=organized_by(user)).exclude(name="")
    return list(entrants.order_by("name").values_list("name", flat=True).distinct())
