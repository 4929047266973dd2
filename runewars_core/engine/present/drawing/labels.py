"""The plate beside each unit: its name, its order, and its tokens and spent cards."""

from functools import lru_cache
from typing import NamedTuple

from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.completeness import is_automatic
from runewars_core.engine.catalogue.model import UnitCard
from runewars_core.engine.catalogue.names import display_name
from runewars_core.engine.geometry import Point
from runewars_core.engine.present.drawing.ground import STAND_IN, is_stand_in
from runewars_core.engine.present.drawing.label_placement import LabelPlace
from runewars_core.engine.present.drawing.palette import (
    BLOOD,
    DIALS,
    GOLD,
    INK,
    SIDES,
    TOKENS,
    ink_on,
)
from runewars_core.engine.present.drawing.shapes import (
    Box,
    Disc,
    Glyph,
    Pin,
    Polygon,
    Shape,
    Text,
    text_width,
    tidy,
)
from runewars_core.engine.rulebook.names import card_name, order_name, unit_name, word
from runewars_core.engine.text import _, ngettext
from runewars_core.engine.unit import Unit

_TITLES = ("Lord", "Baron", "Prince", "Beastmaster")
_SIZE = 14
_IN_A_ROW, _ROW_HEIGHT = 4, 19
_WHITE = "#ffffff"


class Badge(NamedTuple):
    icon: str
    fill: str
    ink: str
    number: str
    words: str


def _key_word(card: UnitCard) -> str:
    name = display_name(card)
    words = [part for part in name.split() if part not in _TITLES] or [name]
    # English names a unit by its last word, and Spanish by its first.
    return words[0] if card.unique_name or name != card.name else words[-1]


def short_name(board: Board, unit: Unit) -> str:
    """One word, unless another card in the army has the same one."""
    card = board.card(unit)
    short = _key_word(card)
    others = [board.card(u) for u in board.units.values() if u.seat == unit.seat]
    if any(other is not card and _key_word(other) == short for other in others):
        short = display_name(card)
    return f"{short[:24]} {unit.number}" if unit.number else short[:24]


def rests_on_stand_ins(board: Board, unit: Unit) -> bool:
    cards = [board.card(unit), *(board.catalogue.upgrades[u.card] for u in unit.upgrades)]
    return any(is_stand_in(card) or not is_automatic(card) for card in cards)


def badges(board: Board, unit: Unit) -> list[Badge]:
    def count(number: int) -> str:
        return str(number) if number > 1 else ""

    found = []
    if order := unit.order:
        action = order.action
        if not unit.activated:
            fill, ink = DIALS[action.colour], ink_on(action.colour)
            found.append(Badge(action.kind, fill, ink, str(action.initiative), order_name(order)))
    if unit.activated and board.phase == "activation":
        found.append(Badge("done", INK + "b0", _WHITE, "", _("has activated")))
    if wounds := unit.wounds:
        words = ngettext("%(count)d wound", "%(count)d wounds", wounds) % {"count": wounds}
        found.append(Badge("wound", BLOOD, _WHITE, str(wounds), words))
    for token, number in unit.tokens.items():
        found.append(
            Badge(token, TOKENS[token], _WHITE, count(number), f"{word(token)} × {number}")
        )
    if guard := sum([boost.by for boost in unit.boosts if boost.stat == "defense"]):
        words = _("%(amount)s defense") % {"amount": f"{guard:+d}"}
        found.append(Badge("defend", "#dfe6f2", INK, f"{guard:+d}", words))
    if spent := [card_name(board, u.id) for u in unit.upgrades if u.state == "exhausted"]:
        words = _("exhausted: %(cards)s") % {"cards": ", ".join(spent)}
        found.append(Badge("exhausted", "#3c4150", _WHITE, count(len(spent)), words))
    for upgrade in unit.upgrades:
        if upgrade.counters and upgrade.state != "discarded":
            stored = f"{word(upgrade.token)} × {upgrade.counters}".strip()
            words = f"{card_name(board, upgrade.id)}: {stored}"
            found.append(Badge("card", "#5b4a86", _WHITE, str(upgrade.counters), words))
    for condition in unit.conditions:
        found.append(Badge("card", "#0e6f78", _WHITE, "", card_name(board, condition)))
    if held := sum([marker.unit == unit.id for marker in board.markers.values()]):
        found.append(Badge("objective", GOLD, INK, count(held), _("Objective token")))
    return found


