"""Work for a Celery worker. The row is the truth: a task may run twice, or be lost."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from replays.languages import in_this_language
from replays.models.game import StoredGame


class Job(models.Model):
    class Kind(models.TextChoices):
        CHECK = "check"
        RENDER = "render"
        COACH = "coach"

    class Status(models.TextChoices):
        QUEUED = "queued", _("Waiting for a worker")
        RUNNING = "running", _("Under way")
        DONE = "done", _("Ready")
        FAILED = "failed", _("Could not be made")

    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="jobs", db_index=False)
    kind = models.CharField(max_length=6, choices=Kind)
    content_key = models.CharField(max_length=64)  # a digest of all that the outcome depends on
    options = models.JSONField(default=dict)
    requested = models.BooleanField(default=False)  # by a visitor, so it counts toward the limit
    status = models.CharField(max_length=7, choices=Status, default=Status.QUEUED)
    progress = models.PositiveSmallIntegerField(default=0)  # per cent
    attempt = models.PositiveIntegerField(default=0)  # a worker may write only for the latest
    lost = models.PositiveSmallIntegerField(default=0)  # attempts whose worker fell silent
    failure = models.JSONField(default=dict)  # the reason, by language
    report = models.JSONField(default=dict)  # a check's, by language; or the coach's findings
    file = models.CharField(max_length=200, blank=True)  # a render's name in the storage
    size = models.PositiveBigIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    touched_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "content_key"], name="one_job_a_content")
        ]
        indexes = [models.Index(fields=["status", "touched_at"])]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    @property
    def pending(self) -> bool:
        return self.status in (self.Status.QUEUED, self.Status.RUNNING)

    @property
    def reason(self) -> str:
        return str(in_this_language(self.failure)) if self.failure else ""
