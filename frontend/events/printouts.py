"""What the whole room reads: the projector, and sheets of paper."""

from typing import Any, NamedTuple

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from frontend.events.access import Visit, event_page
from frontend.events.desk import standings_context
from tournaments import selectors
from tournaments.models import Entrant, Event, Round, Table
from tournaments.permissions import Permission, require
from tournaments.rules import Ending

SHEETS = {
    "names": Permission.SEE_PAIRINGS,
    "tables": Permission.SEE_PAIRINGS,
    "slips": Permission.SEE_DESK,
}


class _NamedSeat(NamedTuple):
    name: str
    table: int | None
    opponent: str  # or why there is none
    is_game: bool
    decided: bool
    extra_minutes: int


def _by_name(event: Event, round: Round) -> list[_NamedSeat]:
    seats = {}
    for table in selectors.seatings_of(event, round):
        state = bool(table.b), bool(table.result), table.extra_minutes
        for me, other in ((table.a, table.b), (table.b, table.a)):
            if me and table.kind != Table.Kind.ABSENT:
                name, opponent = me.label, other.label if other else Ending(table.kind).label
                order = selectors.plain_name(name), me.number
                seats[order] = _NamedSeat(name, table.number, opponent, *state)
    return [seats[order] for order in sorted(seats)]


@event_page(Permission.SEE_PAIRINGS)
def projector(visit: Visit) -> HttpResponse:
    """Pairings while a round is played, then standings; before the start, the way to sign up."""
    event = visit.event
    round = selectors.current_round(event)
    by_name = _by_name(event, round) if round and not event.is_league else []
    context: dict[str, Any] = {"round": round, "by_name": by_name}
    context["entered"] = selectors.roster(event).count() if round is None else 0
    playing = any(seat.is_game and not seat.decided for seat in by_name)
    if round and not playing and visit.can(Permission.SEE_STANDINGS):
        context |= standings_context(event)
    lacking = event.entrants.filter(status=Entrant.Status.ACTIVE, link_collected=False)
    return visit.render("projector", playing=playing, links_uncollected=lacking.exists(), **context)


@event_page(Permission.SEE_PAIRINGS)
def round_sheet(visit: Visit, number: int, sheet: str) -> HttpResponse:
    if sheet not in SHEETS or visit.event.is_league:  # Each sheet goes by table numbers.
        raise Http404
    require(visit.event, visit.actor, SHEETS[sheet])
    round = get_object_or_404(selectors.published_rounds(visit.event), number=number)
    token = selectors.token_value(visit.event, round.objective, round.cards)
    if sheet == "names":
        rows: dict[str, Any] = {"by_name": _by_name(visit.event, round)}
    else:
        tables = selectors.seating_of(visit.event, round)
        rows = {"tables": [table for table in tables if table.kind != Table.Kind.ABSENT]}
    return visit.render(f"print/{sheet}", token_value=token, round=round, **rows)


@event_page(Permission.SEE_STANDINGS)
def standings(visit: Visit) -> HttpResponse:
    round = None if visit.event.is_league else selectors.current_round(visit.event)
    out = selectors.tables_out(visit.event).exists()
    return visit.render(
        "print/standings", round=round, tables_out=out, **standings_context(visit.event)
    )


@event_page(Permission.MANAGE_PLAYERS)
def private_links(visit: Visit) -> HttpResponse:
    return visit.render("print/links", entrants=selectors.by_name(selectors.roster(visit.event)))
