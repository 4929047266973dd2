"""The page where a player leaves their defaults, and reads what was answered for them."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import escape
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from msgspec.structs import asdict, replace

from frontend.site.view_helpers import page, posted
from replays import selectors, services
from replays.access import access_of
from runewars_core.engine.standing import USUAL, Defaults
from runewars_core.engine.standing.defaults import OptionalAbility
from runewars_core.site.refusals import refusals_on

ASK = ("ask", _("Ask me"))
CARD_RULES = [("", _("As above")), ASK, ("use", _("Always use it")), ("decline", _("Never use it"))]


def _switch(label: Any, help_text: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


class DefaultsForm(forms.Form):
    activate = _switch(
        _("Reveal my orders when their turn comes"),
        _("Units that tie go in the order that you give with your dials, or else by lot."),
    )
    dice = _switch(
        _("Reroll and choose dice for me"),
        _("For the most wounds, keeping surges that the unit can spend."),
    )
    damage = _switch(
        _("Assign damage for me"),
        _("To a figure upgrade if one can be hit, or else to the tray that is nearest to falling."),
    )
    morale = _switch(
        _("Run morale tests for me"),
        _("Spend all of the enemy’s panic, and choose the most severe card."),
    )
    routine = _switch(
        _("Answer routine questions for me"),
        _("Rallying, squaring up, closing in, moving the full distance and spending inspiration."),
    )
    surges = forms.ChoiceField(
        label=_("Surges"),
        choices=[ASK, ("spend", _("Spend them for the best effect")), ("keep", _("Spend none"))],
    )
    banes = forms.ChoiceField(
        label=_("An enemy’s stun, immobilize and blight"),
        choices=[ASK, ("spend", _("Spend them when they would bite")), ("keep", _("Spend none"))],
    )
    abilities = forms.ChoiceField(
        label=_("Optional abilities and reactions"),
        help_text=_("Where a default calls for judgement, the site chooses as the easy bot would."),
        choices=[
            ASK,
            ("free", _("Decide free ones, and ask me the rest")),
            ("judge", _("Decide them all, and their targets")),
            ("decline", _("Use none")),
        ],
    )

    def __init__(self, data: Any, now: Defaults, abilities: dict[str, OptionalAbility]) -> None:
        super().__init__(data, initial=asdict(now))
        self.topics = {f"card-{topic.replace(' ', '.')}": topic for topic in abilities}
        for name, topic in self.topics.items():
            self.fields[name] = forms.ChoiceField(
                label=abilities[topic].card,
                help_text=escape(abilities[topic].words),
                choices=CARD_RULES,
                initial=now.cards.get(topic, ""),
                required=False,
            )

    @property
    def general(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.topics]

    @property
    def by_card(self) -> list[forms.BoundField]:
        return [self[name] for name in self.topics]

    @property
    def defaults(self) -> Defaults:
        data = dict(self.cleaned_data)
        cards = {topic: rule for name, topic in self.topics.items() if (rule := data.pop(name))}
        return Defaults(**data, cards=cards)


@page
@never_cache
def standing_answers(request: HttpRequest, public_id: str) -> HttpResponse:
    access = access_of(request, public_id)
    now = selectors.own_defaults(access)
    form = DefaultsForm(posted(request), now, selectors.own_abilities(access))
    if form.is_valid():
        usual = replace(USUAL, cards=form.defaults.cards)
        with refusals_on(form):
            services.leave_answers(
                access=access, defaults=usual if "usual" in request.POST else form.defaults
            )
            return redirect(access.game.play_url)
    context = {
        "game": access.game,
        "form": form,
        "fresh": replace(now, cards={}, activate=False) == Defaults(),
        "has_card_rules": bool(now.cards),
        "answers": selectors.answers_given(access)[::-1],
    }
    return render(
        request, "play/standing_answers.html", context, status=400 if form.errors else 200
    )
