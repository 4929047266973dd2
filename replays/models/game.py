"""A stored game: its log, its two seats, and facts copied from the log for searching.

The log names seats and never people, so that a name can be changed or erased.
"""

from datetime import datetime, timedelta
from typing import Any, cast
from uuid import uuid4

import msgspec
from django.core.validators import MaxValueValidator
from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from replays.models.pace import Pace
from runewars_core.engine.cards import faction_name
from runewars_core.engine.catalogue.model import Faction
from runewars_core.engine.checking.verdict import reservations
from runewars_core.engine.rule_changes import RULES_VERSION
from runewars_core.engine.standing import Standing
from runewars_core.packs.models import PackVersion
from runewars_core.site.accounts.secrets import secret_for
from runewars_core.site.db.rows import rows_where
from runewars_core.site.models import User
from runewars_core.site.slugs import unguessable

LONGEST_DELAY = 7200
ACTIVATE = "activate"  # the topic that, muted, has the site activate a seat's units
BOT_NAMES = {"random": _("Random bot"), "tactical": _("Easy bot"), "strong": _("Hard bot")}


def new_public_id() -> str:
    """Too many to guess, since the address is all that guards an unlisted game."""
    return unguessable(14)


class Visibility(models.TextChoices):
    PRIVATE = "private", pgettext_lazy("game", "Private")
    UNLISTED = "unlisted", pgettext_lazy("game", "Unlisted")
    PUBLIC = "public", pgettext_lazy("game", "Public")


class CheckStatus(models.TextChoices):
    VERIFIED = "verified", _("Verified")
    OVERRIDES = "overrides", _("Verified with table overrides")
    OLDER_RULES = "older-rules", _("Intact but from older rules")
    OTHER_CARDS = "other-cards", _("Intact but played with other cards")
    NEWER_RULES = "newer-rules", _("Cannot be checked")
    FAILED = "failed", _("Failed the check")


class Amended(models.TextChoices):
    AMENDED = "amended", _("Amended")
    FILLED_IN = "filled-in", _("Filled in afterwards")


class StoredGame(models.Model):
    public_id = models.CharField(max_length=14, unique=True, default=new_public_id)
    key = models.UUIDField(unique=True)  # the retry key that made it
    title = models.CharField(_("title"), max_length=120, blank=True)
    owner = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="games")
    # These two are in force: the stricter of the game's own choice and its event's, below.
    visibility = models.CharField(
        _("who can see it"), max_length=8, choices=Visibility, default=Visibility.UNLISTED
    )
    spectator_delay = models.PositiveIntegerField(
        _("seconds that spectators lag behind"),
        default=0,
        validators=[MaxValueValidator(LONGEST_DELAY)],
    )
    own_visibility = models.CharField(max_length=8, choices=Visibility, default=Visibility.UNLISTED)
    own_delay = models.PositiveIntegerField(default=0)
    event_visibility = models.CharField(max_length=8, choices=Visibility, default=Visibility.PUBLIC)
    event_delay = models.PositiveIntegerField(default=0)
    event_label = models.CharField(max_length=200, blank=True)
    pace = models.CharField(_("pace"), max_length=8, choices=Pace, default=Pace.LIVE)
    simulated = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)  # by the site's owner
    uploaded = models.BooleanField(default=False)  # and so not to be played on
    expires = models.BooleanField(default=False)  # unless someone plays it
    origin = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="branches"
    )
    origin_sequence = models.PositiveIntegerField(null=True, blank=True)
    pack = models.ForeignKey(PackVersion, models.PROTECT, null=True, blank=True, related_name="+")
    # What the check compares its cards with: its event's pack, or else its own.
    check_pack = models.ForeignKey(
        PackVersion, models.PROTECT, null=True, blank=True, related_name="+"
    )
    # What was wrong with an uploaded file, by language, from the first entry that is not stored.
    damage = models.JSONField(default=dict, blank=True)
    check_status = models.CharField(max_length=12, choices=CheckStatus, blank=True)  # see `verdict`
    check_rules = models.PositiveSmallIntegerField(default=0)  # the version that checked it
    qualifications = models.JSONField(default=list, blank=True)  # of that check's verdict
    other_cards = models.BooleanField(default=False)  # checked by values that are not this site's
    created_at = models.DateTimeField(default=timezone.now)

    # Copied from the log by every append.
    length = models.PositiveIntegerField(default=0)
    size = models.PositiveBigIntegerField(default=0)  # of its lines, in bytes
    head = models.CharField(max_length=64)  # secret until the end: it would give dials away
    played_at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=12)
    mode = models.CharField(max_length=6)
    deployment = models.CharField(max_length=80, blank=True)
    objective = models.CharField(max_length=80, blank=True)
    played = models.BooleanField(default=False)  # and not merely begun, or given up unplayed
    finished = models.BooleanField(default=False)
    winner = models.PositiveSmallIntegerField(null=True, blank=True)
    score_0 = models.IntegerField(null=True, blank=True)
    score_1 = models.IntegerField(null=True, blank=True)
    ending = models.CharField(max_length=12, blank=True)
    amended = models.CharField(max_length=9, choices=Amended, blank=True)
    awaited = models.JSONField(default=list, blank=True)  # online: the seats that owe an answer
    # Of each seat's time for its present move, up to `played_at`.
    seconds_used_0 = models.PositiveIntegerField(default=0)
    seconds_used_1 = models.PositiveIntegerField(default=0)
    # When a worker was last asked for the bot's answer, while one is owed.
    thinking_since = models.DateTimeField(null=True, blank=True, db_index=True)

    class Meta:
        db_table = "replays_game"
        indexes = [models.Index(fields=["visibility", "-created_at"])]

    def __str__(self) -> str:
        return self.title or self.public_id

    def get_absolute_url(self) -> str:
        return f"/games/{self.public_id}/"

    @property
    def play_url(self) -> str:
        return f"/play/{self.public_id}/"

    @property
    def channel(self) -> str:
        # Anyone may listen to a channel, but nobody can guess this name.
        return f"game:{self.public_id}"

    @property
    def jobs_channel(self) -> str:
        """Apart from the game's own, so that a render's progress does not disturb its players."""
        return f"{self.channel}:jobs"

    @property
    def photos_channel(self) -> str:
        return f"{self.channel}:photos"

    @property
    def final_hash(self) -> str:
        return self.head if self.finished else ""

    @property
    def verdict(self) -> str:
        """The check's status. One that an earlier release gave does not count."""
        return self.check_status if self.check_rules == RULES_VERSION else ""

    @property
    def reservations(self) -> list[str]:
        return reservations(self.verdict, self.qualifications) if self.verdict else []

    @property
    def at_table(self) -> bool:
        return self.mode == "table"

    @property
    def move_due(self) -> datetime:
        """From when a player who is kept waiting may end the game."""
        used = (self.seconds_used_0, self.seconds_used_1)
        spent = timedelta(seconds=min((used[seat] for seat in self.awaited), default=0))
        return self.played_at + Pace(self.pace).allowance - spent

    @cached_property
    def both_seats(self) -> list["Seat"]:
        if "seats" in getattr(self, "_prefetched_objects_cache", ()):
            return list(self.seats.all())
        seats = rows_where(Seat, "game_id = %s ORDER BY number", [self.pk])
        for seat in seats:
            seat.game = self
        return seats

    def forget_seats(self) -> None:
        vars(self).pop("both_seats", None)
        getattr(self, "_prefetched_objects_cache", {}).pop("seats", None)

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        self.forget_seats()
        super().refresh_from_db(*args, **kwargs)

    def seat(self, number: int) -> "Seat":
        return self.both_seats[number]

    def signature(self, author: User | None, seat: int | None) -> str:
        """The name under what an account wrote here, or else the holder of a seat."""
        if author:
            return str(author)
        return gettext("An earlier player") if seat is None else self.seat(seat).label

    @property
    def names(self) -> tuple[str, str]:
        return self.seat(0).label, self.seat(1).label

    @property
    def display_title(self) -> str:
        first, second = self.names
        values = {"first": first, "second": second}
        return self.title or gettext("%(first)s against %(second)s") % values


