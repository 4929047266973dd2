"""Sending, on a queue of its own. A task makes one request, so none holds a worker for long."""

from celery import shared_task
from django.conf import settings
from django.core.cache import cache

from runewars_core.site.accounts.one_time_links import can_send_mail
from runewars_core.site.jobs.sweeps import sweep
from tournaments.notices.chat import news, sending
from tournaments.notices.mail import news as mail_news
from tournaments.notices.mail import sending as mail
from tournaments.notices.models import Chat, State

REMINDER_SECONDS = 300


@shared_task
def post_to_chat(chat_id: int) -> None:
    if sending.send_next(chat_id):
        wake_chat(chat_id)


def wake_chat(chat_id: int) -> None:
    """Queue its next post, unless the sweep will come round first."""
    chat = Chat.objects.filter(pk=chat_id).first()
    wait = sending.seconds_to_wait(chat) if chat else None
    if wait is not None and wait <= settings.SWEEP_SECONDS:
        post_to_chat.apply_async((chat_id,), countdown=wait)


@shared_task
def send_mail() -> None:
    """It goes to the back of the queue after each mail, and waits for the sweep after a failure."""
    if mail.send_next():
        send_mail.delay()


@sweep
def write_reminders() -> None:
    if cache.add("wrote-reminders", True, REMINDER_SECONDS):
        news.write_reminders()
        news.forget_old_messages()
        mail_news.write_reminders()
        mail_news.forget_old_addresses()


@sweep
def send_what_waits() -> None:
    sending.give_up_on_old_messages()
    chats = Chat.objects.filter(messages__state=State.WAITING).distinct()
    for chat_id in list(chats.values_list("pk", flat=True)):
        wake_chat(chat_id)
    if can_send_mail() and mail.due().exists():
        send_mail.delay()
