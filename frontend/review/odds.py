"""The odds page: any unit's attack on any other."""

from collections.abc import Iterator
from typing import Any, get_args

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from frontend.armies.pack_choice import asked_pack, pack_context
from runewars_core.engine.analysis.matchup import Forecast, Matchup, forecast
from runewars_core.engine.armies.model import ArmyUnit
from runewars_core.engine.board import Die
from runewars_core.engine.cards import Catalogue, display_name, doubts, faction_name
from runewars_core.engine.catalogue.model import Rune
from runewars_core.engine.catalogue.names import FACTIONS
from runewars_core.engine.errors import Refused
from runewars_core.engine.present.narration.narrator import dice_chips
from runewars_core.engine.rulebook.names import word
from runewars_core.site.web.rate_limits import take_turn

RUNES: tuple[Rune, ...] = get_args(Rune)
SIDES = {"attacker": _("Attacker"), "defender": _("Defender")}
EXAMPLE = {
    "attacker": "spearmen:3x2",
    "defender": "reanimates:3x2",
    "kind": "melee",
    **{"hits": "0", "defense": "0", "stable": "1", "unstable": "2", "natural": "1"},
}


def _units(catalogue: Catalogue) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    cards = catalogue.units.values()
    for faction in FACTIONS:
        sizes = [
            (f"{card.id}:{c.width}x{c.ranks}", f"{display_name(card)} {c.width} × {c.ranks}")
            for card in cards
            if card.faction == faction
            for c in card.configurations
        ]
        yield faction_name(faction), sizes


def _unit(value: str) -> ArmyUnit:
    card, _colon, size = value.rpartition(":")
    width, ranks = size.split("x")
    return ArmyUnit(card, int(width), int(ranks))


def _count(label: Any, most: int) -> forms.Field:
    return forms.TypedChoiceField(
        label=label, choices=[(n, n) for n in range(most + 1)], coerce=int
    )


class MatchupForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("Attack"), choices=[("melee", _("Melee")), ("ranged", _("Ranged"))]
    )
    flanking_die = forms.ChoiceField(
        label=_("Flanking die"),
        choices=[("", _("Not flanking")), ("red", _("Red die")), ("blue", _("Blue die"))],
        required=False,
    )
    hits = _count(_("Extra hits"), 3)
    defense = _count(_("Extra defense"), 4)
    flanked = forms.BooleanField(
        label=_("The attacker is flanked, so has no rerolls"), required=False
    )

    def __init__(self, data: dict[str, str], catalogue: Catalogue) -> None:
        units = list(_units(catalogue))
        offered = [value for _faction, sizes in units for value, _label in sizes]
        # A pack may have taken the example's sizes away.
        example = {side: offered[0] for side in SIDES if EXAMPLE[side] not in offered}
        super().__init__({**EXAMPLE, **example, **data})
        for side, label in SIDES.items():
            self.fields[side] = forms.TypedChoiceField(label=label, choices=units, coerce=_unit)
        for rune in RUNES:
            self.fields[rune] = _count(word(rune).capitalize(), 4)

    def matchup(self) -> Matchup:
        chosen = dict(self.cleaned_data)
        runes = {rune: chosen.pop(rune) for rune in RUNES}
        return Matchup(**chosen, runes=runes)


def _shown(matchup: Matchup, found: Forecast, catalogue: Catalogue) -> dict[str, Any]:
    terms, odds = found.terms, found.odds
    tallest = max(odds.wounds.values())
    cards = {unit.card: catalogue.units[unit.card] for unit in (matchup.attacker, matchup.defender)}
    pool = [Die(colour, "") for colour, count in terms.dice.items() for _die in range(count)]
    return {
        "terms": terms,
        "dice": dice_chips(pool),
        "mean": float(odds.mean),
        "a_tray": float(100 * odds.at_least(found.wounds_a_tray)),
        "destroyed": float(100 * odds.at_least(terms.most_wounds or 0)),
        "rows": [
            (
                wounds,
                float(100 * chance),
                float(100 * odds.at_least(wounds)),
                round(100 * chance / tallest),
            )
            for wounds, chance in odds.wounds.items()
        ],
        "left_out": found.left_out,
        "doubts": [
            (display_name(card), doubts(card, catalogue)) for card in cards.values() if doubts(card)
        ],
    }


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    pack = asked_pack(request)
    form = MatchupForm({name: request.GET.get(name, "") for name in request.GET}, pack.cards)
    context: dict[str, Any] = {"form": form, **pack_context(request, pack), "kept_query": ()}
    if form.is_valid():
        take_turn(request)
        matchup = form.matchup()
        try:
            context["result"] = _shown(matchup, forecast(matchup, pack.cards), pack.cards)
        except Refused as refusal:
            context["refusal"] = refusal.message
    return render(request, "review/odds.html", context, status=400 if form.errors else 200)
