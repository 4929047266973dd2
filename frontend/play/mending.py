"""A table game's history, and the playing page as it records an amendment.

The amendment under way is kept in the browser's session, so a reload loses nothing.
"""

from datetime import UTC, datetime
from typing import Any
from uuid import UUID

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from frontend.play import views
from frontend.site.json_views import json_view, read_json
from frontend.site.view_helpers import asked_number, page
from replays import selectors, services
from replays.access import Access, access_of
from replays.selectors.mending import Draft
from runewars_core.engine.errors import Refused
from runewars_core.engine.tabletop import mending
from runewars_core.engine.tabletop.previews import AnyQuery
from runewars_core.site.refusals import Conflict, Invalid
from runewars_core.site.web.rate_limits import take_turn
from runewars_core.site.web.retry_keys import retry_key

SESSION_KEY = "amendment"


class Saving(msgspec.Struct):
    seen: int


def amendments_context(access: Access) -> dict[str, Any]:
    """For `play/amendments.html`. The latest comes first."""
    names = access.game.names
    rows: list[dict[str, Any]] = [
        {
            "notice": notice,
            "when": datetime.fromtimestamp(min(max(notice.time, 0), 10**14) / 1000, UTC),
            "who": _("Staff") if notice.seat is None else names[notice.seat],
        }
        for notice in reversed(selectors.amendments_of(access))
    ]
    return {
        "corrections": [row for row in rows if not row["notice"].fills_in],
        "additions": [row for row in rows if row["notice"].fills_in],
    }


@page
@never_cache
def history(request: HttpRequest, public_id: str) -> HttpResponse:
    access = access_of(request, public_id)
    if request.method == "POST":
        try:
            return _act(request, access)
        except (Refused, Conflict) as refusal:
            messages.error(request, refusal.message)
            return redirect("play:history", public_id)
    if not access.game.at_table:
        return redirect("library:check", public_id)
    history, at = selectors.history_of(access), asked_number(request, "at")
    rows = [row for round in history.rounds for row in round.rows]
    at = at and selectors.moment_now(access)(at)
    tapped = next((row for row in rows if at and row.part.last >= at), None)
    latest = tapped or (rows[-1] if rows and not access.game.finished else None)
    context = {
        "access": access,
        "game": access.game,
        "history": history,
        "tapped": tapped,
        "open_round": latest.part.round if latest else None,
        "may_amend": selectors.may_amend(access),
        "under_way": _kept(request, access),
        **amendments_context(access),
    }
    return render(request, "play/history.html", context)


def _act(request: HttpRequest, access: Access) -> HttpResponse:
    access.require_player_or_judge()
    public_id, key = access.game.public_id, retry_key(request)
    action, _space, number = request.POST.get("do", "").partition(" ")
    if not (number.isascii() and number.isdigit() and len(number) < 10):
        raise Invalid(_("The game has no such moment."))
    if action == "undo":
        edit = mending.UndoAmendment(int(number))
        amended = services.amend(access=access, key=key, edit=edit)
        messages.success(request, _("The amendment is undone."))
        for conflict in amended.conflicts:
            messages.warning(request, conflict.text)
        return redirect("play:history", public_id)
    _keep(
        request, access, services.begin_draft(access=access, key=key, action=action, at=int(number))
    )
    return redirect("play:mend", public_id)


def _keep(request: HttpRequest, access: Access, draft: Draft) -> None:
    request.session[SESSION_KEY] = [access.game.public_id, msgspec.json.encode(draft).decode()]


def _kept(request: HttpRequest, access: Access) -> Draft | None:
    public_id, text = request.session.get(SESSION_KEY, ("", ""))
    if public_id != access.game.public_id or not selectors.may_amend(access):
        return None
    return msgspec.json.decode(text, type=Draft)


def _under_way(request: HttpRequest, public_id: str, draft_id: UUID) -> tuple[Access, Draft]:
    access = access_of(request, public_id)
    access.require_player_or_judge()
    draft = _kept(request, access)
    if draft is None or draft.id != draft_id:
        raise Conflict(_("This amendment has been saved or given up, perhaps in another tab."))
    return access, draft


def _way_back(access: Access) -> str:
    """A recorder under a clock goes straight back to the game."""
    game = access.game
    recording = access.seats and not game.finished
    return game.play_url if recording else reverse("play:history", args=[game.public_id])


@page
@never_cache
@ensure_csrf_cookie
def mend(request: HttpRequest, public_id: str) -> HttpResponse:
    """A POST gives the amendment up."""
    access = access_of(request, public_id)
    access.require_player_or_judge()
    draft = _kept(request, access)
    if draft is None:
        return redirect("play:history", public_id)
    if request.method == "POST":
        del request.session[SESSION_KEY]
        return redirect(_way_back(access))
    try:
        shown = selectors.mending_screen(access, draft)
    except Refused as refusal:
        del request.session[SESSION_KEY]
        messages.error(request, refusal.message)
        return redirect("play:history", public_id)
    context = views.game_context(request, selectors.as_recorder(access), shown)
    context["reference"]["mending"] = str(draft.id)
    for name in ("screen", "entries", "preview", "save"):
        context["reference"]["urls"][name] = reverse(
            f"play:mend-{name}", args=[public_id, draft.id]
        )
    context |= {"mending": shown.mending, "table": None}
    return render(request, "play/game.html", context)


@require_safe
@json_view
def screen(request: HttpRequest, public_id: str, draft_id: UUID) -> msgspec.Struct:
    since, stop = asked_number(request, "since"), asked_number(request, "stop")
    return selectors.mending_screen(*_under_way(request, public_id, draft_id), since, stop)


@require_POST
@json_view
def enter(request: HttpRequest, public_id: str, draft_id: UUID) -> msgspec.Struct:
    access, draft = _under_way(request, public_id, draft_id)
    key, sent = retry_key(request), read_json(request, services.AnyPlayRequest)
    draft = services.add_to_draft(access=access, draft=draft, key=key, sent=sent)
    shown = selectors.mending_screen(access, draft, asked_number(request, "since"))
    _keep(request, access, draft)
    return shown


@require_POST
@json_view
def preview(request: HttpRequest, public_id: str, draft_id: UUID) -> msgspec.Struct:
    access, draft = _under_way(request, public_id, draft_id)
    return selectors.answer_mending_query(access, draft, read_json(request, AnyQuery))


@require_POST
@json_view
def save(request: HttpRequest, public_id: str, draft_id: UUID) -> dict[str, str]:
    """The draft's id is the retry key, so a second tap or a lost answer amends nothing twice."""
    access = access_of(request, public_id)
    take_turn(request)
    if not selectors.was_sent(access, draft_id):
        access, draft = _under_way(request, public_id, draft_id)
        seen = read_json(request, Saving).seen
        services.amend(access=access, key=draft_id, edit=draft.edit, seen=seen)
        del request.session[SESSION_KEY]
        if _way_back(access) != access.game.play_url:
            messages.success(request, _("The record is mended."))
    return {"next": _way_back(access)}
