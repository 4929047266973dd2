"""From what was written to an army: choosing among cards, and comparing costs with the cards'."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

from runewars_core.engine.armies.legality import check_army, restriction
from runewars_core.engine.armies.model import (
    SKIRMISH_POINTS,
    STANDARD_POINTS,
    Army,
    ArmyUnit,
    Reading,
)
from runewars_core.engine.armies.pricing import army_points, configuration_of, unit_points
from runewars_core.engine.armies.reading.drafts import Draft, Mention, Sheet
from runewars_core.engine.armies.reading.headings import ARMY_SIZED, CHEAPEST_UNIT
from runewars_core.engine.armies.reading.limits import check_counts
from runewars_core.engine.armies.reading.lines import ListLine
from runewars_core.engine.armies.reading.sizing import size_draft
from runewars_core.engine.armies.reading.tokenizer import Lexeme
from runewars_core.engine.catalogue.model import Catalogue, Faction, UnitCard, UpgradeCard
from runewars_core.engine.catalogue.names import FACTIONS, display_name, faction_name, full_name
from runewars_core.engine.errors import Unreadable
from runewars_core.engine.text import _

C = TypeVar("C", UnitCard, UpgradeCard)

WHOLE_LIST = ListLine(0, "", "")
SLIP_OF_COST = 8  # further from an upgrade's cost than this, a number is its unit's


def resolve(sheet: Sheet, catalogue: Catalogue, name: str) -> Reading:
    most_upgrades = max((len(draft.upgrades) for draft in sheet.drafts), default=0)
    check_counts(name, len(sheet.drafts), most_upgrades)
    resolver = _Resolver(sheet, catalogue)
    for draft in sheet.drafts:
        resolver.add(draft, name)
    if not resolver.units:
        message = _("%(name)s: no unit was found. Write one a line, as in “Spearmen 2x2”.")
        details = [problem.text for _line, problem in sheet.problems][:1]
        raise Unreadable(" ".join([message % {"name": name}, *details]))
    resolver.report_missing_costs()
    army = resolver.army()
    resolver.compare_total(army)
    # A list may ask for the skirmish, but it cannot raise its own limit.
    limit = sheet.limit if sheet.limit in (SKIRMISH_POINTS, STANDARD_POINTS) else None
    if sheet.limit and not limit:
        message = _(
            "The list's own limit of %(limit)d points is not a standard one, and is not used."
        )
        sheet.say("note", WHOLE_LIST, message, limit=sheet.limit)
    problems = tuple(problem for _line, problem in sorted(sheet.problems, key=lambda p: p[0]))
    return Reading(army, sheet.title, limit, problems)


class _Resolver:
    def __init__(self, sheet: Sheet, catalogue: Catalogue) -> None:
        self.sheet, self.catalogue = sheet, catalogue
        self.units: list[ArmyUnit] = []
        # Each upgrade that has a known cost, its unit's index, and whether the list priced it.
        self.priced: list[tuple[Mention, UpgradeCard, int, bool]] = []
        certain = [d.item.units[0] for d in sheet.drafts if len(d.item.units) == 1]
        votes = Counter(card.faction for card in certain)
        self.likely = sheet.faction or next((faction for faction, _ in votes.most_common()), "")

    def add(self, draft: Draft, name: str) -> None:
        written = {number.value for number in draft.numbers}
        card = self.choose(
            draft,
            draft.item.units,
            lambda card: card.faction == self.likely,
            lambda card: any(row.cost in written for row in card.configurations),
            lambda card: any(card.id in up.units for m in draft.upgrades for up in m.item.upgrades),
        )
        if card is None:
            return self.leave_out(draft)
        index = len(self.units)
        chosen = [(m, up) for m in draft.upgrades if (up := self.choose_upgrade(m, card))]
        upgrades = []
        for mention, upgrade in chosen:
            copies = 1 if mention.count in (None, draft.count) else mention.count or 0
            upgrades += [upgrade] * copies
            self.compare_upgrade(draft, mention, upgrade, index)
        sizing = size_draft(draft, card, upgrades, self.sheet, index)
        check_counts(name, index + sizing.copies, len(upgrades))
        unit = ArmyUnit(card.id, sizing.width, sizing.ranks, tuple(up.id for up in upgrades))
        self.units += [unit] * sizing.copies
        if not sizing.copies:
            self.leave_out(draft)
        self.compare_unit(draft, unit, sizing.copies, sizing.costs, index)
        return None

    def leave_out(self, draft: Draft) -> None:
        if draft.upgrades:
            message = _(
                "The unit “%(text)s” was not understood. It is left out, with %(upgrades)s."
            )
        elif draft.item.units and draft.count != 0:
            return  # `choose` has said why.
        else:
            message = _("The unit “%(text)s” was not understood, and is left out.")
        upgrades = ", ".join(mention.item.text for mention in draft.upgrades)
        self.sheet.leave_out(draft.line, message, draft.item.text, upgrades=upgrades)
        self.sheet.totals += [total for total in draft.totals if total.value >= ARMY_SIZED]

    def choose(self, mention: Mention, cards: Sequence[C], *tests: Callable[[C], bool]) -> C | None:
        """The one card meant, narrowing by each test that some candidate passes."""
        for test in tests:
            cards = [card for card in cards if test(card)] or cards
        text, line = mention.item.text, mention.line
        if len({card.name for card in cards}) > 1:
            names = ", ".join(sorted({display_name(card) for card in cards}))
            message = _("“%(text)s” could be any of: %(cards)s. It is left out: write which.")
            self.sheet.leave_out(line, message, text, cards=names)
            return None
        if cards and mention.item.how != "exact":
            message = _("“%(text)s” is read as %(card)s.")
            self.sheet.say("note", line, message, text=text, card=full_name(cards[0]))
        return cards[0] if cards else None

    def choose_upgrade(self, mention: Mention, host: UnitCard) -> UpgradeCard | None:
        written = {number.value for number in mention.numbers}
        slots = {slot for row in host.configurations for slot in row.slots}
        return self.choose(
            mention,
            mention.item.upgrades,
            lambda card: mention.version in card.unit_types,
            lambda card: restriction(card, host, host.faction, self.catalogue) is None,
            lambda card: card.cost in written,
            lambda card: set(card.slots) <= slots,
        )

    def compare_upgrade(
        self, draft: Draft, mention: Mention, card: UpgradeCard, index: int
    ) -> None:
        """Check the upgrade's own number. Any other beside it is passed up to the unit."""
        cost = card.cost or 0
        numbers = [n for n in mention.numbers if n.marked or n.value != 1 or cost == 1]
        highest = max(cost + SLIP_OF_COST, CHEAPEST_UNIT - 1) if card.cost else 2 * CHEAPEST_UNIT
        own = None
        if numbers and (numbers[0].value <= highest or mention is not draft.upgrades[-1]):
            own = numbers.pop(0).value
        draft.numbers += numbers
        if card.cost is None:
            return
        self.priced.append((mention, card, index, own is not None))
        if own not in (None, cost, cost * (draft.count or 1)):
            message = _("%(card)s is written as %(written)d; the card costs %(cost)d.")
            values = {"card": full_name(card), "written": own, "cost": cost}
            self.sheet.say("warning", mention.line, message, index, **values)

    def compare_unit(
        self, draft: Draft, unit: ArmyUnit, count: int, costs: list[Lexeme], index: int
    ) -> None:
        base, total = configuration_of(unit, self.catalogue).cost, unit_points(unit, self.catalogue)
        parts = {self.catalogue.upgrades[upgrade].cost for upgrade in unit.upgrades}
        right = {base, total, base * count, total * count, total - base, *parts}
        is_last = draft is self.sheet.drafts[-1]
        others_have_totals = any(other.totals for other in self.sheet.drafts[:-1])
        said = set()
        for number in (*costs, *draft.totals):
            is_total = any(number is written for written in draft.totals)
            fits = number.value in ((total, total * count) if is_total else right)
            if fits or number.value in said:
                continue
            said.add(number.value)
            closing = is_total and not (others_have_totals and number is draft.totals[0])
            if is_last and number.kind != "unit_total" and (closing or number.value >= ARMY_SIZED):
                self.sheet.totals.append(number)
                continue
            if total == base:
                message = _("%(card)s is written as %(written)d; the card costs %(cost)d.")
            else:
                message = _(
                    "%(card)s is written as %(written)d; the card costs %(cost)d, "
                    "or %(total)d with its upgrades."
                )
            card = display_name(self.catalogue.units[unit.card])
            values = {"card": card, "written": number.value, "cost": base, "total": total}
            self.sheet.say("warning", draft.line, message, index, **values)

    def report_missing_costs(self) -> None:
        """In a list that prices its upgrades, one without a price may not have been counted."""
        if 2 * sum(written for *_card, written in self.priced) <= len(self.priced):
            return
        for mention, card, index, written in self.priced:
            if not written:
                message = _("%(card)s has no cost written; the card costs %(cost)d.")
                values = {"card": full_name(card), "cost": card.cost}
                self.sheet.say("warning", mention.line, message, index, **values)

    def army(self) -> Army:
        """The army under the faction that the list names, or else the one that suits it best."""
        points: Counter[Faction] = Counter()
        for unit in self.units:
            points[self.catalogue.units[unit.card].faction] += unit_points(unit, self.catalogue)

        def army_of(faction: Faction) -> Army:
            return Army(faction, tuple(self.units), tuple(self.sheet.terrain))

        def faults(faction: Faction) -> tuple[int, bool, int]:
            problems = check_army(army_of(faction), self.catalogue)
            broken = sum(problem.severity == "illegal" for problem in problems)
            return broken, faction != self.sheet.faction, -points[faction]

        named = next((faction for faction in FACTIONS if faction == self.sheet.faction), None)
        if named and self.sheet.faction_labelled:
            return army_of(named)
        faction = min(points, key=faults)
        if named and named != faction:
            message = _("The list mentions %(named)s, but its units make a %(faction)s army.")
            names = {"named": faction_name(named), "faction": faction_name(faction)}
            self.sheet.say("warning", WHOLE_LIST, message, None, **names)
        return army_of(faction)

    def compare_total(self, army: Army) -> None:
        points = army_points(army, self.catalogue)
        for total in self.sheet.totals:
            if total.value == points:
                continue
            # "200 points" over a list that has no room for another unit names the game's size.
            is_limit = total.kind == "number" and total.value in (SKIRMISH_POINTS, STANDARD_POINTS)
            full = abs(total.value - points) < CHEAPEST_UNIT
            message = _("The list says %(written)d points, but its cards add up to %(points)d.")
            values = {"written": total.value, "points": points}
            self.sheet.say(
                "note" if is_limit and full else "warning", WHOLE_LIST, message, None, **values
            )
