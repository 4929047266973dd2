"""The leaders' desk: the round in hand, its editing, standings, the judges' queue, the history."""

from itertools import combinations
from typing import Any

from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from frontend.events import league_desk, pairings, wording
from frontend.events.access import Visit, event_page
from tournaments import selectors, services
from tournaments.models import Entrant, Event, Round, Table
from tournaments.permissions import Permission
from tournaments.rules import POINTS, Stage


@event_page(Permission.SEE_DESK)
def round_desk(visit: Visit, number: int | None = None) -> HttpResponse:
    event = visit.event
    services.notice_clock_jump()
    progress = selectors.progress_of(event)
    latest = progress.draft or progress.current
    round = get_object_or_404(event.rounds, number=number) if number else latest
    context: dict[str, Any] = {
        "progress": progress,
        "round": round,
        "rounds": event.rounds.all(),
        "slip_form": wording.blank_slip_form(),
        "is_latest": round == latest,
        "next_is_cut": progress.next_stage is Stage.CUT,
    }
    if progress.current is None:
        context |= roster_checks(event)
    if visit.can(Permission.MODERATE) and not (event.simulated or settings.SITE_URL):
        context["no_copy"] = services.autosave_folder(event) is None
    if round:
        context |= _round_context(event, round, latest=round == latest)
        movable = round.draft and not (round.in_cut or event.plays_in_pools)
        context["swappable"] = movable and visit.can(Permission.PAIR)
        if round == latest and not progress.tables_out and not progress.next_stage:
            leader = selectors.standings(event)[0]
            context["champion"] = selectors.labels(event)[leader.player.id]
    if event.is_league:
        context |= league_desk.context_of(event, progress, round if number else None)
    return visit.render("league/desk" if event.is_league else "desk", tab="round", **context)


def roster_checks(event: Event) -> dict[str, Any]:
    """What should be looked at before round 1."""
    entrants = list(selectors.roster(event).defer("army"))
    active = [entrant for entrant in entrants if entrant.status == Entrant.Status.ACTIVE]
    ready = [entrant for entrant in active if selectors.to_be_paired(event, entrant)]
    return {
        "ready": len(ready),
        "not_checked_in": len(active) - len(ready),
        "illegal": [e for e in active if selectors.priced_today(event, e).army_legal is False],
        "doubles": selectors.double_entries(entrants),
    }


def _round_context(event: Event, round: Round, *, latest: bool) -> dict[str, Any]:
    rows = pairings.rows_of(event, round)
    open_round = latest and not event.finished_at
    return {
        "rows": rows,
        "out": [row for row in rows if row.is_out],
        "decided": any(row.scores for row in rows),
        "walkovers": selectors.walkovers(event, round),
        "just_seated": selectors.just_seated(event, round) if open_round else [],
        "explanations": selectors.explanations(event, round),
        "cautions": selectors.cautions(event, round) if round.draft else [],
        "waiting": selectors.waiting_for_a_seat(event, round) if open_round else [],
        "spare_byes": _spare_byes(event, round, rows) if open_round else [],
        "extensions": selectors.extensions_of(round),
        "outdated_cut": open_round and selectors.cut_is_outdated(event, round),
        "token_value": selectors.token_value(event, round.objective, round.cards),
    }


def _spare_byes(event: Event, round: Round, rows: list[pairings.PairingRow]) -> list[Entrant]:
    """Players with a bye who could meet each other, as after two no-shows."""
    holders = [
        row.table.a
        for row in rows
        if row.table.kind == Table.Kind.BYE
        and row.table.a.status == Entrant.Status.ACTIVE
        and not (round.number == 1 and row.table.a.earned_bye)
    ]
    if len(holders) < 2 or round.in_cut:
        return []
    met = selectors.opponents_before(event, round)
    new = any(b.number not in met[a.number] for a, b in combinations(holders, 2))
    return holders if new else []


