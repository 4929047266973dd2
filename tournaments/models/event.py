"""An event, its settings and its staff."""

import datetime
import secrets
from functools import cache
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator, MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from replays.models import Pace
from runewars_core.engine.cards import Catalogue
from runewars_core.packs.models import PackVersion, pack_cards
from runewars_core.site.live.hub import PUBLIC
from tournaments.rules import Scoring
from tournaments.rules.pools import POOL_LETTERS

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MOST_PLAYERS = 2000
MOST_ROUNDS = 30
MOST_CUT_ROUNDS = 6  # for a cut of 64
MOST_POOLS = len(POOL_LETTERS)
LARGEST_POOL = 32
#: The Markdown of the event's public page.
PAGE_TEXTS = ("description", "schedule", "house_rules", "venue_details")
CHANNEL_PREFIX = "event-"


def stamp_of(pk: int, created_at: datetime.datetime, revision: int) -> str:
    """Differs after any write to an event. SQLite may give a deleted one's key to a new one."""
    return f"{pk}-{created_at.timestamp()}-{revision}"


def public_channel(slug: str) -> str:
    return CHANNEL_PREFIX + slug + PUBLIC


def new_token() -> str:
    """The secret part of a private link."""
    return secrets.token_urlsafe(16)


def new_seed() -> int:
    return secrets.randbelow(2**31)


def default_warnings() -> list[int]:
    return [30, 15, 5]


def between(least: int, most: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones())


def validate_time_zone(name: str) -> None:
    # Opening the zone's file would accept "europe/madrid" on a disk that ignores case.
    if name not in time_zones():
        raise ValidationError(_("That is not a time zone. One looks like Europe/Madrid."))


def _page_text(label: "StrOrPromise", most: int) -> "models.TextField[str, str]":
    # Only forms hold a text field to its `max_length`.
    return models.TextField(
        label, max_length=most, blank=True, validators=[MaxLengthValidator(most)]
    )


class _Released(models.Manager["Event"]):
    def get_queryset(self) -> models.QuerySet["Event"]:
        return super().get_queryset().filter(staged=False)


class _Staged(models.Manager["Event"]):
    def get_queryset(self) -> models.QuerySet["Event"]:
        return super().get_queryset().filter(staged=True)


class _Tournaments(_Released):
    def get_queryset(self) -> models.QuerySet["Event"]:
        return super().get_queryset().filter(casual=False)


