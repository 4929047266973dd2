"""The owner's page for hiding or removing what people have posted."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from frontend.accounts.owner import owner_only, search_text
from frontend.site.views import signed_in
from runewars_core.site.models import User
from runewars_core.site.refusals import Invalid
from runewars_core.site.retries import retry_key
from tournaments import services as events
from tournaments.models import Event
from tournaments.permissions import actor_for


class Summary(NamedTuple):
    title: str
    detail: str
    url: str


@dataclass(frozen=True)
class Kind:
    """One kind of thing that can be moderated. Its rows have a `hidden` field."""

    label: str | Promise
    search: Callable[[str], QuerySet[Any]]
    summary: Callable[[Any], Summary]
    hide: Callable[[Any, User, UUID, bool], object]
    remove: Callable[[Any, User], object]


KINDS = {
    "events": Kind(
        gettext_lazy("Events"),
        search=lambda text: Event.objects.filter(name__icontains=text).order_by("-pk"),
        summary=lambda event: Summary(
            event.name, event.venue, reverse("standings:event", args=[event.slug])
        ),
        hide=lambda event, user, key, hidden: events.hide_event(
            event=event, actor=actor_for(event, user), key=key, hidden=hidden
        ),
        remove=lambda event, user: events.delete_event(event=event, actor=actor_for(event, user)),
    ),
}


def _kind(name: str) -> Kind:
    if name not in KINDS:
        raise Http404
    return KINDS[name]


@require_safe
@owner_only
def content(request: HttpRequest, kind: str) -> HttpResponse:
    chosen, text = _kind(kind), search_text(request)
    shown = Paginator(chosen.search(text), 30).get_page(request.GET.get("page"))
    rows = [(item, chosen.summary(item)) for item in shown]
    context = {"kinds": KINDS, "kind": kind, "q": text, "page": shown, "rows": rows}
    return render(request, "accounts/moderation.html", context)


@require_POST
@owner_only
def moderate(request: HttpRequest, kind: str, item_id: str) -> HttpResponse:
    chosen, user, action = _kind(kind), signed_in(request), request.POST.get("action")
    try:
        item = chosen.search("").filter(pk=item_id).first()
    except (ValueError, ValidationError) as error:
        raise Http404 from error
    if action == "remove":
        if item:  # Otherwise this is a retry.
            chosen.remove(item, user)
        messages.success(request, _("It has been removed."))
    elif item is None:
        raise Http404
    elif action in ("hide", "show"):
        hidden = action == "hide"
        chosen.hide(item, user, retry_key(request), hidden)
        messages.success(request, _("It is now hidden.") if hidden else _("It is shown again."))
    else:
        raise Invalid(_("Choose one of the options offered."))
    return redirect(f"{reverse('accounts:content', args=[kind])}?{request.GET.urlencode()}")
