"""A player's page as parts, each drawn from one field of their `MyDay` and from nothing else.

A phone says which parts it has, by their digests, and is sent only those that differ. So at the
turn of a round the server draws one small card for each.
"""

import hashlib
from typing import Any

import msgspec
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import get_language

from replays.access import holds
from replays.models import StoredGame
from tournaments.my_day.shown import MyDay, OpenRecord

ONE_DAY_ONLY, LEAGUE_ONLY = ("list_check", "list_lock"), ("stage_lists", "availability")
#: A part that stands inside another, and changes far more often.
INNER = {"now": "clock", "results": "rank"}


def all_parts(request: HttpRequest, day: MyDay) -> dict[str, str]:
    digests = _digests(day)
    names = [name for name in digests if name not in INNER.values()]
    return _drawn(request, day, names, swapped=False) | {"have": _have(digests, swapped=False)}


def changed_parts(request: HttpRequest, day: MyDay, have: str) -> str | None:
    """For htmx to swap in, each by its id. None if the phone's page has other parts than these."""
    digests, (layout, *held) = _digests(day), have.split("-")
    if have and layout != _digest(list(digests)):
        return None
    names = [name for name, digest in digests.items() if digest not in held]
    if not names:
        return ""
    within = [INNER.get(name) for name in names]
    drawn = _drawn(request, day, [name for name in names if name not in within], swapped=True)
    return "".join([*drawn.values(), _have(digests, swapped=True)])


def _digests(day: MyDay) -> dict[str, str]:
    absent = ("frame", *(ONE_DAY_ONLY if day.frame.is_league else LEAGUE_ONLY))
    common = day.frame, get_language()
    parts = msgspec.structs.asdict(day).items()
    return {name: _digest((common, name, part)) for name, part in parts if name not in absent}


def _digest(value: object) -> str:
    return hashlib.blake2b(msgspec.msgpack.encode(value), digest_size=5).hexdigest()


def _have(digests: dict[str, str], *, swapped: bool) -> str:
    field = '<input id="have" name="have" value="{}" type="hidden" autocomplete="off"{}>'
    return format_html(field, "-".join([_digest(list(digests)), *digests.values()]), _swap(swapped))


def _swap(swapped: bool) -> str:
    return format_html(' hx-swap-oob="{}"', "true") if swapped else ""


def _drawn(request: HttpRequest, day: MyDay, names: list[str], *, swapped: bool) -> dict[str, str]:
    frame = day.frame
    context = {"event": frame, "me": frame.me, "api": reverse("api-event", args=[frame.slug])}

    def draw(name: str, swapped: bool) -> str:
        html, own = "", {name: getattr(day, name)}
        if own[name] or name == "list_check":
            if name in INNER:
                own["inner"] = draw(INNER[name], swapped=False)
            if name == "requests" and day.requests:
                own["left_open"] = _recorded_here(request, day.requests.left_open)
            # Only these depend on the browser, and so have its session read.
            browser = request if name in ("requests", "leaving") else None
            html = render_to_string(f"events/me/{name}.html", context | own, browser)
        return format_html('<div id="part-{}" class="part"{}>{}</div>', name, _swap(swapped), html)

    with timezone.override(frame.zone):
        return {name: draw(name, swapped) for name in names}


def _recorded_here(request: HttpRequest, records: tuple[OpenRecord, ...]) -> list[dict[str, Any]]:
    """The tables whose game this visitor has been recording."""
    games = StoredGame.objects.in_bulk([record.game_id for record in records])
    return [
        msgspec.structs.asdict(record) | {"game": game}
        for record in records
        if (game := games.get(record.game_id))
        and any(holds(request, seat) for seat in game.both_seats)
    ]
