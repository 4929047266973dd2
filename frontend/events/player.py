"""A player's own pages."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from frontend.events import stage_lists
from frontend.events.access import Visit, actor_of, event_page
from frontend.events.forms import ArmyForm, AvailabilityForm
from frontend.events.my_parts import all_parts, changed_parts
from runewars_core.site.refusals import NotFound, refusals_on
from runewars_core.site.web.rate_limits import take_turn
from tournaments import devices, selectors, services
from tournaments.my_day.days import day_of
from tournaments.my_day.memory import day_by_key
from tournaments.my_day.shown import MyDay
from tournaments.permissions import Permission


@event_page(Permission.PLAY)
def my_day(visit: Visit) -> HttpResponse:
    event, me = visit.event, visit.actor.entrant
    assert me
    if event.is_league:
        devices.keep_hold(visit.request)
    sharing = set(devices.held_tokens(visit.request, event)) - {me.token}
    others = selectors.roster(event).filter(token__in=sharing) if sharing else ()
    return visit.render("me", me=me, others=others, parts=all_parts(visit.request, _day(visit)))


def _day(visit: Visit) -> MyDay:
    assert visit.actor.entrant
    day = day_of(visit.event, visit.actor.entrant.pk)
    if day is None:
        raise NotFound(_("There is no such player."))
    return day


@require_safe
@never_cache
def my_parts(request: HttpRequest, slug: str) -> HttpResponse:
    """What an open page lacks. A whole room asks at once, so the key saves reading a session."""
    if "Player-Key" not in request.headers:
        return _parts_by_session(request, slug)
    day = day_by_key(slug, request.headers["Player-Key"])
    # The link has been renewed, or the event is gone. The whole page will say which.
    return _parts(request, day) if day else HttpResponseClientRefresh()


@event_page(Permission.PLAY)
def _parts_by_session(visit: Visit) -> HttpResponse:
    return _parts(visit.request, _day(visit))


def _parts(request: HttpRequest, day: MyDay) -> HttpResponse:
    parts = changed_parts(request, day, request.GET.get("have", ""))
    if parts is None:
        return HttpResponseClientRefresh()
    return HttpResponse(parts, status=200 if parts else 204)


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
    take_turn(visit.request)  # It lists every time zone.
    initial = {"time_zone": me.zone.key, "shared_contact": me.shared_contact}
    form = AvailabilityForm(visit.request.POST or None, initial=initial)
    if form.is_valid():
        with refusals_on(form):
            visit.call(services.set_availability, entrant=me, **form.cleaned_data)
            return redirect("events:me", visit.event.slug)
    return visit.render("league/availability", form=form)
