"""The page on which an author writes. Its script saves through the API."""

from collections.abc import Iterator
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from replays import selectors
from replays.access import Access, access_of
from replays.models import BattleReport, Note, Photo, ReportSection
from replays.models.battle_report import LONGEST_TITLE
from runewars_core.engine.present.battle_report.draft import draft_of
from runewars_core.engine.present.battle_report.rounds import (
    Diagram,
    rounds_of,
    rounds_of_entries,
)
from runewars_core.engine.present.battle_report.writing import SECTIONS, heading_of
from runewars_core.site.refusals import Forbidden
from runewars_core.site.web.rate_limits import throttle


class PhotoChoice(NamedTuple):
    photo: Photo
    caption: str
    picked: bool


class SectionForm(NamedTuple):
    section: ReportSection
    heading: str
    draft: str  # from the record as it now is
    diagram: Diagram | None
    photos: list[PhotoChoice]  # the round's own, and any that are picked
    other_photos: list[PhotoChoice]
    notes: list[tuple[Note, bool]]

    @property
    def empty(self) -> bool:
        return not (self.section.text or self.draft or self.diagram or self.photos or self.notes)


@require_safe
@never_cache
@ensure_csrf_cookie
def write(request: HttpRequest, public_id: str, report_id: int) -> HttpResponse:
    access = access_of(request, public_id)
    report = selectors.battle_report_of(access, report_id)
    if not selectors.wrote(access, report):
        raise Forbidden(_("Only its author may change a report."))
    throttle(request, "new-picture")
    context = {
        "game": access.game,
        "report": report,
        "forms": list(_forms(access, report)),
        "longest_title": LONGEST_TITLE,
    }
    return render(request, "reports/write.html", context)


def _forms(access: Access, report: BattleReport) -> Iterator[SectionForm]:
    recording = selectors.reported_recording(access)
    draft, rounds = draft_of(recording), rounds_of(recording)
    photos, notes = list(selectors.ready_photos_of(access)), list(selectors.pickable_notes(access))
    round_at, now = rounds_of_entries(recording), selectors.moment_now(access)
    # A note on a move that was made since the record was read has no round yet.
    homes = {note: str(round_at[min(now(note.sequence), len(round_at) - 1)]) for note in notes}
    photos_in = selectors.picked_photos(access, report)
    notes_in = selectors.picked_notes(access, report)
    sections = {section.name: section for section in report.sections.all()}
    for name in SECTIONS:
        picked = notes_in.get(name, [])
        choices = [
            PhotoChoice(photo, selectors.as_picked(photo).caption, photo in photos_in.get(name, ()))
            for photo in photos
        ]
        near = [one for one in choices if one.picked or str(one.photo.round) == name]
        yield SectionForm(
            sections[name],
            heading_of(name),
            draft.get(name, ""),
            rounds[name].diagram if name in rounds else None,
            near,
            [one for one in choices if one not in near],
            [(n, n in picked) for n in notes if n in picked or homes[n] == name],
        )
