"""The pages for starting and playing a game, and the JSON that the playing page runs on."""

from typing import Any

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from frontend.armies.links import read_link
from frontend.armies.pack_choice import PackField
from frontend.play.forms import DEPTHS, WAYS, NewGameForm
from frontend.play.game_reference import card_pictures, game_reference
from frontend.site.json_views import json_view, read_json
from frontend.site.view_helpers import asked_number, page, posted
from replays import selectors, services
from replays.access import Access, access_of, remember_seats, remember_tokens, remembered, user_of
from replays.models import Pace, Visibility
from runewars_core.engine.armies import write_text
from runewars_core.engine.standing.deployment import DeploymentQuery
from runewars_core.engine.tabletop.previews import AnyQuery
from runewars_core.engine.tabletop.reference import MEANINGS
from runewars_core.packs.selectors import chosen_version
from runewars_core.site.refusals import refusals_on
from runewars_core.site.web.rate_limits import throttle, throttle_anonymous
from runewars_core.site.web.retry_keys import retry_key

RECENT_GAMES = 12


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    unfinished = selectors.unfinished_games(request)[:RECENT_GAMES]
    context = {"unfinished": unfinished, "challenges": selectors.challenges_of(request)}
    return render(request, "play/index.html", context)


@page
def new(request: HttpRequest) -> HttpResponse:
    pack = PackField(
        request.user, chosen_version(request.POST.get("pack") or request.GET.get("pack"))
    )
    form = NewGameForm(posted(request), initial=_suggested(request), pack=pack)
    if form.is_valid():
        throttle(request, "new-game")
        throttle_anonymous(request, "anonymous-game")
        data = form.cleaned_data
        with refusals_on(form):
            if "armies" in data and data["armies"][1] is None:
                return _invite(request, form)
            made = services.create_game(
                user=user_of(request),
                key=retry_key(request),
                settings=form.settings,
                armies=data.get("armies"),
                players=form.players,
                pack=data["pack"],
                visibility=data["visibility"] or Visibility.UNLISTED,
                pace=data["pace"],
            )
            remember_seats(request, made)
            depth = f"?depth={data['depth']}" if made.at_table and data["depth"] else ""
            return redirect(made.play_url + depth)
    return render(request, "play/new.html", {"form": form}, status=400 if form.errors else 200)


def _invite(request: HttpRequest, form: NewGameForm) -> HttpResponse:
    data = form.cleaned_data
    challenge = services.create_challenge(
        user=user_of(request),
        key=retry_key(request),
        settings=form.settings,
        army=data["armies"][0],
        names=(data["name_0"], data["name_1"]),
        visibility=data["visibility"] or Visibility.UNLISTED,
        pace=data["pace"],
        any_list=data["anyway"],
        pack=data["pack"],
    )
    remember_tokens(request, challenge.public_id, [challenge.host.token])
    return redirect(challenge)


def _suggested(request: HttpRequest) -> dict[str, Any]:
    way = request.GET.get("way", "")
    initial = {
        "way": way if way in WAYS else "bot",
        "kind": "introductory" if way == "friend" else "standard",
        "name_0": str(user_of(request) or ""),
    }
    if "army" in request.GET:
        build = read_link(request.GET)
        initial["list_0"] = write_text(build.army, build.pack.cards, build.title, build.limit)
        initial["kind"] = "skirmish" if build.limit <= 100 else "standard"
    return initial


@require_safe
@never_cache
@ensure_csrf_cookie
def game(request: HttpRequest, public_id: str) -> HttpResponse:
    access = access_of(request, public_id)
    if access.game.uploaded:
        return redirect(access.game)
    if access.game.pace != Pace.LIVE and (tokens := remembered(request).get(public_id)):
        remember_tokens(request, public_id, tokens)  # The game may outlast a session.
    context = game_context(request, access, selectors.screen_of(access))
    return render(request, "play/game.html", context)


@require_POST
def keep_seat(request: HttpRequest, public_id: str) -> HttpResponse:
    access = access_of(request, public_id)
    services.keep_seats(access=access)
    messages.success(request, _("This seat now opens wherever you sign in."))
    return redirect(access.game.play_url)


def game_context(request: HttpRequest, access: Access, screen: msgspec.Struct) -> dict[str, Any]:
    board = selectors.view_of(access).board
    table = getattr(access.game, "table", None) if access.game.event_label else None
    return {
        "game": access.game,
        "access": access,
        "reference": msgspec.to_builtins(
            game_reference(access, board, request.GET.get("depth", ""))
        ),
        "screen": msgspec.to_builtins(screen),
        "pictures": card_pictures(board),
        "armies": zip(access.game.names, board.setup.armies, strict=True),
        "catalogue": board.catalogue,
        "invitations": selectors.invitations(access),
        "own_seat": access.game.seat(access.held[0]) if access.held else None,
        "stands": selectors.has_standing_answers(access),
        "depths": DEPTHS,
        "meanings": {kind: _(meaning) for kind, meaning in MEANINGS.items()},
        "table": table if access.seats else None,
    }


@require_safe
@json_view
def screen(request: HttpRequest, public_id: str) -> msgspec.Struct:
    access = access_of(request, public_id)
    return selectors.screen_of(
        access, asked_number(request, "since"), asked_number(request, "stop")
    )


@require_POST
@json_view
def enter(request: HttpRequest, public_id: str) -> msgspec.Struct:
    """`?seat=` says which player concedes at a table."""
    access = access_of(request, public_id, asked_number(request, "seat"))
    key, sent = retry_key(request), read_json(request, services.AnyPlayRequest)
    services.handle_request(access=access, key=key, sent=sent)
    return selectors.screen_of(access, asked_number(request, "since"))


@require_POST
@json_view
def preview(request: HttpRequest, public_id: str) -> msgspec.Struct:
    access = access_of(request, public_id)
    return selectors.answer_query(access, read_json(request, AnyQuery | DeploymentQuery))
