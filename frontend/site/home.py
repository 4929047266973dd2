"""The home page."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from replays.selectors import library, unfinished_games
from runewars_core.site.live import publish
from tournaments.models import Entrant
from tournaments.publishing.public_event import state_label, state_of
from tournaments.publishing.selectors import listed_events

CHANNEL = "home"
LATEST = 3
_making_demo = threading.Event()


@contextmanager
def demo_in_the_making() -> Iterator[None]:
    """The home page says that the demo is coming, and shows it when it has come."""
    _making_demo.set()
    try:
        yield
    finally:
        _making_demo.clear()
        publish(CHANNEL)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    making_demo = _making_demo.is_set()
    events = listed_events()[:LATEST]
    states = [state_of(vars(e)["started"], e.finished_at, e.corrected_at) for e in events]
    context = {
        "channel": CHANNEL,
        "making_demo": making_demo,
        "entrants": _entrants(request),
        "unfinished": unfinished_games(request)[:LATEST],
        "games": library(status="finished")[:LATEST],
        "events": [(e, state, state_label(state)) for e, state in zip(events, states, strict=True)],
    }
    return render(request, "site/home.html", context)


def _entrants(request: HttpRequest) -> list[Entrant]:
    """The visitor's places in events that are not over: a player has no other way back to them."""
    tokens = [token for name, token in request.session.items() if name.startswith("player-")]
    mine = Q(token__in=tokens)
    if request.user.is_authenticated:
        mine |= Q(user=request.user)
    entrants = Entrant.objects.filter(mine, event__finished_at=None, event__hidden=False)
    entrants = entrants.exclude(status=Entrant.Status.REMOVED)
    return list(entrants.select_related("event").order_by("-event__date")[:LATEST])