class Seat(models.Model):
    """Held by an account, by whoever has its private link, or by a bot."""

    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(_("name"), max_length=120, blank=True)
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="seats")
    bot = models.CharField(max_length=16, blank=True)
    host = models.BooleanField(default=False)  # its holder made the game, and manages it
    claimed = models.BooleanField(default=False)
    link_key = models.UUIDField(default=uuid4)  # both links derive from it; a new one revokes them
    last_key = models.UUIDField(null=True, blank=True)  # the retry key of its last claim or reset
    muted = models.JSONField(default=list, blank=True)  # topics that the site declines for it
    standing = models.JSONField(default=dict, blank=True)  # its holder's secret
    answered_for = models.JSONField(default=list, blank=True)  # the entries that those gave
    faction = models.CharField(max_length=16)
    cards = models.TextField()  # its units' card ids, each between spaces

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_seat_a_side")]

    def __str__(self) -> str:
        return self.label

    @property
    def label(self) -> str:
        if self.name:
            return self.name
        if self.bot:
            return str(BOT_NAMES[self.bot])
        return gettext("Player %(number)d") % {"number": self.number + 1}

    @property
    def standing_answers(self) -> Standing:
        left = msgspec.convert(self.standing, Standing)
        if ACTIVATE not in self.muted:
            return left
        return replace(left, defaults=replace(left.defaults, activate=True))

    @cached_property
    def just_answered(self) -> set[str]:
        """The hashes of entries that its standing answers gave, which may yet be stored."""
        return set()

    @property
    def faction_label(self) -> str:
        return faction_name(cast("Faction", self.faction))

    @property
    def token(self) -> str:
        return secret_for("seat", self.link_key)

    @property
    def invitation(self) -> str:
        """Works once, so whoever sent it cannot use it later to look at the dials."""
        return secret_for("seat invitation", self.link_key)

    @property
    def private_path(self) -> str:
        return f"{self.game.get_absolute_url()}seat/{self.token}/"

    @property
    def invitation_path(self) -> str:
        return f"{self.game.get_absolute_url()}join/{self.invitation}/"


class LogEntry(models.Model):
    """Append-only: triggers refuse UPDATE and DELETE."""

    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="entries", db_index=False)
    sequence = models.PositiveIntegerField()
    line = models.BinaryField()  # exactly as it was hashed
    # On the first entry of each submission: its retry key, and the last entry that it caused.
    key = models.UUIDField(null=True)
    through = models.PositiveIntegerField(null=True)

    class Meta:
        verbose_name_plural = "log entries"
        constraints = [
            models.UniqueConstraint(fields=["game", "sequence"], name="one_entry_a_sequence"),
            models.UniqueConstraint(fields=["game", "key"], name="one_entry_a_key"),
        ]

    def __str__(self) -> str:
        return f"entry {self.sequence}"
