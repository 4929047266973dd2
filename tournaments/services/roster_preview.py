"""What importing a roster would do, worked out with the checks that the import itself makes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from runewars_core.engine.catalogue.model import Faction
from runewars_core.engine.catalogue.names import faction_name
from runewars_core.site.refusals import Invalid
from tournaments.files import RosterRow
from tournaments.models import Entrant, Event
from tournaments.selectors import plain_name, roster
from tournaments.services.registration import Applicant, draft_entrant

_OPTIONAL = ("club", "contact", "faction", "army", "fixed_table")


@dataclass(frozen=True)
class RosterLine:
    row: int
    applicant: Applicant
    entrant: Entrant | None  # unsaved; None if the row cannot be imported
    problem: str = ""
    repeats: bool = False  # the name is on the roster already, or earlier in the file
    warnings: tuple[str, ...] = ()  # about cells that are left out

    @property
    def details(self) -> list[str]:
        faction = self.entrant.faction if self.entrant else ""
        named = faction_name(cast(Faction, faction)) if faction else ""
        return list(filter(None, (self.applicant.club, named, self.applicant.contact)))

    @property
    def kept(self) -> RosterRow:
        """The row without the cells that are left out."""
        who = self.applicant
        details = who.club, who.contact, who.faction, who.earned_bye, who.fixed_table, str(who.army)
        return RosterRow(self.row, who.name, *details)


def preview_roster(event: Event, rows: Sequence[RosterRow]) -> list[RosterLine]:
    entered = {plain_name(name) for name in roster(event).values_list("name", flat=True)}
    lines = []
    for row in rows:
        line = _line(event, row)
        if line.entrant is None:
            lines.append(line)
            continue
        problem = ""
        if plain_name(row.name) in entered:
            problem = _("Someone with this name is already entered.")
        elif row.repeats:
            problem = _("Row %(row)s has the same name.") % {"row": row.repeats}
        lines.append(replace(line, problem=problem, repeats=bool(problem)))
    return lines


def _line(event: Event, row: RosterRow) -> RosterLine:
    """A detail that cannot be kept is left out with a warning, and the player still comes in."""
    applicant, warnings = Applicant.from_row(row), row.warnings
    while True:
        try:
            entrant = draft_entrant(event, applicant)
        except Invalid as error:
            field = next(iter(error.fields), "name")
            if field not in _OPTIONAL or not getattr(applicant, field):
                return RosterLine(row.row, applicant, None, error.message, warnings=warnings)
            cause = _("“%(text)s” is left out: %(cause)s")
            if field == "army":
                cause = _("“%(text)s” cannot be read as a list, so the player has none yet.")
            text = Truncator(" ".join(str(getattr(applicant, field)).split())).chars(40)
            warnings += (cause % {"text": text, "cause": error.fields[field][0]},)
            applicant = replace(applicant, **{field: getattr(Applicant(""), field)})
            continue
        if row.faction and entrant.faction != row.faction:
            warnings += (_("The list is of another faction, so the list's faction is kept."),)
        return RosterLine(row.row, applicant, entrant, warnings=warnings)
