"""Where a player asks for mail, and where a mail's links lead."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from frontend.events.access import Visit, event_page
from frontend.notices.forms import MailForm
from frontend.site.view_helpers import page, posted
from replays.access import access_of
from runewars_core.site.accounts.one_time_links import can_send_mail
from runewars_core.site.refusals import Forbidden, refusals_on
from runewars_core.site.web.absolute_urls import absolute_url
from runewars_core.site.web.rate_limits import throttle
from tournaments.models import Table
from tournaments.notices import calendars
from tournaments.notices.mail import services
from tournaments.permissions import Permission


@event_page(Permission.PLAY)
def at_event(visit: Visit) -> HttpResponse:
    request, me = visit.request, visit.actor.entrant
    assert me
    context = _asking_for_mail(request, me)
    if context is None:
        return redirect(request.path)
    feed = absolute_url(request, calendars.feed_path(me))
    webcal = f"webcal://{feed.partition('://')[2]}"
    return visit.render("my_notices", feed=feed, webcal=webcal, **context)


@page
@never_cache
def in_game(request: HttpRequest, public_id: str) -> HttpResponse:
    access = access_of(request, public_id)
    game = access.game
    if not access.held:
        raise Forbidden(_("That seat is not yours."))
    if game.event_label and (table := Table.objects.filter(game=game).first()):
        return redirect("notices:mine", table.event.slug)
    if not can_send_mail():
        return redirect(game.play_url)
    context = _asking_for_mail(request, game.both_seats[access.held[0]])
    if context is None:
        return redirect(request.path)
    return render(request, "notices/game.html", {"game": game, **context})


def _asking_for_mail(request: HttpRequest, player: services.Player) -> dict[str, Any] | None:
    """What the form needs, or None once what was posted has been done."""
    if "forget" in request.POST:
        services.forget_address(player=player)
        messages.success(request, _("Your address has been forgotten."))
        return None
    if not can_send_mail():
        return {}
    subscription = services.subscription_of(player)
    user = request.user
    own_address = user.email if user.is_authenticated and user == player.user else ""
    form = MailForm(player, subscription, posted(request), own_address)
    if form.is_valid():
        with refusals_on(form):
            throttle(request, "mail-sign-up")
            services.ask_for_mail(player=player, changes=form.changes())
            messages.success(request, _("Settings saved."))
            return None
    failing = subscription and services.is_failing(subscription)
    return {"form": form, "subscription": subscription, "failing": failing}


@page
@never_cache
def confirm(request: HttpRequest, token: str) -> HttpResponse:
    """It takes a button, because mail scanners open links."""
    subscription = services.subscription_by_token(token)
    if request.method == "POST":
        services.confirm_address(subscription=subscription)
        return redirect(request.path)
    return render(request, "notices/confirm.html", {"subscription": subscription})


@csrf_exempt  # A mail program posts here with no cookie, and must not be redirected (RFC 8058).
@page
@never_cache
def stop(request: HttpRequest, token: str) -> HttpResponse:
    """Fetching it stops nothing. A browser that shows the page posts its form by itself."""
    subscription = services.subscription_by_token(token)
    if request.method == "POST":
        services.stop_mail(subscription=subscription)
    stopped = subscription.stopped or request.method == "POST"
    return render(request, "notices/stop.html", {"subscription": subscription, "stopped": stopped})
