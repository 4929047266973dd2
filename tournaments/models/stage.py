"""A league's stages, and the list that each player hands in for one."""

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from runewars_core.packs.models import PackVersion
from tournaments.models.entrant import Entrant
from tournaments.models.event import MOST_ROUNDS, Event, between


class LeagueStage(models.Model):
    """The rounds from `first_round` until the next stage. Earlier ones follow the event's own."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="stages")
    first_round = models.PositiveSmallIntegerField(  # None: the play-off
        _("first round"), null=True, blank=True, validators=between(1, MOST_ROUNDS)
    )
    name = models.CharField(_("name"), max_length=60, blank=True)
    points_limit = models.PositiveSmallIntegerField(_("army points"), validators=between(1, 10000))
    list_deadline = models.DateTimeField(_("lists lock at"), null=True, blank=True)
    deployment = models.CharField(_("deployment"), max_length=80, blank=True)
    objective = models.CharField(_("objective"), max_length=80, blank=True)

    class Meta:
        ordering = [models.F("first_round").asc(nulls_last=True)]
        constraints = [models.UniqueConstraint(fields=["event", "first_round"], name="stage_start")]

    def __str__(self) -> str:
        if self.name:
            return self.name
        if self.first_round is None:
            return gettext("Play-off")
        return gettext("From round %(number)s") % {"number": self.first_round}

    @property
    def is_opening(self) -> bool:
        """The opening stage's limit and deadline are the event's, and its lists the entrants'."""
        return self.first_round == 1


class StageList(models.Model):
    """A list for a stage after the opening one. Its fields are as `Entrant`'s."""

    FIELDS = ("faction", "army_text", "army", "army_points", "army_legal", "pack_id", "list_due")

    stage = models.ForeignKey(LeagueStage, models.CASCADE, related_name="lists")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="stage_lists")
    faction = models.CharField(max_length=20, blank=True)
    army_text = models.TextField(blank=True)
    army = models.JSONField(null=True, blank=True)
    army_points = models.PositiveIntegerField(null=True, blank=True)
    army_legal = models.BooleanField(null=True, blank=True)
    pack = models.ForeignKey(PackVersion, models.PROTECT, null=True, blank=True, related_name="+")
    list_due = models.BooleanField(default=False, db_index=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["stage", "entrant"], name="one_list_each")]

    def __str__(self) -> str:
        return f"{self.entrant_id} in {self.stage_id}"
