"""A message in words, from what is public at this moment. None means that nothing can be said."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.notices import deadlines, lines
from tournaments.notices.lines import table_key
from tournaments.notices.models import Message, State
from tournaments.publishing.awards import awards_of
from tournaments.publishing.load_events import public_events
from tournaments.publishing.public_event import PublicEvent, PublicRound, PublicTable

MOST_LINES = 300
Kind = Message.Kind


@dataclass
class Text:
    """Each line has a key, by which a message that takes several posts goes on where it was."""

    heading: str
    lines: dict[str, str] = field(default_factory=dict)
    path: str = ""  # of the page that says more
    has_links: bool = False

    @property
    def link(self) -> str:
        return f"{settings.SITE_URL}{self.path}" if settings.SITE_URL and self.path else ""


def word(message: Message) -> Text | None:
    if message.chat.event.hidden:
        return None
    (event,) = public_events([message.chat.event])
    text = _WORDINGS[Kind(message.kind)](event, message)
    if text is None:
        return None
    text.heading = lines.one_line(f"{event.name} · {text.heading}")
    shown = list(text.lines.items())
    if (more := len(shown) - MOST_LINES) > 0:
        shown[MOST_LINES:] = [("more", _("… and %(count)s more.") % {"count": more})]
    text.lines = {key: lines.one_line(line) for key, line in shown}
    return text


def _key(table: PublicTable) -> str:
    return table_key(table.round, *(each.id for each in (table.a, table.b) if each))


def _table_lines(event: PublicEvent, tables: Iterable[PublicTable]) -> dict[str, str]:
    return {_key(table): lines.table_line(event, table) for table in tables}


def _page(event: PublicEvent, round: PublicRound | None = None) -> str:
    if round:
        return reverse("standings:round", args=[event.slug, round.number])
    return reverse("standings:event", args=[event.slug])


def _pairings(event: PublicEvent, message: Message) -> Text | None:
    """Subjects are rounds' numbers. Of many that open at once, only the first is listed."""
    rounds = [r for r in event.rounds if r.number in message.subjects and r.tables_out]
    if not rounds:
        return None
    first, later = rounds[0], sum(round.tables_out for round in rounds[1:])
    text = Text(_("%(round)s: pairings") % {"round": first.name}, path=_page(event, first))
    about = lines.round_lines(first.due_at, first.scenario)
    if stage := first.league_stage:
        about.append(_("Army points: %(points)s") % {"points": stage.points_limit})
    text.lines = {line: line for line in about}
    text.lines |= _table_lines(event, (t for t in first.tables if t.b or t.winner))
    if later:
        text.lines["later"] = ngettext(
            "%(count)s game of a later round is open too. Your own page has all of yours.",
            "%(count)s games of later rounds are open too. Your own page has all of yours.",
            later,
        ) % {"count": later}
    return text


def _reseated(event: PublicEvent, message: Message) -> Text | None:
    """Subjects are a round's number and a player's."""
    text = Text(_("Changed pairings"), path=_page(event))
    for number, player in message.subjects:
        if (round := event.round_of.get(number)) and (entrant := event.entrants.get(player)):
            tables = [table for table in event.tables_of[player] if table.round == number]
            unseated = _("%(name)s has no game for now") % {"name": entrant.label}
            found = _table_lines(event, tables) or {table_key(number, player): unseated}
            text.lines |= {key: f"{round.name} · {line}" for key, line in found.items()}
    return text if text.lines else None


def _fixtures(event: PublicEvent, message: Message) -> Text | None:
    """Subjects are an action, with a player's number or the key of a fixture or a round."""
    text = Text(_("Changed fixtures"), path=_page(event))
    due = {_key(t): (lines.result_line(event, t), t.due_at) for t in event.tables if t.game is None}
    due |= {table_key(r.number): (r.name, r.due_at) for r in event.rounds if r.tables_out}
    for action, key in message.subjects:
        if action == "due-date-set":
            what, due_at = due.get(key, ("", None))
            line = f"{what} · {lines.due_line(due_at)}" if due_at else ""
        else:
            line = _came_or_went(event, key, joined=action == "fixtures-added")
        if line:
            text.lines[f"{action} {key}"] = line
    return text if text.lines else None


