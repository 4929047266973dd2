"""The coach's panel on the review page, trying a round again, and a player's habits."""

from typing import Annotated

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from frontend.site.json_views import json_view, read_json
from frontend.site.view_helpers import page
from replays import selectors, services
from replays.access import Access, access_of, remember_seats
from replays.api.coach import ask_coach, coaching_of, read_coach
from replays.models import StoredGame
from runewars_core.engine.coach.drawing import drawing_of
from runewars_core.engine.coach.findings import Review
from runewars_core.engine.coach.wording import luck_rows, luck_verdict, waste_name
from runewars_core.engine.commands import Seat
from runewars_core.engine.present.narration.rounds import order_chips
from runewars_core.site.refusals import Conflict, TooMany
from runewars_core.site.web.rate_limits import throttle, throttle_anonymous
from runewars_core.site.web.retry_keys import retry_key

MOST_BRANCHES = 10
ASKED_AT_ONCE = 5


class RoundAgain(msgspec.Struct, forbid_unknown_fields=True):
    round: Annotated[int, msgspec.Meta(ge=1, le=99)]
    seat: Seat


@page
@json_view
def panel(request: HttpRequest, public_id: str) -> dict[str, object]:
    access = access_of(request, public_id)
    if request.method == "POST":
        ask_coach(request, access)
    coached, branches = read_coach(request, access), _branches(request, access)
    shown = msgspec.structs.asdict(coaching_of(access, coached)) | {"branches": branches}
    return shown | (_details(access, coached.review) if coached.review else {})


def _details(access: Access, review: Review) -> dict[str, object]:
    boards = {at: selectors.view_of(access, at).board for at in {m.entry for m in review.mistakes}}
    return {
        "shown": [
            {
                "drawing": drawing_of(boards[mistake.entry], mistake),
                **{
                    name: {
                        "chips": order_chips(prospect.order),
                        "initiative": prospect.order.action.initiative,
                        "dealt": prospect.dealt,
                        "taken": prospect.taken,
                    }
                    for name, prospect in (("played", mistake.played), ("better", mistake.better))
                },
            }
            for mistake in review.mistakes
        ],
        # With no activation on record, the table would be all dashes.
        "luck_rows": luck_rows(review.luck) if any(review.activations + review.judged) else [],
        "luck_verdict": luck_verdict(review, access.game.names),
        "waste_names": {waste.kind: waste_name(waste.kind) for waste in review.wasted},
    }


def _branches(request: HttpRequest, access: Access) -> list[dict[str, str]]:
    """The visitor's own branches of this game, newest first."""
    branches = list(selectors.own_branches(request, access.game)[:MOST_BRANCHES])
    moments = selectors.Moments(access) if branches else None
    return [
        {
            "url": one.get_absolute_url() if one.finished else one.play_url,
            "start": moments.label(one.origin_sequence or 1),
            "state": _state(one),
        }
        for one in branches
        if moments
    ]


def _state(game: StoredGame) -> str:
    if not game.finished:
        return _("Being played")
    if game.winner is None:
        return _("A draw")
    return _("%(name)s won") % {"name": game.names[game.winner]}


@require_POST
@json_view
def try_again(request: HttpRequest, public_id: str) -> dict[str, str]:
    access, asked = access_of(request, public_id), read_json(request, RoundAgain)
    throttle(request, "branch")
    throttle_anonymous(request, "anonymous-game")
    key = retry_key(request)
    made = services.try_again(access=access, key=key, round=asked.round, seat=asked.seat)
    remember_seats(request, made)
    return {"url": made.play_url}


@page
@never_cache
def habits(request: HttpRequest) -> HttpResponse:
    """Only ever the visitor's own: the address names nobody."""
    last = selectors.last_games(request)
    if request.method == "POST":
        _ask_about(request, last.unreviewed)
        return redirect("review:habits")
    context = {
        "last": last,
        "habits": last.habits,
        "mistakes": [
            (habit, [(moment, last.games[moment.game]) for moment in habit.moments])
            for habit in last.habits.mistakes
        ],
        "asked": min(ASKED_AT_ONCE, len(last.unreviewed)),
    }
    return render(request, "review/habits.html", context)


def _ask_about(request: HttpRequest, games: list[StoredGame]) -> None:
    for game in games[:ASKED_AT_ONCE]:
        try:
            ask_coach(request, access_of(request, game.public_id))
        except (Conflict, TooMany) as refusal:
            messages.warning(request, f"{game.display_title}: {refusal.message}")
