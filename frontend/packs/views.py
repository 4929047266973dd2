"""Listing packs, making one, and a pack's own page."""

import re
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from frontend.armies.pack_choice import PackChoice, asked_pack_field, choice_of, no_pack_label
from frontend.packs.differences import differences
from frontend.packs.editing import editable_pack, mistakes_on, save_change
from frontend.site.view_helpers import asked_number, page, posted, signed_in
from runewars_core.engine.cards.bounds import LONGEST_TEXT
from runewars_core.engine.cards.loading import override_changes
from runewars_core.engine.cards.overrides import split_heading
from runewars_core.engine.cards.pack_limits import LONGEST_NAME
from runewars_core.packs import selectors, services
from runewars_core.packs.models import Pack, PackVersion
from runewars_core.site.accounts.trust import is_trusted
from runewars_core.site.web.rate_limits import throttle
from runewars_core.site.web.retry_keys import retry_key

_HEADING = {"name": "name", "description": "description"}


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    versions = selectors.newest_versions(selectors.listed_packs(request.user))
    context = {
        "page": Paginator(versions, 30).get_page(request.GET.get("page")),
        "default": selectors.default_version(),
        "no_pack": no_pack_label(),
    }
    return render(request, "packs/index.html", context)


class HeadingForm(forms.Form):
    name = forms.CharField(label=_("Name of the pack"), max_length=LONGEST_NAME)
    description = forms.CharField(
        label=_("What it is for"),
        required=False,
        max_length=LONGEST_TEXT,
        widget=forms.Textarea({"rows": 2}),
    )

    def clean_description(self) -> str:
        return "\n".join(self.cleaned_data["description"].expandtabs().splitlines())


@page
@login_required
def choose(request: HttpRequest) -> HttpResponse:
    """Make a pack, or pick one of one's own, and go on to the page of it that `next` names."""
    user, tail = signed_in(request), request.GET.get("next", "")
    tail = tail if re.fullmatch(r"([a-z0-9-]+/)*", tail) else ""
    form = HeadingForm(posted(request))
    form.fields["start"] = asked_pack_field(request)
    form.fields["start"].label = gettext("Start from")
    if override_changes():
        label = gettext("Leave out this site's own values, and start from the built-in cards")
        form.fields["afresh"] = forms.BooleanField(label=label, required=False)
    if form.is_valid():
        throttle(request, "pack")
        start, afresh = form.cleaned_data.pop("start"), form.cleaned_data.pop("afresh", False)
        changes = split_heading(start.document)[1] if start else override_changes()
        changes = {} if afresh else changes
        with mistakes_on(form, _HEADING):
            document = form.cleaned_data | changes
            pack = services.create_pack(user=user, key=retry_key(request), document=document)
            return redirect(pack.get_absolute_url() + tail)
    own = user.packs.filter(imported=False) if tail else ()
    context = {"form": form, "tail": tail, "own": own}
    return render(request, "packs/choose.html", context, status=400 if form.errors else 200)


def asked_version(request: HttpRequest, pack: Pack) -> PackVersion:
    number = asked_number(request, "version")
    version = pack.newest if number is None else pack.versions.filter(number=number).first()
    if version is None:
        raise Http404
    return version


@require_safe
def pack_page(request: HttpRequest, slug: str) -> HttpResponse:
    pack = selectors.visible_pack(slug, request.user)
    version = asked_version(request, pack)
    earlier = pack.versions.filter(number__lt=version.number).defer("text").last()
    since = pack.versions.filter(number=asked_number(request, "since") or 0).first()
    context: dict[str, Any] = {
        "pack": pack,
        "version": version,
        "description": version.document.get("description", ""),
        "choice": PackChoice(version, version.ref) if not pack.hidden else choice_of(None),
        "newer": pack.versions.filter(number__gt=version.number).defer("text").last(),
        "earlier": earlier,
        "since": since,
        "differences": differences(version.cards, since.cards if since else None),
        "edits": selectors.may_edit(pack, request.user),
        "is_default": selectors.default_version() == version,
        "listed": is_trusted(pack.owner) and not pack.imported,
    }
    return render(request, "packs/pack.html", context)


@page
@login_required
def settings(request: HttpRequest, slug: str) -> HttpResponse:
    pack, user = editable_pack(request, slug), signed_in(request)
    if "delete" in request.POST:
        services.delete_pack(pack=pack, user=user)
        messages.success(request, gettext("The pack has been deleted."))
        return redirect("packs:index")
    if "restore" in request.POST:
        throttle(request, "pack")
        version = asked_version(request, pack)
        services.restore_version(version=version, user=user, key=retry_key(request))
        return redirect(pack)
    heading = split_heading(pack.newest.document)[0]
    initial = {"name": heading.name, "description": heading.description}
    form = HeadingForm(posted(request), initial=initial)
    if form.is_valid():
        with mistakes_on(form, _HEADING):
            save_change(request, pack, form.cleaned_data)
            return redirect(pack)
    versions = Paginator(pack.versions.defer("text").order_by("-number"), 20)
    context = {"pack": pack, "form": form, "page": versions.get_page(request.GET.get("page"))}
    return render(request, "packs/settings.html", context, status=400 if form.errors else 200)


@require_POST
@login_required
def make_default(request: HttpRequest) -> HttpResponse:
    version = selectors.chosen_version(request.POST.get("pack") or selectors.NO_PACK)
    services.set_default(user=signed_in(request), version=version)
    message = gettext("New events, games and armies now start with: %(pack)s.")
    messages.success(request, message % {"pack": version or no_pack_label()})
    return redirect("packs:index")
