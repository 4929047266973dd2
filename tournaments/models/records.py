"""What leaders did and were asked to do: calls, penalties, extensions and the history."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.entrant import Entrant
from tournaments.models.event import Event
from tournaments.models.round import Round, Table


class Call(models.Model):
    """A call for a judge, and in the end its ruling."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="calls")
    table = models.ForeignKey(Table, models.SET_NULL, null=True, blank=True, related_name="calls")
    entrant = models.ForeignKey(
        Entrant, models.CASCADE, null=True, blank=True, related_name="calls"
    )
    note = models.CharField(max_length=300, blank=True)
    appeal = models.BooleanField(default=False)  # for a marshal
    created_at = models.DateTimeField(default=timezone.now)
    by = models.CharField(max_length=200, blank=True)  # the leader on the way, or who ruled
    closed_at = models.DateTimeField(null=True, blank=True)
    ruling = models.TextField(max_length=2000, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.note


class Penalty(models.Model):
    """Seen by staff only."""

    class Kind(models.TextChoices):
        WARNING = "warning", _("Warning")
        GAME_LOSS = "game-loss", _("Game loss")
        DISQUALIFICATION = "disqualification", _("Disqualification")

    event = models.ForeignKey(Event, models.CASCADE, related_name="penalties")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="penalties")
    round_number = models.PositiveSmallIntegerField(null=True, blank=True)
    kind = models.CharField(max_length=20, choices=Kind)
    reason = models.TextField(max_length=2000)
    by = models.CharField(max_length=200)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "penalties"

    def __str__(self) -> str:
        return self.get_kind_display()


class Extension(models.Model):
    """Time added for the room (no table) or for one table, with who granted it and why."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="extensions")
    table = models.ForeignKey(
        Table, models.CASCADE, null=True, blank=True, related_name="extensions"
    )
    minutes = models.SmallIntegerField()
    reason = models.TextField(max_length=2000, blank=True)
    by = models.CharField(max_length=200)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.minutes:+}"


class HistoryEntry(models.Model):
    """One action, with players by number. Only erasing a name from `reason` passes its trigger."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="history")
    at = models.DateTimeField(default=timezone.now)
    action = models.CharField(max_length=40)
    role = models.CharField(max_length=10)
    by = models.CharField(max_length=200, blank=True)  # the leader
    by_player = models.PositiveIntegerField(null=True, blank=True)
    round_number = models.PositiveSmallIntegerField(null=True, blank=True)
    table_number = models.PositiveSmallIntegerField(null=True, blank=True)
    players = models.JSONField(default=list, blank=True)
    reason = models.TextField(max_length=2000, blank=True)
    details = models.JSONField(default=dict, blank=True)

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "history entries"

    def __str__(self) -> str:
        return self.action


class Receipt(models.Model):
    """Proof that a write with this retry key was made, and what it returned."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="+")
    key = models.CharField(max_length=64, unique=True)
    fingerprint = models.CharField(max_length=64, blank=True)
    model = models.CharField(max_length=20, blank=True)
    object_id = models.BigIntegerField(null=True)

    def __str__(self) -> str:
        return self.key
