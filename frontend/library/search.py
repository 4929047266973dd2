"""Searching the library, and adding a file to it."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from frontend.library.forms import SearchForm, UploadForm
from frontend.site.view_helpers import page, posted, signed_in
from replays import selectors, services
from replays.access import user_of
from runewars_core.engine.gamefile import MAX_BYTES
from runewars_core.site.refusals import refusals_on
from runewars_core.site.web.rate_limits import throttle
from runewars_core.site.web.retry_keys import retry_key

GAMES_A_PAGE = 12


@require_safe
def index(request: HttpRequest, mine: bool = False) -> HttpResponse:
    form = SearchForm(request.GET)
    among = selectors.games_of(request) if mine else None
    valid = form.is_valid()
    games = selectors.library(user_of(request), among=among, **form.cleaned_data)
    found = Paginator(games if valid else games.none(), GAMES_A_PAGE)
    context = {
        "form": form,
        "mine": mine,
        "searching": form.has_changed(),
        "narrowed": bool(set(form.changed_data) - {"player"}),
        "page": found.get_page(request.GET.get("page")),
    }
    return render(request, "library/index.html", context)


@page
@login_required
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            throttle(request, "game-upload")
            file = form.cleaned_data["file"]
            game = services.store_game(
                data=file.read(MAX_BYTES + 1),
                name=file.name,
                key=retry_key(request),
                user=signed_in(request),
                title=form.cleaned_data["title"],
                visibility=form.cleaned_data["visibility"],
            )
            return redirect("library:check", game.public_id)
    return render(
        request, "library/upload.html", {"form": form}, status=400 if form.errors else 200
    )
