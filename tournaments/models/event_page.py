"""What staff tell everyone: announcements, and awards."""

from django.core.validators import MaxLengthValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.entrant import Entrant
from tournaments.models.event import Event

MOST_ANNOUNCEMENTS = 200
MOST_AWARDS = 100


class Announcement(models.Model):
    """Plain text, for anyone who has the event's address."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="announcements")
    text = models.TextField(_("announcement"), max_length=500, validators=[MaxLengthValidator(500)])
    created_at = models.DateTimeField(default=timezone.now)
    edited_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text


class Award(models.Model):
    """One that the organizer names. It is public once the event has finished."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="awards")
    title = models.CharField(_("award"), max_length=80)
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="awards")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.title
