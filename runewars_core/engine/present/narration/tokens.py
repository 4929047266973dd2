"""Tokens, boosts, abilities and upgrade cards."""

from runewars_core.engine import events as ev
from runewars_core.engine.present.narration.narrator import (
    Chip,
    Line,
    Teller,
    counted,
    dice_chips,
    tells,
)
from runewars_core.engine.rulebook.names import word
from runewars_core.engine.rules.abilities.glossary import STATS, stat_words
from runewars_core.engine.rules.abilities.wording import ability_words
from runewars_core.engine.text import _, gettext_noop, ngettext

_REASONS = {
    "MOVE-8": gettext_noop("for colliding with an enemy"),
    "MOVE-10": gettext_noop("for a charge that met no enemy"),
    "ENG-8": gettext_noop("for disengaging"),
}
_SPENT_UNDER = {
    "TOK-2": "inspiration",
    "TOK-3": "stun",
    "TOK-4": "immobilize",
    "TOK-5": "panic",
    "TOK-6": "blight",
}
_SPANS = {
    "move": gettext_noop("%(boost)s for this move"),
    "attack": gettext_noop("%(boost)s for this attack"),
    "activation": gettext_noop("%(boost)s for this activation"),
    "round": gettext_noop("%(boost)s for this round"),
    "game": gettext_noop("%(boost)s for the rest of the game"),
}
_STATES = {
    "ready": gettext_noop("card readied: %(card)s"),
    "exhausted": gettext_noop("card exhausted: %(card)s"),
    "discarded": gettext_noop("card discarded: %(card)s"),
}


@tells(ev.TokensChanged)
def _tokens(tell: Teller, event: ev.TokensChanged) -> Line:
    count = abs(event.change)
    if event.change > 0:
        text = ngettext(
            "%(count)d %(token)s token gained", "%(count)d %(token)s tokens gained", count
        )
    elif _SPENT_UNDER.get(event.cause) == event.token:
        text = ngettext(
            "%(count)d %(token)s token spent", "%(count)d %(token)s tokens spent", count
        )
    else:
        text = ngettext(
            "%(count)d %(token)s token removed", "%(count)d %(token)s tokens removed", count
        )
    text = counted(text, count, token=word(event.token))
    if event.cause in _REASONS:
        text += f" {_(_REASONS[event.cause])}"
    chips = [Chip("token", word(event.token), (event.token,))] * min(event.change, 5)
    return tell.unit_line(event.unit, text, cause=event.cause, chips=chips)


@tells(ev.BoostGained)
def _boost(tell: Teller, event: ev.BoostGained) -> Line | None:
    boost = event.boost
    if boost.stat not in STATS:
        return None  # the rules' own bookkeeping
    text = _(_SPANS[boost.until]) % {"boost": stat_words(boost.stat, boost.by, None)}
    return tell.unit_line(event.unit, text, cause=event.cause)


@tells(ev.AbilityUsed)
def _used(tell: Teller, event: ev.AbilityUsed) -> Line:
    card = tell.board.setup.cards.get(event.card.partition("#")[0])
    abilities = card.abilities or () if card else ()
    detail = " ".join([ability_words(a, card) for a in abilities if a.id == event.ability])
    chip = Chip("card", tell.card(event.card), ("card",), detail=detail)
    return tell.unit_line(event.unit, _("ability used"), chips=[chip])


@tells(ev.UpgradeChanged)
def _upgrade(tell: Teller, event: ev.UpgradeChanged) -> Line:
    text = _(_STATES[event.state]) % {"card": tell.card(event.upgrade)}
    return tell.unit_line(event.unit, text, "plain" if event.state == "discarded" else "minor")


@tells(ev.CountersChanged)
def _counters(tell: Teller, event: ev.CountersChanged) -> Line:
    text = ngettext("%(count)d token on %(card)s", "%(count)d tokens on %(card)s", event.counters)
    text = counted(text, event.counters, card=tell.card(event.upgrade))
    return tell.unit_line(event.unit, text, "minor")


@tells(ev.ConditionChanged)
def _condition(tell: Teller, event: ev.ConditionChanged) -> Line:
    text = _("condition gained: %(card)s") if event.attached else _("condition lost: %(card)s")
    return tell.unit_line(event.unit, text % {"card": tell.card(event.condition)})


@tells(ev.AbilityRolled)
def _ability_rolled(tell: Teller, event: ev.AbilityRolled) -> Line:
    chips = dice_chips(event.dice)
    return tell.unit_line(event.unit, _("roll for an ability"), cause=event.cause, chips=chips)
