"""The checklist of what is still unknown, for a pack or for the site's own cards."""

from itertools import groupby, pairwise
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from frontend.packs.editing import editable_pack, save_change
from frontend.site.view_helpers import page
from runewars_core.engine.cards import full_name
from runewars_core.engine.cards.search import KINDS
from runewars_core.engine.cards.unknown_facts import (
    REACH,
    UnknownFact,
    beyond_packs,
    supplied_facts,
    unknown_facts,
)
from runewars_core.packs import selectors
from runewars_core.packs.models import Pack, PackVersion

_KINDS = {section: kind for kind, (section, *_rest) in KINDS.items()}
_ANY_PACK = "-"


@require_safe
def of_site(request: HttpRequest) -> HttpResponse:
    default = selectors.default_version()
    return redirect("packs:unknown", default.pack.slug) if default else _page(request, None)


@page
def of_pack(request: HttpRequest, slug: str) -> HttpResponse:
    if request.method != "POST":
        pack = selectors.visible_pack(slug, request.user)
        return _page(request, pack.newest)
    pack = editable_pack(request, slug)
    facts = unknown_facts(pack.newest.cards)
    for fact in facts:
        if fact.can_confirm and fact.key == request.POST.get("confirm"):
            change = {fact.section: {fact.card: {"sure": {fact.part: "owner"}}}}
            version = save_change(request, pack, change)
            messages.success(request, _("Saved in %(pack)s.") % {"pack": version})
    if (place := request.POST.get("place", "")) in {fact.key for fact in facts}:
        return redirect(f"{reverse('packs:unknown', args=[slug])}#{place}")
    return redirect("packs:unknown", slug)


def _page(request: HttpRequest, version: PackVersion | None) -> HttpResponse:
    cards, pack = selectors.pack_cards(version.id if version else None), version and version.pack
    editable = pack if pack and selectors.may_edit(pack, request.user) else None
    facts = unknown_facts(cards)
    # A line that is confirmed goes, so the page comes back at the one above it.
    above = {fact.key: before.key for before, fact in pairwise(facts)}
    groups = [
        (_(REACH[reach]), [(f, _where_supplied(f, editable), above.get(f.key, "")) for f in group])
        for reach, group in groupby(facts, key=lambda fact: fact.reach)
    ]
    context: dict[str, Any] = {
        "pack": pack,
        "may_edit": editable,
        "groups": groups,
        "count": len(facts),
        "supplied": supplied_facts(cards, version.credits if version else {}),
        "beyond": ", ".join(dict.fromkeys(map(full_name, beyond_packs(cards)))),
    }
    return render(request, "packs/unknown.html", context)


def _where_supplied(fact: UnknownFact, pack: Pack | None) -> str:
    """Someone who cannot edit this pack is first asked to pick or make one of their own."""
    slug = pack.slug if pack else _ANY_PACK
    if fact.section == "measures":
        url = f"{reverse('packs:measure', args=[slug])}#{fact.part}"
    elif fact.part == "outline":
        url = f"{reverse('packs:measure', args=[slug])}#outline-{fact.card}"
    elif fact.part == "dials":
        url = reverse("packs:dials", args=[slug, fact.card])
    elif fact.section in ("deployments", "objectives"):
        url = reverse(f"packs:{fact.section.removesuffix('s')}", args=[slug, fact.card])
    else:
        url = reverse("packs:correct", args=[slug, _KINDS[fact.section], fact.card])
    if pack:
        return url
    tail = url.partition(f"/{_ANY_PACK}/")[2].partition("#")[0]
    return f"{reverse('packs:choose')}?{urlencode({'next': tail})}"
