"""Giving each size, number and upgrade of a list to its unit."""

from itertools import takewhile

from runewars_core.engine.armies.model import SKIRMISH_POINTS
from runewars_core.engine.armies.reading.arranging import arrange
from runewars_core.engine.armies.reading.drafts import Draft, Mention, Sheet
from runewars_core.engine.armies.reading.headings import (
    ARMY_SIZED,
    LABELLED,
    Row,
    is_chat,
    is_section,
    is_title,
    split_title,
)
from runewars_core.engine.armies.reading.heroes import Nesting, judge
from runewars_core.engine.armies.reading.lexicon import Lexicon
from runewars_core.engine.armies.reading.lines import ListLine, rejoin
from runewars_core.engine.armies.reading.tokenizer import PUNCTUATION, SIZES, Lexeme, scan
from runewars_core.engine.catalogue.model import Catalogue
from runewars_core.engine.text import _

LONGEST_TITLE = 100
REACH = 20  # how many items away a size or number may be from its card
SEPARATORS = ("and", "stop", "slash")
NOTHING = Lexeme("stop", "")


def group(lines: list[ListLine], catalogue: Catalogue) -> Sheet:
    lexicon = Lexicon(catalogue)
    rows = [Row(line, scan(line.text, lexicon)) for line in rejoin(lines, lexicon)]
    rows[:1] = split_title(rows[0]) if rows else []
    return _Grouper(arrange(rows, catalogue), lexicon).run()


