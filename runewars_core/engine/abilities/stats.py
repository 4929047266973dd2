"""A unit's numbers and standing permissions, gathered from keywords, abilities and boosts.

The rules never name a card. They ask for a stat, such as "brutal" or "ignores-sight", and a card
gives one by a keyword, by an ability whose window is "always", or for a while by a boost.
"""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from runewars_core.engine.abilities.amounts import UNIT_FACTS, UnitFact, amount, printed
from runewars_core.engine.abilities.clauses import holds
from runewars_core.engine.abilities.scope import Use
from runewars_core.engine.board import Board
from runewars_core.engine.cards.model import Ability, Amount, Colour, MoraleType
from runewars_core.engine.rules import space
from runewars_core.engine.text import gettext_noop
from runewars_core.engine.unit import BANES, Unit

# How each stat reads. `amount` is signed, and `kind` is the game's word within the stat's name.
STATS: dict[str, str] = {
    "defense": gettext_noop("%(amount)s defense"),
    "brutal": gettext_noop("%(amount)s threat (Brutal)"),
    "precise": gettext_noop("%(amount)s rerolls of any dice (Precise)"),
    "lethal": gettext_noop("%(amount)s damage dealt (Lethal)"),
    "protected": gettext_noop("%(amount)s damage prevented (Protected)"),
    "impact": gettext_noop("%(amount)s panic for an enemy that it charges into (Impact)"),
    "regenerate": gettext_noop("%(amount)s figures put back in its trays each round (Regenerate)"),
    "overgrow": gettext_noop("%(amount)s terrain pieces overgrown at set-up (Overgrow)"),
    "scout": gettext_noop("deployment after the rest, then a blue action (Scout)"),
    "protector": gettext_noop("the attacks that could be aimed at allies near it (Protector)"),
    "speed": gettext_noop("%(amount)s speed"),
    "curves-keep-speed": gettext_noop("turns and wheels that never lower its speed"),
    "may-stop-short": gettext_noop("leave to stop anywhere along its template"),
    "march-charges": gettext_noop("a charge with its march"),
    "shift-charges": gettext_noop("a charge with its shift"),
    "march-may-turn": gettext_noop("leave to turn as it marches"),
    "shift-may-turn": gettext_noop("leave to turn as it shifts"),
    "no-collision-panic": gettext_noop("no panic for colliding with an enemy"),
    "no-missed-charge-panic": gettext_noop("no panic for a charge that meets no enemy"),
    "no-disengage-panic": gettext_noop("no panic for disengaging"),
    "white-modifier": gettext_noop("a modifier that counts as white"),
    "ignores-sight": gettext_noop("ranged attacks that need no line of sight"),
    "guards-flanks": gettext_noop("flanks that give an attacker no extra die"),
    "borrows-surges": gettext_noop("the surge abilities of allies within range %(number)s"),
    "morale-cards": gettext_noop("%(amount)s cards drawn in its morale tests, and at least 1"),
    **{
        f"steadfast-{kind}": gettext_noop("%(amount)s icons on %(kind)s cards (Steadfast)")
        for kind in get_args(MoraleType)
    },
    **{f"resilient-{bane}": gettext_noop("immunity to %(kind)s (Resilient)") for bane in BANES},
    **{
        f"{colour}-initiative": gettext_noop("%(amount)s initiative when its action is %(kind)s")
        for colour in get_args(Colour)
    },
}


class Grant(NamedTuple):
    by: Amount
    ability: Ability | None  # None for a keyword


class Held(NamedTuple):
    source: str
    card: str
    exhausted: bool


def cards_held(unit: Unit) -> Iterator[Held]:
    """The unit's own card, its upgrades that are not discarded, and its conditions."""
    yield Held(unit.card, unit.card, False)
    for upgrade in unit.upgrades:
        if upgrade.state != "discarded":
            yield Held(upgrade.id, upgrade.card, upgrade.state == "exhausted")
    for condition in unit.conditions:
        yield Held(condition, condition, False)


def concerns(ability: Ability, holder: Unit, subject: Unit) -> bool:
    if ability.whose == "self":
        return holder.id == subject.id
    if ability.whose == "ally":
        return holder.seat == subject.seat and holder.id != subject.id
    return ability.whose == "any" or holder.seat != subject.seat


def in_season(board: Board, ability: Ability) -> bool:
    """MOD-6."""
    return ability.during is None or bool(
        board.attacks and board.attacks[-1].kind == ability.during
    )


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
    granted = _grants(board).get(name)
    if granted is None:
        return total
    cards, shared = granted
    for holder in board.in_play() if shared and unit.in_play else (unit,):
        for held in cards_held(holder):
            for by, ability in cards.get(held.card, ()):
                use = Use(holder.id, held.source, holder.seat, unit.id)
                if ability is None:
                    applies = holder.id == unit.id and not held.exhausted
                else:
                    applies = (
                        concerns(ability, holder, unit)
                        and (ability.while_exhausted or not held.exhausted)
                        and in_season(board, ability)
                        and holds(board, ability.given, use)
                    )
                if applies:
                    total += amount(board, by, use)
    return total


def defense(board: Board, unit: Unit, upgrade: str = "", *, attacked: bool = False) -> int:
    """Of an ordinary figure or of a figure upgrade (UPG-3). Terrain counts only in an attack."""
    figure = board.catalogue.upgrades[upgrade.partition("#")[0]].figure if upgrade else None
    base = figure.defense if figure and figure.defense is not None else board.card(unit).defense
    total = printed(board, base) + stat(board, unit, "defense")
    if attacked and unit.terrain and board.attack:
        keyword = "fortified" if board.attack.kind == "melee" else "cover"
        total += space.terrain_keyword(board, unit.terrain, keyword)
    return max(1, total)


def wound_threshold(board: Board, unit: Unit, upgrade: str = "") -> int:
    """A figure upgrade whose own is unknown is treated as one of its unit's figures."""
    figure = board.catalogue.upgrades[upgrade.partition("#")[0]].figure if upgrade else None
    return (figure and figure.wound_threshold) or board.card(unit).wound_threshold


UNIT_FACTS["defense"] = UnitFact(gettext_noop("the defense of %(unit)s"), defense)
