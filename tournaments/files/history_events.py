"""Which rows of a history sheet are one event, and which round of it each game was."""

import datetime
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from runewars_core.engine.text import _
from tournaments.files.dates import read_dates
from tournaments.files.fields import field_name
from tournaments.files.game_columns import GAMES
from tournaments.files.people import name_key
from tournaments.files.reading import Reading
from tournaments.files.sheets import SheetRow, simplify, words

#: Games this close together are of one event, such as a weekend's.
SAME_EVENT = datetime.timedelta(days=2)
#: A name that comes back after this long is the event's next edition.
NEXT_EDITION = datetime.timedelta(days=180)
_NO_EVENT = re.compile(
    r"((partida|juego)s? )?(casual|friendly|practice|pick ?up|amistos[oa]|suelta|pachanga|"
    r"entrenamiento|practica)(e?s)?( (games?|play|match))?"
    r"|no|none|no event|ninguno|sin (evento|torneo)"
)


@dataclass
class EventRows:
    name: str
    rows: list[SheetRow]

    @property
    def date(self) -> datetime.date:
        return min(map(date_of, self.rows))


def is_no_event(text: str) -> bool:
    return bool(_NO_EVENT.fullmatch(words(text.lstrip("(").partition("(")[0])))


def date_of(row: SheetRow) -> datetime.date:
    """Of a row from `dated`."""
    return datetime.date.fromisoformat(row.cells["date"])


def dated(rows: Sequence[SheetRow], reading: Reading) -> list[SheetRow]:
    """Every row with its date in ISO form and its event or none, oldest first."""
    if "date" not in reading.fields:
        cause = _("The header has no column called %(columns)s. Say which column that is.")
        raise rows[0].problem(cause % {"columns": field_name("date")})
    rows = _under_titles(rows, reading)
    dates = read_dates([row for row in rows if row.said("date")], reading)
    filled: list[SheetRow] = []
    named = Counter((row["event"], row["date"]) for row in rows if row.said("event"))
    # Merged cells that were saved as CSV leave the event on its first game only.
    named_once = max(named.values(), default=0) == 1
    for row in rows:
        above = filled[-1] if filled else None
        event = "" if is_no_event(row["event"]) else row.said("event")
        if row.said("date"):
            date = dates[row["date"]].isoformat()
        elif above and (event == above["event"] != "" or not event):
            date = above["date"]
        else:
            raise row.problem(_("%(column)s is empty.") % {"column": field_name("date")})
        under_event = above and above["event"] and not row["event"] and date == above["date"]
        if above and under_event and (named_once or not row.said("date")):
            question = _("The event is empty. Is this a game of “%(event)s”, in the row above?")
            options = {"above": _("Yes, in all such rows"), "casual": _("No, a casual game")}
            text = question % {"event": above["event"]}
            if reading.ask("empty-event", text, options, row=row) == "above":
                event = above["event"]
        if not event and not row.said("date"):
            reading.note(_("The date is empty, so it is taken from the row above."), row)
        filled.append(replace(row, cells=row.cells | {"date": date, "event": event}))
    return sorted(filled, key=date_of)


def _under_titles(rows: Sequence[SheetRow], reading: Reading) -> list[SheetRow]:
    """A date and an event may be given once, in a row of their own above their games."""
    title: dict[str, str] = {}
    titles = {}
    for row in reading.rows(GAMES):
        if row.cells.keys() & {"date", "event"}:
            title = row.cells if row.cells.keys() <= {"date", "event"} else {}
        titles[row.file, row.number] = title
    return [replace(row, cells=titles[row.file, row.number] | row.cells) for row in rows]


def events_of(rows: Sequence[SheetRow], reading: Reading) -> list[EventRows]:
    """Oldest first. Rows with no event are left out."""
    by_name: dict[str, list[SheetRow]] = defaultdict(list)
    for row in rows:
        if row["event"]:
            by_name[simplify(row["event"]) or row["event"]].append(row)
    events = []
    for key, named in by_name.items():
        editions = _runs(named, NEXT_EDITION)
        days = [day for edition in editions for day in _runs(edition, SAME_EVENT)]
        name = Counter(row["event"] for row in named).most_common(1)[0][0]
        if len(days) > len(editions):
            question = _("“%(event)s” has games on several dates. Is each date an event?")
            options = {"each": _("Yes, an event for each date"), "one": _("No, one long event")}
            text, row = question % {"event": name}, days[1][0]
            if reading.ask(f"event:{key}", text, options, row=row) == "one":
                days = editions
        events += [EventRows(name, day) for day in days]
    return sorted(events, key=lambda event: event.date)


def _runs(rows: Sequence[SheetRow], gap: datetime.timedelta) -> list[list[SheetRow]]:
    runs = [[rows[0]]]
    for before, row in pairwise(rows):
        if date_of(row) - date_of(before) > gap:
            runs.append([])
        runs[-1].append(row)
    return runs


def with_rounds(rows: Sequence[SheetRow]) -> list[tuple[SheetRow, int]]:
    """An event's rows, each with its round. The cut's rounds follow the others."""
    swiss = [row for row in rows if row["stage"] != "cut"]
    cut = [row for row in rows if row["stage"] == "cut"]
    if swiss and cut and rows[0] is cut[0]:  # The sheet has the latest game first.
        swiss, cut = swiss[::-1], cut[::-1]
    first = _stated(swiss) or min(_in_turn(swiss), _first_free(swiss), key=_last)
    later = _stated(cut) or _in_turn(cut)
    shift = _last(first) + 1 - min(later, default=0)
    return list(zip([*swiss, *cut], [*first, *(number + shift for number in later)], strict=True))


def _last(rounds: Sequence[int]) -> int:
    return max(rounds, default=0)


def _stated(rows: Sequence[SheetRow]) -> list[int]:
    if not all(row.said("round") for row in rows):
        return []
    stated = [row.whole_number("round") for row in rows]
    number = {written: n for n, written in enumerate(sorted(set(stated)), start=1)}
    return [number[written] for written in stated]


def _seats(row: SheetRow) -> list[str]:
    return [row[f"id_{s}"] or name_key(row[f"player_{s}"]) for s in "ab" if row[f"player_{s}"]]


def _in_turn(rows: Sequence[SheetRow]) -> list[int]:
    """For games in the order of play: each follows its players' earlier ones."""
    last: Counter[str] = Counter()
    rounds = []
    for row in rows:
        rounds.append(1 + max((last[player] for player in _seats(row)), default=0))
        for player in _seats(row):
            last[player] = rounds[-1]
    return rounds


def _first_free(rows: Sequence[SheetRow]) -> list[int]:
    """For games in another order, such as by player: the first round that both have free."""
    busy: dict[str, int] = defaultdict(int)  # a bit for each round
    rounds = []
    for row in rows:
        taken = 0
        for player in _seats(row):
            taken |= busy[player]
        free = ~taken & (taken + 1)
        rounds.append(free.bit_length())
        for player in _seats(row):
            busy[player] |= free
    return rounds
