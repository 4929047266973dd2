"""How long a player of an online game may take over a move."""

from datetime import timedelta

from django.db import models
from django.utils.translation import gettext_lazy as _


class Pace(models.TextChoices):
    LIVE = "live", _("Live: 15 minutes a move")
    TWELVE_HOURS = "12-hours", _("12 hours a move")
    ONE_DAY = "1-day", _("A day a move")
    TWO_DAYS = "2-days", _("Two days a move")
    THREE_DAYS = "3-days", _("Three days a move")
    SEVEN_DAYS = "7-days", _("A week a move")

    @property
    def allowance(self) -> timedelta:
        return _ALLOWANCES[self]


_ALLOWANCES = {
    Pace.LIVE: timedelta(minutes=15),
    Pace.TWELVE_HOURS: timedelta(hours=12),
    Pace.ONE_DAY: timedelta(days=1),
    Pace.TWO_DAYS: timedelta(days=2),
    Pace.THREE_DAYS: timedelta(days=3),
    Pace.SEVEN_DAYS: timedelta(days=7),
}
