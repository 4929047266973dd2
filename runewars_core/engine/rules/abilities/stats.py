"""A unit's numbers and standing permissions, gathered from keywords, abilities and boosts.

The rules never name a card. They ask for a stat, such as "brutal" or "ignores-sight", and a card
gives one by a keyword, by an ability whose window is "always", or for a while by a boost.
"""

from collections.abc import Container, Iterator
from typing import NamedTuple

from msgspec import Struct

from runewars_core.engine.board import Attack, Board
from runewars_core.engine.catalogue.model import Ability, Amount
from runewars_core.engine.rules import space
from runewars_core.engine.rules.abilities.amounts import (
    NUMBERS,
    UNIT_FACTS,
    Number,
    UnitFact,
    amount,
    printed,
)
from runewars_core.engine.rules.abilities.clauses import holds
from runewars_core.engine.rules.abilities.scope import Use
from runewars_core.engine.text import gettext_noop as N_
from runewars_core.engine.unit import Unit


class Grant(NamedTuple):
    by: Amount
    ability: Ability | None  # None for a keyword


class Held(Struct, frozen=True, gc=False):
    source: str
    card: str
    exhausted: bool


def cards_held(unit: Unit, among: Container[str] | None = None) -> list[Held]:
    """The unit's own card, its upgrades that are not discarded, and its conditions."""
    held = [Held(unit.card, unit.card, False)] if among is None or unit.card in among else []
    for upgrade in unit.upgrades:
        if upgrade.state != "discarded" and (among is None or upgrade.card in among):
            held.append(Held(upgrade.id, upgrade.card, upgrade.state == "exhausted"))
    for condition in unit.conditions:
        if among is None or condition in among:
            held.append(Held(condition, condition, False))
    return held


def concerns(ability: Ability, holder: Unit, subject: Unit) -> bool:
    if ability.whose == "self":
        return holder.id == subject.id
    if ability.whose == "ally":
        return holder.seat == subject.seat and holder.id != subject.id
    if ability.whose == "other":
        return holder.id != subject.id
    return ability.whose == "any" or holder.seat != subject.seat


def in_season(board: Board, ability: Ability) -> bool:
    """MOD-6."""
    return ability.during is None or bool(
        board.attacks and board.attacks[-1].kind == ability.during
    )


def applies(board: Board, ability: Ability, use: Use) -> bool:
    return holds(board, ability.given, use)


def _grants(board: Board) -> dict[str, tuple[dict[str, list[Grant]], bool]]:
    """For each stat: what each card grants, and whether any grants it to other units."""
    memo = board.setup.memo
    if "grants" not in memo:
        found: dict[str, dict[str, list[Grant]]] = {}
        for card in board.setup.cards.values():
            for keyword in card.keywords:
                name = f"{keyword.keyword}-{keyword.type}" if keyword.type else keyword.keyword
                found.setdefault(name, {}).setdefault(card.id, []).append(
                    Grant(keyword.value, None)
                )
            for ability in card.abilities or ():
                for clause in ability.do if ability.when == "always" else ():
                    grants = found.setdefault(clause["stat"], {}).setdefault(card.id, [])
                    grants.append(Grant(clause.get("by", 1), ability))
        memo["grants"] = {
            name: (
                cards,
                any(g.ability and g.ability.whose != "self" for c in cards.values() for g in c),
            )
            for name, cards in found.items()
        }
    index: dict[str, tuple[dict[str, list[Grant]], bool]] = memo["grants"]
    return index


def stat(board: Board, unit: Unit, name: str) -> int:
    total = 0
    for boost in unit.boosts:
        if boost.stat == name:
            total += boost.by
    if board.attacks:
        for boost in board.attacks[-1].boosts.get(unit.id, ()):
            if boost.stat == name:
                total += boost.by
    if name in _grants(board):
        total += sum([by for _card, by in _granted(board, unit, name)])
    return total


def granting(board: Board, unit: Unit, name: str) -> str:
    """A card that gives the unit this stat for as long as it is in play, if one does."""
    if name not in _grants(board):
        return ""
    return next((card for card, by in _granted(board, unit, name) if by), "")


def grants(board: Board, source: str, name: str) -> bool:
    """Whether this stat is in the text of that card."""
    return name in _grants(board) and source.partition("#")[0] in _grants(board)[name][0]


def _granted(board: Board, unit: Unit, name: str) -> Iterator[tuple[str, int]]:
    cards, shared = _grants(board)[name]
    for holder in board.in_play() if shared and unit.in_play else (unit,):
        for held in cards_held(holder, among=cards):
            for by, ability in cards[held.card]:
                use = Use(holder.id, held.source, holder.seat, unit.id)
                if ability is None:
                    active = holder.id == unit.id and not held.exhausted
                else:
                    active = (
                        concerns(ability, holder, unit)
                        and (ability.while_exhausted or not held.exhausted)
                        and in_season(board, ability)
                        and applies(board, ability, use)
                    )
                if active:
                    yield held.card, amount(board, by, use)


def defense(board: Board, unit: Unit, upgrade: str = "", *, attacked: bool = False) -> int:
    """Of an ordinary figure or of a figure upgrade (UPG-3). Terrain counts only in an attack."""
    figure = board.catalogue.upgrades[upgrade.partition("#")[0]].figure if upgrade else None
    base = figure.defense if figure and figure.defense is not None else board.card(unit).defense
    total = printed(board, base) + stat(board, unit, "defense")
    if attacked and unit.terrain and board.attack:
        keyword = "fortified" if board.attack.kind == "melee" else "cover"
        total += space.terrain_keyword(board, unit.terrain, keyword)
    if board.attacks and board.attacks[-1].boosts:
        total = stat(board, unit, "fixed-defense") or total
        total = max(min(total, 2), total - stat(board, unit, "pierced"))
    return max(1, total)


def threat_of(board: Board, attack: Attack) -> int:
    brutal = 0 if attack.fixed_threat else stat(board, board.units[attack.attacker], "brutal")
    return max(0, attack.threat + brutal)


def wound_threshold(board: Board, unit: Unit, upgrade: str = "") -> int:
    """A figure upgrade whose own is unknown is treated as one of its unit's figures."""
    figure = board.catalogue.upgrades[upgrade.partition("#")[0]].figure if upgrade else None
    return (figure and figure.wound_threshold) or board.card(unit).wound_threshold


UNIT_FACTS["defense"] = UnitFact(defense, N_("the defense of %(unit)s"))
NUMBERS["attack.threat"] = Number(
    N_("the attack's threat"), lambda b, u: threat_of(b, b.attack) if b.attack else 0
)