def unit_title(board: Board, unit: Unit, worn: list[Badge]) -> str:
    trays = ngettext("%(count)d tray", "%(count)d trays", len(unit.trays))
    figures = ngettext("%(count)d figure", "%(count)d figures", unit.figures)
    parts = [trays % {"count": len(unit.trays)}, figures % {"count": unit.figures}]
    return f"{unit_name(board, unit.id)}: {'; '.join(parts + [badge.words for badge in worn])}"


class Label(NamedTuple):
    """As seen from near, and from far."""

    near: tuple[Shape, ...]
    near_size: Point  # half of its width and height
    far: tuple[Shape, ...]
    far_size: Point

    def pins(self, near: LabelPlace, far: LabelPlace) -> tuple[Pin, Pin]:
        return Pin(near.at, self.near, "near", near.lean), Pin(far.at, self.far, "far", far.lean)


def label_words(board: Board, unit: Unit) -> tuple[str, str]:
    """Its name from near, and from far."""
    name = short_name(board, unit)
    words = {_key_word(board.card(u)) for u in board.units.values() if u.seat == unit.seat}
    alike = len([other for other in words if other[:2] == name[:2]]) > 1
    brief = name[: 3 if alike else 2] + str(unit.number or "")
    return name + STAND_IN * rests_on_stand_ins(board, unit), brief


@lru_cache(maxsize=2048)
def unit_label(seat: int, name: str, brief: str, worn: tuple[Badge, ...]) -> Label:
    shown = [badge for badge in worn if badge.icon != "done"][:4]
    dots = [
        Disc((9 * index - 4.5 * (len(shown) - 1), 7), 4, badge.fill, _WHITE, 1)
        for index, badge in enumerate(shown)
    ]
    rows = [worn[start : start + _IN_A_ROW] for start in range(0, len(worn), _IN_A_ROW)]
    high = _ROW_HEIGHT * (1 + len(rows)) / 2
    wide = text_width(name, _SIZE) / 2 + (11 if seat else 7)
    near = [*plate((0, _ROW_HEIGHT / 2 - high), seat, name, _SIZE)]
    for index, row in enumerate(rows):
        near += _row(row, _ROW_HEIGHT * (index + 1.5) - high + 0.5)
        wide = max(wide, 10.0 * len(row) + 4 * (len(row) > 2))
    far = (*plate((0, -3), seat, brief, 12), *dots)
    return Label(tuple(near), (wide, high), far, (text_width(brief, 12) / 2 + 8, 11))


def plate(at: Point, seat: int, text: str, size: float) -> tuple[Shape, ...]:
    """Round-ended for seat 0 and pointed for seat 1."""
    side, length = SIDES[seat], text_width(text, size)
    (x, y), half, tall = at, length / 2 + size * 0.15, size * 0.66
    corners = [(-half - tall, 0), (-half, -tall), (half, -tall), (half + tall, 0), (half, tall)]
    pointed = tidy([(x + dx, y + dy) for dx, dy in [*corners, (-half, tall)]])
    extent = (round(length + size, 1), round(2 * tall, 1))
    return (
        Polygon(pointed, side.plate, side.edge, 1)
        if seat
        else Box(at, extent, round(tall, 1), side.plate, side.bright, 1),
        Text(at, text, size, side.on_plate, True, length=length),
    )


def _row(row: tuple[Badge, ...], y: float) -> list[Shape]:
    art: list[Shape] = []
    widths = [18 + 7.5 * len(badge.number) for badge in row]
    x = -(sum(widths) + len(row) - 1) / 2
    for badge, width in zip(row, widths, strict=True):
        art.append(Box((x + width / 2, y), (width, 18), 9, badge.fill, "#ffffffb0", 1))
        art.append(Glyph((x + 9.5, y), badge.icon, 12.5, badge.ink))
        if badge.number:
            art.append(Text((x + width / 2 + 6.5, y), badge.number, 12, badge.ink, True))
        x += width + 1
    return art
