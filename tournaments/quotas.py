"""What events count toward a quota."""

from django.db.models import QuerySet, Sum
from django.db.models.functions import Length
from django.utils.translation import gettext as _

from runewars_core.site.accounts import quotas
from runewars_core.site.models import User
from runewars_core.site.refusals import OverQuota
from tournaments.models import (
    Announcement,
    Award,
    CasualGame,
    Entrant,
    Event,
    HistoryEntry,
    Receipt,
    Staff,
    StageList,
    Table,
)
from tournaments.models.event import PAGE_TEXTS
from tournaments.permissions import Actor

# Generous estimates, each with the rows that hang from it.
ROW_BYTES = {Entrant: 2000, Table: 500, CasualGame: 300, HistoryEntry: 2000, Receipt: 300}
ROW_BYTES |= {Announcement: 1000, Award: 300}
EVENT_BYTES = 40_000
# Summing a quota costs more than most writes do, so it is done once in this many.
WRITES_A_CHECK = 16
MOST_ACTIONS_A_PLAYER = 1000


@quotas.meter
def _events(users: QuerySet[User] | None) -> int:
    if users is None:
        return 0
    events = Staff.objects.filter(role=Staff.Role.ORGANIZER, user__in=users).values("event")
    rows = sum(
        model._default_manager.filter(event__in=events).count() * size
        for model, size in ROW_BYTES.items()
    )
    lists = Entrant.objects.filter(event__in=events).aggregate(
        size=Sum(Length("army_text"), default=0)
    )
    staged = StageList.objects.filter(stage__event__in=events).aggregate(
        size=Sum(Length("army_text") + ROW_BYTES[Entrant], default=0)
    )
    pages = Event.objects.filter(pk__in=events).aggregate(
        **{f"{name}_size": Sum(Length(name), default=0) for name in PAGE_TEXTS}
    )
    texts = lists["size"] + staged["size"] + sum(pages.values())
    return int(events.count() * EVENT_BYTES + rows + texts)


def require_room_to_write(event: Event, actor: Actor) -> None:
    """A refusal leaves the revision as it is, so the next write is checked too."""
    if (event.revision + 1) % WRITES_A_CHECK or (actor.user and actor.user.is_superuser):
        return
    organizers = User.objects.filter(
        staff_roles__event=event, staff_roles__role=Staff.Role.ORGANIZER
    )
    for organizer in organizers:
        quotas.require_room(organizer, under_way=True)
    if actor.entrant and not actor.is_leader:
        actions = event.history.filter(by_player=actor.entrant.number)
        if actions.count() >= MOST_ACTIONS_A_PLAYER:
            raise OverQuota(_("You have sent as much as one player can. Ask the event's staff."))
