"""The worker's side of a chat: one post at a time, oldest first, and never asleep.

No transaction is open during a request. A worker that dies after the service took a post, and
before that was written down, makes the post again: none of the services has a retry key.
"""

import datetime
import logging
from itertools import takewhile

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone, translation

from runewars_core.site import live
from tournaments.notices.chat import posting
from tournaments.notices.chat.formats import FORMATS, Format, length
from tournaments.notices.chat.wording import Text, word
from tournaments.notices.models import Chat, Message, State, Trouble
from tournaments.notices.retries import CLAIM, GIVE_UP, back_off

logger = logging.getLogger(__name__)
Kind = Message.Kind

# These wait for more of their kind, so that a hall's results make a few posts and not hundreds.
GATHERED = (Kind.RESULTS, Kind.RESEATED, Kind.FIXTURES)
GATHERING = datetime.timedelta(seconds=20)
JOINED = (*GATHERED, Kind.PAIRINGS, Kind.TAKEN_BACK, Kind.TEST)
TOPIC_OF: dict[str, str] = {
    **dict.fromkeys((Kind.PAIRINGS, Kind.RESEATED, Kind.TAKEN_BACK, Kind.FIXTURES), "pairings"),
    Kind.RESULTS: "results",
    Kind.REMINDER: "reminders",
    Kind.ANNOUNCEMENT: "announcements",
    Kind.STANDINGS: "standings",
}


def is_wanted(chat: Chat, kind: str) -> bool:
    return kind == Kind.TEST or bool(getattr(chat, TOPIC_OF[kind]))


def waiting(chat: Chat) -> QuerySet[Message]:
    return chat.messages.filter(state=State.WAITING)


def seconds_to_wait(chat: Chat) -> float | None:
    """Until its next post may be made. None if there is none to make."""
    first = waiting(chat).first()
    if first is None or chat.stopped:
        return None
    due = chat.next_at
    if first.kind in GATHERED and not waiting(chat).exclude(kind=first.kind).exists():
        due = max(due, first.created_at + GATHERING)
    return max(0, (due - timezone.now()).total_seconds())


def send_next(chat_id: int) -> bool:
    """Deal with the oldest message if it is due and no other worker has it, and say if so."""
    row, now = Chat.objects.filter(pk=chat_id), timezone.now()
    chat = row.first()
    if chat is None or seconds_to_wait(chat) != 0:
        return False
    free = Q(claimed_until=None) | Q(claimed_until__lte=now)
    if not row.filter(free, next_at=chat.next_at).update(claimed_until=now + CLAIM):
        return False
    try:
        if message := _oldest(chat):
            _send(chat, message)
    finally:
        row.update(claimed_until=None)
    live.publish(chat.channel)
    return True


@transaction.atomic
def _oldest(chat: Chat) -> Message | None:
    """With those of its kind that follow it joined to it."""
    messages = list(waiting(chat))
    if not messages:
        return None
    first, *rest = messages
    joined = list(takewhile(lambda message: message.kind == first.kind, rest))
    if joined and first.kind in JOINED and not first.posted:
        first.subjects += [subject for message in joined for subject in message.subjects]
        chat.messages.filter(pk=first.pk).update(subjects=first.subjects)
        chat.messages.filter(pk__in=[message.pk for message in joined]).delete()
    return first


def _send(chat: Chat, message: Message) -> None:
    row, form = chat.messages.filter(pk=message.pk), FORMATS[chat.service]
    try:
        with translation.override(chat.language), timezone.override(chat.event.zone):
            text = word(message) if is_wanted(chat, message.kind) else None
    except Exception:  # A fault in one message must not hold up those behind it.
        logger.exception("A message of %s could not be worded", chat.event.slug)
        row.update(state=State.FAILED)
        return
    if text is None or (message.posted and text.lines.keys() <= set(message.posted)):
        row.update(state=State.SENT if message.posted else State.SKIPPED)
        return
    body, keys = next_post(form, text, message.posted)
    answer = posting.post(chat, body)
    with transaction.atomic():
        if answer.taken:
            whole = text.lines.keys() <= {*message.posted, *keys}
            row.update(state=State.SENT if whole else F("state"), posted=message.posted + keys)
        elif answer.trouble == Trouble.REJECTED:
            row.update(state=State.FAILED)
        _note(chat, answer)


def next_post(form: Format, text: Text, posted: list[str]) -> tuple[str, list[str]]:
    """As many of the lines not yet posted as fit, with their keys."""
    parts, keys = [form.literal(text.heading)], list[str]()
    room = form.longest - length(f"{parts[0]}\n{text.link}")
    for key, line in text.lines.items():
        if key not in posted:
            written = form.literal(line, links=text.has_links)
            room -= length(written) + 1
            if room < 0 and keys:
                return "\n".join(parts), keys
            parts.append(written)
            keys.append(key)
    return "\n".join([*parts, text.link]).rstrip(), keys


def _note(chat: Chat, answer: posting.Answer) -> None:
    wait = datetime.timedelta(seconds=max(answer.wait, FORMATS[chat.service].seconds_apart))
    failures = chat.failures + 1 if answer.trouble in (Trouble.UNREACHABLE, Trouble.DOWN) else 0
    if failures:
        wait = max(wait, back_off(failures))
    trouble = answer.trouble or ("" if answer.taken else chat.trouble)
    # An address that was replaced meanwhile does not inherit this one's trouble.
    same = Chat.objects.filter(pk=chat.pk, address=chat.address, room=chat.room)
    same.update(next_at=timezone.now() + wait, failures=failures, trouble=trouble)
    if trouble != chat.trouble:
        live.publish(chat.event.channel)


def give_up_on_old_messages() -> None:
    old = Message.objects.filter(state=State.WAITING, created_at__lt=timezone.now() - GIVE_UP)
    if old.exists():  # Read first, so that an idle site never asks for the write lock.
        old.update(state=State.FAILED)
