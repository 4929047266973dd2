"""Checking an event's lists again, when its rule pack or a points limit changes.

Reading thousands of lists takes far too long to hold the event's lock. So a change only marks them
as due. A worker reads them, and takes the lock just to write down what it found.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q
from django.dispatch import Signal
from django.utils.translation import gettext as _

from runewars_core.engine.armies.legality import unknown_cards
from runewars_core.engine.armies.pricing import configurations_of
from runewars_core.site.refusals import Conflict
from tournaments.models import Entrant, Event, LeagueStage, StageList, Table
from tournaments.permissions import Actor
from tournaments.selectors import (
    army_of,
    begun_fixtures,
    in_stage,
    own_lists,
    price_list,
    stage_among,
    stages_of,
)
from tournaments.services.transaction import announce, lock, record

#: Tasks are a layer above the services, so `receivers` queues the one that checks the lists.
lists_due = Signal()

_FOUND = ("army_points", "army_legal", "army", "faction")  # the first two are the verdict


class _List(NamedTuple):
    """An entrant's own list, or one for a league's stage, as `in_stage` gives it."""

    row: Entrant | StageList
    stage: LeagueStage | None
    event: Event
    holder: Entrant

    @property
    def read_by(self) -> tuple[object, ...]:
        """Which list it is, and all that its verdict follows from."""
        text, pack_id = self.holder.army_text, self.holder.pack_id
        return type(self.row), self.row.pk, text, pack_id, self.event.points_limit


def _lists(event: Event, *, due: bool = False) -> Iterator[_List]:
    wanted = ~Q(army_text="") & (Q(list_due=True) if due else Q())
    for entrant in event.entrants.filter(wanted):
        yield _List(entrant, None, event, entrant)
    staged = StageList.objects.filter(wanted, stage__event=event).select_related("stage", "entrant")
    for row in staged.prefetch_related("entrant__stage_lists"):
        yield _List(row, row.stage, *in_stage(event, row.entrant, row.stage))


def _update(lists: list[_List], **values: object) -> None:
    for model in (Entrant, StageList):
        rows = [each.row.pk for each in lists if isinstance(each.row, model)]
        if rows:
            model.objects.filter(pk__in=rows).update(**values)


def follow_pack(event: Event) -> None:
    """Move whatever has not been played to the event's new pack."""
    if event.finished_at:
        raise Conflict(_("The event is finished, so its rule pack stays as it is."), field="pack")
    played, unplayed = _played(event), []
    going_on = {stage for stage in (None, *stages_of(event)) if _goes_on(event, stage)}
    for each in _lists(event):
        if (each.holder.pk, each.stage) not in played:
            unplayed.append(each)
        elif each.holder.status == Entrant.Status.ACTIVE and each.stage in going_on:
            _require_playable(event, each.holder)
    still_open = event.tables.filter(kind=Table.Kind.GAME, result=None).values("round")
    to_come = event.rounds.filter(Q(published_at=None) | Q(pk__in=still_open, started_at=None))
    to_come.update(pack=event.pack)
    _update(unplayed, pack=event.pack, list_due=True)
    lists_due.send(Event, event=event)


def _played(event: Event) -> set[tuple[int | None, LeagueStage | None]]:
    """The lists that have been put on a table, each as its player and its stage."""
    on_the_clock = Q(kind=Table.Kind.GAME, round__started_at__isnull=False)
    tables = event.tables.filter(on_the_clock | Q(pk__in=begun_fixtures(event).values("pk")))
    stages = stages_of(event)
    stage = {round.pk: own_lists(stage_among(stages, round)) for round in event.rounds.all()}
    seated = tables.values_list("round", "a", "b")
    return {(player, stage[round]) for round, *players in seated for player in players}


def _goes_on(event: Event, stage: LeagueStage | None) -> bool:
    """Whether games may yet be played with that stage's lists."""
    stages = stages_of(event)
    if not event.plays_in_pools or not stages or stage == own_lists(stages[-1]):
        return True
    rounds = event.rounds.filter(tables__kind=Table.Kind.GAME, tables__result=None).distinct()
    return any(own_lists(stage_among(stages, round)) == stage for round in rounds)


def _require_playable(event: Event, entrant: Entrant) -> None:
    """A list that has been played stays as it is, so its later games need all that it holds."""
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


def follow_limit(event: Event, stage: LeagueStage | None = None) -> None:
    """`stage` is one with lists of its own."""
    if not event.finished_at:
        rows = stage.lists if stage else event.entrants
        rows.exclude(army_text="").update(list_due=True)
        lists_due.send(Event, event=event)


def _found(holder: Entrant) -> list[object]:
    return [getattr(holder, field) for field in _FOUND]


def check_due_lists(*, event: Event) -> None:
    """It is safe to run any number of times, and beside any other write."""
    found = {}
    for each in _lists(event, due=True):
        price_list(each.event, each.holder)
        found[each.read_by] = _found(each.holder)
    if not found:
        return
    with transaction.atomic():
        lock(event)
        # A list whose pack or limit has changed again waits for the check that this asked for.
        if lists := [each for each in _lists(event, due=True) if each.read_by in found]:
            _write(event, [(each, found[each.read_by]) for each in lists])
            _update(lists, list_due=False)
            announce(event)


def _write(event: Event, lists: list[tuple[_List, list[object]]]) -> None:
    changed, by_verdict = [], defaultdict(list)
    for each, now in lists:
        before = _found(each.holder)
        if now[2:] != before[2:]:
            _update([each], army=now[2], faction=now[3])
        if now[:2] != before[:2]:
            by_verdict[now[0], now[1]].append(each)
            if each.holder.status != Entrant.Status.REMOVED:
                changed.append((each, before[:2], now[:2]))
    for (points, legal), alike in by_verdict.items():  # far fewer statements than lists
        _update(alike, army_points=points, army_legal=legal)
    record(
        event,
        Actor(),
        "lists-checked",
        players=dict.fromkeys(each.holder for each, *_verdicts in changed),
        checked=sum(each.holder.status != Entrant.Status.REMOVED for each, _now in lists),
        lists=[[each.holder.number, *verdicts] for each, *verdicts in changed],
    )


def settle_lists(event: Event) -> None:
    """Write down each list's total and legality for good, as the event ends."""
    for each in _lists(event):
        before = _found(each.holder)
        price_list(each.event, each.holder)
        if each.holder.list_due or _found(each.holder) != before:
            _update([each], list_due=False, **dict(zip(_FOUND, _found(each.holder), strict=True)))
