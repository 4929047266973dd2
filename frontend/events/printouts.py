"""What the whole room reads: the projector, and sheets of paper."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from frontend.events.access import Visit, event_page
from frontend.events.desk import standings_context
from tournaments import selectors
from tournaments.models import Entrant, Event, Round, Table
from tournaments.permissions import Permission, require

SHEETS = {
    "names": Permission.SEE_PAIRINGS,
    "tables": Permission.SEE_PAIRINGS,
    "slips": Permission.SEE_DESK,
}


def _pairings(event: Event, round: Round) -> dict[str, Any]:
    tables = [t for t in selectors.seating_of(event, round) if t.kind != Table.Kind.ABSENT]
    seats = {entrant: table for table in tables for entrant in table.players}
    by_name = [
        (
            entrant,
            seats[entrant],
            seats[entrant].b if entrant == seats[entrant].a else seats[entrant].a,
        )
        for entrant in selectors.by_name(seats)
    ]
    return {"round": round, "tables": tables, "by_name": by_name}


@event_page(Permission.SEE_PAIRINGS)
def projector(visit: Visit) -> HttpResponse:
    """Pairings while a round is played, then standings; before the start, the way to sign up."""
    event = visit.event
    round = selectors.current_round(event)
    context: dict[str, Any] = (
        _pairings(event, round) if round and not event.is_league else {"round": round}
    )
    context["entered"] = selectors.roster(event).count()
    playing = not event.is_league and any(table.is_out for table in context.get("tables", ()))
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
    return visit.render(f"print/{sheet}", token_value=token, **_pairings(visit.event, round))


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
