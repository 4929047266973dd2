"""Checking an event's lists again, when its rule pack or its points limit changes.

Reading thousands of lists takes far too long to hold the event's lock. So a change only marks them
as due. A worker reads them, and takes the lock just to write down what it found.
"""

from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import Signal
from django.utils.translation import gettext as _

from runewars_core.engine.armies.legality import unknown_cards
from runewars_core.engine.armies.pricing import configurations_of
from runewars_core.site.refusals import Conflict
from tournaments.models import Entrant, Event, Round, Table
from tournaments.permissions import Actor
from tournaments.selectors import army_of, price_list
from tournaments.services.transaction import announce, lock, record

#: Tasks are a layer above the services, so `receivers` queues the one that checks the lists.
lists_due = Signal()

_FOUND = ("army_points", "army_legal", "army", "faction")  # the first two are the verdict


def begun_rounds(event: Event) -> QuerySet[Round]:
    """Those in which armies have been put on a table."""
    games = Table.objects.filter(event=event, kind=Table.Kind.GAME)
    played = games.filter(
        Q(result__isnull=False) | Q(game__isnull=False) | Q(reports__isnull=False)
    )
    return event.rounds.filter(Q(started_at__isnull=False) | Q(pk__in=played.values("round")))


def follow_pack(event: Event) -> None:
    """Move whatever has not been played to the event's new pack."""
    if event.finished_at:
        raise Conflict(_("The event is finished, so its rule pack stays as it is."), field="pack")
    begun = begun_rounds(event)
    games = Table.objects.filter(round__in=begun, kind=Table.Kind.GAME)
    has_played = Q(pk__in=games.values("a")) | Q(pk__in=games.values("b"))
    lists = event.entrants.exclude(army_text="")
    for entrant in lists.filter(has_played, status=Entrant.Status.ACTIVE):
        _require_playable(event, entrant)
    event.rounds.exclude(pk__in=begun).update(pack=event.pack)
    lists.exclude(has_played).update(pack=event.pack, list_due=True)
    lists_due.send(Event, event=event)


def _require_playable(event: Event, entrant: Entrant) -> None:
    """A list that has been played stays as it is, so later rounds need all that it holds."""
    army = army_of(entrant)
    if army is None or unknown_cards(army, entrant.cards):
        return
    lacking = unknown_cards(army, event.cards) or [
        f"{unit.card} {unit.width}x{unit.ranks}"
        for unit in army.units
        if configurations_of(unit, entrant.cards) and not configurations_of(unit, event.cards)
    ]
    if lacking:
        message = _("%(name)s has already played a list with %(card)s, which that pack lacks.")
        raise Conflict(message % {"name": entrant, "card": lacking[0]}, field="pack")


def follow_limit(event: Event) -> None:
    if not event.finished_at:
        event.entrants.exclude(army_text="").update(list_due=True)
        lists_due.send(Event, event=event)


class _Read(NamedTuple):
    entrant: Entrant  # with what was found
    before: list[object]  # its fields in _FOUND, as they were stored

    @property
    def after(self) -> list[object]:
        return _found(self.entrant)


def _found(entrant: Entrant) -> list[object]:
    return [getattr(entrant, field) for field in _FOUND]


def check_due_lists(*, event: Event) -> None:
    """It is safe to run any number of times, and beside any other write."""
    limit = event.points_limit
    read = {}
    for entrant in event.entrants.filter(list_due=True):
        read[entrant.pk, entrant.army_text, entrant.pack_id] = _Read(entrant, _found(entrant))
        price_list(event, entrant)
    if not read:
        return
    with transaction.atomic():
        lock(event)
        if event.points_limit != limit:
            return  # That change has asked for a check of its own.
        # A list that has since been replaced, or put under yet another pack, is left out.
        due = event.entrants.filter(list_due=True).values_list("pk", "army_text", "pack_id")
        if lists := [read[key] for key in due if key in read]:
            _write(event, lists)
            announce(event)


def _write(event: Event, lists: list[_Read]) -> None:
    event.entrants.filter(pk__in=[each.entrant.pk for each in lists]).update(list_due=False)
    for each in lists:
        if each.after != each.before:
            each.entrant.save(update_fields=_FOUND)
    lists = [each for each in lists if each.entrant.status != Entrant.Status.REMOVED]
    changed = [each for each in lists if each.after[:2] != each.before[:2]]
    record(
        event,
        Actor(),
        "lists-checked",
        players=[each.entrant for each in changed],
        checked=len(lists),
        lists=[[each.entrant.number, each.before[:2], each.after[:2]] for each in changed],
    )


def settle_lists(event: Event) -> None:
    """Write down each list's total and legality for good, as the event ends."""
    entrants = list(event.entrants.exclude(army_text=""))
    for entrant in entrants:
        price_list(event, entrant)
        entrant.list_due = False
    Entrant.objects.bulk_update(entrants, [*_FOUND, "list_due"], batch_size=200)
