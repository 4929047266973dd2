"""The roster: its list, one player, and importing many with a preview."""

import msgspec
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from frontend.events.access import Visit, event_page
from frontend.events.desk import roster_checks
from frontend.events.forms import RosterForm
from runewars_core.site.refusals import Invalid, TooLarge, refusals_on
from tournaments import selectors, services
from tournaments.files import RosterRow, read_roster
from tournaments.models import Entrant, Table
from tournaments.models.event import MOST_PLAYERS
from tournaments.permissions import Permission


@event_page(Permission.SEE_DESK)
def players(visit: Visit) -> HttpResponse:
    event = visit.event
    round = event.rounds.last()
    out = list(round.tables.filter(kind=Table.Kind.GAME, result=None)) if round else []
    seats = {pk: table for table in out for pk in (table.a_id, table.b_id)}
    entrants = selectors.by_name(selectors.roster(event).defer("army"))
    effects = selectors.effects_of_leaving(event)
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
        plan_can_grow=selectors.follows_the_field(event),
        round=round,
        in_play=bool(out),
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
        assessment=selectors.assessment_of(event, entrant),
        tables=tables,
        drop_question=_drop_question(entrant, effects),
        effect_of_leaving=effects.get(entrant.number, ""),
        removable=all(table.kind == "absent" for table in tables),
        penalties=entrant.penalties.all(),
    )


@event_page(Permission.MANAGE_PLAYERS)
def import_roster(visit: Visit) -> HttpResponse:
    post = visit.request.POST
    if "rows" in post:
        return _import(visit)
    form = RosterForm(post or None, visit.request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            rows = _rows(form)
            lines = services.preview_roster(visit.event, rows)
            return visit.render(
                "roster_preview",
                tab="players",
                lines=sorted(lines, key=lambda line: not line.problem),
                doubtful=sum(bool(line.problem) for line in lines),
                rows=msgspec.json.encode(rows).decode(),
            )
    return visit.render("roster_import", tab="players", form=form)


def _rows(form: RosterForm) -> list[RosterRow]:
    if file := form.cleaned_data["file"]:
        rows = list(read_roster(file.read(), file.name))
    elif "\t" in form.cleaned_data["names"]:  # cells copied from a spreadsheet
        rows = list(read_roster(form.cleaned_data["names"].encode(), _("The pasted rows")))
    else:
        rows = []
        first_at: dict[str, int] = {}
        for number, name in enumerate(form.cleaned_data["names"].splitlines(), start=1):
            if plain := selectors.plain_name(name):
                rows.append(RosterRow(row=number, name=name, repeats=first_at.get(plain)))
                first_at.setdefault(plain, number)
    if len(rows) > MOST_PLAYERS:
        raise TooLarge(_("An event holds up to %(most)s players.") % {"most": MOST_PLAYERS})
    return rows


def _import(visit: Visit) -> HttpResponse:
    """The preview's rows come back in the form, so nothing waits on the server in between."""
    post = visit.request.POST
    try:
        rows = msgspec.json.decode(post["rows"], type=list[RosterRow])
    except msgspec.DecodeError:
        raise Invalid(_("The preview was damaged on its way. Choose the file again.")) from None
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
