"""The bots that a player can choose to meet."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class BotLevel(models.TextChoices):
    EASY = "tactical", _("Easy: it answers at once")
    HARD = "strong", _("Hard: it thinks for a few seconds")
