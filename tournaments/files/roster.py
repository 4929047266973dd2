"""A roster: one row a player. Only the name can keep a player out."""

import dataclasses
import re

from msgspec.structs import replace

from runewars_core.engine.errors import Unreadable
from runewars_core.engine.text import _
from runewars_core.engine.value import Value
from tournaments.files.cell_kinds import NO, yes_or_no
from tournaments.files.choices import Choices
from tournaments.files.factions import faction_named, name_and_faction
from tournaments.files.game_words import is_bye
from tournaments.files.people import checked_name
from tournaments.files.reading import Reading
from tournaments.files.roster_columns import ROSTER
from tournaments.files.sheets import UNSAVED, SheetRow, problem, simplify, words

NAME_PARTS = ("name", "first_name", "middle_name", "last_name", "second_surname")
_LIST_HEADING = re.compile(
    r"(your |full |player s? ?)?names?|players?|participants?|roster|jugador(es)?|participantes?|"
    r"(player |sign ?up )list|(lista de )?(inscritos|jugadores|participantes)|sign ?ups|attendees|"
    r"nombres?( completo| y apellidos?| del jugador)?|what( i)? ?s your (full )?name|como te llamas"
)
_TOTAL = re.compile(
    r"(grand )?total(s|es)?( (players|jugadores|general))?( \d+)?|\d+ (players|jugadores|inscritos)"
)
_NO_PLAYER = re.compile(
    r"(tb[acd]|vacant|(free|open|empty) (slot|spot|place)|wait(ing)? ?list|reserves|"
    r"(plaza )?(libre|vacante)|por confirmar|lista de espera|reservas|suplentes)( \d+)?|"
    r"loading|cargando"
)
_NOTE = re.compile(r"(?i).*\w:( ?[\d/ ]+)?|\W*(not[ea]s?|nb|updated|actualizado)\b.*: .*")
_NO_CLUB = {*NO, "noclub", "sinclub", "ninguna", "notengo"} - {""}
_LIST_MARK = re.compile(r"(?:\d{1,3} ?(?:\.-|[.)-])|[-•*] )\s*(?=\D|$)")


class RosterRow(Value, frozen=True):
    """`repeats` is an earlier row with the same name: a namesake, or a double entry.

    `warnings` say which of the row's cells were left out, and why.
    """

    row: int
    name: str
    club: str = ""
    email: str = ""
    faction: str = ""
    earned_bye: bool = False
    fixed_table: int | None = None
    army_list: str = ""
    repeats: int | None = None
    warnings: tuple[str, ...] = ()


def read_roster(data: bytes, name: str, choices: Choices | None = None) -> tuple[RosterRow, ...]:
    return Reading(data, name, choices).read(roster_of)


def pasted_roster(text: str, name: str) -> Reading:
    """With no tabs, pasted text is one column of names, in which a comma is only a comma."""
    if "\t" in text:
        return Reading(text.encode(), name)
    lines = text.splitlines()
    number, first = next(((n, line) for n, line in enumerate(lines, 1) if line.strip()), (0, ""))
    heading_row = number if _heads_a_list(first.strip(), lines[number:]) else 0
    quoted = "\n".join('"{}"'.format(line.replace('"', '""')) for line in lines)
    return Reading(quoted.encode(), name, Choices(heading_row=heading_row, columns={"[A]": "name"}))


def _heads_a_list(first: str, lines: list[str]) -> bool:
    """A line such as "Players (12)" does, or any over number 1. "Player 2" is a name."""
    if not first[-1:].isdigit() and _LIST_HEADING.fullmatch(words(first).rstrip("0123456789 ")):
        return True
    rest = [line.strip() for line in lines if line.strip()]
    listed = len(rest) > 1 and all(map(_LIST_MARK.match, rest)) and not rest[0].startswith("2")
    return not _LIST_MARK.match(first) and (listed or first.endswith(":"))


def roster_of(reading: Reading) -> tuple[RosterRow, ...]:
    first_seen: dict[str, int] = {}
    roster: list[RosterRow] = []
    rows = _without_repeated_surnames(_bare_names(reading.rows(ROSTER)), reading)
    for row in rows:
        if roster and row.merged & {"name", "first_name"}:  # one player, over several rows
            if "army_list" in row.cells and "army_list" not in row.merged:
                army = f"{roster[-1].army_list}\n{row.cells['army_list']}".strip()
                roster[-1] = replace(roster[-1], army_list=army)
        elif name := _player_in(row, reading, last=row is rows[-1]):
            earlier = first_seen.setdefault(name.casefold(), row.number)
            roster.append(_with_details(row, name, None if earlier == row.number else earlier))
    if not roster:
        raise problem(reading.name, _("There are no players under the header."))
    return tuple(roster)


