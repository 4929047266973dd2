"""An ability in words, made from the data that the engine runs, so that the two cannot drift."""

from runewars_core.engine.abilities.clauses import conditions_words, effects_words
from runewars_core.engine.abilities.costs import cost_of, limit_of
from runewars_core.engine.abilities.timing import WHOSE, WINDOWS
from runewars_core.engine.cards.model import Ability, PlayedCard
from runewars_core.engine.text import _


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "."


def outcome_words(ability: Ability, card: PlayedCard | None) -> str:
    """What it costs and does."""
    cost, effects = cost_of(ability).words(card), effects_words(ability.do, card)
    return f"{cost} → {effects}" if cost else effects


def ability_words(ability: Ability, card: PlayedCard | None) -> str:
    when = [_(WINDOWS[ability.when]) % {"unit": _(WHOSE[ability.whose])}]
    if ability.during:
        when.append(_("in melee") if ability.during == "melee" else _("at range"))
    if ability.given:
        when.append(_("if %(conditions)s") % {"conditions": conditions_words(ability.given, card)})
    if ability.while_exhausted:
        when.append(_("even while exhausted"))
    if ability.optional:
        when.append(_("if you wish"))
    text = sentence(f"{', '.join(when)}: {outcome_words(ability, card)}")
    limit = limit_of(ability)
    return f"{text} {limit.words()}" if limit else text
