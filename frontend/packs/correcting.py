"""Correcting one card in a pack: its facts, its dials, or a copy of it as a new card."""

from typing import Any, get_args

import msgspec
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from frontend.packs.card_forms import FORMS
from frontend.packs.editing import editable_pack, mistakes_on, save_change
from frontend.site.view_helpers import page, posted
from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.cards.pack_documents import copy_of
from runewars_core.engine.cards.pack_limits import LONGEST_NAME
from runewars_core.engine.cards.search import KINDS, cards_of
from runewars_core.engine.cards.validation import RUNES
from runewars_core.engine.catalogue import model
from runewars_core.engine.present.drawing.icons import ICONS
from runewars_core.engine.rulebook.names import word
from runewars_core.packs.models import Pack, PackVersion


def shown_version(request: HttpRequest, pack: Pack) -> PackVersion:
    """A form is read against the version that it showed, whatever has been saved since."""
    number = request.POST.get("version", "")
    sent = number.isascii() and number.isdigit() and len(number) < 9
    return (sent and pack.versions.filter(number=number).first()) or pack.newest


def _card(version: PackVersion, kind: str, card_id: str) -> model.Card:
    card = cards_of(version.cards, kind).get(card_id)
    if card is None:
        raise Http404
    return card


def show_saved(request: HttpRequest, version: PackVersion, kind: str, card_id: str) -> HttpResponse:
    messages.success(request, gettext("Saved in %(pack)s.") % {"pack": version})
    if version.pack.hidden or card_id not in cards_of(version.cards, kind):
        return redirect(version.pack)
    return redirect(f"{reverse('armies:card', args=[kind, card_id])}?pack={version.ref}")


def _show(request: HttpRequest, name: str, form: forms.Form, **context: Any) -> HttpResponse:
    context |= {"form": form, "pack": context["version"].pack}
    return render(request, f"packs/{name}.html", context, status=400 if form.errors else 200)


@page
@login_required
def correct(request: HttpRequest, slug: str, kind: str, card_id: str) -> HttpResponse:
    pack = editable_pack(request, slug)
    version = shown_version(request, pack)
    card, section = _card(version, kind, card_id), KINDS[kind][0]
    if "undo" in request.POST:
        return show_saved(
            request, save_change(request, pack, {section: {card_id: None}}), kind, card_id
        )
    form = FORMS[kind](card, version.cards, posted(request))
    if form.is_valid():
        change = form.change()
        with mistakes_on(form, form.fields_by_key()):
            return show_saved(request, save_change(request, pack, change), kind, card_id)
    builtin = cards_of(builtin_catalogue(), kind).get(card_id)
    context = {"card": card, "kind": kind, "is_new": builtin is None, "differs": builtin != card}
    return _show(request, "correct", form, version=version, **context)


class CopyForm(forms.Form):
    name = forms.CharField(
        label=_("Name of the new card"),
        max_length=LONGEST_NAME,
        widget=forms.TextInput({"autofocus": True}),
    )


@page
@login_required
def copy(request: HttpRequest, slug: str, kind: str, card_id: str) -> HttpResponse:
    pack = editable_pack(request, slug)
    version = shown_version(request, pack)
    card, form = _card(version, kind, card_id), CopyForm(posted(request))
    if form.is_valid():
        new_id, change = copy_of(card, form.cleaned_data["name"], version.cards)
        with mistakes_on(form, {f"{KINDS[kind][0]}.{new_id}.name": "name"}):
            save_change(request, pack, change)
            messages.success(request, gettext("The new card is in the pack. Now make it your own."))
            return redirect("packs:correct", slug, kind, new_id)
    return _show(request, "copy", form, version=version, card=card, kind=kind)


class DialsForm(forms.Form):
    actions = forms.JSONField(required=False, widget=forms.HiddenInput)
    modifiers = forms.JSONField(required=False, widget=forms.HiddenInput)

    def clean(self) -> None:
        for name in self.fields.keys() - self.errors.keys():
            if not self.cleaned_data[name]:
                self.add_error(name, gettext("Give this wheel at least one face."))


@page
@login_required
def dials(request: HttpRequest, slug: str, card_id: str) -> HttpResponse:
    pack = editable_pack(request, slug)
    version = shown_version(request, pack)
    card = _card(version, "unit", card_id)
    faces = {name: msgspec.to_builtins(getattr(card, name) or ()) for name in DialsForm.base_fields}
    form = DialsForm(posted(request), initial=faces)
    if form.is_valid():
        with mistakes_on(form, {f"units.{card_id}.{name}": name for name in faces}):
            saved = save_change(request, pack, {"units": {card_id: form.cleaned_data}})
            return show_saved(request, saved, "unit", card_id)
    kinds = (model.ActionKind, model.ModifierKind, model.Colour, model.Icon)
    keys = [*(key for kind in kinds for key in get_args(kind)), *RUNES]
    palette = {
        "words": {key: word(key) for key in keys},
        "icons": {key: ICONS[key] for key in (*keys, "plus") if key in ICONS},
    }
    return _show(request, "dials", form, version=version, card=card, kind="unit", palette=palette)
