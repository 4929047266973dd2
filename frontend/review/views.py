"""The review page, its embedded form, and the data that they fetch."""

import re
from hashlib import sha256

import msgspec
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from frontend.review.packed_film import film_response, pack
from frontend.review.spectators import feed_for
from replays import selectors
from replays.access import Access, access_of, access_to, game_by_id
from replays.models.note import LONGEST_NOTE
from runewars_core import __version__
from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.history import log
from runewars_core.engine.present.drawing.scene import scenario_name, scoreboard_of
from runewars_core.engine.present.drawing.sight import sight_marks
from runewars_core.engine.present.film import film_of
from runewars_core.engine.present.recording import Recording
from runewars_core.site.refusals import Invalid
from runewars_core.site.web.absolute_urls import absolute_url
from runewars_core.site.web.framing import embeddable
from runewars_core.site.web.rate_limits import take_turn, throttle

KEPT_SECONDS = 3600


def _entry(request: HttpRequest, name: str) -> int:
    """0 if absent. A link that was mangled on its way still opens the game."""
    digits = re.match(r"[0-9]{1,6}", request.GET.get(name, ""))
    return int(digits[0]) if digits else 0


def _moment(request: HttpRequest, access: Access) -> int:
    """A link from before an amendment opens on the same moment of the mended story."""
    at = min(_entry(request, "at"), selectors.visible_length(access))
    return at and selectors.moment_now(access)(at)


def _sides(access: Access) -> dict[str, str]:
    """How the visitor may watch, the default first."""
    game = access.game
    seats = (0, 1) if game.finished else dict.fromkeys(access.held + access.seats)
    return {
        **({"all": _("With all orders showing")} if game.finished else {}),
        **{str(seat): _("As %(name)s saw it") % {"name": game.names[seat]} for seat in seats},
        "spectator": _("As a spectator saw it"),
    }


def _context(request: HttpRequest, access: Access) -> dict[str, object]:
    sides = _sides(access)
    side = request.GET.get("side", "")
    usual = next(iter(sides))
    side = side if side in sides else usual
    return {
        "access": access,
        "game": access.game,
        "at": _moment(request, access),
        "side": side,
        "usual_side": usual,
        "sides": sides,
        "feed": feed_for(access),
        "seat": side if side.isdigit() else next(iter(access.held), 0),
    }


@require_safe
@never_cache
@ensure_csrf_cookie
def game(request: HttpRequest, public_id: str) -> HttpResponse:
    access = access_of(request, public_id)
    context = _context(request, access)
    at = _moment(request, access)
    board = selectors.view_of(access, at or None).board
    status = scoreboard_of(board)
    sides = zip(access.game.names, status.factions, status.scores, strict=True)
    scores = " – ".join([f"{name} ({faction}) {score}" for name, faction, score in sides])
    preview = reverse("library:picture", args=[public_id, "preview.png"])
    embed_url = absolute_url(request, reverse("review:embed", args=[public_id]))
    context |= {
        "summary": f"{scores}. {status.heading}.",
        "preview_url": absolute_url(request, f"{preview}?at={at}" if at else preview),
        "share_url": absolute_url(request, f"{access.game.get_absolute_url()}?at=1"),
        "embed_code": _embed_code(f"{embed_url}?at=1", access.game.display_title),
        "longest_note": LONGEST_NOTE,
        "event_url": _event_url(access),
    }
    photos = list(selectors.ready_photos_of(access))
    amends = selectors.may_amend(access)
    context |= {"photos": photos, "accepts": amends, "traces": amends and access.seats}
    if any(photo.sequence for photo in photos):
        now = selectors.moment_now(access)
        for photo in photos:
            photo.sequence = photo.sequence and now(photo.sequence)
    if board.setup.settings.mode == "table":
        context["likely_url"] = reverse("review:likely", args=[public_id])
    if photos and not at and not _shows_play(access):
        return render(request, "review/album.html", context | _album(access, board))
    return render(request, "review/game.html", context)


def _shows_play(access: Access) -> bool:
    """Whether the log says more than who played, with what, and who won."""
    entries = log.not_undone(selectors.entries_of(access))[1:]
    telling = ev.UnitMoved | ev.ActivationStarted | ev.CheckpointRecorded
    return any(isinstance(event, telling) for entry in entries for event in entry.events)


def _album(access: Access, board: Board) -> dict[str, object]:
    return {
        "armies": zip(access.game.names, board.setup.armies, strict=True),
        "catalogue": board.catalogue,
        "scenario": scenario_name(board),
    }


def _event_url(access: Access) -> str:
    """A player's own page, or the event's. An unlisted event's address is not given away."""
    table = getattr(access.game, "table", None)
    if table is None:
        return ""
    event = table.event
    if access.seats:
        return reverse("events:me", args=[event.slug])
    known = access.judge or (event.listed and not event.hidden)
    return reverse("standings:event", args=[event.slug]) if known else ""


def _embed_code(url: str, title: str) -> str:
    """As plain text, which the page escapes again to hold it in an attribute."""
    markup = '<iframe src="{}" title="{}" width="100%" height="560" loading="lazy"></iframe>'
    return "".join(format_html(markup, url, title))


@require_safe
@never_cache
@embeddable
def embed(request: HttpRequest, public_id: str) -> HttpResponse:
    """What anyone may see, whoever is signed in: the page around it is someone else's."""
    access = access_to(game_by_id(public_id))
    return render(request, "review/embed.html", _context(request, access))


@require_safe
def film(request: HttpRequest, public_id: str) -> HttpResponse:
    access = access_of(request, public_id)
    side = request.GET.get("side") or next(iter(_sides(access)))
    if side == "own" or side not in selectors.VIEWPOINTS:
        raise Invalid(_("Choose all, spectator, 0 or 1."), field="side")
    entries = selectors.entries_of(access, side=selectors.VIEWPOINTS[side])
    names, since = access.game.names, min(_entry(request, "after"), len(entries))
    # The log only grows, so its length says which entries these are.
    shown = (__version__, public_id, len(entries), side, since, get_language(), names)
    key = f"packed-film:{sha256(msgspec.json.encode(shown)).hexdigest()}"
    packed = cache.get(key)
    if packed is None:
        take_turn(request)
        packed = pack(film_of(Recording(entries, names), since))
        cache.set(key, packed, KEPT_SECONDS if since == 0 else 60)
    return film_response(request, packed, keep=access.game.finished)


@require_safe
@never_cache
def sight(request: HttpRequest, public_id: str) -> HttpResponse:
    throttle(request, "line-of-sight")
    board = selectors.view_of(access_of(request, public_id), _entry(request, "at") or None).board
    marks = sight_marks(board, request.GET.get("unit", ""))
    return HttpResponse(msgspec.json.encode(marks), "application/json")
