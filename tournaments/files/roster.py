"""A roster: one row a player, under a header that has at least a name."""

from runewars_core.engine.text import _
from runewars_core.engine.value import Value
from tournaments.files.people import checked_name
from tournaments.files.sheets import Columns, SheetRow, clean, problem, read_rows, simplify

COLUMNS = Columns(
    {
        "name": ("player", "player name", "full name", "jugador", "nombre completo"),
        "first_name": ("given name", "forename", "nombre"),
        "last_name": ("surname", "family name", "apellido", "apellidos"),
        "club": ("team", "equipo"),
        "email": ("email address", "correo", "correo electrónico"),
        "faction": ("facción",),
        "earned_bye": ("bye", "first-round bye", "descanso"),
        "fixed_table": ("table", "mesa", "mesa fija"),
        "army_list": ("list", "lista"),
    },
    required=(("name", "first_name"),),
)
YES = {"yes", "y", "true", "x", "si", "verdadero"}
NO = {"", "no", "n", "false", "0", "00", "falso"}


class RosterRow(Value, frozen=True):
    """`repeats` is an earlier row with the same name: a namesake, or a double entry."""

    row: int
    name: str
    club: str = ""
    email: str = ""
    faction: str = ""
    earned_bye: bool = False
    fixed_table: int | None = None
    army_list: str = ""
    repeats: int | None = None


def read_roster(data: bytes, name: str) -> tuple[RosterRow, ...]:
    first_seen: dict[str, int] = {}
    roster = []
    for row in read_rows(data, name, COLUMNS):
        player = _name(row)
        earlier = first_seen.setdefault(player.casefold(), row.number)
        roster.append(
            RosterRow(
                row=row.number,
                name=player,
                club=row["club"],
                email=row["email"],
                faction=row["faction"],
                earned_bye=_yes_or_no(row, "earned_bye"),
                fixed_table=_table(row),
                army_list=row.cells.get("army_list", "").strip(),
                repeats=None if earlier == row.number else earlier,
            )
        )
    if not roster:
        raise problem(name, _("There are no players under the header."))
    return tuple(roster)


def _name(row: SheetRow) -> str:
    given = row["name"] or row["first_name"]
    surname = "" if given.endswith(f" {row['last_name']}") else row["last_name"]
    if not (given or surname):
        raise row.problem(_("The player has no name."))
    if simplify(given) in ("total", "totals", "totales") and not surname:
        raise row.problem(_("This looks like a total, not a player. Remove the row."))
    return checked_name(row, clean(f"{given} {surname}"))


def _table(row: SheetRow) -> int | None:
    return (row.whole_number("fixed_table") or None) if simplify(row["fixed_table"]) else None


def _yes_or_no(row: SheetRow, column: str) -> bool:
    if row[column] in {"✓", "✔", "1", "1.0"}:
        return True
    word = simplify(row[column])
    if word not in YES | NO:
        cause = _("%(column)s is “%(text)s”. Write yes or no, or leave it empty.")
        raise row.problem(cause % {"column": column, "text": row[column][:40]})
    return word in YES
