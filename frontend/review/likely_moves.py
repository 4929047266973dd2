"""A round's likely moves for the review page, and a player's answer to them."""

from functools import partial
from hashlib import sha256

import msgspec
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import get_language

from frontend.site.json_views import json_view, read_json
from frontend.site.view_helpers import asked_number, page
from replays import selectors, services
from replays.access import Access, access_of
from runewars_core import __version__
from runewars_core.engine.present.likely_round import offers_of
from runewars_core.site.web.rate_limits import count_use, throttle
from runewars_core.site.web.retry_keys import retry_key

KEPT_SECONDS = 3600


def _count_inference(request: HttpRequest, access: Access) -> None:
    """Strangers share one allowance too, which a game's own players do not draw on."""
    throttle(request, "likely-moves")
    if not (access.user or access.seats):
        count_use("likely-moves-anonymous", "")


@page
@json_view
def likely(request: HttpRequest, public_id: str) -> msgspec.Raw | None:
    access, number = access_of(request, public_id), asked_number(request, "round") or 0
    counted = partial(_count_inference, request, access)
    if request.method == "POST":
        access.require_player_or_judge()
        services.accept_likely_moves(
            access=access,
            key=retry_key(request),
            number=number,
            choices=read_json(request, services.LikelyChoices).choices,
            before_inferring=counted,
        )
        return None
    alternatives = selectors.may_amend(access)
    # The log only grows, so its length says which entries these are.
    shown = (__version__, public_id, selectors.visible_length(access), number, alternatives)
    key = f"offers:{sha256(msgspec.json.encode((shown, get_language()))).hexdigest()}"
    content = cache.get(key)
    if content is None:
        played = selectors.round_of(access, number)
        if played is None:
            return msgspec.Raw(b"[]")
        moves = selectors.likely_moves_of(played, counted)
        content = msgspec.json.encode(offers_of(played, moves, alternatives=alternatives))
        cache.set(key, content, KEPT_SECONDS)
    return msgspec.Raw(content)
