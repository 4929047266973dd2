"""Cells of a sheet of games that say two things, such as "Keep Open R2" and "Ida (Daqan)"."""

import re
from itertools import pairwise

from runewars_core.engine.text import _
from tournaments.files.cell_kinds import game_in, without_unit
from tournaments.files.factions import name_and_faction
from tournaments.files.game_words import is_bye, is_round_title, round_number
from tournaments.files.people import name_key
from tournaments.files.reading import Reading
from tournaments.files.sheets import SheetRow, clean, simplify

_EVENT_AND_ROUND = re.compile(
    r"(?i)(.{1,120}?)[ ,:(–-]{1,3}"
    r"((?:round|ronda|rd|r) ?\d\d?|(?:semi|quarter)?[ -]?final(?:e?s)?)\)?"
)
_DAY_OF_EVENT = re.compile(r"(?i)(.{1,120}?)[ ,:(–-]{1,3}(?:day|d[ií]a) ?([1-3])\)?")
_SCORES = {"score_a", "score_b", "scores", "winner_score", "loser_score"}
_DITTO = {'"', "''", "”", "“", "〃", "idem", "ídem", "ditto"}


def join_date_parts(rows: list[SheetRow], reading: Reading) -> None:
    if "date" in reading.fields or not reading.fields >= {"day", "month", "year"}:
        return
    reading.fields.add("date")
    for row in rows:
        day, month, year = (clean(row.cells.pop(part, "")) for part in ("day", "month", "year"))
        if day or month or year:
            year = f"20{year}" if len(year) == 2 else year
            # With the year first, nobody is asked which is the month.
            parts = (year, month, day) if month.isdecimal() else (day, month, year)
            row.cells["date"] = "-".join(parts)


def drop_units_from_scores(rows: list[SheetRow]) -> None:
    for row in rows:
        for field in row.cells.keys() & _SCORES:
            row.cells[field] = without_unit(row[field])


def split_games(rows: list[SheetRow], reading: Reading) -> None:
    if "game" in reading.fields:
        reading.fields |= {"player_b", "scores"}
    for row in rows:
        if text := clean(row.cells.pop("game", "")):
            if not (game := game_in(text)) and not is_bye(text):
                cause = _("“%(text)s” is not an opponent and two scores, as in Ben 120-80.")
                raise row.problem(cause % {"text": text[:40]})
            row.cells.update(game or {"player_b": text})


def name_opponents(rows: list[SheetRow], reading: Reading) -> None:
    """A cross table gives only the opponent's number."""
    if "id_b" not in reading.fields or reading.fields & {"player_b", "players", "loser"}:
        return
    reading.fields.add("player_b")
    names = {row["id_a"]: row["player_a"] for row in rows}
    for row in rows:
        if not (number := row.said("id_b")) or is_bye(number):
            row.cells.pop("id_b", None)
        elif number in names:
            row.cells["player_b"] = names[number]
        else:
            raise row.problem(_("No player has the number %(number)s.") % {"number": number[:40]})


def tell_namesakes_by_club(rows: list[SheetRow], reading: Reading) -> None:
    """One name that plays for two clubs in the same round is two people."""
    seats = [
        (row, side, name_key(row[f"player_{side}"]), club)
        for row in rows
        for side in "ab"
        if (club := row.said(f"club_{side}")) and row["round"] and not row[f"id_{side}"]
    ]
    clubs: dict[tuple[str, ...], str] = {}
    shared = set()
    for row, _side, name, club in seats:
        seat = row["event"], row["date"], row["stage"], row["round"], name
        if name and clubs.setdefault(seat, name_key(club)) != name_key(club):
            shared.add(name)
    for row, side, name, club in seats:
        if name in shared:
            row.cells[f"id_{side}"] = f"{name} ({name_key(club)})"
            cause = _("More than one player is called %(name)s. They are told apart by club.")
            reading.note(cause % {"name": row[f"player_{side}"]})


def fill_ditto_marks(rows: list[SheetRow]) -> None:
    for above, row in pairwise(rows):
        for field in ("date", "event", "round", "stage"):
            if row[field].casefold() in _DITTO and above[field]:
                row.cells[field] = above[field]


def join_days_of_events(rows: list[SheetRow], reading: Reading) -> None:
    """Only where an event has several such days, as "Games Day 2" may be a whole name."""
    split = [(row, found) for row in rows if (found := _DAY_OF_EVENT.fullmatch(row["event"]))]
    days: dict[str, set[str]] = {}
    for _row, found in split:
        days.setdefault(name_key(found[1]), set()).add(found[2])
    for row, found in split:
        if len(days[name_key(found[1])]) > 1 and "round" not in reading.fields:
            text = _("“%(text)s” looks like one day of “%(event)s”. Is it?")
            options = {"yes": _("Yes, one event"), "no": _("No, an event of its own")}
            text %= {"text": found[0], "event": found[1]}
            if reading.ask(f"days:{simplify(found[1])}", text, options, row=row) == "yes":
                row.cells["event"] = found[1]


def split_rounds_from_events(rows: list[SheetRow], reading: Reading) -> None:
    """Only where an event has several numbered rounds, as "Winter Final" may be a whole name."""
    if "round" in reading.fields:
        return
    split = [(row, found) for row in rows if (found := _EVENT_AND_ROUND.fullmatch(row["event"]))]
    numbers: dict[str, set[int]] = {}
    for _row, found in split:
        if number := round_number(found[2]):
            numbers.setdefault(name_key(found[1]), set()).add(number)
    for row, found in split:
        if len(numbers.get(name_key(found[1]), ())) > 1 and is_round_title(found[2]):
            row.cells.update(event=found[1], round=found[2])
            reading.fields.add("round")
            reading.note(_("Rounds are read from the ends of the events' names."))


def split_factions_from_names(rows: list[SheetRow], reading: Reading) -> None:
    """Only where most names have one, and it is not what tells two namesakes apart."""
    seats = [(row, side) for row in rows for side in "ab" if row[f"player_{side}"]]
    parts = [name_and_faction(row[f"player_{side}"]) for row, side in seats]
    if "faction_a" in reading.fields or 2 * sum(bool(part[1]) for part in parts) <= len(parts):
        return
    played: dict[tuple[str, ...], str] = {}
    for (row, _side), (name, faction) in zip(seats, parts, strict=True):
        seat = row["event"], row["date"], row["round"] or f"row {row.number}", name_key(name)
        if played.setdefault(seat, faction) != faction:
            return
    for (row, side), (name, faction) in zip(seats, parts, strict=True):
        if faction:
            row.cells.update({f"player_{side}": name, f"faction_{side}": faction})
            if row["winner"]:
                row.cells["winner"] = name_and_faction(row["winner"])[0]
