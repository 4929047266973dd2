"""The roster, and what is wrong with it."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from uuid import UUID

import msgspec
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import get_language
from msgspec.structs import replace

from runewars_core.engine.armies import Army, Assessment, Reading, assess, read_list
from runewars_core.engine.cards import Catalogue, catalogue
from runewars_core.engine.errors import Unreadable
from runewars_core.packs.selectors import pack_cards
from tournaments.models import Entrant, Event
from tournaments.models.entrant import label_of
from tournaments.models.event import MOST_PLAYERS

LONGEST_KEPT = 4000


def roster(event: Event) -> QuerySet[Entrant]:
    return event.entrants.exclude(status=Entrant.Status.REMOVED)


def entrants_to_pair(event: Event) -> QuerySet[Entrant]:
    active = event.entrants.filter(status=Entrant.Status.ACTIVE)
    return active.filter(checked_in=True) if event.requires_check_in else active


def labels(event: Event) -> dict[str, str]:
    """The name to show for each player id."""
    rows = event.entrants.values_list("number", "name", "namesake")
    return {str(number): label_of(number, name, namesake) for number, name, namesake in rows}


def plain_name(name: str) -> str:
    """A name without what people vary when they type it: case, accents and spacing."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def by_name(entrants: Iterable[Entrant]) -> list[Entrant]:
    return sorted(entrants, key=lambda entrant: (plain_name(entrant.label), entrant.number))


def name_requests(event: Event) -> QuerySet[Entrant]:
    """The names that a phone has picked, and that wait for the desk."""
    return roster(event).filter(link_collected=False).exclude(taken_by="").order_by("taken_at")


def namesakes(entrants: Iterable[Entrant]) -> list[list[Entrant]]:
    groups = defaultdict(list)
    for entrant in entrants:
        if entrant.name:
            groups[plain_name(entrant.name)].append(entrant)
    return [group for group in groups.values() if len(group) > 1]


def double_entries(entrants: Iterable[Entrant]) -> list[list[Entrant]]:
    """Namesakes whom staff have not yet confirmed to be different people (EV-23)."""
    return [group for group in namesakes(entrants) if not all(one.distinct for one in group)]


def lists_locked(event: Event) -> bool:
    """Lists lock at the deadline, and at the latest when round 1 is published (OP-44)."""
    if event.list_deadline and timezone.now() >= event.list_deadline:
        return True
    return event.rounds.filter(published_at__isnull=False).exists()


def may_hand_in_list(event: Event, entrant: Entrant, *, begun: bool | None = None) -> bool:
    """A player with no list may hand in a first one, unless a deadline has passed.

    `begun` saves a query, if the caller knows whether a round has been published.
    """
    if event.list_deadline is not None and timezone.now() >= event.list_deadline:
        return False
    return not (entrant.army and (lists_locked(event) if begun is None else begun))


def army_of(entrant: Entrant) -> Army | None:
    return msgspec.convert(entrant.army, Army) if entrant.army else None


def reading_of(army: str | bytes, pack_id: UUID | None) -> Reading:
    """Reading is slow beside the rest of a page, and the same text comes back again and again."""
    if len(army) > LONGEST_KEPT:
        return read_list(army, pack_cards(pack_id))
    return _kept_reading(army, pack_id, get_language(), id(catalogue()))


@lru_cache(maxsize=MOST_PLAYERS)
def _kept_reading(
    army: str | bytes, pack_id: UUID | None, _language: str | None, _site_cards: int
) -> Reading:
    return read_list(army, pack_cards(pack_id))


def assessment_of(event: Event, entrant: Entrant) -> Assessment | None:
    """The list's price and problems, worded in the reader's language."""
    text = entrant.army_text
    return assess_text(text, entrant.pack_id, event.points_limit) if text else None


def assess_text(text: str, pack_id: UUID | None, limit: int) -> Assessment | None:
    try:
        return assess_for_event(reading_of(text, pack_id), pack_cards(pack_id), limit)
    except Unreadable:
        return None


def assess_for_event(reading: Reading, cards: Catalogue, limit: int) -> Assessment:
    """What was left out of a list has no price, so such a list cannot pass as legal."""
    problems = (replace(p, severity="illegal") if p.left_out else p for p in reading.problems)
    return assess(replace(reading, problems=tuple(problems)), cards, limit=limit)


def priced_today(event: Event, entrant: Entrant) -> Entrant:
    """The entrant, with its list's total and legality by its cards as they now are.

    The owner's override file can change a cost at any start. A finished event keeps its own.
    """
    if not event.finished_at:
        price_list(event, entrant)
    return entrant


def price_list(event: Event, entrant: Entrant) -> None:
    """Set the total and legality on `entrant`, without saving it."""
    if not entrant.army_text:
        return
    army, points, entrant.army_legal = _verdict(
        entrant.army_text, entrant.pack_id, event.points_limit, id(catalogue())
    )
    entrant.army_points = entrant.army_points if points is None else points
    if entrant.list_due:  # Another pack has other cards, so the same words may be another army.
        entrant.army = msgspec.json.decode(msgspec.json.encode(army))
        entrant.faction = army.faction if army else entrant.faction


@lru_cache(maxsize=MOST_PLAYERS)
def _verdict(
    text: str, pack_id: UUID | None, limit: int, _site_cards: int
) -> tuple[Army | None, int | None, bool]:
    assessment = assess_text(text, pack_id, limit)
    if assessment is None:
        return None, None, False
    return assessment.army, assessment.points, assessment.legal


def finding_is_open(event: Event) -> bool:
    """Find-your-name closes with its event. A restored event has no other way back in."""
    if not event.finished_at:
        return True
    last = event.history.filter(action__in=("event-finished", "event-restored")).first()
    return last is not None and last.action == "event-restored"
