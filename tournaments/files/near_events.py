"""Asking whether two names in the event column are one event's."""

import re
from collections import defaultdict

from rapidfuzz.distance import OSA

from runewars_core.engine.text import _
from tournaments.files.dates import MONTHS, YEAR
from tournaments.files.history_events import is_no_event
from tournaments.files.reading import Reading
from tournaments.files.sheets import SheetRow, simplify, words

#: Names are compared in pairs. A sheet with more is past a history's limit of events.
MOST_COMPARED = 600
#: What tells one of a series from the next: "Cup 2024", "Open II", "League B".
_SERIES_MARK = re.compile(r"\b(?:\d+|[ivx]+|[a-h])\b")


def respell_events(rows: list[SheetRow], reading: Reading) -> None:
    """Of two names that are said to be one event's, the one with more rows is kept."""
    named: dict[str, list[SheetRow]] = defaultdict(list)
    for row in rows:
        if key := simplify(row.said("event")):
            named[key].append(row)
    if len(named) > MOST_COMPARED:
        return
    kept: list[tuple[str, str, set[str]]] = []
    for key, own in sorted(named.items(), key=lambda item: -len(item[1])):
        name, dates = own[0]["event"], {row["date"] for row in own}
        said = words(name[:200])
        near = [
            other
            for other, other_said, other_dates in kept
            if _are_near(said, other_said, same_day=not dates.isdisjoint(other_dates))
            and not (is_no_event(name) and is_no_event(other))
        ]
        meant = "no"
        if near:
            text = _("Is “%(second)s” the same event as “%(first)s”?")
            text %= {"second": name, "first": " / ".join(near)}
            options = {"no": _("No, an event of its own")}
            options |= {other: _("Yes, %(name)s") % {"name": other} for other in near}
            meant = reading.ask(f"same-event:{key}", text, options, row=own[0])
        if meant == "no":
            kept.append((name, said, dates))
        else:
            for row in own:
                row.cells["event"] = meant


def _are_near(one: str, other: str, *, same_day: bool) -> bool:
    """A slip of one letter. On one day, also two slips, another order or a year left out."""
    if same_day and bool(YEAR.search(one)) != bool(YEAR.search(other)):
        one, other = (YEAR.sub("", name).strip() for name in (one, other))
    slips = 2 if same_day and len(one) > 7 else 1
    alike = OSA.distance(one, other, score_cutoff=slips) <= slips or (
        same_day and sorted(one.split()) == sorted(other.split())
    )
    return alike and not _are_of_a_series(one, other)


def _are_of_a_series(one: str, other: str) -> bool:
    first, second = ({MONTHS[w] for w in name.split() if w in MONTHS} for name in (one, other))
    by_month = bool(first and second) and first != second  # "Liga junio" and "Liga julio"
    return by_month or _SERIES_MARK.findall(one) != _SERIES_MARK.findall(other)
