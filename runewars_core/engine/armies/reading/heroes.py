"""Whether a hero's name means their own unit, or their upgrade card in the unit before."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from runewars_core.engine.armies.reading.drafts import Draft
from runewars_core.engine.armies.reading.tokenizer import SIZES, Lexeme

# How firmly the layout puts the name inside the unit before it.
Nesting = Literal["inside", "listed", "sentence", "apart"]


class Verdict(NamedTuple):
    upgrade: bool
    guessed: bool = False


def judge(
    hero: Lexeme,
    beside: Sequence[Lexeme],
    following: Lexeme | None,
    host: Draft | None,
    nesting: Nesting,
) -> Verdict:
    """`beside` is what is written with the name, and `following` the next card of the list."""
    if host is None:
        return Verdict(False)
    hosts = [card for card in host.item.units if not card.unique_name]
    rides = any(card.type in up.unit_types for card in hosts for up in hero.upgrades)
    numbers = [item.value for item in beside if item.kind == "number" and item.value > 1]
    own_cost = min(row.cost for card in hero.units for row in card.configurations)
    version = {item.word for item in beside if item.kind == "type"}

    if any(item.kind in SIZES and item.value == 1 for item in beside) or own_cost in numbers:
        return Verdict(False)
    if any(upgrade.cost in numbers for upgrade in hero.upgrades):
        return Verdict(True)
    if any(item.kind == "label" and item.word == "figure" for item in beside):
        return Verdict(True)
    if version and (nesting == "inside" or version & {card.type for card in hosts}):
        return Verdict(True)
    if nesting == "inside" and (rides or not host.item.units):
        return Verdict(True)
    if not rides:
        return Verdict(False, guessed=nesting == "inside" and bool(hosts))
    if numbers and (numbers[0] < own_cost - 8 or nesting != "listed"):
        return Verdict(numbers[0] < own_cost - 8)
    # Artifacts and personal upgrades go on a hero's own unit.
    ids = {card.id for card in hero.units}
    next_cards = following.upgrades if following and not following.units else []
    if any("artifact" in card.slots or ids & set(card.units) for card in next_cards):
        return Verdict(False)
    if nesting == "sentence" and any(item.kind in ("with", "open") for item in beside):
        return Verdict(False)
    return Verdict(nesting == "listed", guessed=nesting != "apart")
