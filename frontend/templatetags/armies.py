"""`{% load armies %}`: showing an army, its problems and its cards on any page."""

from typing import Any

import msgspec
from django import template
from django.urls import reverse
from django.utils.translation import gettext

from frontend.armies import card_display, pictures
from frontend.armies.pack_choice import PackChoice
from runewars_core.engine import cards
from runewars_core.engine.armies import Army, Assessment, army_points
from runewars_core.engine.armies.legality import unknown_cards
from runewars_core.engine.cards import Catalogue, search
from runewars_core.engine.catalogue import names
from runewars_core.engine.catalogue.model import Card
from runewars_core.engine.rulebook.names import word

register = template.Library()
register.simple_tag(pictures.icon, name="card_icon")
register.simple_tag(pictures.formation)
register.filter("card_name", cards.display_name)
register.filter("card_costs", search.costs_of)
register.filter("game_word", word)
for function in (
    *(cards.full_name, cards.faction_name, cards.doubts, cards.is_automatic, cards.missing_facts),
    *(names.slot_name, names.type_name),
    *(card_display.amount, card_display.dial_rows, card_display.description),
):
    register.filter(function.__name__, function)


@register.filter
def card_url(card: Card) -> str:
    return reverse("armies:card", args=[search.kind_of(card), card.id])


@register.filter
def card_notes(card: Card) -> list[str]:
    return [gettext(note) for note in card.notes]


@register.filter
def mark_of(card: Card) -> str:
    """The weakest mark that a player should see beside the card's name, if any."""
    marks = {mark for part, mark in card.sure.items() if part != "core_set"}
    return next(
        (m for m in ("missing", "assumed", "recalled", "single", "owner") if m in marks), ""
    )


@register.inclusion_tag("armies/army.html")
def army_sheet(
    army: Army | dict[str, Any],
    *,
    dials: bool = False,
    links: bool = True,
    catalogue: Catalogue | None = None,
    choice: PackChoice | None = None,
) -> dict[str, Any]:
    """An army or its JSON. `dials` adds stats and card text.

    A game passes its own `catalogue`, and anything else its `choice` of rule pack.
    """
    choice = choice or PackChoice()
    catalogue = catalogue or choice.cards
    army = army if isinstance(army, Army) else msgspec.convert(army, Army)
    if unknown := unknown_cards(army, catalogue):
        return {"unknown": unknown}  # The owner has since taken a card out of the override file.
    return {
        "army": army,
        "units": card_display.unit_views(army, catalogue),
        "terrain": [catalogue.terrain[piece] for piece in army.terrain],
        "points": army_points(army, catalogue),
        "catalogue": catalogue,
        "choice": choice,
        "dials": dials,
        "links": links,
    }


@register.inclusion_tag("armies/verdict.html")
def army_problems(result: Assessment) -> dict[str, Any]:
    """Whether the army is legal, what is wrong or doubtful, and how its list was read."""
    return {"result": result}
