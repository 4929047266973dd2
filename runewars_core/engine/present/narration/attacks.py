"""Attacks, losses and morale."""

from collections.abc import Iterable

from runewars_core.engine import events as ev
from runewars_core.engine.board import Attack, Die
from runewars_core.engine.effects.describe import describe_card
from runewars_core.engine.present.narration.narrator import (
    Chip,
    Line,
    Teller,
    counted,
    dice_chips,
    tells,
)
from runewars_core.engine.rulebook.names import word
from runewars_core.engine.rules.abilities.glossary import KEYWORDS
from runewars_core.engine.text import _, ngettext


def _attack(tell: Teller) -> Attack:
    return tell.board.attacks[-1]


def _pool(colours: Iterable[str]) -> list[Chip]:
    return dice_chips([Die(colour, "") for colour in colours])


def _wounds(count: int) -> str:
    return counted(ngettext("%(count)d wound", "%(count)d wounds", count), count)


@tells(ev.AttackDeclared)
def _declared(tell: Teller, event: ev.AttackDeclared) -> Line:
    attack = event.attack
    if attack.kind == "ranged":
        text = _("ranged attack on %(enemy)s at range %(range)d, with threat %(threat)d")
    elif attack.flanking:
        text = _("melee attack on the flank of %(enemy)s, with threat %(threat)d")
    else:
        text = _("melee attack on %(enemy)s, with threat %(threat)d")
    text %= {"enemy": tell.name(attack.defender), "range": attack.range, "threat": attack.threat}
    return tell.unit_line(
        attack.attacker, text, "major", other=attack.defender, chips=_pool(attack.pool)
    )


@tells(ev.PoolChanged)
def _pool_changed(tell: Teller, event: ev.PoolChanged) -> Line:
    attack = _attack(tell)
    if event.cause == "ATK-4":
        text = _("one more die for flanking")
    else:
        text = _("more dice") if len(event.pool) > len(attack.pool) else _("fewer dice")
    if len(event.pool) == len(attack.pool):
        text = _("different dice")
    return tell.unit_line(
        attack.attacker, text, cause=event.cause, chips=_pool(event.pool), before=_pool(attack.pool)
    )


@tells(ev.DiceRolled)
def _rolled(tell: Teller, event: ev.DiceRolled) -> Line:
    attack, again = _attack(tell), event.rerolled
    if not again:
        return tell.unit_line(attack.attacker, _("the roll"), chips=dice_chips(event.dice))
    text = ngettext("reroll of %(count)d die", "reroll of %(count)d dice", len(again))
    return tell.unit_line(
        attack.attacker,
        counted(text, len(again)),
        cause="ATK-5",
        chips=dice_chips(event.dice, again),
        before=dice_chips(attack.dice, again),
    )


@tells(ev.DiceChanged)
def _dice_changed(tell: Teller, event: ev.DiceChanged) -> Line:
    attack = _attack(tell)
    return tell.unit_line(
        attack.attacker,
        _("the dice are changed"),
        cause=event.cause,
        chips=dice_chips(event.dice),
        before=dice_chips(attack.dice),
    )


@tells(ev.IconsChanged)
def _icons(tell: Teller, event: ev.IconsChanged) -> Line:
    change = f"{event.change:+d}".replace("-", "−")
    text = _("%(change)s %(icon)s in the attack") % {"change": change, "icon": word(event.icon)}
    return tell.unit_line(_attack(tell).attacker, text, cause=event.cause)


@tells(ev.SurgesSpent)
def _surges(tell: Teller, event: ev.SurgesSpent) -> Line:
    text = ngettext("%(count)d surge spent", "%(count)d surges spent", event.count)
    return tell.unit_line(
        _attack(tell).attacker, counted(text, event.count), "minor", cause="ATK-6"
    )


@tells(ev.DamageTotalled)
def _total(tell: Teller, event: ev.DamageTotalled) -> Line:
    attack = _attack(tell)
    sum_ = ngettext(
        "%(count)d hit × threat %(threat)d%(extra)s = %(damage)d damage",
        "%(count)d hits × threat %(threat)d%(extra)s = %(damage)d damage",
        event.hits,
    )
    extra = f" {'+' if event.extra > 0 else '−'} {abs(event.extra)}" if event.extra else ""
    if event.threat > attack.threat:
        brutal = f"{_(KEYWORDS['brutal'][0])} {event.threat - attack.threat}"
        extra = f" ({attack.threat} + {brutal}){extra}"
    text = counted(
        sum_,
        event.hits,
        threat=event.threat,
        extra=extra,
        damage=event.damage,
    )
    text += ", " + _("against defense %(defense)d") % {"defense": event.defense}
    if strikes := event.mortal_strikes:
        more = ngettext("and %(count)d mortal strike", "and %(count)d mortal strikes", strikes)
        text += f", {counted(more, strikes)}"
    return tell.unit_line(attack.attacker, text, cause="ATK-7", other=attack.defender)


