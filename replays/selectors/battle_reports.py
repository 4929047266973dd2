"""Battle reports, with only the photos and notes that the reader may see."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from replays.access import Access
from replays.models import BattleReport, Note, NotePick, Photo
from replays.selectors.amendments import moment_now
from replays.selectors.notes import notes_of, written_by
from replays.selectors.photos import ready_photos_of
from replays.selectors.watching import entries_of, visible_length
from runewars_core.engine.present.battle_report.writing import (
    SECTIONS,
    PickedPhoto,
    Section,
    Writing,
)
from runewars_core.engine.present.recording import PinnedNote, Recording
from runewars_core.site.refusals import NotFound


def may_write_report(access: Access) -> bool:
    return bool(access.held or access.manages)


def battle_reports_of(access: Access) -> QuerySet[BattleReport]:
    """The visitor's own, and the shared ones. Those would tell a delayed spectator too much."""
    which = written_by(access)
    if not access.delay:
        which |= Q(shared=True) if access.manages else Q(shared=True, hidden=False)
    return access.game.reports.filter(which).select_related("author")


def battle_report_of(access: Access, report_id: int) -> BattleReport:
    report = battle_reports_of(access).filter(pk=report_id).first()
    if report is None:
        raise NotFound(_("There is no such report, or its author has not shared it."))
    return report


def own_battle_report(access: Access) -> BattleReport | None:
    return access.game.reports.filter(written_by(access)).first()


def reported_recording(access: Access) -> Recording:
    """As a spectator sees the game, whoever asks: a report is made to be passed on."""
    game = access.game
    entries = entries_of(access, side="all" if game.finished else "spectator")
    return Recording(entries, game.names, game.title, game.simulated)


def pickable_notes(access: Access) -> QuerySet[Note]:
    return notes_of(access).filter(hidden=False)


def picked_notes(access: Access, report: BattleReport) -> dict[str, list[Note]]:
    """By section. Someone else's note shows only for as long as it is public."""
    picks = NotePick.objects.filter(
        Q(own=True) | Q(note__public=True),
        section__report=report,
        note__hidden=False,
        note__sequence__lte=visible_length(access),
    )
    found: dict[str, list[Note]] = {}
    for pick in picks.select_related("section", "note__author").order_by("note__sequence", "note"):
        pick.note.game = access.game
        found.setdefault(pick.section.name, []).append(pick.note)
    return found


def picked_photos(access: Access, report: BattleReport) -> dict[str, list[Photo]]:
    """By section, each in the game's order of photos."""
    picks = list(report.sections.values_list("name", "photos"))
    found: dict[str, list[Photo]] = {}
    for photo in ready_photos_of(access):
        for name in [name for name, photo_id in picks if photo_id == photo.pk]:
            found.setdefault(name, []).append(photo)
    return found


def as_picked(photo: Photo) -> PickedPhoto:
    return PickedPhoto(photo.pk, photo.round, photo.width, photo.height, photo.url or "")


def writing_of(access: Access, report: BattleReport) -> Writing:
    photos, notes = picked_photos(access, report), picked_notes(access, report)
    now = moment_now(access)
    sections = [
        Section(
            section.name,
            section.text,
            section.diagram,
            tuple(map(as_picked, photos.get(section.name, ()))),
            tuple(
                PinnedNote(now(n.sequence), n.author_name, n.text, n.marks, n.concealed)
                for n in notes.get(section.name, ())
            ),
        )
        for section in sorted(report.sections.all(), key=lambda one: SECTIONS.index(one.name))
    ]
    return Writing(tuple(sections), report.title, report.author_name)
