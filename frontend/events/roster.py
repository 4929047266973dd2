"""The roster: its list, one player, and importing many with a preview."""

import msgspec
from django.conf import settings
from django.contrib import messages
from django.core import signing
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from frontend.events import stage_lists
from frontend.events.access import Visit, event_page
from frontend.events.desk import roster_checks
from frontend.events.forms import RosterForm
from frontend.events.sheet_choices import damaged, posted_choices, sheet_context, wants_another_look
from runewars_core.engine.errors import Unreadable
from runewars_core.site.refusals import TooLarge, refusals_on
from tournaments import selectors, services
from tournaments.files import Reading, RosterRow, pasted_roster, roster_of
from tournaments.models import Entrant, Table
from tournaments.models.event import MOST_PLAYERS
from tournaments.permissions import Permission

SALT = "roster preview"


@event_page(Permission.SEE_DESK)
def players(visit: Visit) -> HttpResponse:
    event = visit.event
    round = event.rounds.last()
    out = list(round.tables.filter(kind=Table.Kind.GAME, result=None)) if round else []
    seats = {pk: table for table in out for pk in (table.a_id, table.b_id)}
    entrants = selectors.by_name(selectors.roster(event).defer("army"))
    effects = selectors.effects_of_leaving(event)
    paid = sum(entrant.paid for entrant in entrants)
    return visit.render(
        "players",
        tab="players",
        rows=[
            (
                selectors.priced_today(event, entrant),
                seats.get(entrant.pk),
                _drop_question(entrant, effects),
            )
            for entrant in entrants
        ],
        paid=paid,
        shows_paid=paid or "paid" in visit.request.GET,
        plan_can_grow=selectors.follows_the_field(event),
        round=round,
        in_play=bool(out) and not event.is_league,
        waiting=selectors.waiting_for_a_seat(event, round) if round and out else [],
        just_seated=selectors.just_seated(event, round) if round and out else [],
        **roster_checks(event),
    )


def _drop_question(entrant: Entrant, effects: dict[int, str]) -> str:
    question = _("Drop %(name)s?") % {"name": entrant}
    return f"{question} {effects.get(entrant.number, '')}".strip()


@event_page(Permission.SEE_DESK)
def one_player(visit: Visit, number: int) -> HttpResponse:
    event = visit.event
    entrant = get_object_or_404(selectors.roster(event), number=number)
    tables = list(selectors.tables_played_by(event, entrant))
    effects = selectors.effects_of_leaving(event)
    return visit.render(
        "player",
        tab="players",
        entrant=entrant,
        tables=tables,
        lists=stage_lists.lists_of(event, entrant),
        pools=range(1, event.pools + 1) if event.plays_in_pools and event.pools > 1 else (),
        drop_question=_drop_question(entrant, effects),
        effect_of_leaving=effects.get(entrant.number, ""),
        removable=all(
            table.kind == "absent"
            or (event.plays_in_pools and (table.is_out or table.is_called_off))
            for table in tables
        ),
        penalties=entrant.penalties.all(),
    )


@event_page(Permission.MANAGE_PLAYERS)
def import_roster(visit: Visit) -> HttpResponse:
    post = visit.request.POST
    if "rows" in post:
        if not wants_another_look(post):
            return _import(visit)
        return _preview(visit, _sent_again(post), again=True)
    form = RosterForm(post or None, visit.request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            if file := form.cleaned_data["file"]:
                return _preview(visit, Reading(file.read(), file.name))
            return _preview(visit, pasted_roster(form.cleaned_data["names"], _("The pasted rows")))
    return visit.render("roster_import", tab="players", form=form)


def _sent_again(post: QueryDict) -> Reading:
    try:
        sent = signing.loads(str(post.get("upload")), salt=SALT)
    except signing.BadSignature:
        raise damaged() from None
    return Reading(*msgspec.convert(sent, tuple[bytes, str]), posted_choices(post))


def _preview(visit: Visit, reading: Reading, *, again: bool = False) -> HttpResponse:
    rows: tuple[RosterRow, ...] = ()
    problem = None
    try:
        rows = reading.read(roster_of)
    except Unreadable as error:
        if reading.proposal is None and not again:
            raise
        problem = error
    if len(rows) > MOST_PLAYERS:
        raise TooLarge(_("An event holds up to %(most)s players.") % {"most": MOST_PLAYERS})
    lines = services.preview_roster(visit.event, rows)
    file = msgspec.to_builtins((reading.data, reading.name))
    signed = signing.dumps(file, salt=SALT, compress=True)
    return visit.render(
        "roster_preview",
        tab="players",
        lines=sorted(lines, key=lambda line: (not line.problem, not line.warnings)),
        doubtful=sum(bool(line.problem) for line in lines),
        notes=reading.notes,
        rows=msgspec.json.encode([line.kept for line in lines]).decode(),
        # A workbook full of pictures is too large to come back in a form.
        signed=signed if len(signed) < settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2 else "",
        **sheet_context(reading, problem),
    )


def _import(visit: Visit) -> HttpResponse:
    """The preview's rows come back in the form, so nothing waits on the server in between."""
    post = visit.request.POST
    try:
        rows = msgspec.json.decode(post["rows"], type=list[RosterRow])
    except msgspec.DecodeError:
        raise damaged() from None
    wanted = set(post.getlist("row"))
    applicants = [services.Applicant.from_row(row) for row in rows if str(row.row) in wanted]
    if applicants:
        visit.call(services.add_players, applicants=applicants, checked_in="checked_in" in post)
    added = ngettext("%(count)s player added.", "%(count)s players added.", len(applicants))
    messages.success(visit.request, added % {"count": len(applicants)})
    if left_out := [row.name for row in rows if str(row.row) not in wanted]:
        names = ", ".join(left_out[:10]) + ", …" * (len(left_out) > 10)
        messages.warning(visit.request, _("Left out: %(names)s") % {"names": names})
    return redirect("events:players", visit.event.slug)
