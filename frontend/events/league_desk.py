"""What a league's desk shows beside a one-day event's: its pools, and many rounds at once."""

import datetime
from itertools import groupby
from typing import Any

from django.http import HttpResponse
from django.utils import timezone

from frontend.events import pairings
from frontend.events.access import Visit, event_page
from frontend.events.settings_forms import TITLES
from tournaments import selectors
from tournaments.models import Event, LeagueStage, Round, Table
from tournaments.models.event import MOST_ROUNDS
from tournaments.permissions import Permission
from tournaments.selectors.rounds import Progress

MORE_TIME = datetime.timedelta(days=7)


def context_of(event: Event, progress: Progress, chosen: Round | None) -> dict[str, Any]:
    """Without a `chosen` round it lists the draft, or else all that is still to play."""
    tables = list(selectors.tables_of(event, drafts=True, lists=False).prefetch_related("reports"))
    fixtures = [table for table in tables if table.is_game and not table.round.draft]
    if chosen:
        shown = [table for table in tables if table.round == chosen]
    elif progress.draft:
        shown = [table for table in tables if table.round.draft]
    else:
        shown = [table for table in tables if table.is_out]
    stages = selectors.stages_of(event)
    drawing = event.plays_in_pools and progress.current is None and progress.draft
    return {
        "chosen": chosen,
        "drawing": drawing,
        "pools": _pools(event) if drawing else [],
        "fixtures": len(fixtures),
        "decided_so_far": sum(not table.is_out for table in fixtures),
        "any_begun": any(t.result or t.game_id or t.reports.all() for t in fixtures),
        "decisions": selectors.needing_a_decision(event),
        "next_week": timezone.localdate() + MORE_TIME,
        "groups": [
            (round, selectors.stage_among(stages, round), pairings.rows_at(event, group))
            for round, group in groupby(shown, key=_round_of)
        ],
    }


def _round_of(table: Table) -> Round:
    return table.round


def _pools(event: Event) -> list[tuple[int, list[Any]]]:
    players = selectors.by_name(selectors.entrants_to_pair(event).defer("army", "army_text"))
    numbers = range(1, event.pools + 1) if event.pools > 1 else ()
    return [(pool, [one for one in players if one.pool == pool]) for pool in numbers]


@event_page(Permission.CONFIGURE)
def stages(visit: Visit) -> HttpResponse:
    event = visit.event
    players = selectors.entrants_to_pair(event).prefetch_related("stage_lists")
    rows = []
    for stage in selectors.stages_of(event):
        holders = [
            selectors.priced_today(*selectors.in_stage(event, one, stage)) for one in players
        ]
        missing = [one for one in holders if not one.army]
        rows.append((stage, missing, [one for one in holders if one.army_legal is False]))
    taken = {stage.first_round for stage, _missing, _illegal in rows}
    return visit.render(
        "league/stages",
        tab="settings",
        section="stages",
        sections=TITLES,
        rows=rows,
        blank=LeagueStage(
            first_round=max(filter(None, taken), default=1) + 1,
            points_limit=rows[-1][0].points_limit if rows else event.points_limit,
        ),
        first_rounds=range(1, MOST_ROUNDS + 1),
    )
