"""A player's own pages."""

from datetime import datetime
from typing import Any

from django.db.models import prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from frontend.events import stage_lists
from frontend.events.access import Visit, actor_of, event_page
from frontend.events.forms import ArmyForm, AvailabilityForm
from replays.access import holds
from replays.models import StoredGame
from runewars_core.site.refusals import NotFound, refusals_on
from tournaments import devices, selectors, services
from tournaments.models import Entrant, Report, Round, Table
from tournaments.permissions import Permission
from tournaments.rules import Ending, TableResult, score_game
from tournaments.visibility import may_link_game, needs_agreement


@event_page(Permission.PLAY)
def my_day(visit: Visit) -> HttpResponse:
    event, me = visit.event, visit.actor.entrant
    assert me
    round = selectors.current_round(event)
    tables = list(selectors.tables_played_by(event, me))
    table = None if event.is_league else next((t for t in tables if t.round == round), None)
    sharing = set(devices.held_tokens(visit.request, event)) - {me.token}
    context: dict[str, Any] = {
        "me": me,
        "round": round,
        "table": table,
        "results": [_result(visit, me, table) for table in tables if not table.is_out],
        "left_open": _left_open(visit, tables),
        "late_requests": selectors.late_game_requests(event, me),
        "call": selectors.open_call_of(event, me, table),
        "assessment": selectors.assessment_of(event, me),
        "may_hand_in": selectors.may_hand_in_list(event, me),
        "others": selectors.roster(event).filter(token__in=sharing) if sharing else (),
    }
    if event.is_league:
        devices.keep_hold(visit.request)
        context |= _league(visit, me, round)
    if event.is_league or (round and round.in_cut and me.cut_seed):
        context["effect_of_leaving"] = selectors.effects_of_leaving(event).get(me.number)
    if me.status == Entrant.Status.WAITING:
        context["place"] = event.entrants.filter(status=me.status, number__lte=me.number).count()
    if table and table.b:
        context |= _game(visit, me, table)
    # In mid-round a rank says little, and this page does not hear of other tables.
    ranked = round and visit.can(Permission.SEE_STANDINGS)
    if ranked and (event.is_league or not selectors.tables_out(event).exists()):
        context["rank"] = selectors.rank_of(event, me)
    return visit.render("me", **context)


def _league(visit: Visit, me: Entrant, latest: Round | None) -> dict[str, Any]:
    event = visit.event
    prefetch_related_objects([event], "stages")
    prefetch_related_objects([me], "stage_lists")
    tables = selectors.open_fixtures(event, me)
    tables = tables.prefetch_related("reports", "a__stage_lists", "b__stage_lists")
    bracket = selectors.bracket_of(event) if latest and latest.in_cut else None
    beaten = bracket.beaten_semi_finalists if bracket else ()
    fixtures = [_fixture(visit, me, table) | {"for_third": me.player in beaten} for table in tables]
    fixtures[1:] = sorted(fixtures[1:], key=_urgency)
    return {
        "fixtures": fixtures,
        "lists": stage_lists.lists_of(event, me),
        "more_may_come": not fixtures and selectors.may_play_again(event, me),
    }


def _urgency(fixture: dict[str, Any]) -> tuple[bool, datetime]:
    table = fixture["table"]
    return not fixture["awaits_me"], table.agreed_time or table.due_at


def _fixture(visit: Visit, me: Entrant, table: Table) -> dict[str, Any]:
    game = _game(visit, me, table)
    time_is_offered = table.proposed_by not in ("", table.side_of(me))
    asked = table.game_request
    online = _online_game(table)
    my_move = online is not None and table.seat_of(me) in online.awaited
    return game | {
        "online": online,
        "my_move": my_move,
        "table": table,
        "suffix": f"-{table.pk}",
        "points_limit": selectors.points_limit_of(visit.event, table.round),
        "time_is_offered": time_is_offered,
        "awaits_me": bool(
            game["offered"] or time_is_offered or my_move or (asked and asked.asker_id != me.pk)
        ),
    }


def _online_game(table: Table) -> StoredGame | None:
    """The event's own, while it is being played."""
    game = table.game
    if game is None or game.finished or game.at_table or game.uploaded:
        return None
    return game if game.event_label else None