class _Grouper:
    def __init__(self, rows: list[Row], lexicon: Lexicon) -> None:
        self.rows, self.lexicon = rows, lexicon
        self.sheet = Sheet()
        self.last: Mention | None = None  # takes the numbers that follow
        self.waiting: list[Lexeme] = []  # sizes and numbers written before their card
        self.place = 0
        unit_rows = [row for row in rows if row.units]
        blocks = [row.line.gap for row in unit_rows[1:] if not row.units[0].upgrades]
        self.in_blocks = bool(blocks) and all(blocks)
        self.unit_per_line = len(unit_rows) > 1
        opening = [row.having("card", "number") for row in unit_rows if row.having("number")]
        self.costs_trail = bool(opening) and opening[0][0].kind == "card"

    @property
    def draft(self) -> Draft | None:
        return self.sheet.drafts[-1] if self.sheet.drafts else None

    @property
    def row(self) -> Row:
        return self.rows[self.place]

    @property
    def line(self) -> ListLine:
        return self.row.line

    def run(self) -> Sheet:
        for self.place, row in enumerate(self.rows):  # noqa: B020
            labelled = LABELLED.fullmatch(row.line.text)
            if labelled and (labelled[1] or not row.having("card") or row.unknown_words):
                if labelled[1] or labelled[2]:
                    self.sheet.title = labelled[3][:LONGEST_TITLE]
                else:
                    self.heading()
            elif not self.draft and is_title(row, self.rows[self.place + 1 :]):
                self.preamble()
            elif self.unit_per_line and is_chat(row):
                self.left_out(row.line.text)
            elif is_section(row):
                self.read_faction()
                self.heading()
            else:
                self.read_faction()
                for index in range(len(row.items)):
                    self.read(index)
                for item in self.waiting:
                    self.left_out(item.text)
                self.waiting = []
        return self.sheet

    def preamble(self) -> None:
        self.read_faction()
        for item in self.row.having("ratio", "total", "limit", "number"):
            plain = not self.row.unknown_words and item.value >= ARMY_SIZED / 2
            if item.kind != "number" or item.marked or plain:
                self.read_total(item)
                if item.kind == "number" and item.value == SKIRMISH_POINTS:
                    self.sheet.limit = self.sheet.limit or item.value
        if self.row.having("unknown", "card"):
            words = self.line.text.strip("\"'“”‘’«»+=*#_:;, \t")
            self.sheet.title = self.sheet.title or words[:LONGEST_TITLE]
        if self.row.having("unknown", "card") or not self.row.items:
            self.heading()

    def heading(self) -> None:
        self.sheet.say(
            "note", self.line, _("“%(text)s” is taken as a heading."), text=self.line.text
        )

    def left_out(self, text: str) -> None:
        message = _("“%(text)s” was not understood, and is left out.")
        near = self.lexicon.suggestion(text)
        if near:
            message = _("“%(text)s” was not understood, and is left out. Is it %(card)s?")
        self.sheet.leave_out(self.line, message, text, card=near)

    def read_faction(self) -> None:
        items = self.row.items
        labelled = any(item.word == "faction" for item in self.row.having("label"))
        for item, after in zip(items, [*items[1:], NOTHING], strict=False):
            if item.kind == "faction" and not self.sheet.faction_labelled:
                first = not (self.draft or self.sheet.faction or after.cards)
                if labelled or first:
                    self.sheet.faction, self.sheet.faction_labelled = item.word, labelled

    def read_total(self, item: Lexeme) -> None:
        if item.kind == "limit":
            self.sheet.limit = item.value
        elif item.kind == "ratio":
            self.sheet.totals.append(item)
            self.sheet.limit = item.second
        elif self.draft:
            self.draft.totals.append(item)  # It may yet turn out to be the army's.
        elif item.kind != "unit_total":
            self.sheet.totals.append(item)

    def read(self, index: int) -> None:
        item = self.row.items[index]
        if item.cards:
            self.read_card(index)
        elif item.kind in SIZES:
            self.read_size(index)
        elif item.kind in ("count", "count_after"):
            self.read_count(index)
        elif item.kind == "number":
            self.read_number(index)
        elif item.kind in ("total", "unit_total", "ratio", "limit"):
            self.read_total(item)
        elif item.kind == "type" and self.last and self.last.line is self.line:
            self.last.version = item.word
        elif item.kind == "unknown":
            self.read_unknown(index)

    def before(self, index: int) -> Lexeme:
        earlier = reversed(self.row.items[max(index - REACH, 0) : index])
        return next((item for item in earlier if item.kind != "space"), NOTHING)

    def ahead(self, index: int, *stops: str) -> Lexeme:
        """The next name on the line, unless one of `stops` comes first."""
        for item in self.row.items[index + 1 : index + REACH]:
            if item.kind in ("card", "unknown", *stops):
                return item
        return NOTHING

    @property
    def draft_here(self) -> Draft | None:
        return self.draft if self.draft and self.draft.line is self.line else None

    @property
    def at_start(self) -> bool:
        return self.last is None or self.last.line is not self.line

    def read_size(self, index: int) -> None:
        item, here = self.row.items[index], self.draft_here
        name = self.ahead(index, *(SEPARATORS if here else ()))
        heads_unit = bool(name.units) and (not name.upgrades or item.value == 1)
        if here is None:
            unsized = self.draft and not self.draft.sizes and not self.draft.upgrades
            forward = heads_unit or (name.kind == "unknown" and not unsized)
        elif heads_unit or name.kind == "unknown":
            after = self.row.items[index + 1]
            hero = any(card.unique_name for card in here.item.units)
            wanted = not any(size.kind == item.kind for size in here.sizes)
            wanted &= item.value == 1 or not hero
            opens_clause = self.before(index).kind in (*SEPARATORS, "of", "count")
            forward = after.kind == "of" or opens_clause or bool(self.waiting) or not wanted
        else:
            forward = False
        if forward or not self.draft:
            self.waiting.append(item)
        elif any(size.kind == item.kind for size in self.draft.sizes):
            self.left_out(item.text)
        else:
            self.draft.sizes.append(item)

    def read_count(self, index: int) -> None:
        item = self.row.items[index]
        name = self.ahead(index, *SEPARATORS, "with")
        forward = item.kind == "count" or self.at_start
        if name.kind in ("card", "unknown") and forward:
            self.waiting.append(item)
        elif self.last and self.last.item.terrain:
            self.sheet.terrain += self.sheet.terrain[-1:] * (item.value - 1)
        elif self.draft and self.draft.count is None:
            self.draft.count = item.value
        elif self.draft is None or item.value not in (1, self.draft.count):
            self.left_out(item.text)

    def read_number(self, index: int) -> None:
        item = self.row.items[index]
        if self.at_start:
            name = self.ahead(index)
            sized = self.ahead(index, *SIZES).kind in SIZES
            forward = name is not NOTHING and (bool(name.units) or not sized)
            if self.costs_trail and self.last and not self.last.numbers:
                # A wrapped line that starts with the cost of the card before it.
                forward &= self.before(index).kind != "open"
        else:
            name = self.ahead(index, *PUNCTUATION[:-2], "number")
            opens_clause = self.before(index).kind in SEPARATORS and not item.marked
            forward = opens_clause and name.kind in ("card", "unknown")
        armywide = item.value >= ARMY_SIZED and self.at_start
        if (armywide and not (forward and self.draft)) or not (forward or self.last):
            self.read_total(item)
        elif forward:
            self.waiting.append(item)
        elif self.last:
            self.last.numbers.append(item)

    def read_unknown(self, index: int) -> None:
        item, here = self.row.items[index], self.draft_here
        size = self.ahead(index, *SIZES)
        sized = size.kind in SIZES and not self.ahead(index, "and").units
        opens_line = self.row.first is item and not self.row.units
        if any(waiting.kind in SIZES for waiting in self.waiting):
            is_unit = not self.ahead(index, *PUNCTUATION).units
        else:
            is_unit = sized and (here is None or bool(here.sizes))
            is_unit |= opens_line and (self.row.is_measured or self.starts_block())
        if is_unit:
            self.open_draft(item)
        elif not self.draft and self.ahead(index).kind != "stop":
            message = _("“%(text)s” is taken as a heading.")
            self.sheet.say("note", self.line, message, text=item.text)
        else:
            self.left_out(item.text)
            if self.at_start or self.before(index).kind in PUNCTUATION:
                # The numbers beside it are its own, and go with it.
                self.last = Mention(item, self.line)
                if not self.ahead(index, *PUNCTUATION).cards:
                    self.waiting = []

    def starts_block(self) -> bool:
        """Whether the lines below this one hang from it, as upgrades do from a unit."""
        below = self.rows[self.place + 1 : self.place + 2]
        if not below or below[0].units or below[0].line.gap:
            return False
        if below[0].having(*SIZES):
            return True
        outdented = (
            self.draft and self.draft.line.prefix == self.line.prefix != below[0].line.prefix
        )
        return bool(below[0].first.upgrades) and bool(self.line.gap or outdented)

    def read_card(self, index: int) -> None:
        item = self.row.items[index]
        if item.terrain:
            self.read_terrain(index)
        elif item.units and not (item.upgrades and self.rides(index)):
            self.open_draft(item)
        elif self.draft is None:
            message = _("“%(text)s” comes before any unit, and is left out.")
            self.sheet.leave_out(self.line, message, item.text)
            self.last, self.waiting = Mention(item, self.line), []
        else:
            self.last = Mention(item, self.line)
            self.draft.upgrades.append(self.last)
            for waiting in self.waiting:
                if waiting.kind == "number":
                    self.last.numbers.append(waiting)
                elif waiting.kind in SIZES:
                    self.left_out(waiting.text)
                else:
                    self.last.count = waiting.value
            self.waiting = []

    def read_terrain(self, index: int) -> None:
        item, previous = self.row.items[index], self.last.item.terrain if self.last else []
        other_side = previous and previous[0].kind != item.terrain[0].kind
        if other_side and self.before(index).kind == "slash":
            return  # "Forest / Swamp" is one card.
        copies = next((waiting.value for waiting in self.waiting if not waiting.marked), 1)
        self.sheet.terrain += [item.terrain[0].id] * min(copies, 9)
        self.last, self.waiting = Mention(item, self.line), []

    def open_draft(self, item: Lexeme) -> None:
        self.last = draft = Draft(item, self.line)
        self.sheet.drafts.append(draft)
        for waiting in self.waiting:
            if waiting.kind in SIZES:
                draft.sizes.append(waiting)
                draft.size_first = True
            elif waiting.kind != "number":
                draft.count = (draft.count or 1) * waiting.value
            elif waiting.marked or draft.leading:
                draft.numbers.append(waiting)
            else:
                draft.leading = waiting
        self.waiting = []

    def rides(self, index: int) -> bool:
        """Whether this hero is an upgrade of the unit before."""
        items = self.row.items
        after = list(takewhile(lambda i: i.kind not in ("card", "and"), items[index + 1 :]))
        if len(after) == len(items) - index - 1:  # The size and cost may be on the next line.
            below = self.rows[self.place + 1 : self.place + 2]
            after += [i for row in below if not row.having("card", "unknown") for i in row.items]
        labels = [item for item in items[max(index - 2, 0) : index] if item.kind == "label"]
        later = (i for row in self.rows[self.place + 1 :] for i in row.items if i.cards)
        following = next((i for i in items[index + 1 :] if i.cards), None) or next(later, None)
        beside = [*self.waiting, *labels, *after]
        verdict = judge(items[index], beside, following, self.draft, self.nesting(index))
        if verdict.guessed and self.draft:
            if verdict.upgrade:
                message = _(
                    "“%(text)s” is read as an upgrade of %(unit)s. For a unit of their own, "
                    "write 1x1 after the name."
                )
            else:
                message = _(
                    "“%(text)s” is read as a unit of their own. For an upgrade of %(unit)s, "
                    "write (embedded) after the name."
                )
            names = {"text": items[index].text, "unit": self.draft.item.text}
            self.sheet.say("warning", self.line, message, None, **names)
        return verdict.upgrade

    def nesting(self, index: int) -> Nesting:
        if self.draft is None:
            return "apart"
        if self.draft_here:
            start = next(i for i, item in enumerate(self.row.items) if item is self.draft.item)
            kinds = [item.kind for item in self.row.items[start:index]]
            before = self.before(index)
            if kinds.count("open") > kinds.count("close"):
                return "inside"
            if before.kind == "with" and before.text != "+":
                return "inside"
            if "stop" in kinds:
                return "apart"
            if self.unit_per_line and len(self.row.units) == 2:
                return "listed"
            return "sentence" if "with" in kinds else "apart"
        if self.line.gap:
            return "apart"
        if self.line.prefix != self.draft.line.prefix and self.line.prefix:
            return "inside"
        if self.before(index).kind == "with" and self.before(index).text != ":":
            return "inside"
        if any(item.kind == "with" and item.text[0].isalpha() for item in self.row.items[:index]):
            return "inside"  # "Upgrades: Shield Wall, Kari"
        return "listed" if self.in_blocks else "apart"
