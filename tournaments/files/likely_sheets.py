"""Which separator, or which of a workbook's sheets, best gives the columns of a layout."""

import re
from collections.abc import Mapping

from tournaments.files.columns import SAMPLE, Layout, find_header
from tournaments.files.csv_sheets import first_rows
from tournaments.files.game_words import is_round_title, stage_title
from tournaments.files.sheets import SEPARATORS, TITLE_ROWS, Sheet, words


def likely_separator(text: str, layout: Layout, chosen: Mapping[str, str]) -> str:
    def promise(separator: str) -> tuple[bool, bool, int, int]:
        top = first_rows(text, separator, TITLE_ROWS + SAMPLE)
        header = find_header(top, layout, chosen)
        read = "".join(column.heading for column in header.columns if column.field)
        widths = [len(cells) for _number, cells in top if len(cells) > 1]
        even = max(map(widths.count, widths), default=0)
        whole = not layout.missing(header.columns)
        return not {*read} & {*";\t"}, whole, header.weight, even

    present = [mark for mark in SEPARATORS if mark == "," or mark in text]
    return max(present, key=promise) if present[1:] else ","


def likely_sheets(sheets: list[Sheet], layout: Layout, chosen: Mapping[str, str]) -> list[str]:
    def promise(sheet: Sheet) -> tuple[bool, bool, bool, bool]:
        header = find_header(sheet.rows, layout, chosen)
        whole, title = not layout.missing(header.columns), words(sheet.title)
        filled = any(column.values for column in header.columns)
        unlike = layout.other_titles.search(title)
        return not unlike, whole, filled, bool(layout.titles.search(title))

    promises = {sheet.title: promise(sheet) for sheet in sheets}
    best = max(promises.values())
    if not best[1] and any(found[1] for found in promises.values()):
        # Only an unlikely title has the headings, so a person must say.
        return [title for title, found in promises.items() if found[1] or found == best]
    return [title for title, found in promises.items() if found == best]


def are_parts_of_one(sheets: list[Sheet], layout: Layout) -> bool:
    """Whether the titles are an event's rounds or stages, or the years of a dated history."""
    titles = [sheet.title for sheet in sheets]
    if all(is_round_title(title) or stage_title(title) for title in titles):
        return True
    years = {found[0] for title in titles if (found := re.search(r"20\d\d", title))}
    return len(years) == len(titles) and all(
        any(column.field == "date" for column in find_header(sheet.rows, layout, {}).columns)
        for sheet in sheets
    )
