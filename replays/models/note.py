from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from replays.models.game import StoredGame
from runewars_core.site.models import User

LONGEST_NOTE = 2000


class Note(models.Model):
    """A comment, with arrows and circles, pinned to the moment after one entry."""

    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="notes", db_index=False)
    key = models.UUIDField()
    sequence = models.PositiveIntegerField()
    author = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="notes")
    seat = models.PositiveSmallIntegerField(null=True, blank=True)  # of an author with no account
    text = models.TextField(max_length=LONGEST_NOTE, blank=True)
    marks = models.JSONField(default=list, blank=True)
    public = models.BooleanField(default=False)
    concealed = models.BooleanField(default=False)  # for teaching: shown when asked for
    hidden = models.BooleanField(default=False)  # by whoever manages the game
    signed = models.BooleanField(default=True)  # until its author's name is removed
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["sequence", "id"]
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="one_note_a_key")]

    def __str__(self) -> str:
        return self.text[:60]

    @property
    def author_name(self) -> str:
        return self.game.signature(self.author, self.seat) if self.signed else _("Name removed")
