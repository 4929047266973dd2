"""Conditions and effects: the two kinds of clause, and how a card's data becomes one.

To add a word to the vocabulary, subclass `Condition` or `Effect` in the `effects` package.
Its class name is its name in the data: `RemoveTray` is `{ do = "remove-tray" }`.
"""

from collections.abc import Sequence
from typing import Any, ClassVar, TypeVar

import msgspec

from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import Clause, PlayedCard
from runewars_core.engine.rules.abilities.scope import Use
from runewars_core.engine.rules.frames import Referee, Step
from runewars_core.engine.text import _
from runewars_core.engine.value import Value, tag_of

Clauses = tuple[Clause, ...]
V = TypeVar("V", bound=Value)


class Condition(Value, frozen=True, tag_field="check", tag=tag_of):
    def holds(self, board: Board, use: Use) -> bool:
        raise NotImplementedError

    def words(self, card: PlayedCard | None) -> str:
        """A clause to follow "if"."""
        raise NotImplementedError


class Effect(Value, frozen=True, tag_field="do", tag=tag_of):
    # What it is worth to the unit that it acts on, roughly in points. Only the bots ask.
    worth: ClassVar[float] = 1.5
    # Whether it comes to the same in any order, so that nobody need be asked for one.
    orderless: ClassVar[bool] = False
    text: ClassVar[str] = ""  # its words, where no key changes them

    def value(self) -> float:
        return self.worth

    def possible(self, board: Board, use: Use) -> bool:
        """An ability is not offered when none of its effects could do anything."""
        return True

    def resolve(self, ref: Referee, use: Use) -> None:
        raise NotImplementedError

    def words(self, card: PlayedCard | None) -> str:
        """An instruction in lower case, with no full stop, that could follow "you may"."""
        return _(self.text)


# Each kind of clause by its name in the data. The `effects` package fills it when imported.
VOCABULARY: dict[type, dict[Any, Any]] = {Condition: {}, Effect: {}}


def _read(clause: Clause, base: type[V], key: str) -> V:
    name = clause.get(key)
    kind: type[V] | None = VOCABULARY[base].get(name) if isinstance(name, str) else None
    if kind is None:
        raise ValueError(f"{key} = {name!r} is not in the vocabulary")
    return msgspec.convert(clause, kind)


def condition(clause: Clause) -> Condition:
    return _read(clause, Condition, "check")


def effect(clause: Clause) -> Effect:
    return _read(clause, Effect, "do")


def holds(board: Board, clauses: Sequence[Clause], use: Use) -> bool:
    return all(condition(clause).holds(board, use) for clause in clauses)


def any_possible(board: Board, clauses: Sequence[Clause], use: Use) -> bool:
    return any(effect(clause).possible(board, use) for clause in clauses)


def can_start(board: Board, clauses: Sequence[Clause], use: Use) -> bool:
    return bool(clauses) and effect(clauses[0]).possible(board, use)


def conditions_words(clauses: Sequence[Clause], card: PlayedCard | None) -> str:
    return (" " + _("and") + " ").join([condition(clause).words(card) for clause in clauses])


def effects_words(clauses: Sequence[Clause], card: PlayedCard | None) -> str:
    texts = [effect(clause).words(card) for clause in clauses]
    # A semicolon shows where a clause with parts of its own ends.
    joint = _("; then ") if any("," in text or ":" in text for text in texts) else _(", then ")
    return joint.join(texts)


class Perform(Step, frozen=True):
    """Effects in order. Each is finished, with all that it sets off, before the next begins."""

    clauses: Clauses
    use: Use

    def run(self, ref: Referee) -> None:
        if len(self.clauses) > 1:
            ref.push(Perform(self.clauses[1:], self.use))
        if self.clauses and (first := effect(self.clauses[0])).possible(ref.board, self.use):
            first.resolve(ref, self.use)
