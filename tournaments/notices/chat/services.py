"""What an organizer does with the event's chat."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from runewars_core.languages import LANGUAGE_CODES
from runewars_core.site.refusals import Conflict, Invalid
from runewars_core.site.web.rate_limits import count_use
from tournaments.models import Event
from tournaments.notices.chat import news
from tournaments.notices.chat.addresses import destination
from tournaments.notices.models import Chat, Message, State
from tournaments.permissions import Actor, Permission
from tournaments.services.transaction import record, service


def chat_of(event: Event) -> Chat | None:
    return Chat.objects.filter(event=event).first()


@service(Permission.CONFIGURE)
def set_chat(*, event: Event, actor: Actor, key: UUID, changes: Mapping[str, Any]) -> None:
    """Connect a chat, or change it. What is left out, or an empty address, stays as it is."""
    chat = chat_of(event) or Chat(event=event, language=settings.LANGUAGE_CODE)
    before = chat.address, chat.room
    chat.service, chat.address, chat.room = destination(
        changes.get("address") or chat.address, changes.get("room", chat.room), settings.CHAT_HOSTS
    )
    chosen = [name for name in ("language", *Chat.TOPICS) if name in changes]
    for name in chosen:
        setattr(chat, name, changes[name])
    if chat.language not in LANGUAGE_CODES:
        raise Invalid(_("This site does not speak that language."), field="language")
    # The other fields are the worker's.
    chat.save(update_fields=["service", "address", "room", *chosen] if chat.pk else None)
    moved = (chat.address, chat.room) != before
    if moved:
        count_use("chat-retry", str(actor.user and actor.user.pk))
        _resume(chat)
    record(event, actor, "chat-connected" if moved else "chat-changed")


@service(Permission.CONFIGURE)
def disconnect_chat(*, event: Event, actor: Actor, key: UUID) -> None:
    """Forget the chat's address, and whatever has not been posted."""
    if chat := chat_of(event):
        chat.delete()
        record(event, actor, "chat-disconnected")


@service(Permission.CONFIGURE)
def send_test(*, event: Event, actor: Actor, key: UUID) -> None:
    """Post a test message, after any that are waiting."""
    chat = _connected(event, actor)
    news.write(chat, Message.Kind.TEST, [])
    _resume(chat)


@service(Permission.CONFIGURE)
def retry_chat(*, event: Event, actor: Actor, key: UUID) -> None:
    """Try again now, with the messages that had been given up too."""
    chat = _connected(event, actor)
    chat.messages.filter(state=State.FAILED).update(state=State.WAITING, created_at=timezone.now())
    _resume(chat)


@service(Permission.CONFIGURE)
def drop_unsent(*, event: Event, actor: Actor, key: UUID) -> None:
    """Skip the messages that wait or have failed."""
    if chat := chat_of(event):
        chat.messages.exclude(state=State.SENT).update(state=State.SKIPPED)
        if not chat.stopped:
            _resume(chat)


def _connected(event: Event, actor: Actor) -> Chat:
    chat = chat_of(event)
    if chat is None:
        raise Conflict(_("This event has no chat yet."))
    count_use("chat-retry", str(actor.user and actor.user.pk))
    return chat


def _resume(chat: Chat) -> None:
    """Our own back-off ends. A wait that the service asked for does not."""
    next_at = timezone.now() if chat.failures else chat.next_at
    Chat.objects.filter(pk=chat.pk).update(trouble="", failures=0, next_at=next_at)
    news.message_waiting.send(Chat, chat=chat)
