"""An ability in words, made from the data that the engine runs, so that the two cannot drift."""

from runewars_core.engine.catalogue.model import Ability, PlayedCard
from runewars_core.engine.rulebook.names import word
from runewars_core.engine.rules.abilities.clauses import (
    condition,
    conditions_words,
    effect,
    effects_words,
)
from runewars_core.engine.rules.abilities.costs import cost_of, limit_of
from runewars_core.engine.rules.abilities.glossary import PERMISSIONS, stat_words
from runewars_core.engine.rules.abilities.nouns import either
from runewars_core.engine.rules.abilities.scope import relative
from runewars_core.engine.rules.abilities.timing import ATTACKS, EVERY, OF_AN_ACTION, WHOSE, WINDOWS
from runewars_core.engine.text import _

_STAYS_EXHAUSTED = {"do": "boost", "stat": "stays-exhausted"}


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "."


def outcome_words(ability: Ability, card: PlayedCard | None) -> str:
    """What it costs and does."""
    cost, effects = cost_of(ability).words(card), effects_words(ability.do, card)
    return _("%(cost)s to %(effects)s") % {"cost": cost, "effects": effects} if cost else effects


def _standing_words(ability: Ability, card: PlayedCard | None) -> str:
    unit = _(WHOSE[ability.whose]) if ability.whose == "self" else _(EVERY[ability.whose])
    tests = conditions_words(ability.given, card)
    if ability.whose != "self" and (narrowed := relative(tests, "subject")):
        unit, tests = f"{unit} {narrowed}", ""
    parts = [_("during %(attack)s") % {"attack": _(ATTACKS[ability.during])}] * bool(ability.during)
    parts += [_("while %(conditions)s") % {"conditions": tests}] * bool(tests)
    boosts = []
    for clause in ability.do:
        effect(clause)
        text = stat_words(clause["stat"], clause.get("by", 1), card, unit)
        if clause["stat"] not in PERMISSIONS:
            text = _("%(unit)s has %(boost)s") % {"unit": unit, "boost": text}
        boosts.append(text)
    return ", ".join([*parts, "; ".join(boosts)])


def _triggered_words(ability: Ability, card: PlayedCard | None) -> str:
    names = {"unit": _(WHOSE[ability.whose]), "attack": _(ATTACKS[ability.during])}
    when = _(WINDOWS[ability.when]) % names
    if ability.when == "skill" and ability.whose != "self":
        when = _("as the skill action of %(unit)s") % names
    given = ability.given
    if ability.when in OF_AN_ACTION and given and given[0].get("check") == "action-is":
        condition(given[0])
        kinds = either([word(kind) for kind in given[0]["kinds"]])
        when, given = _(OF_AN_ACTION[ability.when]) % {**names, "kinds": kinds}, given[1:]
    if given:
        when += ", " + _("if %(conditions)s") % {"conditions": conditions_words(given, card)}
    text = _("%(when)s, you may %(outcome)s") if ability.optional else _("%(when)s, %(outcome)s")
    return text % {"when": when, "outcome": outcome_words(ability, card)}


def ability_words(ability: Ability, card: PlayedCard | None) -> str:
    words = _standing_words if ability.when == "always" else _triggered_words
    text, limit = words(ability, card), limit_of(ability)
    riders = [limit.words()] if limit else []
    own_state = ability.do[-1:] in (({"do": "ready-this"},), (_STAYS_EXHAUSTED,))
    if ability.while_exhausted and not own_state:
        riders.append(_("this works even while the card is exhausted"))
    return " ".join(map(sentence, (text, *riders)))
