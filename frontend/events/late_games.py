"""A player's page for adding a game to a table whose result is in."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.formats import date_format
from django.utils.timezone import localdate
from django.utils.translation import gettext_lazy as _

from frontend.events.access import Visit, event_page
from frontend.site.view_helpers import posted
from replays import selectors as games
from replays.access import remembered
from replays.models import StoredGame
from runewars_core.site.refusals import Forbidden, refusals_on
from tournaments import selectors, services
from tournaments.models import Table
from tournaments.permissions import Permission

MOST_OFFERED = 10


def _described(game: StoredGame) -> str:
    day = date_format(localdate(game.created_at))
    return f"{game.display_title} · {game.score_0}–{game.score_1} · {day}"


class LateGameForm(forms.Form):
    def __init__(self, visit: Visit, table: Table) -> None:
        super().__init__(posted(visit.request))
        own = games.games_of(visit.request).filter(finished=True, event_label="", table=None)
        self.games: dict[str, StoredGame] = {game.public_id: game for game in own[:MOST_OFFERED]}
        choices = [
            (
                key,
                _described(game),
            )
            for key, game in self.games.items()
        ]
        if all(selectors.army_at(table, player) for player in table.players):
            new = _("A new game with both lists and the result, to fill in from photos")
            choices.insert(0, ("new", str(new)))
        self.choices = choices
        self.fields["game"] = forms.ChoiceField(
            label=_("Which game?"),
            choices=choices,
            initial=choices[0][0] if choices else None,
            widget=forms.RadioSelect,
        )
        self.fields["seat_of_a"] = forms.TypedChoiceField(
            label=_("Who is named first in the game?"),
            help_text=_("Only for a game that you have already recorded."),
            choices=list(enumerate(map(str, table.players))),
            coerce=int,
            initial=int(table.b == visit.actor.entrant),
            widget=forms.Select if self.games else forms.HiddenInput,
        )


@event_page(Permission.PLAY)
def add_game(visit: Visit, table_id: int) -> HttpResponse:
    tables = selectors.tables_of(visit.event).filter(kind=Table.Kind.GAME)
    table = get_object_or_404(tables, pk=table_id)
    if not table.side_of(visit.actor.entrant):
        raise Forbidden(_("That is not your table."))
    if table.game_id or table.game_request:
        return redirect("events:me", visit.event.slug)
    form = LateGameForm(visit, table)
    if form.is_valid():
        chosen = form.cleaned_data["game"]
        with refusals_on(form):
            visit.call(
                services.offer_game,
                table=table,
                game=form.games.get(chosen),
                seat_of_a=form.cleaned_data["seat_of_a"],
                seat_tokens=remembered(visit.request).get(chosen, []),
            )
            return redirect("events:me", visit.event.slug)
    return visit.render("add_game", table=table, form=form)
