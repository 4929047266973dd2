"""The addresses of a seat's private link and of its invitation."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from frontend.library.forms import JoinForm
from frontend.play.invitations import bring_army
from frontend.site.view_helpers import page, posted
from replays import selectors, services
from replays.access import (
    access_of,
    game_by_id,
    holds,
    remember_seats,
    remember_tokens,
    user_of,
)
from replays.models import Pace
from runewars_core.site.refusals import NotFound, refusals_on
from runewars_core.site.web.retry_keys import retry_key


@require_safe
def open_seat_link(request: HttpRequest, public_id: str, token: str) -> HttpResponse:
    """The browser keeps the token, so the address bar holds nothing that must not be shared."""
    challenge = selectors.challenge_by_id(public_id)
    if challenge and constant_time_compare(token, challenge.host.token):
        remember_tokens(request, public_id, [token])
        return redirect(challenge)
    game = game_by_id(public_id)
    seats = [s for s in game.both_seats if s.claimed and constant_time_compare(token, s.token)]
    if not seats or game.hidden:
        raise NotFound(_("This link no longer works. Ask for a new one."))
    remember_seats(request, game, seats)
    return redirect(game.play_url)


@page
def join(request: HttpRequest, public_id: str, invitation: str) -> HttpResponse:
    """A seat is taken by a button, since chat apps open every link that passes through them."""
    if challenge := selectors.invited_challenge(public_id, invitation):
        return bring_army(request, challenge)
    game, user = game_by_id(public_id), user_of(request)
    seat = services.invited_seat(game, invitation)
    held = [one.number for one in game.both_seats if holds(request, one)]
    if seat.number in held:
        return redirect(game.play_url)
    form = JoinForm(posted(request), initial={"name": seat.name or str(user or "")})
    if form.is_valid():
        with refusals_on(form):
            taken = services.claim_seat(
                game=game,
                invitation=invitation,
                key=retry_key(request),
                user=user,
                **form.cleaned_data,
            )
            remember_seats(request, game, [taken])
            return redirect(game.play_url)
    context = {
        "game": game,
        "seat": seat,
        "opponent": game.seat(1 - seat.number),
        "terms": selectors.terms_of(seat),
        "pace": Pace(game.pace),
        "own": bool(held),
        "back": game.play_url,
        "form": form,
    }
    return render(request, "library/join.html", context, status=400 if form.errors else 200)


@require_POST
def reset_link(request: HttpRequest, public_id: str, seat: int) -> HttpResponse:
    access = access_of(request, public_id)
    row = services.reset_link(access=access, seat=seat, key=retry_key(request))
    if seat in access.held:
        remember_seats(request, access.game, [row])
    messages.success(request, _("The old link no longer works. The new one is below."))
    return redirect("library:settings", public_id)
