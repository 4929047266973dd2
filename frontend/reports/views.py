"""A game's reports, and the page on which one is read."""

from hashlib import sha256

import msgspec
from django.contrib import messages
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from frontend.site.view_helpers import page
from replays import selectors, services
from replays.access import Access, access_of
from runewars_core import __version__
from runewars_core.engine.present.battle_report.contents import contents_of
from runewars_core.engine.present.battle_report.writing import Writing
from runewars_core.site.web.absolute_urls import absolute_url
from runewars_core.site.web.rate_limits import throttle

KEPT_SECONDS = 600


@page
@never_cache
def index(request: HttpRequest, public_id: str) -> HttpResponse:
    access = access_of(request, public_id)
    if request.method == "POST":
        throttle(request, "battle-report")
        return redirect("reports:write", public_id, services.start_report(access=access).pk)
    own = selectors.own_battle_report(access)
    context = {
        "access": access,
        "game": access.game,
        "own": own,
        "others": [report for report in selectors.battle_reports_of(access) if report != own],
        "may_write": selectors.may_write_report(access),
    }
    return render(request, "reports/index.html", context)


@require_safe
@never_cache
def read(request: HttpRequest, public_id: str, report_id: int) -> HttpResponse:
    access = access_of(request, public_id)
    report = selectors.battle_report_of(access, report_id)
    writing = selectors.writing_of(access, report)
    texts = (section.text for section in writing.sections if section.text.strip())
    photos = (photo.url for section in writing.sections for photo in section.photos)
    board = reverse("library:picture", args=[public_id, "preview.png"])
    context = {
        "access": access,
        "game": access.game,
        "report": report,
        "mine": selectors.wrote(access, report),
        "article": _article(request, access, writing),
        "summary": Truncator(" ".join(next(texts, "").split())).chars(200),
        "preview_url": absolute_url(request, next(photos, board)),
    }
    return render(request, "reports/read.html", context)


def _article(request: HttpRequest, access: Access, writing: Writing) -> str:
    """Kept under a digest of what it shows, since a shared link brings its readers all at once."""
    game, length = access.game, selectors.visible_length(access)
    shown = (__version__, get_language(), game.public_id, length, game.names, game.title, writing)
    key = f"battle-report:{sha256(msgspec.json.encode(shown)).hexdigest()}"
    article: str | None = cache.get(key)
    if article is None:
        throttle(request, "new-picture")
        contents = contents_of(selectors.reported_recording(access), writing)
        article = render_to_string("reports/contents.html", {"contents": contents})
        cache.set(key, article, KEPT_SECONDS)
    return article


@require_POST
def hide(request: HttpRequest, public_id: str, report_id: int) -> HttpResponse:
    access, hidden = access_of(request, public_id), "show" not in request.POST
    report = selectors.battle_report_of(access, report_id)
    services.hide_report(access=access, report=report, hidden=hidden)
    messages.success(request, _("It is now hidden.") if hidden else _("It is shown again."))
    return redirect(report)


@require_POST
def delete(request: HttpRequest, public_id: str, report_id: int) -> HttpResponse:
    access = access_of(request, public_id)
    if report := selectors.battle_reports_of(access).filter(pk=report_id).first():  # else a retry
        services.delete_report(access=access, report=report)
    messages.success(request, _("It has been removed."))
    return redirect("reports:index", public_id)
