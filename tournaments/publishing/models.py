"""Seasons and profiles. Their tables and ratings are derived from results, never stored."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.models import Event
from tournaments.models.event import between

MOST_POINTS = 10_000
#: The fields of a season that its table depends on.
SEASON_RULES = (
    *("place_points", "best_of"),
    *("attendance_points", "win_points", "tp_points", "field_points"),
)


def default_place_points() -> list[int]:
    return [10, 8, 6, 5, 4, 3, 2, 1]


class Season(models.Model):
    """A season or a league. An event is worth the sum of five awards, any of which can be 0."""

    slug = models.SlugField(max_length=80, unique=True)
    name = models.CharField(_("name"), max_length=120)
    description = models.TextField(_("description"), max_length=2000, blank=True)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seasons"
    )
    events = models.ManyToManyField(Event, related_name="seasons", blank=True)
    place_points = models.JSONField(default=default_place_points, blank=True)
    attendance_points = models.PositiveIntegerField(
        _("points for taking part"), default=1, validators=between(0, MOST_POINTS)
    )
    win_points = models.PositiveIntegerField(
        _("points for each win"), default=0, validators=between(0, MOST_POINTS)
    )
    tp_points = models.PositiveIntegerField(
        _("points for each tournament point"), default=0, validators=between(0, MOST_POINTS)
    )
    field_points = models.PositiveIntegerField(
        _("points for each player finishing lower"), default=0, validators=between(0, MOST_POINTS)
    )
    best_of = models.PositiveSmallIntegerField(
        _("how many of a player's best events count"),
        null=True,
        blank=True,
        validators=between(1, 1000),
    )
    hidden = models.BooleanField(default=False)  # by the site's owner
    key = models.UUIDField()  # the retry key that made it

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["owner", "key"], name="season_made_once")]

    def __str__(self) -> str:
        return self.name


class Profile(models.Model):
    """An account's choice to show its claimed entrants together, under a name of its choosing."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="profile")
    # Random, so that an old link holds neither a removed name nor a sign-in name.
    slug = models.SlugField(max_length=16, unique=True)
    name = models.CharField(_("name"), max_length=80)
    hidden = models.BooleanField(default=False)  # by the site's owner

    def __str__(self) -> str:
        return self.name
