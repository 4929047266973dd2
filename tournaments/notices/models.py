"""Where to send, and what waits to be sent.

A waiting row holds numbers and no words. It is worded when it is sent, so it follows whatever has
been corrected, hidden or erased since. Event files leave all of these rows out.
"""

from functools import cached_property

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from replays.models import Seat
from tournaments.models import Entrant, Event
from tournaments.models.event import new_token, validate_time_zone


class Trouble(models.TextChoices):
    UNREACHABLE = "unreachable", _("The chat service could not be reached.")
    DOWN = "down", _("The chat service answered with an error of its own.")
    REJECTED = "rejected", _("The chat service refused a message. Check the chat's details.")
    REVOKED = "revoked", _("The chat service does not accept this address. Give a new one.")
    NOT_ALLOWED = "not-allowed", _("This site no longer posts to that host. Give a new address.")


class Chat(models.Model):
    TOPICS = ("pairings", "results", "reminders", "announcements", "standings")

    event = models.OneToOneField(Event, models.CASCADE, related_name="chat")
    service = models.CharField(max_length=10)
    address = models.CharField(max_length=500)  # a secret: whoever has it can post
    room = models.CharField(max_length=64, blank=True)  # Telegram's chat id
    language = models.CharField(max_length=10)

    pairings = models.BooleanField(_("pairings"), default=True)
    results = models.BooleanField(_("results and corrections"), default=True)
    reminders = models.BooleanField(_("reminders"), default=True)
    announcements = models.BooleanField(_("announcements"), default=True)
    standings = models.BooleanField(_("final standings"), default=True)

    next_at = models.DateTimeField(default=timezone.now)  # by the service's rate, or the back-off
    claimed_until = models.DateTimeField(null=True, blank=True)  # by a worker
    failures = models.PositiveIntegerField(default=0)  # in a row
    trouble = models.CharField(max_length=12, choices=Trouble, blank=True)
    restored_at = models.DateTimeField(null=True, blank=True)  # no earlier reminder is made again

    def __str__(self) -> str:
        return self.service.title()

    @property
    def stopped(self) -> bool:
        """Calling again would not help, and Discord blocks a site that keeps trying."""
        return self.trouble in (Trouble.REVOKED, Trouble.NOT_ALLOWED)

    @cached_property
    def has_failed(self) -> bool:
        return self.messages.filter(state=State.FAILED).exists()

    @property
    def channel(self) -> str:
        return f"chat:{self.event_id}"


class State(models.TextChoices):
    WAITING = "waiting", _("Waiting")
    SENT = "sent", _("Sent")
    SKIPPED = "skipped", _("Skipped")
    FAILED = "failed", _("Failed")


class Message(models.Model):
    class Kind(models.TextChoices):
        PAIRINGS = "pairings", _("Pairings")
        RESEATED = "reseated", _("Changed pairings")
        TAKEN_BACK = "taken-back", _("Withdrawn pairings")
        FIXTURES = "fixtures", _("Changed fixtures")
        RESULTS = "results", _("Results")
        REMINDER = "reminder", _("Reminder")
        ANNOUNCEMENT = "announcement", _("Announcement")
        STANDINGS = "standings", _("Final standings")
        TEST = "test", _("Test message")

    chat = models.ForeignKey(Chat, models.CASCADE, related_name="messages")
    kind = models.CharField(max_length=12, choices=Kind)
    subjects = models.JSONField(default=list)  # what `chat.wording` needs for this kind
    once = models.CharField(max_length=80, blank=True)  # names a reminder, so that it has one row
    state = models.CharField(max_length=8, choices=State, default=State.WAITING, db_index=True)
    posted = models.JSONField(default=list)  # the keys of its lines, if it takes several posts
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["chat", "once"], condition=~models.Q(once=""), name="one_reminder"
            )
        ]

    def __str__(self) -> str:
        return self.get_kind_display()


class Subscription(models.Model):
    """The mail that a player wants: about an event, or about one game outside any event."""

    TOPICS = ("your_move", "due_soon", "confirm_result")

    entrant = models.OneToOneField(Entrant, models.CASCADE, null=True, related_name="subscription")
    seat = models.OneToOneField(Seat, models.CASCADE, null=True, related_name="subscription")
    seat_key = models.UUIDField(
        null=True, blank=True
    )  # the seat's `link_key`, which a new holder replaces
    address = models.EmailField(_("email address"))
    confirmed = models.BooleanField(default=False)
    stopped = models.BooleanField(default=False)
    token = models.CharField(max_length=32, unique=True, default=new_token)  # only ever mailed
    language = models.CharField(max_length=10)
    time_zone = models.CharField(_("time zone"), max_length=64, validators=[validate_time_zone])

    your_move = models.BooleanField(_("It is my move in an online game"), default=True)
    due_soon = models.BooleanField(_("A game or my list is due soon"), default=True)
    confirm_result = models.BooleanField(_("A result waits for me to confirm it"), default=True)
    restored_at = models.DateTimeField(null=True, blank=True)  # no earlier reminder is made again

    def __str__(self) -> str:
        return f"mail for {self.entrant_id or self.seat_id}"

    @property
    def address_hint(self) -> str:
        """All that is ever shown of the address, since staff can open a player's page too."""
        name, _at, host = self.address.rpartition("@")
        return f"{name[:1]}…@{host[:1]}…"

    def wants(self, topic: str) -> bool:
        return self.confirmed and not self.stopped and bool(getattr(self, topic))


class Mail(models.Model):
    """One row for each thing that a player may be told of. It waits again when there is news."""

    class Kind(models.TextChoices):
        CONFIRM_ADDRESS = "confirm_address"
        YOUR_MOVE = "your_move"
        DUE_SOON = "due_soon"
        CONFIRM_RESULT = "confirm_result"

    subscription = models.ForeignKey(Subscription, models.CASCADE, related_name="mails")
    kind = models.CharField(max_length=16, choices=Kind)
    about = models.CharField(max_length=80, blank=True)  # a seat's id, a table's, or a deadline
    state = models.CharField(max_length=8, choices=State, default=State.WAITING, db_index=True)
    next_at = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0)
    sent_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["subscription", "kind", "about"], name="one_mail")
        ]

    def __str__(self) -> str:
        return self.kind
