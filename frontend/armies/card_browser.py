"""The card browser."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from frontend.armies import pictures
from frontend.armies.card_display import who_may_take
from frontend.armies.links import Build
from frontend.armies.pack_choice import PackChoice, asked_pack, correction_url, pack_context
from runewars_core.engine.armies import Army, ArmyUnit
from runewars_core.engine.armies.legality import restriction
from runewars_core.engine.cards import (
    builtin_catalogue,
    display_name,
    doubts,
    faction_name,
    full_name,
)
from runewars_core.engine.cards.credits import credits_of
from runewars_core.engine.cards.search import KINDS, cards_of, find_cards, kind_of
from runewars_core.engine.catalogue.model import (
    Card,
    DeploymentCard,
    TerrainCard,
    UnitCard,
    UpgradeCard,
)
from runewars_core.engine.catalogue.names import DOUBTFUL, FACTIONS, SLOTS, slot_name
from runewars_core.engine.catalogue.spanish_names import is_unofficial
from runewars_core.site.web.rate_limits import take_turn

KIND_NAMES = {
    "unit": pgettext_lazy("kind of card", "Units"),
    "upgrade": pgettext_lazy("kind of card", "Upgrades"),
    "condition": pgettext_lazy("kind of card", "Conditions"),
    "morale": pgettext_lazy("kind of card", "Morale"),
    "terrain": pgettext_lazy("kind of card", "Terrain"),
    "deployment": pgettext_lazy("kind of card", "Deployments"),
    "objective": pgettext_lazy("kind of card", "Objectives"),
}
FILTERS = ("search", "kind", "faction", "slot", "support")


@require_safe
def card_list(request: HttpRequest) -> HttpResponse:
    take_turn(request)
    chosen = {name: request.GET.get(name, "")[:100] for name in FILTERS}
    pack = asked_pack(request)
    found = find_cards(pack.cards, **chosen)
    groups = [
        (name, sorted((card for card in found if kind_of(card) == kind), key=full_name))
        for kind, name in KIND_NAMES.items()
    ]
    selects = [
        ("kind", _("Kind of card"), list(KIND_NAMES.items())),
        ("faction", _("Faction"), [(faction, faction_name(faction)) for faction in FACTIONS]),
        ("slot", _("Upgrade slot"), [(slot, slot_name(slot)) for slot in SLOTS]),
        ("support", _("How it plays"), [("automatic", _("By itself")), ("manual", _("By hand"))]),
    ]
    context = {
        "search": chosen["search"],
        "selects": [(name, label, options, chosen[name]) for name, label, options in selects],
        "groups": [(name, cards) for name, cards in groups if cards],
        "count": len(found),
        **pack_context(request, pack),
    }
    return render(request, "armies/cards.html", context)


@require_safe
def card_detail(request: HttpRequest, kind: str, card_id: str) -> HttpResponse:
    pack = asked_pack(request)
    cards = pack.cards
    card = cards_of(cards, kind).get(card_id)
    if card is None:
        raise Http404
    context = {"card": card, "kind": kind, "kind_name": KIND_NAMES[kind], **_details(card, pack)}
    # What is unknown is named fact by fact instead.
    known = {part: mark for part, mark in card.sure.items() if mark != "missing"}
    context["translated"] = display_name(card) != card.name
    context["unofficial"] = is_unofficial(card)
    credits = credits_of(pack.version.credits if pack.version else {}, KINDS[kind][0], card_id)
    if pack.hidden and cards.pack:
        credits, cards = {}, replace(cards, pack=replace(cards.pack, name=str(pack.version)))
    context["doubts"] = doubts(replace(card, sure=known), cards, credits)
    context |= {"choice": pack, "catalogue": cards}
    context["correct_url"] = correction_url(request, pack, f"cards/{kind}/{card_id}/")
    return render(request, "armies/card.html", context)


def _details(card: Card, pack: PackChoice) -> dict[str, Any]:
    cards = pack.cards
    if isinstance(card, UnitCard):
        first = card.configurations[0]
        army = Army(card.faction, (ArmyUnit(card.id, first.width, first.ranks),))
        own = [upgrade for upgrade in cards.upgrades.values() if card.id in upgrade.units]
        return {"start_url": "" if card.banned else Build(army, pack=pack).url(), "related": own}
    if isinstance(card, UpgradeCard):
        takers = [
            unit
            for unit in cards.units.values()
            if restriction(card, unit, unit.faction, cards) is None
            if any(set(card.slots) <= set(row.slots) for row in unit.configurations)
        ]
        return {"who": who_may_take(card, cards), "related": takers}
    if isinstance(card, TerrainCard):
        label = _("The piece's outline, with one tray for scale")
        return {"picture": pictures.outline(card, cards.measures, label), "caption": label}
    if isinstance(card, DeploymentCard) and card.red:
        label = _("The zones, with red nearest")
        drawn = card != builtin_catalogue().deployments.get(card.id)
        known = drawn and card.sure.get("zones") not in DOUBTFUL
        sizes = pictures.zones_in_words(card, cards.measures) if known else []
        return {
            "picture": pictures.zones(card, cards.measures, label),
            "caption": label,
            "sizes": sizes,
        }
    return {}
