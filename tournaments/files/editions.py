"""Whether a sheet of games is one event, or a history of several."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

from tournaments.files.dates import YEAR, possible_dates, read_dates, without_time
from tournaments.files.history_events import NEXT_EDITION
from tournaments.files.people import name_key
from tournaments.files.reading import Reading
from tournaments.files.sheets import SheetRow, simplify


def is_history(rows: Sequence[SheetRow], reading: Reading) -> bool:
    """A sheet with rounds is one event, unless it names several or begins its rounds again."""
    if not rows:
        return False
    events = {simplify(row.said("event")) for row in rows}
    if "round" not in reading.fields:
        return "date" in reading.fields or len(events) > 1
    if len(events - {""}) > 1 or any(row.said("date") and not row.said("round") for row in rows):
        return True
    dated = [row for row in rows if row.said("date") or row.said("year")]
    return _seats_again(rows) or _rounds_again(dated) or _years_apart(dated, reading)


def _seats_again(rows: Sequence[SheetRow]) -> bool:
    """A player has the same round on two days."""
    days: dict[tuple[str, str, str], str] = {}
    for row in rows:
        for side in "ab":
            seat = row["stage"], row["round"], row[f"id_{side}"] or name_key(row[f"player_{side}"])
            day = without_time(row["date"])
            if seat[2] and days.setdefault(seat, day) != day:
                return True
    return False


def _rounds_again(rows: Sequence[SheetRow]) -> bool:
    """Two days each have a first and a second round, and the second's players are the first's."""
    seats: dict[tuple[str, str], set[str]] = defaultdict(set)
    for row in rows:
        seats[without_time(row["date"]), row["round"]] |= {row["player_a"], row["player_b"]} - {""}
    days = {day for day, _round in seats}
    return sum(bool(seats[day, "1"] & seats[day, "2"]) for day in days) > 1


def _years_apart(rows: Sequence[SheetRow], reading: Reading) -> bool:
    """A league may run over New Year, so dates are compared and not only their years."""
    readings = possible_dates(rows)
    if not readings:
        return _in_two_years(rows, ("stage", "round"))
    if _in_two_years([row for row in rows if row["table"]], ("stage", "round", "table")):
        return True
    verdicts = set(map(_has_gap, readings))
    if len(verdicts) > 1 and len({date.year for date in readings[0]}) > 1:
        return _has_gap(read_dates(rows, reading).values())
    return verdicts == {True}


def _has_gap(dates: Iterable[datetime.date]) -> bool:
    return any(later - earlier > NEXT_EDITION for earlier, later in pairwise(sorted(dates)))


def _in_two_years(rows: Sequence[SheetRow], fields: Collection[str]) -> bool:
    years: dict[tuple[str, ...], str] = {}
    for row in rows:
        year = YEAR.search(row["date"] or row["year"])
        if year and years.setdefault(tuple(row[field] for field in fields), year[0]) != year[0]:
            return True
    return False