def _left_open(visit: Visit, tables: list[Table]) -> list[Table]:
    """Those whose game this visitor has been recording, and has not ended."""
    return [
        table
        for table in tables
        if table.game_is_left_open
        and table.game
        and any(holds(visit.request, seat) for seat in table.game.both_seats)
    ]


def _game(visit: Visit, me: Entrant, table: Table) -> dict[str, Any]:
    side = table.side_of(me)
    (opponent,) = (entrant for entrant in table.players if entrant != me)
    reports = {report.side: report for report in table.reports.all()}
    mine, theirs = reports.get(side), reports.get(table.side_of(opponent))
    recorded = reports.get(Report.GAME)
    offered = theirs or (recorded if recorded and recorded.decisive and not mine else None)
    visible = selectors.may_see_army_at(visit.event, visit.actor, table, opponent)
    their_list = selectors.list_at(table, opponent)
    their_army = selectors.army_of(their_list)
    return {
        "opponent": opponent,
        "outlook": selectors.outlook_of(visit.event, me, table) if table.result else "",
        "opponent_army": their_army if visible else None,
        "opponent_pack_id": their_list.pack_id,
        "both_have_lists": bool(their_army and selectors.army_at(table, me)),
        "first_player": selectors.first_player(table) if visible and not table.game else None,
        "game_is_linked": table.game and may_link_game(visit.event, table.game, insider=True),
        "game_needs_agreement": needs_agreement(visit.event, visit.actor, table),
        "my_report": mine,
        "offered": offered if visit.event.player_reports else None,
        "token_value": selectors.token_value(visit.event, table.round.objective, table.round.cards),
    }


def _result(visit: Visit, me: Entrant, table: Table) -> dict[str, Any]:
    if table.result:
        game = table.as_game(table.result.slip)
    else:
        game = TableResult(table.round.number, me.player, ending=Ending(table.kind))
    result = score_game(game, visit.event.scoring_rules)
    first = game.a == me.player
    return {
        "table": table,
        "opponent": table.b if first else table.a,
        "won": result.winner == me.player,
        "drawn": game.ending is Ending.DRAW,
        "scores": (game.score_a, game.score_b) if first else (game.score_b, game.score_a),
        "points": result.points_a if first else result.points_b,
        "margin": result.margin_a if first else result.margin_b,
    }


@event_page(Permission.PLAY)
def not_me(visit: Visit) -> HttpResponse:
    """Stop opening this player's page on this device."""
    if visit.request.method != "POST":
        return redirect("events:me", visit.event.slug)
    devices.let_go(visit.request, visit.event)
    actor = actor_of(visit.request, visit.event)
    page = "events:me" if actor.entrant else "events:desk" if actor.is_leader else "standings:event"
    return redirect(page, visit.event.slug)


@event_page(Permission.PLAY)
def my_list(visit: Visit) -> HttpResponse:
    request, me = visit.request, visit.actor.entrant
    assert me
    lists = stage_lists.lists_of(visit.event, me)
    wanted = request.GET.get("stage")
    chosen = next(
        (one for one in lists if not wanted or str(one.stage and one.stage.pk) == wanted), None
    )
    if chosen is None:
        raise NotFound(_("The event has no such stage."))
    earlier = [one.text for one in lists[: lists.index(chosen) + 1] if one.text]
    initial = {"army": earlier[-1] if earlier else ""}
    form = ArmyForm(request.POST or None, request.FILES or None, initial=initial)
    if form.is_valid():
        with refusals_on(form):
            visit.call(services.submit_list, entrant=me, army=form.the_list(), stage=chosen.stage)
            return redirect("events:me", visit.event.slug)
    return visit.render(
        "my_list", form=form, stage=chosen.stage, carried=earlier and not chosen.text
    )


@event_page(Permission.PLAY)
def my_availability(visit: Visit) -> HttpResponse:
    me = visit.actor.entrant
    assert me
    initial = {"time_zone": me.zone.key, "shared_contact": me.shared_contact}
    form = AvailabilityForm(visit.request.POST or None, initial=initial)
    if form.is_valid():
        with refusals_on(form):
            visit.call(services.set_availability, entrant=me, **form.cleaned_data)
            return redirect("events:me", visit.event.slug)
    return visit.render("league/availability", form=form)
