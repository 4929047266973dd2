"""Setting up, the round's phases, orders, and the end of the game."""

from runewars_core.engine import events as ev
from runewars_core.engine.catalogue.model import Modifier
from runewars_core.engine.catalogue.names import faction_name
from runewars_core.engine.present.narration.narrator import (
    Chip,
    Line,
    Teller,
    counted,
    face_icons,
    tells,
)
from runewars_core.engine.rulebook.names import (
    action_name,
    face_name,
    modifier_name,
    order_name,
    word,
)
from runewars_core.engine.rules.setup.scenario import zones_differ
from runewars_core.engine.text import _, gettext_noop, ngettext
from runewars_core.engine.unit import Order

_GAMES = {
    "introductory": gettext_noop("The introductory battle: %(first)s against %(second)s."),
    "skirmish": gettext_noop("A skirmish: %(first)s against %(second)s."),
    "standard": gettext_noop("A standard battle: %(first)s against %(second)s."),
}
_DECKS = {
    "deployment": gettext_noop("Deployment cards drawn: %(cards)s."),
    "objective": gettext_noop("Objective cards drawn: %(cards)s."),
    "terrain": gettext_noop("Terrain cards drawn: %(cards)s."),
}
_VICTORIES = {
    "played": gettext_noop("%(player)s wins, %(high)d to %(low)d."),
    "time": gettext_noop("%(player)s wins when time runs out, %(high)d to %(low)d."),
    "destroyed": gettext_noop("%(player)s destroys the enemy army and wins, %(high)d to %(low)d."),
    "concession": gettext_noop("%(loser)s concedes. %(player)s wins, %(high)d to %(low)d."),
    "abandoned": gettext_noop("%(loser)s has left the game. %(player)s wins, %(high)d to %(low)d."),
}


def modifier_chip(modifier: Modifier, *, void: bool = False) -> Chip:
    icons = modifier.icons or (modifier.action or modifier.kind,)
    shown = tuple([icon for icon in icons if icon != "enhance"])
    return Chip("dial", modifier_name(modifier), shown, modifier.colour, void)


def order_chips(order: Order) -> list[Chip]:
    action = Chip("dial", action_name(order.action), (order.action.kind,), order.action.colour)
    return (
        [action, modifier_chip(order.modifier, void=not order.matches)]
        if order.modifier
        else [action]
    )


@tells(ev.GameCreated)
def _created(tell: Teller, event: ev.GameCreated) -> Line:
    first, second = (faction_name(army.faction) for army in event.setup.armies)
    return Line(_(_GAMES[event.setup.settings.kind]) % {"first": first, "second": second}, "major")


@tells(ev.FirstPlayerDecided)
def _first_player(tell: Teller, event: ev.FirstPlayerDecided) -> Line:
    if event.at_random:
        return tell.seat_line(event.seat, _("%(player)s is drawn as first player."))
    return tell.seat_line(event.seat, _("%(player)s is first player."))


@tells(ev.CardsDrawn)
def _cards(tell: Teller, event: ev.CardsDrawn) -> Line:
    cards = [" / ".join(map(tell.card, card.split("/"))) for card in event.cards]
    return Line(_(_DECKS[event.deck]) % {"cards": ", ".join(cards)}, "minor")


@tells(ev.ScenarioChosen)
def _scenario(tell: Teller, event: ev.ScenarioChosen) -> Line:
    cards = ", ".join([tell.card(card) for card in (event.deployment, event.objective) if card])
    if event.seat is None:
        return Line(_("The scenario: %(cards)s.") % {"cards": cards}, "plain")
    return tell.seat_line(event.seat, _("%(player)s chooses %(cards)s."), cards=cards)


@tells(ev.ZonesAssigned)
def _zones(tell: Teller, event: ev.ZonesAssigned) -> Line | None:
    if not zones_differ(tell.board):
        return None
    if event.assumed:
        text = _("The zones were not recorded. %(player)s is assumed to be on the card's red side.")
        return tell.seat_line(event.red_seat, text)
    return tell.seat_line(event.red_seat, _("%(player)s deploys on the card's red side."))


@tells(ev.TerrainPlaced)
def _terrain(tell: Teller, event: ev.TerrainPlaced) -> Line:
    piece, earlier = event.piece, tell.board.terrain.get(event.piece.id)
    if earlier is None:
        text = _("Terrain placed: %(piece)s.")
    elif piece.overgrown and not earlier.overgrown:
        text = _("Terrain overgrown: %(piece)s.")
    else:
        text = _("Terrain moved: %(piece)s.")
    return Line(text % {"piece": tell.card(piece.card)}, "plain")


@tells(ev.MarkerPlaced)
def _marker(tell: Teller, event: ev.MarkerPlaced) -> Line:
    marker = event.marker
    if marker.unit and event.how == "picked-up":
        return tell.unit_line(marker.unit, _("objective token picked up"), "major")
    if marker.unit:
        return tell.unit_line(marker.unit, _("marked with an objective token"))
    if event.how == "dropped":
        return Line(_("An objective token is dropped."), "plain", marker.seat)
    return tell.seat_line(marker.seat, _("An objective token of %(player)s is placed."))


