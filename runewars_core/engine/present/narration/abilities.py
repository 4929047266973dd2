"""What only a card's ability can do: healing, changing form, marking terrain, and secret looks."""

from runewars_core.engine import events as ev
from runewars_core.engine.present.narration.narrator import Chip, Line, Teller, counted, tells
from runewars_core.engine.rulebook.names import order_name, word
from runewars_core.engine.text import _, ngettext


@tells(ev.WoundHealed)
def _healed(tell: Teller, event: ev.WoundHealed) -> Line:
    return tell.unit_line(event.unit, _("1 wound removed"), cause=event.cause)


@tells(ev.UnitTransformed)
def _transformed(tell: Teller, event: ev.UnitTransformed) -> Line:
    text = _("change of form, to %(card)s") % {"card": tell.card(event.card)}
    return tell.unit_line(event.unit, text, "major")


@tells(ev.AttackRevised)
def _revised(tell: Teller, event: ev.AttackRevised) -> Line:
    attack, before = event.attack, tell.board.attack
    text = _("threat %(threat)d, rank rerolls %(rerolls)d")
    text %= {"threat": attack.threat, "rerolls": attack.full_ranks}
    if event.cause == "ATK-8" and before and before.full_ranks == attack.full_ranks:
        text = _("its threat is now %(threat)d") % {"threat": attack.threat}
    if attack.flanking and not (before and before.flanking):
        text = _("a strike from behind")
    return tell.unit_line(attack.attacker, text, cause=event.cause)


@tells(ev.TerrainMarked)
def _marked(tell: Teller, event: ev.TerrainMarked) -> Line:
    piece, before = event.piece, tell.board.terrain.get(event.piece.id)
    values = {"terrain": tell.card(piece.card), "bane": word(piece.traps.get(event.unit, ""))}
    if piece.overgrown and not (before and before.overgrown):
        text = _("terrain overgrown: %(terrain)s")
    elif event.unit in piece.traps:
        text = _("trap laid (%(bane)s): %(terrain)s")
    else:
        text = _("trap sprung: %(terrain)s")
    return tell.unit_line(event.unit, text % values)


@tells(ev.OvergrowthPlaced)
def _overgrowth(tell: Teller, event: ev.OvergrowthPlaced) -> Line:
    return tell.unit_line(event.unit, _("overgrowth token placed"))


@tells(ev.OrderSeen)
def _order_seen(tell: Teller, event: ev.OrderSeen) -> Line:
    text = _("dials seen by the opponent")
    return tell.unit_line(
        event.unit, f"{text} ({order_name(event.order)})" if event.order else text
    )


@tells(ev.OrderChanged)
def _order_changed(tell: Teller, event: ev.OrderChanged) -> Line:
    return tell.unit_line(event.unit, _("a secret chance to change its order"), "minor")


def _cards(tell: Teller, cards: tuple[str, ...]) -> tuple[Chip, ...]:
    return tuple([Chip("card", tell.card(card), ("card",)) for card in cards if card])


@tells(ev.MoralePeeked)
def _peeked(tell: Teller, event: ev.MoralePeeked) -> Line:
    count, chips = len(event.cards), _cards(tell, event.cards)
    if event.seat is None:
        return Line(_("The top morale card is turned face up."), "minor", chips=chips)
    text = ngettext(
        "%(player)s looks at the top morale card.",
        "%(player)s looks at the top %(count)d morale cards.",
        count,
    )
    text = counted(text, count, player=tell.players[event.seat])
    return Line(text, "plain", event.seat, chips=chips)


@tells(ev.MoraleDiscarded)
def _discarded(tell: Teller, event: ev.MoraleDiscarded) -> Line:
    return Line(_("A morale card is discarded."), "plain", chips=_cards(tell, (event.card,)))
