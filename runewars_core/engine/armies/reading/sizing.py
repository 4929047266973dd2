"""Settling how large a written unit is and how many of it there are, against its card."""

from typing import NamedTuple

from runewars_core.engine.armies.pricing import sizes_of
from runewars_core.engine.armies.reading.drafts import Draft, Sheet
from runewars_core.engine.armies.reading.tokenizer import Lexeme
from runewars_core.engine.catalogue.model import Configuration, UnitCard, UpgradeCard
from runewars_core.engine.catalogue.names import display_name
from runewars_core.engine.text import _

MOST_COPIES = 9  # a larger bare number before a name is figures or points


class Sizing(NamedTuple):
    width: int
    ranks: int
    copies: int
    costs: list[Lexeme]  # the numbers that can only be costs


def size_draft(
    draft: Draft, card: UnitCard, upgrades: list[UpgradeCard], sheet: Sheet, index: int
) -> Sizing:
    rows = sizes_of(card)
    extras = sum(upgrade.cost or 0 for upgrade in upgrades)
    count = 1 if draft.count is None else draft.count
    numbers = list(draft.numbers)
    written = {item.kind: item for item in draft.sizes}

    def say(message: str, row: Configuration, text: object = "", *, sure: bool = False) -> None:
        names = {"unit": display_name(card), "size": f"{row.width}x{row.ranks}", "text": text}
        sheet.say("note" if sure else "warning", draft.line, message, index, **names)

    def figures(row: Configuration) -> int:
        return row.trays * card.figures_per_tray

    def priced(row: Configuration, copies: int) -> bool:
        prices = {cost * n for cost in (row.cost, row.cost + extras) for n in (1, copies)}
        return any(number.value in prices for number in (*numbers, *draft.totals))

    size = written.get("size")
    if size and size.marked and any(row.trays == size.second for row in rows):
        is_size = any((row.width, row.ranks) == (size.value, size.second) for row in rows)
        if not is_size or (draft.size_first and " " in size.text[:3]):  # "3x 2 trays of"
            count *= size.value
            written["trays"], size = Lexeme("trays", size.text, size.second), None

    row = None
    if size:
        row = next((r for r in rows if (r.width, r.ranks) == (size.value, size.second)), None)
        turned = next((r for r in rows if (r.ranks, r.width) == (size.value, size.second)), None)
        if row is None and turned:
            row = turned
            say(_("%(unit)s has no %(text)s size. It is read as %(size)s."), row, size.text)
        row = row or Configuration(size.value, size.second, 0)
        if "trays" in written and written["trays"].value != row.trays:
            say(_("%(unit)s is read as %(size)s, not “%(text)s”."), row, written["trays"].text)
    elif "trays" in written or "figures" in written:
        given = written.get("trays") or written["figures"]
        trays = given.value / (1 if given.kind == "trays" else card.figures_per_tray)
        row = next((r for r in rows if r.trays == trays), Configuration(round(trays) or 1, 1, 0))

    if leading := draft.leading:
        n = leading.value
        candidates = [row] if row else rows
        as_figures = next((r for r in candidates if figures(r) == n and len(rows) > 1), None)
        as_cost = any(n in (r.cost, r.cost + extras) for r in candidates)
        costs_lead = any(
            mention.numbers and not mention.numbers[0].marked and mention is not draft
            for other in sheet.drafts
            if other.leading and other.leading.value > MOST_COPIES
            for mention in other.upgrades
        )
        if row is None and as_figures and priced(as_figures, 1):
            row = as_figures
        elif n <= MOST_COPIES and (row or card.figures_per_tray == 1 or not as_figures or n < 4):
            count *= n
        elif as_figures and not (as_cost and costs_lead):
            if row is None:
                message = _("%(text)s is read as the number of figures, so %(unit)s is %(size)s.")
                say(message, as_figures, n, sure=not as_cost)
            row = as_figures
        else:
            numbers.insert(0, leading)

    values = {number.value for number in numbers}
    if row is None and count > 1:  # "2x Rune Golem [28]" is one unit of two trays.
        larger = (r for r in rows[1:] if count in (r.trays, figures(r)))
        if row := next((r for r in larger if priced(r, 1)), None):
            count = 1
            say(_("%(unit)s is read as %(size)s."), row, sure=True)
    if row is None:
        # Beside upgrades that have prices of their own, a unit's price is without them.
        prices = {upgrade.cost for upgrade in upgrades}
        itemised = any(n.value in prices for mention in draft.upgrades for n in mention.numbers)
        fitting = [r for r in rows if len(rows) == 1 or priced(r, count)]
        fitting.sort(key=lambda r: r.cost + (0 if itemised else extras) not in values)
        row = next(iter(fitting), None)
        if len(fitting) > 1:
            say(_("%(unit)s is read as %(size)s."), fitting[0], sure=True)
    bare = [number.value for number in numbers if not number.marked]
    if row is None:
        row = next((r for r in rows if r.trays in bare), None)
        row = row or next((r for r in rows if figures(r) in bare), None)
        if row:
            say(_("%(unit)s is read as %(size)s."), row, sure=True)
    if row is None:
        row = _likeliest(rows, upgrades, [number.value for number in numbers])
        singular = row.trays == 1 and not draft.item.text.lower().endswith("s")  # "a Rune Golem"
        message = _("%(unit)s has no size. It is read as %(size)s: write the size to be sure.")
        say(message, row, sure=singular and not numbers)
    counted = (1, count, row.trays, figures(row))
    costs = [number for number in numbers if number.marked or number.value not in counted]
    return Sizing(row.width, row.ranks, count, costs)


def _likeliest(
    rows: list[Configuration], upgrades: list[UpgradeCard], numbers: list[int]
) -> Configuration:
    """The size nearest to a written cost, or else the smallest with the slots it needs."""
    if numbers:
        return min(rows, key=lambda row: abs(row.cost - numbers[0]))
    slots = {slot for upgrade in upgrades for slot in upgrade.slots}
    return min(rows, key=lambda row: len(slots - set(row.slots)))