def _bare_names(rows: list[SheetRow]) -> list[SheetRow]:
    """A list from a chat has lines such as "1. Ida Vega - Daqan". One such line could be a name."""
    numbered = sum(bool(_LIST_MARK.match(row["name"])) for row in rows) > 1
    with_factions = sum(bool(name_and_faction(row["name"])[1]) for row in rows)
    bare = []
    for row in rows:
        name, faction = row["name"], ""
        if numbered and (mark := _LIST_MARK.match(name)):
            name = name[mark.end() :]
        if with_factions > max(1, len(rows) // 2) and not row["faction"]:
            name, faction = name_and_faction(name)
        changed = {"name": name, "faction": faction or row["faction"]}
        bare.append(
            row if name == row["name"] else dataclasses.replace(row, cells=row.cells | changed)
        )
    return bare


def _player_in(row: SheetRow, reading: Reading, *, last: bool) -> str:
    """The player's name, or nothing for a row that is left out."""
    name, default = _name(row), None
    broken = [part for part in NAME_PARTS if part in row.errors]
    if broken and not (row["name"] and not row["last_name"] and "first_name" in reading.fields):
        if "name" in broken and len(broken) == 1 and row["first_name"]:
            return checked_name(row, name)
        cause = row.error_in(broken[0])
        if not name and row.errors[broken[0]] != UNSAVED:
            reading.note(_("%(cause)s The row is left out.") % {"cause": cause}, row)
            return ""
    elif len(row.cells) == 1 and _NOTE.fullmatch(note := row[next(iter(row.cells))][:200]):
        cause = _("“%(text)s” looks like a note, not a player.") % {"text": note[:40]}
        default = "skip"
    elif not name:
        if all(yes_or_no(row[field]) is False or field in row.merged for field in row.cells):
            return ""  # unticked boxes, ready for players to come
        cause = _("The player has no name.")
    elif _TOTAL.fullmatch(words(name)):
        cause, default = _("This looks like a total, not a player."), "skip" if last else None
    elif is_bye(name):
        cause, default = _("This looks like a stand-in for a bye, not a player."), "skip"
    elif _NO_PLAYER.fullmatch(words(name)) or not name.strip("¿?") or name == "0":
        cause, default = _("This looks like a free place or a heading, not a player."), "skip"
    else:
        if row["name"] and row["first_name"] and name != row["name"]:
            reading.note(_("Names are read from the first name and surname, where a row has both."))
        return checked_name(row, name)
    options = {"skip": _("Leave the row out")}
    options |= {"keep": _("Add the player “%(name)s”") % {"name": name[:100]}} if name else {}
    keep = reading.ask(f"row:{row.number}", cause, options, default=default, row=row) == "keep"
    return checked_name(row, name) if keep else ""


def _name(row: SheetRow) -> str:
    """A whole name as it stands, or its parts in order. Never some of each."""
    whole = row["name"]
    first, middle, last, second = (
        "" if row[part] in ("-", "–", "—", "N/A", "n/a") else row[part] for part in NAME_PARTS[1:]
    )
    surname = _joined(last, second)
    given = whole or first
    if not surname:
        return whole or f"{first} {middle}".strip()
    if given.casefold().endswith(f" {surname.casefold()}"):
        return given
    if not first and whole != surname and f" {words(surname)} " in f" {words(whole)} ":
        return whole
    return _joined(f"{first or whole} {middle}".strip(), surname)


def _joined(start: str, end: str) -> str:
    """Two parts of a name, with the words that were typed in both said once.

    >>> _joined("Ida Vega", "Vega Gil"), _joined("García", "García")
    ('Ida Vega Gil', 'García García')
    """
    before, after = ([simplify(word) for word in part.split()] for part in (start, end))
    if len(before) > 1 and before == after:
        return start
    for at in range(1, min(len(before), 10)):
        shared = min(len(before) - at, len(after))
        if before[at : at + shared] == after[:shared]:
            return " ".join([start, *end.split()[shared:]])
    return f"{start} {end}".strip()


def _without_repeated_surnames(rows: list[SheetRow], reading: Reading) -> list[SheetRow]:
    """One player may be García García, but not most of them."""
    both = [row for row in rows if row["last_name"] and row["second_surname"]]
    twice = {row.number for row in both if words(row["last_name"]) == words(row["second_surname"])}
    if len(twice) <= max(1, len(both) // 2):
        return rows
    reading.note(_("Two columns hold the same surname, so it is read once."))
    return [
        dataclasses.replace(row, cells=row.cells | {"second_surname": ""})
        if row.number in twice
        else row
        for row in rows
    ]


def _with_details(row: SheetRow, name: str, repeats: int | None) -> RosterRow:
    warnings = [row.error_in(field) for field in row.errors if field not in NAME_PARTS]
    faction = faction_named(row["faction"])
    if row.said("faction") and not faction:
        cause = _("“%(text)s” is not a faction, so it is left out.")
        warnings.append(cause % {"text": row["faction"][:40]})
    bye = yes_or_no(row["earned_bye"])
    if bye is None:
        cause = _("“%(text)s” is neither yes nor no, so the player has no bye.")
        warnings.append(cause % {"text": row["earned_bye"][:40]})
    table = None
    try:
        table = row.whole_number(
            "fixed_table", re.sub(r"(?i)^(table|mesa) ", "", row["fixed_table"])
        )
    except Unreadable:
        if yes_or_no(row["fixed_table"]) is not False:
            cause = _("“%(text)s” is not a table's number, so the player has no fixed table.")
            warnings.append(cause % {"text": row["fixed_table"][:40]})
    return RosterRow(
        row=row.number,
        name=name,
        club="" if simplify(row["club"]) in _NO_CLUB else row.said("club"),
        email=row.said("email"),
        faction=faction or "",
        earned_bye=bool(bye),
        fixed_table=table or None,
        army_list=row.cells["army_list"] if row.said("army_list") else "",
        repeats=repeats,
        warnings=tuple(warnings),
    )
