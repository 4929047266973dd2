"""What importing a roster would do, worked out with the checks that the import itself makes."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from runewars_core.site.refusals import Invalid
from tournaments.files import RosterRow
from tournaments.models import Entrant, Event
from tournaments.selectors import plain_name, roster
from tournaments.services.registration import Applicant, draft_entrant


@dataclass(frozen=True)
class RosterLine:
    row: int
    applicant: Applicant
    entrant: Entrant | None  # unsaved; None if the row cannot be imported
    problem: str = ""
    repeats: bool = False  # the name is on the roster already, or earlier in the file


def preview_roster(event: Event, rows: Sequence[RosterRow]) -> list[RosterLine]:
    entered = {plain_name(name) for name in roster(event).values_list("name", flat=True)}
    lines = []
    for row in rows:
        applicant = Applicant.from_row(row)
        try:
            entrant = draft_entrant(event, applicant)
        except Invalid as error:
            lines.append(RosterLine(row.row, applicant, None, error.message))
            continue
        problem = ""
        if plain_name(row.name) in entered:
            problem = _("Someone with this name is already entered.")
        elif row.repeats:
            problem = _("Row %(row)s has the same name.") % {"row": row.repeats}
        lines.append(RosterLine(row.row, applicant, entrant, problem, repeats=bool(problem)))
    return lines
