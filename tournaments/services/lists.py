"""Army lists: read, priced and checked as they are handed in (OP-42 to OP-47)."""

from uuid import UUID

import msgspec
from django.utils.translation import gettext as _

from runewars_core.engine.armies import write_text
from runewars_core.engine.cards import catalogue
from runewars_core.engine.errors import Unreadable
from runewars_core.site.refusals import Conflict, Invalid
from tournaments.models import Entry, Event
from tournaments.permissions import Actor, Permission, allows, require_self_or
from tournaments.selectors import assess_for_event, may_hand_in_list, price_list, reading_of
from tournaments.services.transaction import record, service


@service(Permission.SEE_EVENT)
def submit_list(*, event: Event, actor: Actor, key: UUID, entry: Entry, army: str | bytes) -> Entry:
    """Keep a list, pasted or from a file. An illegal one is kept too, and flagged (EV-24)."""
    require_self_or(event, actor, entry, Permission.MANAGE_PLAYERS)
    if not allows(event, actor, Permission.MANAGE_PLAYERS) and not may_hand_in_list(event, entry):
        raise Conflict(_("Lists are locked. Only the organizer can change yours now."))
    read_army(event, entry, army)
    entry.save()
    record(event, actor, "list-submitted", players=[entry], points=entry.army_points)
    return entry


def read_army(event: Event, entry: Entry, army: str | bytes) -> None:
    if not army.strip():
        entry.army_text, entry.army, entry.army_points, entry.army_legal = "", None, None, None
        return
    cards = catalogue()
    try:
        reading = reading_of(army)
    except Unreadable as error:
        raise Invalid(str(error), field="army") from None
    assessment = assess_for_event(reading, event.points_limit)
    if isinstance(army, str):
        entry.army_text = army.replace("\0", "")
    else:  # What was not understood stays in the text, for the organizer to see and mend.
        unread = [f"- {problem.left_out}\n" for problem in reading.problems if problem.left_out]
        entry.army_text = "".join([write_text(reading.army, cards), *unread]).replace("\0", "")
    entry.army = msgspec.json.decode(msgspec.json.encode(reading.army))
    entry.faction = reading.army.faction
    entry.army_points, entry.army_legal = assessment.points, assessment.legal


def check_lists_again(event: Event) -> None:
    entries = list(event.entries.exclude(army_text=""))
    for entry in entries:
        price_list(event, entry)
    Entry.objects.bulk_update(entries, ["army_points", "army_legal"], batch_size=200)
