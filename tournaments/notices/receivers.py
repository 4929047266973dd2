"""What the rest of the site tells this app, which none of it imports."""

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils import timezone

from replays.models import Seat, StoredGame
from replays.signals import seat_awaited
from runewars_core.site import live
from runewars_core.site.accounts import quotas
from runewars_core.site.db.signals import backup_restored
from runewars_core.site.models import User
from tournaments.models import Event, HistoryEntry, Round, Staff, Table
from tournaments.notices import tasks
from tournaments.notices.chat import news
from tournaments.notices.mail import news as mail_news
from tournaments.notices.models import Chat, Mail, Message, State, Subscription
from tournaments.services.events import deleting
from tournaments.services.transaction import recorded

ROW_BYTES = 1000


@receiver(recorded)
def tell_of_action(
    event: Event, entry: HistoryEntry, round: Round | None, table: Table | None, **_: object
) -> None:
    news.tell_of(event, entry, round)
    mail_news.tell_of(event, entry, table)


@receiver(deleting)
def tell_no_more(event: Event, **_: object) -> None:
    Chat.objects.filter(event=event).delete()
    Subscription.objects.filter(entrant__event=event).delete()


@receiver(seat_awaited)
def tell_of_turn(game: StoredGame, seat: Seat, **_: object) -> None:
    mail_news.tell_of_turn(game, seat)


@receiver(mail_news.mail_due)
def queue_mail(**_: object) -> None:
    transaction.on_commit(lambda: tasks.send_mail.delay(), robust=True)


@receiver(news.message_waiting)
def queue_post(chat: Chat, **_: object) -> None:
    live.publish(chat.channel)
    transaction.on_commit(lambda: tasks.wake_chat(chat.pk), robust=True)


@receiver(backup_restored)
@transaction.atomic
def repeat_nothing(**_: object) -> None:
    """What waited when the backup was made, or fell due since, has probably been sent."""
    Message.objects.exclude(state=State.SENT).update(state=State.SKIPPED)
    Mail.objects.filter(state=State.WAITING).update(state=State.SKIPPED)
    Chat.objects.update(restored_at=timezone.now(), claimed_until=None)
    Subscription.objects.update(restored_at=timezone.now())


@quotas.meter
def _stored(users: QuerySet[User] | None) -> int:
    if users is None:
        return Subscription.objects.filter(seat__isnull=False).count() * ROW_BYTES
    events = Staff.objects.filter(role=Staff.Role.ORGANIZER, user__in=users).values("event")
    messages = Message.objects.filter(chat__event__in=events).count()
    return (messages + Subscription.objects.filter(entrant__event__in=events).count()) * ROW_BYTES
