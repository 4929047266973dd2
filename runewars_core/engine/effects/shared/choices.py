"""The questions that an effect asks in the middle of an ability."""

from typing import ClassVar

from msgspec.structs import replace

from runewars_core.engine.decisions import Decision
from runewars_core.engine.rulebook.names import card_name
from runewars_core.engine.rules.abilities.clauses import Clauses, effects_words
from runewars_core.engine.rules.abilities.scope import Use
from runewars_core.engine.rules.abilities.wording import sentence
from runewars_core.engine.rules.frames import DECLINE, Choice, Many, Referee
from runewars_core.engine.text import _


def prompt_for(ref: Referee, use: Use, prompt: str, hint: Clauses = ()) -> str:
    if hint:
        prompt += " " + sentence(effects_words(hint, ref.board.setup.cards.get(use.card)))
    return f"{card_name(ref.board, use.source)}: {prompt}"


class EffectChoice(Choice, frozen=True):
    """Made by whoever is using the ability."""

    rule: ClassVar[str] = "MOD-6"
    asks: ClassVar[tuple[str, str]]  # the decision's kind, and its prompt
    use: Use

    def seat(self, ref: Referee) -> int:
        return self.use.seat

    def ask(self, ref: Referee) -> Decision:
        return self.question(ref, self.asks[0], _(self.asks[1]), hint=getattr(self, "then", ()))

    def question(self, ref: Referee, kind: str, prompt: str, *, hint: Clauses = ()) -> Decision:
        decision = self.decision(ref, kind, prompt_for(ref, self.use, prompt, hint))
        topic = f"{self.use.card} {kind}" if decision.default == (DECLINE,) else ""
        return replace(decision, unit=self.use.unit, topic=topic)


class EffectMany(Many, frozen=True):
    rule: ClassVar[str] = "MOD-6"
    asks: ClassVar[tuple[str, str]]  # the decision's kind, and its prompt
    use: Use

    def seat(self, ref: Referee) -> int:
        return self.use.seat

    def ask(self, ref: Referee) -> Decision:
        return self.question(ref, self.asks[0], _(self.asks[1]), hint=getattr(self, "then", ()))

    def question(self, ref: Referee, kind: str, prompt: str, *, hint: Clauses = ()) -> Decision:
        decision = self.decision(ref, kind, prompt_for(ref, self.use, prompt, hint))
        return replace(decision, unit=self.use.unit, default=None if decision.least else ())
