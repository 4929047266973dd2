"""An invitation to bring an army: the host's page while they wait, and the guest's form."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from frontend.play.forms import GuestForm
from frontend.site.view_helpers import page, posted
from replays import selectors, services
from replays.access import access_of, holds, remember_seats, user_of
from replays.models import Challenge, Pace
from runewars_core.site.refusals import refusals_on
from runewars_core.site.web.retry_keys import retry_key


@page
@never_cache
def wait(request: HttpRequest, public_id: str) -> HttpResponse:
    """A POST withdraws the invitation."""
    challenge = selectors.hosted_challenge(request, public_id)
    if challenge is None:
        started = access_of(request, public_id).game.play_url
        if "HX-Request" in request.headers:
            return HttpResponse(headers={"HX-Redirect": started})
        return redirect(started)
    if request.method == "POST":
        services.withdraw_challenge(challenge=challenge)
        messages.success(request, _("The invitation was withdrawn."))
        return redirect("play:index")
    context = {
        "challenge": challenge,
        "terms": selectors.terms_of(challenge),
        "pace": Pace(challenge.pace),
        "army": challenge.host_army,
    }
    return render(request, "play/invitation.html", context)


def bring_army(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    user, terms = user_of(request), selectors.terms_of(challenge)
    name = challenge.guest_name or str(user or "")
    form = GuestForm(
        posted(request), initial={"name": name}, terms=terms, catalogue=challenge.cards
    )
    if form.is_valid():
        with refusals_on(form):
            seat = services.accept_challenge(
                public_id=challenge.public_id,
                invitation=challenge.guest.invitation,
                key=retry_key(request),
                user=user,
                name=form.cleaned_data["name"],
                army=form.cleaned_data["army"],
            )
            remember_seats(request, seat.game, [seat])
            return redirect(seat.game.play_url)
    context = {
        "game": challenge,
        "terms": terms,
        "pace": Pace(challenge.pace),
        "own": holds(request, challenge.host),
        "back": challenge.get_absolute_url(),
        "form": form,
    }
    return render(request, "library/join.html", context, status=400 if form.errors else 200)