class Event(models.Model):
    class Format(models.TextChoices):
        ONCE = "once", _("Everyone in a pool meets once")
        TWICE = "twice", _("Everyone in a pool meets twice")
        SWISS = "swiss", _("Swiss: each round is paired from the standings")

    class Overdue(models.TextChoices):
        DECIDE = "decide", _("It stays open until I decide")
        VOID = "void", _("It is called off, and counts for neither player")
        LOSS = "loss", _("Both players lose it")

    slug = models.SlugField(max_length=80, unique=True)
    name = models.CharField(_("name"), max_length=120)
    venue = models.CharField(_("venue"), max_length=120, blank=True)
    description = _page_text(_("description"), 4000)
    schedule = _page_text(_("schedule"), 4000)
    house_rules = _page_text(_("rules pack"), 20_000)
    venue_details = _page_text(_("getting there"), 4000)
    date = models.DateField(_("date"), default=datetime.date.today)
    time_zone = models.CharField(
        _("time zone"), max_length=64, default="UTC", validators=[validate_time_zone]
    )

    kind = models.CharField(_("event type"), max_length=20, default="swiss")
    # None: as suggested for the turnout. Publishing round 1 fixes both (OP-21).
    swiss_rounds = models.PositiveSmallIntegerField(
        _("rounds before any cut"), null=True, blank=True, validators=between(1, MOST_ROUNDS)
    )
    cut_size = models.PositiveSmallIntegerField(
        _("players in the cut"), null=True, blank=True, validators=between(2, 64)
    )
    # The `lines` of an imported bracket that is not seeded as ours are. Empty otherwise.
    cut_lines = models.JSONField(default=list, blank=True)
    scoring = models.JSONField(default=dict, blank=True)  # a scoring file's keys; empty: Runewars'
    separate_clubs = models.BooleanField(_("keep clubmates apart in round 1"), default=False)
    seed = models.PositiveIntegerField(default=new_seed)

    league_format = models.CharField(
        _("who meets whom"), max_length=5, choices=Format, default=Format.ONCE
    )
    pools = models.PositiveSmallIntegerField(
        _("pools"), default=1, validators=between(1, MOST_POOLS)
    )
    round_days = models.PositiveSmallIntegerField(
        _("days for each round"), default=14, validators=between(1, 90)
    )
    overdue = models.CharField(
        _("when a fixture is overdue"), max_length=6, choices=Overdue, default=Overdue.DECIDE
    )
    third_place = models.BooleanField(_("play a game for third place"), default=False)
    pace = models.CharField(
        _("pace of online games"), max_length=10, choices=Pace, default=Pace.THREE_DAYS
    )

    round_minutes = models.PositiveSmallIntegerField(
        _("minutes in a round"), default=90, validators=between(1, 1440)
    )
    elimination_minutes = models.PositiveSmallIntegerField(
        _("minutes in an elimination round"), default=90, validators=between(1, 1440)
    )
    final_minutes = models.PositiveSmallIntegerField(
        _("minutes in the final"), default=120, validators=between(1, 1440)
    )
    warning_minutes = models.JSONField(default=default_warnings, blank=True)
    no_show_minutes = models.PositiveSmallIntegerField(
        _("minutes to wait for a late player"), default=10, validators=between(0, 1440)
    )

    registration_open = models.BooleanField(_("players can sign up"), default=True)
    public_sign_up = models.BooleanField(_("anyone can sign up on the public page"), default=False)
    player_cap = models.PositiveSmallIntegerField(
        _("most players"), null=True, blank=True, validators=between(2, MOST_PLAYERS)
    )
    requires_check_in = models.BooleanField(_("pair only players who check in"), default=False)
    desk_confirms_names = models.BooleanField(
        _("the desk confirms each name that a player takes"), default=False
    )
    player_reports = models.BooleanField(_("players report their own results"), default=True)
    points_limit = models.PositiveSmallIntegerField(
        _("army points"), default=200, validators=between(1, 10000)
    )
    pack = models.ForeignKey(PackVersion, models.PROTECT, null=True, blank=True, related_name="+")
    list_deadline = models.DateTimeField(_("lists lock at"), null=True, blank=True)

    # Card names, so that a pool can hold cards that the catalogue lacks.
    deployments = models.JSONField(default=list, blank=True)
    objectives = models.JSONField(default=list, blank=True)
    token_values = models.JSONField(default=dict, blank=True)  # only what the organizer chose

    listed = models.BooleanField(_("show in the list of events"), default=False)
    pairings_public = models.BooleanField(_("pairings and results are public"), default=True)
    standings_public = models.BooleanField(_("standings are public"), default=True)
    lists_shown = models.BooleanField(_("army lists are shown"), default=False)
    lists_to_opponents = models.BooleanField(_("players see their opponent's list"), default=False)
    spectator_delay = models.PositiveSmallIntegerField(
        _("seconds that spectators of a game lag behind"), default=0, validators=between(0, 7200)
    )
    simulated = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)  # by the site's owner
    # Its date and name in the history sheet that it came from, which outlast a change of either.
    imported_as = models.CharField(max_length=140, blank=True)
    # No tournament, but the holder of an organizer's `CasualGame`s and their players.
    casual = models.BooleanField(default=False)
    # Part-way through an import or, if `deleted`, a deletion. See services/staged_events.py.
    staged = models.BooleanField(default=False)
    staged_at = models.DateTimeField(null=True, blank=True)  # that work's last sign of life
    deleted = models.BooleanField(default=False)

    signup_token = models.CharField(max_length=32, unique=True, default=new_token)
    find_token = models.CharField(max_length=32, unique=True, default=new_token)
    autosave_folder = models.CharField(max_length=500, blank=True)
    autosave_due = models.BooleanField(default=False)
    autosaved_at = models.DateTimeField(null=True, blank=True)
    autosaved_revision = models.PositiveBigIntegerField(null=True, blank=True)
    autosave_error = models.CharField(max_length=300, blank=True)

    revision = models.PositiveBigIntegerField(default=0)  # every write raises it
    table_writes = models.PositiveBigIntegerField(default=0)  # how many changed one table alone
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    corrected_at = models.DateTimeField(null=True, blank=True)  # the latest correction

    objects = _Tournaments()
    with_casual = _Released()
    staged_only = _Staged()

    class Meta:
        ordering = ["-date", "-id"]

    def __str__(self) -> str:
        return self.name

    @property
    def cards(self) -> Catalogue:
        return pack_cards(self.pack_id)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def is_league(self) -> bool:
        return self.kind == "league"

    @property
    def plays_in_pools(self) -> bool:
        """Whether all its fixtures before the play-off are drawn, and opened, at once."""
        return self.is_league and self.league_format != self.Format.SWISS

    @property
    def meetings(self) -> int:
        """How often two players of one pool meet."""
        return 2 if self.league_format == self.Format.TWICE else 1

    @property
    def scoring_rules(self) -> Scoring:
        return Scoring.from_dict({**self.scoring, "per_game": self.is_league})

    @property
    def stamp(self) -> str:
        return stamp_of(self.pk, self.created_at, self.revision)

    @property
    def channel(self) -> str:
        """Where live pages hear that the event has changed."""
        return CHANNEL_PREFIX + self.slug

    @property
    def public_channel(self) -> str:
        """The same changes, for the public pages, whose crowd must not delay the staff's."""
        return public_channel(self.slug)

    @property
    def scores_channel(self) -> str:
        """Where the public hears that the score of a game in play has moved."""
        return f"scores:{self.slug}{PUBLIC}"

    @property
    def open_to_all(self) -> bool:
        """Whether someone can sign up without the sign-up link."""
        return self.public_sign_up and self.registration_open and not self.finished_at


class Staff(models.Model):
    """A leader of one event. Until its invitation is accepted, it has a token and no user."""

    class Role(models.TextChoices):
        ORGANIZER = "organizer", _("Organizer")
        MARSHAL = "marshal", _("Marshal")
        JUDGE = "judge", _("Judge")

    event = models.ForeignKey(Event, models.CASCADE, related_name="staff")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="staff_roles"
    )
    role = models.CharField(max_length=10, choices=Role)
    token = models.CharField(max_length=32, unique=True, default=new_token)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["event", "user"], name="one_role_each"),
            models.UniqueConstraint(
                fields=["event"], condition=models.Q(role="organizer"), name="one_organizer"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.role} of {self.event_id}"