@tells(ev.AttackEnded)
def _attack_ended(tell: Teller, event: ev.AttackEnded) -> Line | None:
    attack = _attack(tell)
    if attack.wounds or not attack.dice:
        return None
    return tell.unit_line(attack.defender, _("no wounds from the attack"), other=attack.attacker)


@tells(ev.DamageDealt)
def _damage(tell: Teller, event: ev.DamageDealt) -> Line:
    parts = [_("%(damage)d damage") % {"damage": event.damage}] if event.damage else []
    parts += [_wounds(event.wounds)] if event.wounds or not parts else []
    text = _("hit for %(harm)s") % {"harm": " + ".join(parts)}
    return tell.unit_line(event.unit, text, cause=event.cause)


@tells(ev.FiguresWounded)
def _wounded(tell: Teller, event: ev.FiguresWounded) -> Line:
    text = _wounds(event.wounds)
    if lost := event.figures_lost:
        fallen = ngettext("%(count)d figure falls", "%(count)d figures fall", lost)
        text += f"; {counted(fallen, lost)}"
    return tell.unit_line(event.unit, text, "major", other=event.by)


@tells(ev.FormationChanged)
def _formation(tell: Teller, event: ev.FormationChanged) -> Line | None:
    change, cause = event.figures_change, event.cause
    if not event.trays:
        return None  # `UnitDestroyed` follows
    if lost := event.trays_lost:
        text = ngettext(
            "%(count)d tray lost, leaving %(left)d", "%(count)d trays lost, leaving %(left)d", lost
        )
        return tell.unit_line(event.unit, counted(text, lost, left=len(event.trays)), cause=cause)
    if change > 0:
        text = ngettext("%(count)d figure added", "%(count)d figures added", change)
    elif change < 0:
        text = ngettext("%(count)d figure removed", "%(count)d figures removed", -change)
    else:
        return tell.unit_line(event.unit, _("figures rearranged"), "minor", cause=cause)
    return tell.unit_line(event.unit, counted(text, abs(change)), cause=cause)


@tells(ev.UnitDestroyed)
def _destroyed(tell: Teller, event: ev.UnitDestroyed) -> Line:
    return tell.unit_line(event.unit, _("the unit is destroyed"), "major")


def _morale_chip(tell: Teller, key: str, *, explained: bool = False) -> Chip:
    card = tell.board.catalogue.morale.get(key)
    if card is None:
        return Chip("card", key, ("unknown",))
    text = f"{tell.card(key)} ({word(card.type)} {card.icons})"
    detail = " ".join(describe_card(card)) if explained else ""
    return Chip("card", text, ("morale",) * min(card.icons, 5), detail=detail)


@tells(ev.MoraleTested)
def _tested(tell: Teller, event: ev.MoraleTested) -> Line:
    text = _("morale test of severity %(severity)d") % {"severity": event.severity}
    return tell.unit_line(event.unit, text, cause=event.cause)


@tells(ev.MoraleReshuffled)
def _reshuffled(tell: Teller, event: ev.MoraleReshuffled) -> Line:
    return Line(_("The morale deck is reshuffled."), "minor")


@tells(ev.MoraleDrawn)
def _drawn(tell: Teller, event: ev.MoraleDrawn) -> Line:
    chips = [_morale_chip(tell, card) for card in event.cards]
    return Line(_("Morale cards drawn."), "plain", chips=tuple(chips))


@tells(ev.MoraleResolved)
def _resolved(tell: Teller, event: ev.MoraleResolved) -> Line:
    if not event.card:
        return tell.unit_line(event.unit, _("no morale card takes effect"))
    text = _("%(card)s takes effect") % {"card": tell.card(event.card)}
    chip = _morale_chip(tell, event.card, explained=True)
    return tell.unit_line(event.unit, text, "major", chips=[chip])
