"""Where the secret links lead: a player's own, sign-up, find-your-name and staff invitations."""

from dataclasses import replace

from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from frontend.accounts.forms import StaffNameForm
from frontend.events.access import Visit, actor_of, become, event_page
from frontend.events.forms import LeagueSignUpForm, SignUpForm
from frontend.site import view_helpers
from runewars_core.site.accounts.people import create_staff_account
from runewars_core.site.refusals import NotFound, refusals_on
from runewars_core.site.web.clients import is_confidential
from runewars_core.site.web.rate_limits import throttle
from tournaments import devices, selectors, services
from tournaments.models import Entrant, Event
from tournaments.permissions import Permission, allows, require


def _visit(request: HttpRequest, **link: object) -> Visit:
    event = Event.objects.filter(**link).first()
    if event is None:
        raise NotFound(_("This link is no longer valid. Ask the event's staff for a new one."))
    visit = Visit(request, event, actor_of(request, event))
    require(event, visit.actor, Permission.SEE_EVENT)
    return visit


@view_helpers.page
@never_cache
def private_link(request: HttpRequest, token: str) -> HttpResponse:
    """A device that is already someone else's asks before it becomes this player."""
    visit = _visit(request, entrants__token=token)
    entrant = get_object_or_404(selectors.roster(visit.event), token=token)
    known = visit.actor.entrant == entrant or token in devices.held_tokens(request, visit.event)
    if visit.actor.has_a_place and not known and request.method != "POST":
        return visit.render("is_this_you", entrant=entrant)
    return become(request, services.open_link(token=token))


@view_helpers.page
@never_cache
def sign_up(request: HttpRequest, token: str) -> HttpResponse:
    return _sign_up(_visit(request, signup_token=token), token)


@event_page(Permission.SIGN_UP)
def public_sign_up(visit: Visit) -> HttpResponse:
    """It never shows the link's secret, which would go on working once this was closed."""
    if visit.event.open_to_all:
        return _sign_up(visit, "")
    response = visit.render("sign_up", closed=True)
    response.status_code = 403 if visit.request.method == "POST" else 200
    return response


def _sign_up(visit: Visit, token: str) -> HttpResponse:
    request = visit.request
    kind = LeagueSignUpForm if visit.event.is_league else SignUpForm
    form = kind(request.POST or None, request.FILES or None)
    if form.is_valid():
        throttle(request, "event-sign-up" if token else "public-sign-up")
        given = form.cleaned_data
        applicant = services.Applicant(
            given["name"],
            given["club"],
            given["contact"],
            army=form.the_list(),
            time_zone=given.get("time_zone", ""),
            shared_contact=given.get("shared_contact", ""),
        )
        with refusals_on(form):
            entrant = visit.call(services.sign_up, token=token, applicant=applicant)
            if visit.actor.has_a_place:
                return redirect("events:private-link", entrant.token)
            return become(request, entrant)
    cap = visit.event.player_cap
    entered = visit.event.entrants.filter(status=Entrant.Status.ACTIVE).count()
    return visit.render("sign_up", form=form, full=cap and entered >= cap)


@view_helpers.page
@never_cache
def find_your_name(request: HttpRequest, token: str) -> HttpResponse:
    visit = _visit(request, find_token=token)
    if not selectors.finding_is_open(visit.event):
        raise NotFound(_("This link is no longer valid. Ask the event's staff for a new one."))
    entrants = selectors.by_name(selectors.roster(visit.event))
    chosen = [entrant for entrant in entrants if entrant.player == request.POST.get("player")]
    device = devices.device_of(request, visit.event)
    mine = next((entrant for entrant in entrants if entrant.taken_by == device.browser), None)
    if chosen and allows(visit.event, visit.actor, Permission.MANAGE_PLAYERS):
        # The desk's own laptop takes no name, so it serves the next walk-in too.
        return redirect("events:private-link", chosen[0].token)
    if chosen:
        mine = visit.call(services.collect_link, token=token, entrant=chosen[0], device=device)
        if mine.awaits_desk:
            return redirect(f"{request.path}?asked")
        if visit.actor.has_a_place:
            return redirect("events:private-link", mine.token)
        return become(request, mine)
    mine = visit.actor.entrant or mine
    return visit.render("find", entrants=entrants, mine=mine, asked="asked" in request.GET)


@view_helpers.page
@never_cache
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    visit = _visit(request, staff__token=token)
    form = StaffNameForm(view_helpers.posted(request))
    if request.method == "POST" and (visit.actor.user or form.is_valid()):
        with transaction.atomic():  # The code makes an account only if it is spent.
            user = visit.actor.user or create_staff_account(**form.cleaned_data)
            joining = Visit(request, visit.event, replace(visit.actor, user=user))
            joining.call(services.accept_invitation, token=token)
        if not visit.actor.user:
            login(request, user)
        return redirect("events:judges", visit.event.slug)
    staff = visit.event.staff.get(token=token)
    return visit.render("invitation", staff=staff, form=form, confidential=is_confidential(request))
