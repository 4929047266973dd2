"""Army lists: read, priced and checked as they are handed in (OP-42 to OP-47)."""

from collections.abc import Iterator
from uuid import UUID

import msgspec
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from runewars_core.engine.armies import write_text
from runewars_core.engine.errors import Unreadable
from runewars_core.site.refusals import Conflict, Invalid
from tournaments.models import Entrant, Event, LeagueStage, StageList
from tournaments.permissions import Actor, Permission, allows, require_self_or
from tournaments.selectors import (
    army_of,
    assess_for_event,
    in_stage,
    may_change_list,
    reading_of,
)
from tournaments.services.transaction import record, service


@service(Permission.SEE_EVENT)
def submit_list(
    *,
    event: Event,
    actor: Actor,
    key: UUID,
    entrant: Entrant,
    army: str | bytes,
    stage: LeagueStage | None = None,
) -> Entrant:
    """Keep a list, pasted or from a file. An illegal one is kept too, and flagged (EV-24).

    In a league, it is for `stage` alone.
    """
    require_self_or(event, actor, entrant, Permission.MANAGE_PLAYERS)
    if not allows(event, actor, Permission.MANAGE_PLAYERS) and not may_change_list(
        event, entrant, stage
    ):
        raise Conflict(_("Lists are locked. Only the organizer can change yours now."))
    staged, holder = in_stage(event, entrant, stage)
    same = (
        isinstance(army, str) and army.strip().splitlines() == holder.army_text.strip().splitlines()
    )
    if same and holder.army_text and holder.pack_id != event.pack_id:
        return entrant  # It has been played, and saving it untouched does not replace it.
    read_army(staged, holder, army)
    if holder is entrant:
        entrant.save()
    else:
        fields = {name: getattr(holder, name) for name in StageList.FIELDS}
        entrant.stage_lists.update_or_create(stage=stage, defaults=fields)
    record(event, actor, "list-submitted", players=[entrant], points=holder.army_points)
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


def untitle_stage_lists(event: Event, entrant: Entrant) -> None:
    """A list's title may be its player's name."""
    for row, _staged, holder in _stage_lists(event, entrant.stage_lists.all()):
        army = army_of(holder)
        row.army_text = write_text(army, holder.cards) if army else ""
        row.save(update_fields=["army_text"])


def _stage_lists(
    event: Event, rows: QuerySet[StageList]
) -> Iterator[tuple[StageList, Event, Entrant]]:
    for row in rows.select_related("stage", "entrant").prefetch_related("entrant__stage_lists"):
        yield row, *in_stage(event, row.entrant, row.stage)
