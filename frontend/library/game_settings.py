"""A game's settings, deleting it, and branching from it."""

from typing import cast

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from frontend.library.forms import BranchForm, SettingsForm
from frontend.site.view_helpers import asked_moment, page, posted
from replays import selectors, services
from replays.access import Access, access_of, remember_seats
from replays.models import StoredGame, Visibility
from replays.selectors import Moments
from runewars_core.site.refusals import refusals_on
from runewars_core.site.web.rate_limits import throttle, throttle_anonymous
from runewars_core.site.web.retry_keys import retry_key


def _settings_form(request: HttpRequest, access: Access) -> SettingsForm:
    """With only the fields that this visitor may change."""
    game = access.game
    chosen = {"visibility": game.own_visibility, "spectator_delay": game.own_delay}
    form = SettingsForm(
        posted(request), initial={"title": game.title, "hidden": game.hidden, **chosen}
    )
    _explain_limits(form, game)
    wanted = {"title", "visibility"} if access.manages else set()
    if access.manages and not (game.finished or game.uploaded):
        wanted.add("spectator_delay")
    if access.moderates:
        wanted.add("hidden")
    for seat in game.both_seats:
        name = f"name_{seat.number}"
        form.initial[name] = seat.name
        label = _("Name of player %(number)d (%(faction)s)")
        form.fields[name].label = label % {"number": seat.number + 1, "faction": seat.faction_label}
        if access.manages or (seat.number in access.seats and not game.event_label):
            wanted.add(name)
    form.fields = {name: field for name, field in form.fields.items() if name in wanted}
    return form


def _explain_limits(form: SettingsForm, game: StoredGame) -> None:
    if game.event_visibility == Visibility.PRIVATE:
        form.fields["visibility"].help_text = _(
            "Its event keeps it private for now. Your choice holds once the event shows its games."
        )
    elif game.event_visibility == Visibility.UNLISTED:
        form.fields["visibility"].help_text = _(
            "Its event is unlisted, so it stays out of the library until the event is listed."
        )
    if game.event_delay:
        message = _("Its event's delay is %(seconds)d s. The longer of the two holds.")
        form.fields["spectator_delay"].help_text = message % {"seconds": game.event_delay}


@page
def settings(request: HttpRequest, public_id: str) -> HttpResponse:
    access = access_of(request, public_id)
    if not access.seats:
        access.require_manager()
    game, form = access.game, _settings_form(request, access)
    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            changes = {name: form.cleaned_data[name] for name in form.changed_data}
            names = {n: changes.pop(f"name_{n}") for n in (0, 1) if f"name_{n}" in changes}
            if changes:  # First, since it locks the game's event before the game.
                services.update_game(access=access, changes=changes)
            for seat, name in names.items():
                services.rename_seat(access=access, seat=seat, name=name)
            messages.success(request, _("The game's settings were saved."))
            return redirect("library:settings", public_id)
    empty = selectors.invitations(access)
    may_empty = not game.finished and (access.judge or (access.manages and game.at_table))
    context = {
        "access": access,
        "game": game,
        "form": form,
        "seats": [
            {"seat": seat, "held": seat.number in access.held, "empty": seat in empty}
            for seat in game.both_seats
            if not seat.bot
            and (seat.number in access.held or seat in empty or (may_empty and seat.claimed))
        ],
    }
    return render(request, "library/settings.html", context, status=400 if form.errors else 200)


@require_POST
def delete(request: HttpRequest, public_id: str) -> HttpResponse:
    services.purge_game(access=access_of(request, public_id))
    messages.success(request, _("The game was deleted."))
    return redirect("library:mine")


@page
def branch(request: HttpRequest, public_id: str) -> HttpResponse:
    access, asked = access_of(request, public_id), asked_moment(request)
    game, moments = access.game, Moments(access)
    if asked in moments.turning_points and "HX-Request" not in request.headers:
        # The viewer shows a turning point once it has happened, which is too late to change it.
        asked = moments.turning_points[asked].before
    choices = moments.choices(asked)[:-1]
    at = asked if asked in dict(choices) else next(iter(moments.rounds), 1)
    form = BranchForm(posted(request), initial={"at": at, "seat": access.seat or 0})
    cast("forms.ChoiceField", form.fields["at"]).choices = choices
    cast("forms.ChoiceField", form.fields["seat"]).choices = [
        (seat.number, f"{seat.label} ({seat.faction_label})") for seat in game.both_seats
    ]
    if form.is_valid():
        with refusals_on(form):
            throttle(request, "branch")
            throttle_anonymous(request, "anonymous-game")
            made = services.branch(access=access, key=retry_key(request), **form.cleaned_data)
            remember_seats(request, made)
            return redirect(made.play_url)
    context = {"access": access, "game": game, "form": form, "at": at}
    return render(request, "library/branch.html", context, status=400 if form.errors else 200)
