"""What makes a mail wait, and for how long. Each is written in its cause's transaction."""

import datetime

from django.db.models import F, Q
from django.dispatch import Signal
from django.utils import timezone

from replays.models import Pace, Seat, StoredGame
from runewars_core.site.accounts.one_time_links import can_send_mail
from tournaments.models import Entrant, Event, HistoryEntry, Table
from tournaments.notices import deadlines
from tournaments.notices.models import Mail, State, Subscription

Kind = Mail.Kind
AT_ONCE = datetime.timedelta(0)
# Someone who is at the screen has answered by then, and gets no mail.
PATIENCE = datetime.timedelta(minutes=5)
# The least time between two mails about one thing.
APART = datetime.timedelta(hours=1)
APART_IN_A_LIVE_GAME = datetime.timedelta(days=1)
KEPT = datetime.timedelta(days=30)  # after the end of the event or game
NEW_HOLDER = ("name-erased", "link-renewed", "player-removed")

# Sent when a mail is due at once.
mail_due = Signal()


def write(
    subscription: Subscription,
    kind: str,
    about: object = "",
    *,
    after: datetime.timedelta = PATIENCE,
    apart: datetime.timedelta = APART,
) -> None:
    mail, _new = subscription.mails.get_or_create(kind=kind, about=str(about))
    due = timezone.now() + after
    mail.next_at = max(due, mail.sent_at + apart) if mail.sent_at else due
    mail.state, mail.failures = State.WAITING, 0
    mail.save(update_fields=["next_at", "state", "failures"])
    if not after:
        mail_due.send(Mail)


def tell_of(event: Event, entry: HistoryEntry, table: Table | None) -> None:
    if entry.action in NEW_HOLDER:
        Subscription.objects.filter(
            entrant__event=event, entrant__number__in=entry.players
        ).delete()
    elif table and table.game and entry.action == "game-started":
        for number in table.game.awaited:  # The game was made before its seats had their players.
            tell_of_turn(table.game, table.game.seat(number))
    elif table and entry.action in ("result-reported", "game-proposed") and can_send_mail():
        others = [each for each in table.players if each.number != entry.by_player]
        for subscription in _wanting(Kind.CONFIRM_RESULT, Q(entrant__in=others)):
            write(subscription, Kind.CONFIRM_RESULT, table.pk)


def tell_of_turn(game: StoredGame, seat: Seat) -> None:
    if not can_send_mail():
        return
    holder = Q(entrant__seats=seat) if game.event_label else Q(seat=seat, seat_key=seat.link_key)
    apart = APART_IN_A_LIVE_GAME if game.pace == Pace.LIVE else APART
    for subscription in _wanting(Kind.YOUR_MOVE, holder):
        write(subscription, Kind.YOUR_MOVE, seat.pk, apart=apart)


def _wanting(kind: str, whose: Q) -> list[Subscription]:
    """Locked, so that one deleted meanwhile cannot fail the opponent's write."""
    rows = Subscription.objects.filter(whose).order_by("pk").select_for_update(of=["self"])
    return [subscription for subscription in rows if subscription.wants(kind)]


def write_reminders() -> None:
    wanted = Subscription.objects.filter(
        confirmed=True, stopped=False, due_soon=True, entrant__status=Entrant.Status.ACTIVE
    )
    for event in deadlines.running_events().filter(pk__in=wanted.values("entrant__event")):
        for deadline in deadlines.near_deadlines(event):
            concerned = wanted.filter(entrant__in=deadlines.players_facing(event, deadline))
            for subscription in concerned.exclude(mails__about=deadline.key):
                if deadline.is_new_since(subscription.restored_at):
                    subscription.mails.get_or_create(kind=Kind.DUE_SOON, about=deadline.key)


def forget_old_addresses() -> None:
    long_ago = timezone.now() - KEPT
    old = Subscription.objects.filter(
        Q(entrant__event__finished_at__lt=long_ago)
        | Q(seat__game__played_at__lt=long_ago)
        | (Q(seat__isnull=False) & ~Q(seat_key=F("seat__link_key")))
    )
    if old.exists():
        old.delete()
