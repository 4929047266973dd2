"""A photo of a real table. It is beside the log, so it can be erased without touching a hash."""

from hashlib import sha256
from uuid import uuid4

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from replays.languages import in_this_language
from replays.models.game import StoredGame


def round_label(round: int) -> str:
    return _("After round %(round)d") % {"round": round} if round else _("After deployment")


class Photo(models.Model):
    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        READY = "ready"
        FAILED = "failed"

    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="photos", db_index=False)
    key = models.UUIDField()  # the retry key that made it
    taker = models.CharField(max_length=50, blank=True)  # one of `Access.identities`
    round = models.PositiveSmallIntegerField()  # 0 is after deployment
    round_chosen = models.BooleanField(default=False)  # and not worked out from the time taken
    sequence = models.PositiveIntegerField(null=True, blank=True)  # an entry that it is pinned to
    # By the camera's clock, in no time zone but stored as UTC. Only its taker is shown it.
    taken_at = models.DateTimeField(null=True, blank=True)
    digest = models.CharField(max_length=64, blank=True)  # of the upload
    storage_key = models.UUIDField(default=uuid4)
    status = models.CharField(max_length=7, choices=Status, default=Status.QUEUED)
    attempt = models.PositiveSmallIntegerField(default=0)
    failure = models.JSONField(default=dict, blank=True)  # the reason, by language
    width = models.PositiveIntegerField(default=0)
    height = models.PositiveIntegerField(default=0)
    size = models.PositiveBigIntegerField(default=0)  # of its files, in bytes
    # Four points that tie it to the mat, as `tabletop.photo_marks.Mark`; empty until it is marked.
    marks = models.JSONField(default=list, blank=True)
    touched_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["round", models.F("taken_at").asc(nulls_last=True), "id"]
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="one_photo_a_key")]
        indexes = [models.Index(fields=["status", "touched_at"])]

    def __str__(self) -> str:
        return round_label(self.round)

    @property
    def ready(self) -> bool:
        return self.status == self.Status.READY

    @property
    def reason(self) -> str:
        return str(in_this_language(self.failure)) if self.failure else ""

    @property
    def folder(self) -> str:
        """In the storage. All that is in it goes when the photo does."""
        return f"photos/{self.storage_key.hex}/"

    @property
    def api_url(self) -> str:
        return f"/api/v1/games/{self.game.public_id}/photos/{self.pk}/"

    @property
    def url(self) -> str | None:
        return f"{self.api_url}picture/" if self.ready else None

    @property
    def thumbnail_url(self) -> str | None:
        return f"{self.api_url}thumbnail/" if self.ready else None

    @property
    def marks_digest(self) -> str:
        return sha256(f"{self.storage_key} {self.marks}".encode()).hexdigest()[:16]

    @property
    def straight_url(self) -> str | None:
        """It changes with the marks, so that an open page loads the picture again."""
        marked = self.ready and self.marks
        return f"{self.api_url}straightened/?v={self.marks_digest}" if marked else None
