from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from runewars_core.engine.cards import catalogue, display_name
from runewars_core.engine.effects.describe import describe_card
from runewars_core.engine.rulebook import SECTIONS
from runewars_core.engine.rulebook.names import word


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    sections = [
        (gettext(title), [(key, gettext(text)) for key, text in rules.items()])
        for title, rules in SECTIONS.items()
    ]
    morale = [
        (display_name(card), word(card.type), card, describe_card(card)[0])
        for card in catalogue().morale.values()
    ]
    return render(request, "rules/index.html", {"sections": sections, "morale": morale})
