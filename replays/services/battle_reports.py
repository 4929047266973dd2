"""Writing, sharing and moderating a battle report."""

from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _

from replays import selectors
from replays.access import Access
from replays.keepers import REPORT_BYTES
from replays.models import BattleReport, NotePick, ReportSection, StoredGame
from replays.models.battle_report import LONGEST_SECTION, LONGEST_TITLE, MOST_PICKS
from replays.services.locking import lock
from runewars_core.engine.present.battle_report.draft import draft_of
from runewars_core.engine.present.battle_report.writing import SECTIONS
from runewars_core.site.accounts.quotas import require_room
from runewars_core.site.refusals import Conflict, Forbidden, Invalid, NotFound


@transaction.atomic
def start_report(*, access: Access) -> BattleReport:
    """The visitor's report. A new one has the draft, every diagram and a photo of each round."""
    if not selectors.may_write_report(access):
        raise Forbidden(_("Only its players, and whoever manages it, may report on a game."))
    lock(access.game)
    if earlier := selectors.own_battle_report(access):
        return earlier
    require_room(access.user, REPORT_BYTES)
    report = access.game.reports.create(
        author=access.user, seat=None if access.user else access.held[0]
    )
    draft = draft_of(selectors.reported_recording(access))
    last_photos = {str(photo.round): photo for photo in selectors.ready_photos_of(access)}
    for name in SECTIONS:
        section = report.sections.create(
            name=name, text=draft.get(name, "")[:LONGEST_SECTION], diagram=name.isdigit()
        )
        if name in last_photos:
            section.photos.add(last_photos[name])
    return report


@transaction.atomic
def retitle_report(
    *, access: Access, report: BattleReport, title: str, replaces: str | None = None
) -> None:
    _lock_as_author(access, report)
    report.title = _replacing(report.title, title, replaces, LONGEST_TITLE, "title")
    report.save(update_fields=["title"])


@transaction.atomic
def share_report(*, access: Access, report: BattleReport, shared: bool = True) -> None:
    _lock_as_author(access, report)
    report.shared = shared
    report.save(update_fields=["shared"])


@transaction.atomic
def change_section(
    *,
    access: Access,
    report: BattleReport,
    name: str,
    text: str | None = None,
    replaces: str | None = None,
    diagram: bool | None = None,
    photos: Collection[int] | None = None,
    notes: Collection[int] | None = None,
) -> None:
    """`replaces` is the text that the writer last saw. Words written since are not overwritten."""
    _lock_as_author(access, report)
    section = report.sections.select_for_update().filter(name=name).first()
    if section is None:
        raise NotFound(_("A report has an introduction, rounds 0 to 8 and a conclusion."))
    if text is not None:
        section.text = _replacing(section.text, text, replaces, LONGEST_SECTION, "text")
    if diagram is not None:
        section.diagram = diagram
    section.save()
    if photos is not None:
        seen = list(selectors.ready_photos_of(access).values_list("pk", flat=True))
        _check_picks(photos, seen, "photos")
        section.photos.set(photos)
    if notes is not None:
        _pick_notes(access, section, notes)


def _pick_notes(access: Access, section: ReportSection, ids: Collection[int]) -> None:
    own = {note.pk: selectors.wrote(access, note) for note in selectors.pickable_notes(access)}
    _check_picks(ids, own, "notes")
    section.note_picks.all().delete()
    NotePick.objects.bulk_create(NotePick(section=section, note_id=n, own=own[n]) for n in set(ids))


def _check_picks(ids: Collection[int], offered: Collection[int], field: str) -> None:
    if len(set(ids)) > MOST_PICKS:
        message = _("A section holds at most %(most)d photos and %(most)d notes.")
        raise Invalid(message % {"most": MOST_PICKS}, field=field)
    if set(ids) - set(offered):
        raise Invalid(_("That photo or note is not in this game any more."), field=field)


def _replacing(current: str, new: str, replaces: str | None, longest: int, field: str) -> str:
    if len(new) > longest:
        message = _("This holds at most %(most)d characters, and has %(count)d.")
        raise Invalid(message % {"most": longest, "count": len(new)}, field=field)
    if replaces is not None and current not in (replaces, new):
        message = _("This was changed on another device.")
        raise Conflict(message, code="text_changed", details={"current": current})
    return new


def _lock_as_author(access: Access, report: BattleReport) -> None:
    lock(access.game)
    found = selectors.battle_report_of(access, report.pk)
    if not selectors.wrote(access, found):
        raise Forbidden(_("Only its author may change a report."))
    report.title = found.title


def hide_report(*, access: Access, report: BattleReport, hidden: bool = True) -> None:
    """Take someone's shared report out of sight, or put it back."""
    access.require_manager()
    report.hidden = hidden
    report.save(update_fields=["hidden"])


@transaction.atomic
def delete_report(*, access: Access, report: BattleReport) -> None:
    if not selectors.wrote(access, report) and not access.moderates:
        raise Forbidden(_("Only its author may change a report."))
    lock(access.game)
    report.delete()


def release_reports(game: StoredGame, seat: int) -> None:
    """A seat is emptied. Whoever takes it next must not read or sign its last holder's report."""
    reports = game.reports.filter(seat=seat)
    reports.filter(shared=False).delete()
    reports.update(seat=None)
