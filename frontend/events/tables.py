"""One table, which is where a result slip's QR code leads: for staff, or for its players."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from frontend.events import wording
from frontend.events.access import Visit, event_page
from frontend.events.forms import AttachGameForm
from replays.access import holds, remember_seats
from replays.models import StoredGame
from replays.services import hand_out_seat
from runewars_core.site.refusals import refusals_on
from runewars_core.site.web.retry_keys import retry_key
from tournaments import selectors, services
from tournaments.models import Report, Table
from tournaments.permissions import Permission
from tournaments.rules import Ending
from tournaments.slips import Slip, outcome
from tournaments.visibility import may_link_game


@event_page(Permission.SEE_EVENT)
def one_table(visit: Visit, table_id: int) -> HttpResponse:
    event, desk = visit.event, visit.can(Permission.SEE_DESK)
    table = _table(visit, table_id)
    side = table.side_of(visit.actor.entrant)
    if side and (not desk or "report" in visit.request.GET):
        reports = table.reports.filter(side__in=(side, Report.GAME), stand_in=False)
        mine = reports.first()  # their own sorts before the game's
        form = _slip_form(visit, table, mine.slip if mine else None, first=side)
        return visit.render("report", table=table, side=side, slip_form=form)
    if not desk:
        return visit.render("not_yours", table=table)
    game_form = AttachGameForm(table, visit.request.POST or None, visit.request.FILES or None)
    if game_form.is_valid():
        with refusals_on(game_form):
            _attach(visit, table, **game_form.cleaned_data)
            return redirect("events:table", event.slug, table.pk)
    return visit.render(
        "table",
        tab="round",
        table=table,
        outcome=outcome(table.result.slip, event.scoring_rules) if table.result else None,
        disputed=selectors.is_disputed(table),
        slip_form=_slip_form(visit, table, table.result.slip if table.result else None),
        game_form=game_form,
        can_free=table.is_out and not table.round.in_cut and visit.can(Permission.PAIR),
        can_undo=selectors.result_before_correction(table) is not None,
        versions=table.results.order_by("-version"),
        call=selectors.open_calls(event).filter(table=table).first(),
        penalties=selectors.penalties_of(event, table),
        penalty_kinds=wording.penalty_kinds(may_disqualify=visit.can(Permission.DISQUALIFY)),
        extensions=table.extensions.all(),
        later_round=selectors.rests_on(event, table),
        rulings=table.calls.exclude(ruling="") if event.is_league else (),
    )


@event_page(Permission.PLAY)
def open_game(visit: Visit, table_id: int) -> HttpResponse:
    """Take a player to their own seat in the table's recorded game."""
    table = _table(visit, table_id)
    game = table.game
    insider = bool(table.side_of(visit.actor.entrant))
    if game and not game.event_label and may_link_game(visit.event, game, insider=insider):
        return redirect(game)
    seat = selectors.seat_in_game(table, visit.actor.entrant)
    if not holds(visit.request, seat):
        hand_out_seat(seat=seat, key=retry_key(visit.request), user=visit.actor.user)
        remember_seats(visit.request, seat.game, [seat])
    return redirect(seat.game.get_absolute_url() if seat.game.finished else seat.game.play_url)


def _table(visit: Visit, table_id: int) -> Table:
    tables = selectors.tables_of(visit.event).filter(kind=Table.Kind.GAME)
    return get_object_or_404(tables, pk=table_id)


def _attach(
    visit: Visit, table: Table, *, game: StoredGame | None, file: Any, **options: Any
) -> None:
    if game:
        visit.call(services.attach_game, table=table, game=game, **options)
    else:
        visit.call(services.upload_game, table=table, data=file.read(), name=file.name, **options)


def _slip_form(visit: Visit, table: Table, slip: Slip | None, first: str = "") -> dict[str, Any]:
    """`first` is the side of the player who reports. Staff have none."""
    token = selectors.token_value(visit.event, table.round.objective, table.cards)
    scores = {"a": slip.score_a, "b": slip.score_b} if slip else {}
    sides = []
    for side in sorted("ab", key=lambda side: side != first):
        counted = selectors.army_to_tally(visit.event, visit.actor, table, side)
        sides.append(
            {
                "side": side,
                "entrant": table.player_on(side),
                "score": scores.get(side),
                "units": selectors.unit_worths(*counted) if counted else [],
            }
        )
    endings = wording.endings_at(
        visit.event,
        str(table.a),
        str(table.b),
        in_cut=table.round.in_cut,
        by_staff=not first,
        was_timed=bool(slip and slip.ending == Ending.TIME),
    )
    form = {"sides": sides, "endings": endings, "token": token}
    if slip:
        named = slip.winner if slip.ending not in (Ending.PLAYED, Ending.TIME) else ""
        form |= {"ending": f"{slip.ending}:{named}", "winner": slip.winner}
        form["kept"] = slip.as_typed().kept if slip.ending == Ending.CONCESSION else ""
    return form
