"""The check's report."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from frontend.play.mending import amendments_context
from frontend.site.view_helpers import page, signed_in
from replays import selectors, services
from replays.access import Access, access_of
from replays.checking import CheckReport
from replays.models import CheckStatus
from replays.selectors import Moments
from runewars_core.engine.cards import display_name
from runewars_core.engine.checking.verdict import reservations
from runewars_core.engine.rulebook.names import unit_name
from runewars_core.packs.selectors import pack_cards, version_by_id
from runewars_core.site.web.rate_limits import throttle

OVERRIDES = {
    "adjustment": _("The table was adjusted by hand."),
    "order": _("An order was entered that the unit's known dials do not show."),
    "initiative": _("A unit activated out of initiative order."),
    "placement": _("Something was placed where the engine would not allow it."),
    "target": _("The players allowed a target that the engine would not."),
    "collision": _("The players overruled the engine about a collision."),
    "skip": _("A step was left unrecorded."),
    "losses": _("Losses were entered in place of the dice."),
    "deck": _("A card was drawn that the engine did not have in the deck."),
    "missed": _("A unit's activation was not recorded."),
    "result": _("The result was entered by hand."),
    "conflict": _("After an amendment this no longer fits, and is kept as it was recorded."),
    "time": _("Time was called, which ends the game with that round."),
    "forfeit": _("A judge or the site ended the game as abandoned."),
    "undo": _("A judge or the site took moves back."),
    "reroll": _("A roll or a draw was taken back."),
}
COMPONENTS = {
    "measures": _("Measurements"),
    "dice": _("Dice"),
    "energy": _("Energy tokens"),
    "terrain_deck": _("The terrain deck"),
}


@page
def report(request: HttpRequest, public_id: str) -> HttpResponse:
    access = access_of(request, public_id)
    game = access.game
    if request.method == "POST":
        throttle(request, "check-again")
        services.check_again(access=access)
        return redirect("library:check", public_id)
    checked = selectors.report_of(game)
    context = {
        "access": access,
        "game": game,
        "job": selectors.check_job(game),
        "report": checked,
        "channel": game.jobs_channel if game.finished or game.uploaded else game.channel,
        **(_details(access, checked) if checked else {}),
    }
    return render(request, "library/check.html", context)


def _details(access: Access, checked: CheckReport) -> dict[str, Any]:
    moments, board = Moments(access), selectors.view_of(access).board

    def moment(entry: int) -> dict[str, Any]:
        last = _("Entry %(entry)d") % {"entry": entry}
        label = moments.label(entry) if entry < moments.last else last
        return {"at": min(entry, moments.last), "moment": label}

    def subject(deck: str, card: str) -> object:
        if deck in COMPONENTS:
            return COMPONENTS[deck]
        known = getattr(pack_cards(access.game.check_pack_id), deck).get(card) or getattr(
            board.catalogue, deck
        ).get(card)
        return display_name(known) if known else card

    return {
        "pack": version_by_id(access.game.check_pack_id),
        "verdict": CheckStatus(checked.status).label,
        "reservations": reservations(checked.status, checked.qualifications),
        "armies": [(access.game.seat(p.seat), p.message) for p in checked.army_problems],
        "findings": [
            {**moment(f.entry), "rule": f.rule, "text": f.message, "assumed": f.assumed}
            for f in checked.findings
        ],
        "overrides": [
            {
                **moment(override.entry),
                "rule": override.rule,
                "text": OVERRIDES.get(override.what, OVERRIDES["adjustment"]),
                "unit": override.unit and unit_name(board, override.unit),
                "note": override.note,
            }
            for override in checked.overrides
            if override.what != "checkpoint"
        ],
        "checkpoints": [moment(o.entry) for o in checked.overrides if o.what == "checkpoint"],
        **amendments_context(access),
        "unjudged": [moment(entry) for entry in checked.unjudged],
        "typed": [moment(entry) for entry in checked.typed_dice],
        "differences": [
            (subject(d.deck, d.card), d, [(field, d.values.get(field)) for field in d.fields])
            for d in checked.card_differences
        ],
    }


@require_POST
@login_required
def recheck(request: HttpRequest) -> HttpResponse:
    throttle(request, "recheck-all")
    count = services.recheck(games=selectors.managed_by(signed_in(request)))
    said = ngettext(
        "%(count)d game will be checked again. No result changes.",
        "%(count)d games will be checked again. No result changes.",
        count,
    )
    messages.success(request, said % {"count": count})
    return redirect("library:index")
