"""Cards and units in the terms that the templates show."""

import re
from dataclasses import dataclass
from typing import NamedTuple, get_args

from django.utils.translation import gettext as _

from runewars_core.engine.armies import Army, ArmyUnit, configuration_of, unit_points
from runewars_core.engine.cards import Catalogue, catalogue, display_name, faction_name
from runewars_core.engine.cards.wording import standing_text
from runewars_core.engine.catalogue.model import (
    Amount,
    Card,
    Colour,
    Modifier,
    MoraleCard,
    PlayedCard,
    UnitCard,
    UpgradeCard,
)
from runewars_core.engine.catalogue.names import type_name
from runewars_core.engine.effects.describe import describe_card
from runewars_core.engine.rulebook.names import word

MINUS = "\N{MINUS SIGN}"


@dataclass
class UnitView:
    index: int
    unit: ArmyUnit
    card: UnitCard
    upgrades: list[UpgradeCard]
    base_points: int
    points: int
    ally: bool


class Face(NamedTuple):
    icon: str
    label: str
    initiative: int | None = None


class DialRow(NamedTuple):
    """The faces of one colour, which are those that may be set together."""

    colour: str
    name: str
    actions: list[Face]
    modifiers: list[Face]


def unit_views(army: Army, cards: Catalogue) -> list[UnitView]:
    return [
        UnitView(
            index,
            unit,
            cards.units[unit.card],
            [cards.upgrades[upgrade] for upgrade in unit.upgrades],
            configuration_of(unit, cards).cost,
            unit_points(unit, cards),
            cards.units[unit.card].faction != army.faction,
        )
        for index, unit in enumerate(army.units)
    ]


def amount(value: Amount | None) -> str:
    """A number as printed: "2", "1+stable", or "?" when it is unknown."""
    return "?" if value is None else re.sub("[a-z]+", lambda name: word(name[0]), str(value))


def description(card: Card, cards: Catalogue | None = None) -> list[str]:
    """What the card does, made from the data that the engine runs."""
    played = describe_card(card) if isinstance(card, PlayedCard | MoraleCard) else []
    return [*played, *standing_text(card, cards or catalogue())]


def dial_rows(card: UnitCard) -> list[DialRow]:
    rows = [
        DialRow(
            colour,
            word(colour),
            [
                Face(face.kind, _action(face.kind, face.speed), face.initiative)
                for face in card.actions or ()
                if face.colour == colour
            ],
            [_modifier(face) for face in card.modifiers or () if face.colour == colour],
        )
        for colour in get_args(Colour)
    ]
    return [row for row in rows if row.actions or row.modifiers]


def _action(kind: str, speed: Amount) -> str:
    return f"{word(kind)} {amount(speed)}" if speed else word(kind)


def _modifier(face: Modifier) -> Face:
    if face.action:
        return Face(face.action, f"+ {_action(face.action, face.speed)}")
    if face.icons:
        return Face(face.icons[0], "+ " + ", ".join(map(word, face.icons)))
    if face.kind == "defend":
        return Face(face.kind, f"{word(face.kind)} +{amount(face.value)}")
    change = (
        f"\N{NO-BREAK SPACE}{face.speed_change:+}".replace("-", MINUS) if face.speed_change else ""
    )
    return Face(face.kind, word(face.kind) + change)


def who_may_take(card: UpgradeCard, cards: Catalogue) -> str:
    limits = [faction_name(card.faction)] if card.faction else []
    limits += map(type_name, card.unit_types)
    limits += (display_name(cards.units[unit]) for unit in card.units)
    return ", ".join(limits) or _("Any unit with the slot")