@event_page(Permission.PAIR)
def edit_round(visit: Visit, number: int) -> HttpResponse:
    event = visit.event
    round = get_object_or_404(event.rounds, number=number)
    tables = selectors.seating_of(event, round)
    seats = {entrant: table for table in tables for entrant in table.players}
    players = selectors.by_name({*seats, *selectors.waiting_for_a_seat(event, round)})
    met, names = selectors.opponents_before(event, round), selectors.labels(event)
    choices = []
    for entrant in players:
        words = "{} ({})".format(entrant, seats.get(entrant) or _("No seat"))
        if opponents := ", ".join(names[str(number)] for number in met[entrant.number]):
            words += " · " + _("has met %(names)s") % {"names": opponents}
        choices.append((entrant.number, words, seats.get(entrant)))
    return visit.render(
        "edit_round",
        tab="round",
        round=round,
        bye_points=event.scoring_rules.bye.points,
        is_last=round == event.rounds.last() and not (event.plays_in_pools and not round.in_cut),
        decided=any(table.result_id for table in tables),
        games=[table for table in tables if table.is_game],
        movable=[choice for choice in choices if not (choice[2] and choice[2].result_id)],
        unpaired=[choice for choice in choices if not (choice[2] and choice[2].is_game)],
        token_value=selectors.token_value(event, round.objective, round.cards),
        suggested=selectors.suggested_cards(event, round),
        games_begun=sum(bool(table.game_id) for table in tables),
    )


@event_page(Permission.CORRECT)
def reverse_round(visit: Visit, number: int) -> HttpResponse:
    round = get_object_or_404(selectors.published_rounds(visit.event), number=number)
    decided = [table for table in selectors.seating_of(visit.event, round) if table.result]
    typed = selectors.typed_by_staff(decided)
    return visit.render("reverse_round", tab="round", round=round, decided=decided, typed=typed)


def standings_context(event: Event) -> dict[str, Any]:
    names = selectors.labels(event)
    tiebreaks = [figure for figure in event.scoring_rules.figures if figure is not POINTS]
    order = selectors.standings(event)
    by_pool = not event.finished_at and any(row.player.pool for row in order)
    if by_pool:
        order.sort(key=lambda row: (row.player.pool, row.pool_rank))
    rows = [
        (row, names[row.player.id], [each.show(row.figure(each)) for each in tiebreaks])
        for row in order
    ]
    return {"standings": rows, "tiebreaks": tiebreaks, "by_pool": by_pool}


@event_page(Permission.SEE_DESK)
def standings(visit: Visit) -> HttpResponse:
    return visit.render("standings", tab="standings", **standings_context(visit.event))


@event_page(Permission.SEE_DESK)
def judges(visit: Visit) -> HttpResponse:
    event = visit.event
    if event.is_league:  # Nobody calls a judge. Rulings are given on a fixture's page.
        return redirect("events:desk", event.slug)
    round = selectors.current_round(event)
    calls = selectors.open_calls(event)
    tables = [t for t in selectors.seating_of(event, round) if t.is_game] if round else []
    called_from = selectors.tables_of(event, lists=False).filter(pk__in=calls.values("table"))
    reports = selectors.open_reports(round) if round else {}
    return visit.render(
        "judges",
        tab="judges",
        round=round,
        calls=calls,
        disputes=[(t, reports[t.pk]) for t in tables if selectors.disagree(reports.get(t.pk, ()))],
        rulings=selectors.calls_of(event).exclude(ruling="").order_by("-closed_at")[:30],
        penalties=selectors.penalties_of(event).order_by("-id"),
        tables=[*tables, *called_from.exclude(round=round)],  # An appeal outlasts its round.
    )


@event_page(Permission.SEE_DESK)
def history(visit: Visit) -> HttpResponse:
    actions = selectors.history_of(visit.event)
    page = Paginator(actions, 100).get_page(visit.request.GET.get("page"))
    names = selectors.labels(visit.event)
    lines = [wording.history_line(action, names) for action in page]
    return visit.render("history", tab="history", page=page, lines=lines)