def _came_or_went(event: PublicEvent, player: str, *, joined: bool) -> str:
    entrant = event.entrants.get(player)
    if entrant is None or not event.shows_rounds or entrant.left == joined:
        return ""
    if not joined:
        return _("%(name)s has left. Their fixtures that had not begun are called off.") % {
            "name": entrant.label
        }
    count = sum(table.game is None for table in event.tables_of[player])
    return ngettext(
        "%(name)s has joined, with %(count)s fixture to play.",
        "%(name)s has joined, with %(count)s fixtures to play.",
        count,
    ) % {"name": entrant.label, "count": count}


def _taken_back(event: PublicEvent, message: Message) -> Text | None:
    """Said only of pairings that the chat was given."""
    told = message.chat.messages.filter(kind=Kind.PAIRINGS, state=State.SENT)
    given = {number for each in told for number in each.subjects}
    if not event.shows_rounds or given.isdisjoint(message.subjects):
        return None
    return Text(_("The latest pairings have been withdrawn. Wait for new ones."))


def _results(event: PublicEvent, message: Message) -> Text | None:
    """Subjects are a table's key, and whether it had a result before."""
    had_result = dict(reversed(message.subjects))  # as it was before the first of these changes
    tables = [t for t in event.tables if _key(t) in had_result and (t.game or had_result[_key(t)])]
    if not tables:
        return None
    rounds = {table.round for table in tables}
    only = event.round_of[tables[0].round] if len(rounds) == 1 else None
    heading = _("%(round)s: results") % {"round": only.name} if only else _("Results")
    text = Text(heading, path=_page(event, only))
    for table in tables:
        line = lines.result_line(event, table)
        if table.game is None:
            line = _("Result taken back: %(game)s") % {"game": line}
        elif had_result[_key(table)]:
            line = _("Correction: %(game)s") % {"game": line}
        text.lines[_key(table)] = line
    return text


def _reminder(event: PublicEvent, message: Message) -> Text | None:
    row = message.chat.event
    deadline = deadlines.near_deadline(row, message.once)
    if deadline is None:
        return None
    text = Text(_("Reminder"), {"when": deadlines.sentence(row, deadline)}, _page(event))
    if deadline.what == "fixtures":
        due = {lines.stored_table_key(table) for table in deadlines.tables_due(row, deadline)}
        text.lines |= {_key(t): lines.result_line(event, t) for t in event.tables if _key(t) in due}
    return text if event.shows_rounds or deadline.what != "fixtures" else None


def _announcement(event: PublicEvent, message: Message) -> Text | None:
    row = message.chat.event.announcements.filter(pk__in=message.subjects).first()
    if row is None:
        return None
    heading = _("Announcement, edited") if row.edited_at else _("Announcement")
    said = {str(number): line for number, line in enumerate(row.text.splitlines())}
    return Text(heading, said, _page(event), has_links=True)


def _standings(event: PublicEvent, message: Message) -> Text | None:
    if not (event.finished_at and event.standings):
        return None
    rows = lines.standing_lines(event.standings, lines.names_in(event), event.scoring)
    keys = (standing.player.id for standing in event.standings)
    text = Text(event.state_label, dict(zip(keys, rows, strict=True)), _page(event))
    for number, award in enumerate(awards_of(event)):
        text.lines[f"award {number}"] = f"{award.title} · {award.entrant.label}"
    return text


def _test(event: PublicEvent, message: Message) -> Text:
    line = _("This chat is connected, and will get the event's news.")
    return Text(_("Test message"), {"test": line}, _page(event))


_WORDINGS: dict[Kind, Callable[[PublicEvent, Message], Text | None]] = {
    Kind.PAIRINGS: _pairings,
    Kind.RESEATED: _reseated,
    Kind.TAKEN_BACK: _taken_back,
    Kind.FIXTURES: _fixtures,
    Kind.RESULTS: _results,
    Kind.REMINDER: _reminder,
    Kind.ANNOUNCEMENT: _announcement,
    Kind.STANDINGS: _standings,
    Kind.TEST: _test,
}
