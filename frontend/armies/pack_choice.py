"""Choosing a pack, in an address or in a form."""

from collections import Counter
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from runewars_core.engine.cards import Catalogue, builtin_catalogue, catalogue
from runewars_core.packs import selectors
from runewars_core.packs.models import PackVersion
from runewars_core.packs.selectors import NO_PACK, Visitor
from runewars_core.site.refusals import Invalid
from tournaments.selectors.event_packs import is_in_a_shown_event

_NOT_KEPT = ("pack", "do", "pick")


class PackChoice(NamedTuple):
    """A pack, or none, and how the page's links pass it on."""

    version: PackVersion | None = None
    ref: str = ""  # empty on a site with no default, whose addresses stay plain

    @property
    def cards(self) -> Catalogue:
        return self.version.cards if self.version else catalogue()

    @property
    def hidden(self) -> bool:
        return self.version is not None and self.version.pack.hidden

    @property
    def query(self) -> str:
        return f"?{urlencode({'pack': self.ref})}" if self.ref else ""


def choice_of(version: PackVersion | None) -> PackChoice:
    if version:
        return PackChoice(version, version.ref)
    return PackChoice(None, NO_PACK if selectors.default_version() else "")


def named_pack(ref: str | None) -> PackChoice:
    """To look at. With no name, the site's default. An event's players still need a hidden one."""
    try:
        version = selectors.chosen_version(ref)
    except Invalid:
        version = selectors.named_version(ref or "")
        if version is None or not is_in_a_shown_event(version):
            raise
    return PackChoice(version, version.ref if version else ref or "")


def asked_pack(request: HttpRequest) -> PackChoice:
    return named_pack(request.GET.get("pack"))


def asked_pack_field(request: HttpRequest) -> "PackField":
    """For something new, which cannot choose a hidden pack."""
    return PackField(request.user, selectors.chosen_version(request.GET.get("pack")))


def correction_url(request: HttpRequest, choice: PackChoice, page: str) -> str:
    """That page of the pack, if the visitor may change it. If not, they first pick their own."""
    if choice.version and selectors.may_edit(choice.version.pack, request.user):
        return choice.version.pack.get_absolute_url() + page
    query = {"next": page} | ({"pack": choice.ref} if choice.ref and not choice.hidden else {})
    return f"{reverse('packs:choose')}?{urlencode(query)}"


def no_pack_label() -> str:
    if catalogue() is builtin_catalogue():
        return gettext("The built-in cards")
    return gettext("This site's own cards")


def pack_options(user: Visitor, current: PackVersion | None) -> list[tuple[str, str]]:
    """No pack, and the newest version of each pack that the visitor is offered."""
    versions = list(selectors.newest_versions(selectors.listed_packs(user).filter(hidden=False)))
    others = (current, selectors.newer_version(current), selectors.default_version())
    versions = list(dict.fromkeys([*filter(None, others), *versions]))
    versions.sort(key=lambda version: (version.name.casefold(), version.pack_id, -version.number))
    packs = Counter(name for name, _pack in {(v.name, v.pack_id) for v in versions})

    def label(version: PackVersion) -> str:
        maker = version.pack.owner if packs[version.name] > 1 and not version.pack.hidden else None
        return f"{version} · {maker}" if maker else str(version)

    return [(NO_PACK, no_pack_label()), *((version.ref, label(version)) for version in versions)]


def pack_context(request: HttpRequest, choice: PackChoice) -> dict[str, Any]:
    """For `packs/switch.html`, and for the templates that show the pack's cards."""
    kept = [(name, value) for name, value in request.GET.items() if name not in _NOT_KEPT]
    return {
        "choice": choice,
        "catalogue": choice.cards,
        "pack_options": pack_options(request.user, choice.version),
        "newer_pack": selectors.newer_version(choice.version),
        "kept_query": kept,
    }


class PackField(forms.Field):
    """Gives a version or None. It is hidden where there is nothing to choose between.

    Any pack can be chosen by its address, so the value need not be among those offered.
    """

    def __init__(self, user: Visitor, current: PackVersion | None, **options: Any) -> None:
        choices = pack_options(user, current)
        super().__init__(
            label=_("Rule pack"),
            required=False,
            initial=current.ref if current else NO_PACK,
            widget=forms.Select(choices=choices) if len(choices) > 1 else forms.HiddenInput(),
            **options,
        )
        self.current = current

    def to_python(self, value: Any) -> PackVersion | None:
        try:
            return selectors.chosen_version(value, kept=self.current) if value else self.current
        except Invalid as error:
            raise forms.ValidationError(error.message) from None
