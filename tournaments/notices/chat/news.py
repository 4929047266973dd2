"""Which of an event's actions make a message. Each is written in its cause's transaction."""

import datetime
from typing import Any

from django.dispatch import Signal
from django.utils import timezone

from runewars_core.site.db.rows import row_where
from tournaments.models import Event, HistoryEntry, Round
from tournaments.notices import deadlines
from tournaments.notices.chat.sending import is_wanted, waiting
from tournaments.notices.lines import table_key
from tournaments.notices.models import Chat, Message, State
from tournaments.selectors import published_rounds

Kind = Message.Kind
News = list[tuple[str, list[Any]]]  # kinds of message, each with its subjects
KEPT = datetime.timedelta(days=14)  # longer than any reminder's notice
RESEATING = ("players-swapped", "players-seated", "bye-given", "player-unseated", "table-moved")
RESULTS = ("result-confirmed", "result-corrected", "correction-undone", "result-cleared")

# Sent with `chat` when it has something new to post.
message_waiting = Signal()


def write(chat: Chat, kind: str, subjects: list[Any]) -> None:
    # An announcement that is edited while it waits is posted once, as it then reads.
    repeated = kind == Kind.ANNOUNCEMENT and waiting(chat).filter(kind=kind, subjects=subjects)
    if kind == Kind.STANDINGS:  # After several corrections, they are posted once and last.
        waiting(chat).filter(kind=kind).delete()
    if is_wanted(chat, kind) and not repeated:
        chat.messages.create(kind=kind, subjects=subjects)
        message_waiting.send(Chat, chat=chat)


def tell_of(event: Event, entry: HistoryEntry, round: Round | None) -> None:
    news = _news_in(event, entry, round)
    if news and (chat := row_where(Chat, "event_id = %s", [event.pk])):
        for kind, subjects in news:
            write(chat, kind, subjects)


def _news_in(event: Event, entry: HistoryEntry, round: Round | None) -> News:
    action, details = entry.action, entry.details
    if round and action == "round-published":
        together = event.plays_in_pools and not round.in_cut
        opened = published_rounds(event) if together else [round]
        return [(Kind.PAIRINGS, [each.number for each in opened])]
    if action in ("fixtures-added", "fixtures-called-off"):
        return [(Kind.FIXTURES, [[action, str(player)] for player in entry.players])]
    if round and action == "due-date-set" and not round.draft:
        return [(Kind.FIXTURES, [[action, table_key(round.number, *entry.players)]])]
    if round and action == "round-taken-back":
        return [(Kind.TAKEN_BACK, [round.number])]
    if round and action in RESEATING and not round.draft:
        return [(Kind.RESEATED, [[round.number, str(player)] for player in entry.players])]
    if round and action in RESULTS:
        return _news_of_result(event, entry, round)
    if action in ("announcement-posted", "announcement-edited"):
        return [(Kind.ANNOUNCEMENT, [details["announcement"]])]
    shown = action == "settings-changed" and "standings_public" in details["changes"]
    if action == "event-finished" or (shown and event.finished_at):
        return [(Kind.STANDINGS, [])]
    return []


def _news_of_result(event: Event, entry: HistoryEntry, round: Round) -> News:
    old, new = entry.details.get("old"), entry.details.get("new")
    news: News = [(Kind.RESULTS, [[table_key(round.number, *entry.players), bool(old)]])]
    other_winner = round.in_cut and old and new and old["winner"] != new["winner"]
    if other_winner and published_rounds(event).filter(number=round.number + 1).exists():
        news.append((Kind.RESEATED, [[round.number + 1, str(each)] for each in entry.players]))
    if event.finished_at:
        news.append((Kind.STANDINGS, []))
    return news


def write_reminders() -> None:
    chats = Chat.objects.filter(reminders=True, event__in=deadlines.running_events())
    for chat in chats.select_related("event"):
        for deadline in deadlines.near_deadlines(chat.event):
            if deadline.is_new_since(chat.restored_at):
                chat.messages.get_or_create(once=deadline.key, kind=Kind.REMINDER)


def forget_old_messages() -> None:
    old = Message.objects.filter(created_at__lt=timezone.now() - KEPT).exclude(state=State.WAITING)
    if old.exists():
        old.delete()
