"""What the builder offers for an army: only choices that are legal and that it can afford."""

from dataclasses import dataclass
from typing import Any

from frontend.armies.card_display import UnitView, unit_views
from frontend.armies.links import Build
from runewars_core.engine.armies import Army, Problem, assess, check_army
from runewars_core.engine.armies.legality import TERRAIN_CARDS, TERRAIN_PAIR_CAPACITY
from runewars_core.engine.armies.options import (
    unit_options,
    upgrade_options,
    with_unit,
    with_upgrade,
)
from runewars_core.engine.armies.pricing import sizes_of
from runewars_core.engine.armies.slots import army_rules, fit
from runewars_core.engine.cards import Catalogue, display_name
from runewars_core.engine.catalogue.model import Configuration, TerrainCard, UpgradeCard
from runewars_core.engine.catalogue.names import SLOTS, slot_name


@dataclass
class Size:
    row: Configuration
    chosen: bool
    offered: bool


@dataclass
class OpenSlot:
    kind: str
    name: str
    options: list[UpgradeCard]
    too_dear: int
    picking: bool


@dataclass
class BenchUnit:
    view: UnitView
    sizes: list[Size]
    slots: list[OpenSlot]
    problems: list[Problem]
    can_copy: bool


def bench(build: Build, pick: str, cards: Catalogue) -> dict[str, Any]:
    army = build.army
    result = assess(army, cards, limit=build.limit)
    left = build.limit - result.points
    problems = check_army(army, cards, limit=build.limit)
    units = [
        BenchUnit(
            view,
            _sizes(view, left),
            _open_slots(army, view.index, left, pick, cards),
            [problem for problem in problems if problem.unit == view.index],
            view.points <= left
            and _no_worse(build, with_unit(army, len(army.units), view.unit), cards),
        )
        for view in unit_views(army, cards)
    ]
    recruits = [
        (card, [row for row in sizes_of(card) if row.cost <= left])
        for card in unit_options(army, cards, build.limit)
    ]
    recruits.sort(key=lambda r: (r[0].faction != army.faction, not r[0].unique_name))
    return {
        "build": build,
        "result": result,
        "left": left,
        "over": -left,
        "units": units,
        "army_problems": [problem for problem in problems if problem.unit is None and army.units],
        "recruits": [(card, rows) for card, rows in recruits if rows],
        "terrain": [cards.terrain[piece] for piece in army.terrain],
        "terrain_options": _terrain_options(army, cards),
        "pick": pick if army.units or pick else "unit",
    }


def _no_worse(build: Build, changed: Army, cards: Catalogue) -> bool:
    def broken(army: Army) -> int:
        return sum(p.severity == "illegal" for p in check_army(army, cards, limit=build.limit))

    return broken(changed) <= broken(build.army)


def _sizes(view: UnitView, left: int) -> list[Size]:
    """A smaller size is offered even if an upgrade loses its slot: the unit then says which."""
    return [
        Size(
            row,
            chosen=(row.width, row.ranks) == (view.unit.width, view.unit.ranks),
            offered=row.cost - view.base_points <= max(left, 0),
        )
        for row in sizes_of(view.card)
    ]


def _open_slots(army: Army, index: int, left: int, pick: str, cards: Catalogue) -> list[OpenSlot]:
    rules = army_rules(army, cards)
    misfits = len(fit(army.units[index], rules, cards).left_over)
    options = [
        card
        for card in upgrade_options(army, index, cards)
        if len(fit(with_upgrade(army, index, card.id).units[index], rules, cards).left_over)
        <= misfits
    ]
    slots = []
    for kind in SLOTS:
        legal = sorted((card for card in options if card.slots[0] == kind), key=display_name)
        offered = [card for card in legal if (card.cost or 0) <= left]
        if legal:
            picking = pick == f"{index}:{kind}"
            slots.append(
                OpenSlot(kind, slot_name(kind), offered, len(legal) - len(offered), picking)
            )
    return slots


def _terrain_options(army: Army, cards: Catalogue) -> list[TerrainCard]:
    if len(army.terrain) >= TERRAIN_CARDS:
        return []
    largest = max((cards.terrain[piece].capacity for piece in army.terrain), default=0)
    return [
        card
        for card in cards.terrain.values()
        if not card.banned
        if not army.terrain or card.capacity + largest <= TERRAIN_PAIR_CAPACITY
    ]
