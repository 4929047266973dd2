"""The page that makes a round's checkpoint from its photo, and the JSON that it runs on."""

from typing import Any

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from frontend.site.json_views import json_view, read_json
from frontend.site.view_helpers import asked_number
from replays import selectors, services
from replays.access import Access, access_of
from replays.models import Photo
from replays.models.photo import round_label
from replays.selectors.tracing import found_corners
from runewars_core.engine import commands as cmd
from runewars_core.engine.setup import ROUNDS
from runewars_core.engine.tabletop import photo_marks, tracing
from runewars_core.engine.tabletop.reference import reference_of
from runewars_core.site.refusals import Invalid
from runewars_core.site.web.rate_limits import take_turn
from runewars_core.site.web.retry_keys import retry_key


class SentMarks(msgspec.Struct, forbid_unknown_fields=True):
    """Either the mat's corners, or four points with their places on it."""

    corners: photo_marks.Corners | None = None
    marks: photo_marks.Marks | None = None
    turn: bool = False


class SentCheckpoint(msgspec.Struct, forbid_unknown_fields=True):
    changes: cmd.Changes


def _asked_round(request: HttpRequest, otherwise: int = 0) -> int:
    round = asked_number(request, "round")
    round = otherwise if round is None else round
    if round > ROUNDS:
        message = _("A photo's round is from 0, for deployment, to %(last)d.")
        raise Invalid(message % {"last": ROUNDS}, field="round")
    return round


def _address(name: str, access: Access, round: int) -> str:
    return f"{reverse(f'tracing:{name}', args=[access.game.public_id])}?round={round}"


@require_safe
@never_cache
@ensure_csrf_cookie
def page(request: HttpRequest, public_id: str) -> HttpResponse:
    access = access_of(request, public_id)
    progress = selectors.tracing_progress(access)
    round = _asked_round(request, progress.waiting or 0)
    photos = list(selectors.ready_photos_of(access))
    own = [photo for photo in photos if photo.round == round]
    chosen = [photo for photo in own if photo.pk == asked_number(request, "photo")]
    photo = next(iter(chosen or [photo for photo in own if photo.marks] or own), None)
    last = max([progress.waiting or 0, progress.ended - 1, *(each.round for each in photos)])
    saved = asked_number(request, "saved")
    context = {
        "game": access.game,
        "round": round,
        "heading": round_label(round),
        "progress": progress,
        "is_open": progress.is_open(round),
        "rounds": [(each, round_label(each), each < progress.ended) for each in range(last + 1)],
        "photo": photo,
        "photos": own,
        "saved": saved if saved in progress.checkpoints else None,
        "data": msgspec.to_builtins(_page_data(access, progress, round, photo)),
    }
    return render(request, "tracing/page.html", context)


def _page_data(
    access: Access, progress: tracing.Progress, round: int, photo: Photo | None
) -> dict[str, Any]:
    """frontend/static/tracing/types.js has the same shape."""
    game, is_open = access.game, progress.is_open(round)
    before = selectors.board_before(access, round) if is_open else selectors.view_of(access).board
    earlier = photo and selectors.earlier_marked(access, photo)
    found = photo and earlier and not photo.marks and found_corners(photo, earlier)
    checkpoint = progress.checkpoints.get(round)
    return {
        "game": game.public_id,
        "round": round,
        "names": game.names,
        "near": next(iter(access.held), 0),
        "reference": reference_of(before),
        "before": tracing.draft_shown(before, tracing.DraftQuery()),
        "units": tracing.units_to_place(before),
        "saved": checkpoint.changes if checkpoint else (),
        "open": is_open,
        "photo": photo and _photo_shown(photo),
        "earlier_marks": earlier.marks if earlier else [],
        "found_corners": found or [],
        "landmarks": photo_marks.landmarks(before, game.names),
        "scenarios": tracing.unnamed_cards(before),
        "preview_url": _address("preview", access, round),
        "save_url": _address("save", access, round),
    }


def _photo_shown(photo: Photo) -> dict[str, Any]:
    return {
        "url": photo.url,
        "width": photo.width,
        "height": photo.height,
        "marks": photo.marks,
        "straight_url": photo.straight_url,
        "marks_url": reverse("tracing:marks", args=[photo.game.public_id, photo.pk]),
    }


@require_POST
@json_view
def marks(request: HttpRequest, public_id: str, photo_id: int) -> dict[str, Any]:
    access = access_of(request, public_id)
    photo, sent = selectors.photo_of(access, photo_id), read_json(request, SentMarks)
    if sent.marks:
        services.mark_photo(access=access, photo=photo, marks=sent.marks, turn=sent.turn)
    elif sent.corners:
        services.mark_corners(access=access, photo=photo, corners=sent.corners)
    else:
        raise Invalid(_("Mark four points on the photo."))
    return _photo_shown(photo)


@require_POST
@json_view
def preview(request: HttpRequest, public_id: str) -> tracing.DraftShown:
    before = selectors.board_before(access_of(request, public_id), _asked_round(request))
    return tracing.draft_shown(before, read_json(request, tracing.DraftQuery))


@require_POST
@json_view
def save(request: HttpRequest, public_id: str) -> dict[str, str]:
    """Goes on to the next round while there are photos left, and then to the replay."""
    access, round = access_of(request, public_id), _asked_round(request)
    access.require_player_or_judge()
    take_turn(request)
    changes = read_json(request, SentCheckpoint).changes
    amended = services.trace_round(
        access=access, key=retry_key(request), round=round, changes=changes
    )
    for conflict in amended.conflicts:
        messages.warning(request, conflict.text)
    waiting = selectors.tracing_progress(access).waiting
    if waiting and selectors.ready_photos_of(access).filter(round__gte=waiting).exists():
        return {"next": f"{_address('page', access, waiting)}&saved={round}"}
    return {"next": access.game.get_absolute_url() + (f"?likely={round}" if round else "")}
