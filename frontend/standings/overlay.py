"""A transparent page to lay over a stream. It follows a table, or a player, from round to round."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from frontend.standings.caching import HTML, cached_response
from runewars_core.site.web.framing import embeddable
from tournaments.publishing.load_events import public_events
from tournaments.publishing.public_event import PublicEvent, PublicTable
from tournaments.publishing.running_scores import running_scores, score_at
from tournaments.publishing.selectors import served_event


def _at_table(event: PublicEvent, number: int) -> PublicTable | None:
    tables = event.round_in_hand.tables if event.round_in_hand else ()
    return next((table for table in tables if table.number == number), None)


def _of_player(event: PublicEvent, number: int) -> PublicTable | None:
    """In a league several are open at once: the one being recorded, or else the next to play."""
    games = [table for table in event.tables_of.get(str(number), ()) if table.b]
    if not event.league:
        return next((table for table in games if table.round == event.rounds[-1].number), None)
    out = sorted((table for table in games if not table.game), key=lambda t: not t.replay)
    return next(iter(out or reversed(games)), None)


@require_safe
@embeddable
def overlay(request: HttpRequest, slug: str, number: int, player: bool = False) -> HttpResponse:
    """With nothing that it may show it is empty, and goes on listening: a stream shows no error."""
    find = _of_player if player else _at_table
    row = served_event(slug)
    (event,) = public_events([row])
    table = find(event, number)
    scores = running_scores([table] if table else [])
    template = "overlay_bar" if "HX-Request" in request.headers else "overlay"

    def make() -> tuple[bytes, str]:
        context: dict[str, object] = {"event": event}
        if table:
            running, game = score_at(table, scores), table.game
            shown = running.scores if running and not game else (None, None)
            final = (game.score_a, game.score_b) if game and table.fought else None
            context |= {
                "table": table,
                "round": event.round_of[table.round],
                "running": running,
                "sides": [
                    (event.fielded(table, entrant), score, entrant is table.winner)
                    for entrant, score in zip((table.a, table.b), final or shown, strict=True)
                    if entrant
                ],
            }
        return render_to_string(f"standings/event/{template}.html", context, request).encode(), HTML

    return cached_response(request, row, template, make, state=str(scores))