@tells(ev.MarkerRemoved)
def _marker_removed(tell: Teller, event: ev.MarkerRemoved) -> Line:
    return Line(_("An objective token leaves the table."), "minor")


@tells(ev.RoundStarted)
def _round(tell: Teller, event: ev.RoundStarted) -> Line:
    text = _("Round %(round)d. %(player)s is first player.")
    return tell.seat_line(event.first_player, text, "heading", round=event.round)


@tells(ev.PhaseStarted)
def _phase(tell: Teller, event: ev.PhaseStarted) -> Line | None:
    return Line(_("The round ends."), "minor") if event.phase == "end" else None


@tells(ev.OrdersSet)
def _orders(tell: Teller, event: ev.OrdersSet) -> Line:
    if event.seat in tell.board.ordered:
        text = _("%(player)s changes their orders.")
    else:
        text = _("%(player)s sets their orders.")
    chips = [
        Chip(
            "dial",
            f"{order.action.initiative} · {tell.name(unit)}: {order_name(order)}",
            (order.action.kind,),
            order.action.colour,
        )
        for unit, order in sorted(event.orders.items(), key=lambda set_: set_[1].action.initiative)
    ]
    return Line(
        text % {"player": tell.players[event.seat]}, "plain", event.seat, chips=tuple(chips)
    )


@tells(ev.EnergyCast)
def _energy(tell: Teller, event: ev.EnergyCast) -> Line:
    chips = [Chip("rune", face_name(face), face_icons(face)) for face in event.faces]
    return Line(_("The energy tokens are cast."), "plain", chips=tuple(chips))


@tells(ev.ActivationStarted)
def _activation(tell: Teller, event: ev.ActivationStarted) -> Line:
    text = _("activation at initiative %(number)d") % {"number": event.initiative}
    return tell.unit_line(event.unit, text, "major")


@tells(ev.OrderRevealed)
def _revealed(tell: Teller, event: ev.OrderRevealed) -> Line:
    return tell.unit_line(event.unit, _("order revealed"), chips=order_chips(event.order))


@tells(ev.ModifierCancelled)
def _modifier_cancelled(tell: Teller, event: ev.ModifierCancelled) -> Line:
    if event.cause == "MOD-1":
        text = _("the modifier does not count, as its colour is not the action's")
    elif event.cause == "D11":
        text = _("no bonus move, after a move of speed 0")
    else:
        text = _("modifier cancelled")
    return tell.unit_line(event.unit, text, cause=event.cause)


_CANCELLED = {
    "ENG-6": gettext_noop("no %(action)s while engaged"),
    "ENG-7": gettext_noop("no room for a %(action)s while engaged"),
    "D14": gettext_noop("it holds its ground, with no %(action)s"),
    "MOVE-4": gettext_noop("no speed left for a %(action)s"),
    "TOK-6": gettext_noop("no dice left for a %(action)s"),
}


@tells(ev.ActionCancelled)
def _action_cancelled(tell: Teller, event: ev.ActionCancelled) -> Line:
    if event.action in ("melee", "ranged") and event.cause.startswith("ATK"):
        text = _("no target for a %(action)s")
    else:
        text = _(_CANCELLED.get(event.cause) or gettext_noop("no %(action)s takes place"))
    return tell.unit_line(event.unit, text % {"action": word(event.action)}, cause=event.cause)


@tells(ev.ActivationEnded)
def _activation_ended(tell: Teller, event: ev.ActivationEnded) -> None:
    """The next activation says as much."""


@tells(ev.ObjectiveScored)
def _scored(tell: Teller, event: ev.ObjectiveScored) -> Line:
    count = abs(event.tokens)
    if event.tokens < 0:
        text = ngettext(
            "%(player)s gives back %(count)d objective token.",
            "%(player)s gives back %(count)d objective tokens.",
            count,
        )
    else:
        text = ngettext(
            "%(player)s scores %(count)d objective token.",
            "%(player)s scores %(count)d objective tokens.",
            count,
        )
    return Line(counted(text, count, player=tell.players[event.seat]), "major", event.seat)


@tells(ev.TimeCalled)
def _time(tell: Teller, event: ev.TimeCalled) -> Line:
    return Line(_("Time is called: this round is the last."), "major", rule="OP-14")


@tells(ev.GameEnded)
def _ended(tell: Teller, event: ev.GameEnded) -> Line:
    winner, scores = event.result.winner, event.result.scores
    if winner is None:
        text = _("The game ends level, %(high)d to %(low)d.")
        return Line(text % {"high": scores[0], "low": scores[1]}, "heading")
    return tell.seat_line(
        winner,
        _(_VICTORIES[event.result.ending]),
        "heading",
        loser=tell.players[1 - winner],
        high=scores[winner],
        low=scores[1 - winner],
    )
