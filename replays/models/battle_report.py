from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from replays.models.game import StoredGame
from replays.models.note import Note
from replays.models.photo import Photo
from runewars_core.site.models import User

LONGEST_TITLE = 120
LONGEST_SECTION = 5000
MOST_PICKS = 6  # of photos, and of notes, in one section


class BattleReport(models.Model):
    """One person's account of a game. Until it is shared, it is its author's alone."""

    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="reports")
    author = models.ForeignKey(
        User, models.CASCADE, null=True, blank=True, related_name="battle_reports"
    )
    seat = models.PositiveSmallIntegerField(null=True, blank=True)  # of an author with no account
    title = models.CharField(max_length=LONGEST_TITLE, blank=True)
    shared = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)  # by whoever manages the game
    signed = models.BooleanField(default=True)  # until its author's name is removed
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["game", "author"], name="one_report_an_account"),
            models.UniqueConstraint(fields=["game", "seat"], name="one_report_a_seat"),
        ]

    def __str__(self) -> str:
        return self.title or self.game.display_title

    def get_absolute_url(self) -> str:
        return f"{self.game.get_absolute_url()}reports/{self.pk}/"

    @property
    def author_name(self) -> str:
        return self.game.signature(self.author, self.seat) if self.signed else _("Name removed")


class ReportSection(models.Model):
    report = models.ForeignKey(
        BattleReport, models.CASCADE, related_name="sections", db_index=False
    )
    name = models.CharField(max_length=12)  # "introduction", a round's number or "conclusion"
    text = models.TextField(max_length=LONGEST_SECTION, blank=True)
    diagram = models.BooleanField(default=False)
    photos = models.ManyToManyField(Photo, blank=True, related_name="report_sections")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["report", "name"], name="one_section_a_name")
        ]

    def __str__(self) -> str:
        return self.name


class NotePick(models.Model):
    section = models.ForeignKey(
        ReportSection, models.CASCADE, related_name="note_picks", db_index=False
    )
    note = models.ForeignKey(Note, models.CASCADE, related_name="picks")
    own = models.BooleanField()  # picked by its own author, and so shown even if it is private

    class Meta:
        constraints = [models.UniqueConstraint(fields=["section", "note"], name="one_pick_a_note")]

    def __str__(self) -> str:
        return str(self.note)
