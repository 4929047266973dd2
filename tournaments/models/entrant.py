"""A player in one event.

Apart from text that people type, this row is the only place that holds a player's name. Everything
else, the history and the event file included, refers to `number`.
"""

import hashlib
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from runewars_core.engine.cards import Catalogue
from runewars_core.packs.models import PackVersion, pack_cards
from runewars_core.site.live.own_channels import own_channel
from tournaments.models.event import (
    CHANNEL_PREFIX,
    MOST_POOLS,
    Event,
    between,
    new_seed,
    new_token,
    validate_time_zone,
)
from tournaments.rules import pool_name

PAGE, CLOCK = "page", "clock"


def private_channel(slug: str, token: str, topic: str) -> str:
    """Its name cannot be guessed, and does not give the private link away."""
    digest = hashlib.sha256(f"{topic} {token}".encode()).hexdigest()
    return own_channel(CHANNEL_PREFIX + slug, digest[:24])


def label_of(number: int | str, name: str, namesake: bool) -> str:
    """The name to show, which tells namesakes apart (EV-23)."""
    if not name:
        return gettext("Player %(number)s") % {"number": number}
    return f"{name} #{number}" if namesake else name


class Entrant(models.Model):
    class Status(models.TextChoices):
        ACTIVE = "active", _("Playing")
        WAITING = "waiting", _("Waiting list")
        DROPPED = "dropped", _("Dropped")
        DISQUALIFIED = "disqualified", _("Disqualified")
        REMOVED = "removed", _("Removed")  # entered by mistake; kept for the history

    event = models.ForeignKey(Event, models.CASCADE, related_name="entrants")
    number = models.PositiveIntegerField()  # within the event; never reused
    name = models.CharField(_("name"), max_length=80, blank=True)  # empty once erased
    namesake = models.BooleanField(default=False)  # another entrant has this name
    distinct = models.BooleanField(default=False)  # staff confirmed it is no double entry
    club = models.CharField(_("club"), max_length=80, blank=True)
    contact = models.CharField(_("contact"), max_length=200, blank=True)
    # Only the player writes this, for their opponents in a league. `contact` is for staff.
    shared_contact = models.CharField(_("how opponents can reach you"), max_length=200, blank=True)
    time_zone = models.CharField(
        _("time zone"), max_length=64, blank=True, validators=[validate_time_zone]
    )
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="entrants"
    )

    # Set when an organizer merges or parts people: entrants with one key are one person.
    person_key = models.UUIDField(null=True, blank=True, db_index=True)

    status = models.CharField(max_length=12, choices=Status, default=Status.ACTIVE)
    checked_in = models.BooleanField(_("checked in"), default=False)
    paid = models.BooleanField(_("paid"), default=False)  # seen by staff only
    earned_bye = models.BooleanField(_("earned first-round bye"), default=False)
    fixed_table = models.PositiveSmallIntegerField(
        _("fixed table"), null=True, blank=True, validators=between(1, 9999)
    )
    pool = models.PositiveSmallIntegerField(
        _("pool"), null=True, blank=True, validators=between(1, MOST_POOLS)
    )
    lot = models.PositiveIntegerField(default=new_seed)  # the last tiebreak (OP-18)
    cut_seed = models.PositiveSmallIntegerField(null=True, blank=True)

    faction = models.CharField(_("faction"), max_length=20, blank=True)
    army_text = models.TextField(_("army list"), blank=True)  # as it was sent
    army = models.JSONField(null=True, blank=True)  # as it was read
    army_points = models.PositiveIntegerField(null=True, blank=True)
    army_legal = models.BooleanField(null=True, blank=True)
    # What prices the list: the event's, but a list that has been played keeps the one that it had.
    pack = models.ForeignKey(PackVersion, models.PROTECT, null=True, blank=True, related_name="+")
    list_due = models.BooleanField(default=False, db_index=True)  # to be checked again

    # Its seats in recorded games, which outlive a table that is changed or taken back.
    seats = models.ManyToManyField("replays.Seat", related_name="entrants", blank=True)

    token = models.CharField(max_length=32, unique=True, default=new_token)
    link_collected = models.BooleanField(default=False)  # someone holds the private link
    # Who picked this name under "Find your name": see `tournaments.devices.Device`.
    taken_by = models.CharField(max_length=64, blank=True)
    taken_from = models.CharField(max_length=64, blank=True)
    taken_at = models.DateTimeField(null=True, blank=True)

    stages_played: set[Any] | None = None  # not stored: see `selectors.prefetch_stages_played`

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="entry_number")]

    def __str__(self) -> str:
        return self.label

    @property
    def cards(self) -> Catalogue:
        return pack_cards(self.pack_id)

    @property
    def erased(self) -> bool:
        return not self.name

    @property
    def label(self) -> str:
        return label_of(self.number, self.name, self.namesake)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone) if self.time_zone else self.event.zone

    @property
    def pool_name(self) -> str:
        return pool_name(self.pool or 0)

    @property
    def awaits_desk(self) -> bool:
        """Someone has picked this name, and gets its link once staff agree."""
        return bool(self.taken_by) and not self.link_collected

    @property
    def desk_code(self) -> str:
        """Shown on the phone that waits and at the desk, so staff let in the right one."""
        return f"{int(self.taken_by[:8], 16) % 10_000:04}" if self.taken_by else ""

    @property
    def channel(self) -> str:
        """Actions that name this player, for a phone that does not have their link yet."""
        return f"entry:{self.pk}"

    @property
    def page_channel(self) -> str:
        """Told when this player's own page would differ."""
        return private_channel(self.event.slug, self.token, PAGE)

    @property
    def clock_channel(self) -> str:
        """Told when this player's table or its clock changes."""
        return private_channel(self.event.slug, self.token, CLOCK)

    @property
    def player(self) -> str:
        """How the scoring, ranking and pairing modules know this entrant."""
        return str(self.number)


class Pseudonym(models.Model):
    """Random keys that stand in for an erased account, name and club, so that totals stand.

    Entrants that still have that name hold its keys too.
    """

    entrant = models.OneToOneField(Entrant, models.CASCADE, related_name="pseudonym")
    key = models.UUIDField(null=True, blank=True)  # for the account
    # Kept only while the account has other entrants, whose ratings go on from this one's.
    account = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    name_key = models.UUIDField(null=True, blank=True)
    club_key = models.UUIDField(null=True, blank=True)

    class Meta:
        db_table = "publishing_pseudonym"

    def __str__(self) -> str:
        return str(self.key or self.name_key)
