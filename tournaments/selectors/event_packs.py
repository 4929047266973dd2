"""The versions of rule packs that events hold."""

from runewars_core.packs.models import PackVersion
from tournaments.models import Entrant, Event, Round, StageList


def is_in_a_shown_event(version: PackVersion) -> bool:
    """Whether an event that is not hidden has it, or a round or a list that kept it."""
    return (
        Event.objects.filter(pack=version, hidden=False).exists()
        or Round.objects.filter(pack=version, event__hidden=False).exists()
        or Entrant.objects.filter(pack=version, event__hidden=False).exists()
        or StageList.objects.filter(pack=version, stage__event__hidden=False).exists()
    )
