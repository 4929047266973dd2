"""The pages that draw a deployment and compose an objective."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.packs.correcting import show_saved, shown_version
from frontend.packs.editing import editable_pack, mistakes_on, save_change
from frontend.packs.scenario_forms import DeploymentForm, ObjectiveForm, ScenarioForm
from frontend.site.view_helpers import page, posted
from runewars_core.engine.cards import display_name


@login_required
@page
def deployment(request: HttpRequest, slug: str, card_id: str = "") -> HttpResponse:
    return _edit(request, slug, card_id, "deployment", DeploymentForm)


@login_required
@page
def objective(request: HttpRequest, slug: str, card_id: str = "") -> HttpResponse:
    return _edit(request, slug, card_id, "objective", ObjectiveForm)


def _edit(
    request: HttpRequest, slug: str, card_id: str, kind: str, form_class: type[ScenarioForm]
) -> HttpResponse:
    pack = editable_pack(request, slug)
    version = shown_version(request, pack)
    cards = version.cards
    card = getattr(cards, form_class.section).get(card_id)
    if card_id and card is None:
        raise Http404
    form = form_class(posted(request), cards, card)
    if form.is_valid():
        with mistakes_on(form, form.fields_by_key()):
            saved = save_change(request, pack, form.change(), form.cleaned_data["supplied_by"])
            return show_saved(request, saved, kind, form.card_id)
    area = cards.measures.areas["skirmish" if getattr(card, "skirmish", False) else "standard"]
    context = {
        "pack": pack,
        "version": version,
        "form": form,
        "card_name": card and display_name(card),
        "mat": [side / cards.measures.range_segment for side in area],
    }
    return render(request, f"packs/{kind}.html", context, status=400 if form.errors else 200)
