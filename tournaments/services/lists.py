"""Army lists: read, priced and checked as they are handed in (OP-42 to OP-47)."""

from uuid import UUID

import msgspec
from django.utils.translation import gettext as _

from runewars_core.engine.armies import write_text
from runewars_core.engine.errors import Unreadable
from runewars_core.site.refusals import Conflict, Invalid
from tournaments.models import Entrant, Event
from tournaments.permissions import Actor, Permission, allows, require_self_or
from tournaments.selectors import assess_for_event, may_hand_in_list, reading_of
from tournaments.services.transaction import record, service


@service(Permission.SEE_EVENT)
def submit_list(
    *, event: Event, actor: Actor, key: UUID, entrant: Entrant, army: str | bytes
) -> Entrant:
    """Keep a list, pasted or from a file. An illegal one is kept too, and flagged (EV-24)."""
    require_self_or(event, actor, entrant, Permission.MANAGE_PLAYERS)
    if not allows(event, actor, Permission.MANAGE_PLAYERS) and not may_hand_in_list(event, entrant):
        raise Conflict(_("Lists are locked. Only the organizer can change yours now."))
    read_army(event, entrant, army)
    entrant.save()
    record(event, actor, "list-submitted", players=[entrant], points=entrant.army_points)
    return entrant


def read_army(event: Event, entrant: Entrant, army: str | bytes) -> None:
    entrant.pack_id, entrant.list_due = event.pack_id, False
    if not army.strip():
        entrant.army_text, entrant.army, entrant.army_points, entrant.army_legal = (
            "",
            None,
            None,
            None,
        )
        return
    cards = event.cards
    try:
        reading = reading_of(army, event.pack_id)
    except Unreadable as error:
        raise Invalid(str(error), field="army") from None
    assessment = assess_for_event(reading, cards, event.points_limit)
    if isinstance(army, str):
        entrant.army_text = army.replace("\0", "")
    else:  # What was not understood stays in the text, for the organizer to see and mend.
        unread = [f"- {problem.left_out}\n" for problem in reading.problems if problem.left_out]
        entrant.army_text = "".join([write_text(reading.army, cards), *unread]).replace("\0", "")
    entrant.army = msgspec.json.decode(msgspec.json.encode(reading.army))
    entrant.faction = reading.army.faction
    entrant.army_points, entrant.army_legal = assessment.points, assessment.legal
