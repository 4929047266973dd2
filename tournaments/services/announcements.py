"""Announcements. Each change is an action for the whole room, so every open page hears of it."""

from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from runewars_core.site.refusals import TooLarge
from tournaments.models import Announcement, Event
from tournaments.models.event_page import MOST_ANNOUNCEMENTS
from tournaments.permissions import Actor, Permission
from tournaments.services.transaction import record, service, validate


@service(Permission.ANNOUNCE)
def post_announcement(*, event: Event, actor: Actor, key: UUID, text: str) -> Announcement:
    """Everyone who has the event's address can read it."""
    if event.announcements.count() >= MOST_ANNOUNCEMENTS:
        message = _("An event holds up to %(most)s announcements. Withdraw an old one.")
        raise TooLarge(message % {"most": MOST_ANNOUNCEMENTS})
    announcement = Announcement(event=event, text=text.strip())
    validate(announcement)
    announcement.save()
    record(event, actor, "announcement-posted", announcement=announcement.pk)
    return announcement


@service(Permission.ANNOUNCE)
def edit_announcement(
    *, event: Event, actor: Actor, key: UUID, announcement: Announcement, text: str
) -> Announcement:
    """It keeps its date and its place, and is marked as edited."""
    if text.strip() != announcement.text:
        announcement.text, announcement.edited_at = text.strip(), timezone.now()
        validate(announcement)
        announcement.save()
        record(event, actor, "announcement-edited", announcement=announcement.pk)
    return announcement


@service(Permission.ANNOUNCE)
def withdraw_announcement(
    *, event: Event, actor: Actor, key: UUID, announcement: Announcement
) -> None:
    """Its words are kept nowhere."""
    record(event, actor, "announcement-withdrawn", announcement=announcement.pk)
    Announcement.objects.filter(pk=announcement.pk).delete()
