"""A card's text in our own words."""

from runewars_core.engine.catalogue.model import MoraleCard, PlayedCard
from runewars_core.engine.rules.abilities.clauses import conditions_words, effects_words
from runewars_core.engine.rules.abilities.glossary import keyword_words
from runewars_core.engine.rules.abilities.wording import ability_words, sentence
from runewars_core.engine.text import _


def describe_card(card: PlayedCard | MoraleCard) -> list[str]:
    """One sentence for each keyword and ability, in the reader's language."""
    if isinstance(card, MoraleCard):
        text = effects_words(card.do, None)
        if card.given:
            tests = _("if %(conditions)s") % {"conditions": conditions_words(card.given, None)}
            text = _("%(when)s, %(outcome)s") % {"when": tests, "outcome": text}
        return [sentence(text)]
    keywords = [
        keyword_words(f"{k.keyword}-{k.type}" if k.type else k.keyword, k.value, card)
        for k in card.keywords
    ]
    return [*map(sentence, keywords), *(ability_words(a, card) for a in card.abilities or ())]
