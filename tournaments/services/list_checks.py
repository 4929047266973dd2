"""Checking an event's lists again, when its rule pack or its points limit changes.

Reading thousands of lists takes far too long to hold the event's lock. So a change only marks them
as due. A worker reads them, and takes the lock just to write down what it found.
"""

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

_FOUND = ("army", "faction", "army_points", "army_legal", "list_due")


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


def check_due_lists(*, event: Event) -> None:
    """It is safe to run any number of times, and beside any other write."""
    read_by = event.points_limit
    read = {}
    for entrant in event.entrants.filter(list_due=True):
        price_list(event, entrant)
        read[entrant.pk, entrant.army_text, entrant.pack_id] = entrant
    if not read:
        return
    with transaction.atomic():
        lock(event)
        if event.points_limit != read_by:
            return  # That change has asked for a check of its own.
        stored = event.entrants.filter(list_due=True).defer("army")
        pairs = [(e, read[key]) for e in stored if (key := (e.pk, e.army_text, e.pack_id)) in read]
        if pairs:
            _write(event, pairs)
            announce(event)


def _write(event: Event, pairs: list[tuple[Entrant, Entrant]]) -> None:
    changed = {}
    for before, now in pairs:
        now.list_due = False
        now.save(update_fields=_FOUND)
        verdicts = [[each.army_points, each.army_legal] for each in (before, now)]
        if verdicts[0] != verdicts[1] and before.status != Entrant.Status.REMOVED:
            changed[now] = verdicts
    lists = [[entrant.number, *verdicts] for entrant, verdicts in changed.items()]
    record(event, Actor(), "lists-checked", players=changed, checked=len(pairs), lists=lists)


def settle_lists(event: Event) -> None:
    """Write down each list's total and legality for good, as the event ends."""
    entrants = list(event.entrants.exclude(army_text=""))
    for entrant in entrants:
        price_list(event, entrant)
        entrant.list_due = False
    Entrant.objects.bulk_update(entrants, _FOUND, batch_size=200)
