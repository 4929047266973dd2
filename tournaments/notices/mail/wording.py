"""A mail in words, as things stand at this moment. None means that it is no longer true.

No mail holds a private link: its addresses lead to pages that ask who is there.
"""

from collections.abc import Callable
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from replays.models import Seat
from tournaments.models import Entrant, Report, Table
from tournaments.notices import deadlines, lines
from tournaments.notices.models import Mail

Kind = Mail.Kind


class Letter(NamedTuple):
    subject: str
    text: str
    path: str


def word(mail: Mail) -> Letter | None:
    subscription = mail.subscription
    entrant, seat = subscription.entrant, subscription.seat
    if entrant and entrant.event.hidden:
        return None
    if seat and (seat.game.hidden or seat.link_key != subscription.seat_key):
        return None
    if mail.kind != Kind.CONFIRM_ADDRESS and not subscription.wants(mail.kind):
        return None
    letter = _WORDINGS[Kind(mail.kind)](mail)
    if letter and entrant and mail.kind != Kind.CONFIRM_ADDRESS:
        letter = letter._replace(subject=f"{letter.subject} · {entrant.event.name}")
    return letter


def _confirm_address(mail: Mail) -> Letter | None:
    """It can be sent to anyone, so it has no words that a visitor chose."""
    subscription = mail.subscription
    if subscription.confirmed or subscription.stopped:
        return None
    text = _(
        "Someone asked for mail about their Runewars games at this address. If it was you, "
        "confirm it at the link below. If not, you need do nothing, and nothing more is sent."
    )
    path = reverse("notices:confirm-mail", args=[subscription.token])
    return Letter(_("Confirm your address for Runewars"), text, path)


def _your_move(mail: Mail) -> Letter | None:
    seat = Seat.objects.filter(pk=mail.about).select_related("game").first()
    if seat is None or seat.game.finished or seat.game.hidden:
        return None
    game, entrant = seat.game, mail.subscription.entrant
    path = game.play_url
    if entrant:
        table = deadlines.tables_of_player(entrant).filter(game=game, result=None).first()
        path = reverse("events:table-game", args=[entrant.event.slug, table.pk]) if table else ""
    if seat.number not in game.awaited or not path:
        return None
    names = {"name": game.both_seats[1 - seat.number], "when": deadlines.in_words(game.move_due)}
    text = _("Your game against %(name)s is waiting for you. Your move is due by %(when)s.")
    where = _("Open the link in the browser that you play in. Any other does not know your seat.")
    return Letter(_("Your move against %(name)s") % names, f"{text % names}\n\n{where}", path)


def _due_soon(mail: Mail) -> Letter | None:
    entrant = mail.subscription.entrant
    assert entrant
    event = entrant.event
    deadline = deadlines.near_deadline(event, mail.about)
    if deadline is None or entrant not in deadlines.players_facing(event, deadline):
        return None
    due = deadlines.tables_due(event, deadline)
    games = [lines.versus(table.a, table.b) for table in due if table.side_of(entrant)]
    text = "\n".join([deadlines.sentence(event, deadline), *games])
    return Letter(_("Due soon"), text, _my_page(entrant))


def _confirm_result(mail: Mail) -> Letter | None:
    entrant = mail.subscription.entrant
    assert entrant
    table = deadlines.tables_of_player(entrant).filter(pk=mail.about, result=None).first()
    report = _to_confirm(table, entrant) if table and entrant.event.player_reports else None
    if table is None or report is None:
        return None
    text = _("This result has been reported for your game. Confirm it, or report another.")
    result = lines.slip_line(table, report.slip)
    return Letter(_("Confirm this result"), f"{text}\n\n{result}", _my_page(entrant))


def _to_confirm(table: Table, entrant: Entrant) -> Report | None:
    reports = {report.side: report for report in table.reports.all()}
    mine, recorded = reports.pop(table.side_of(entrant), None), reports.pop(Report.GAME, None)
    theirs = next(iter(reports.values()), None)
    return theirs or (recorded if recorded and recorded.decisive and not mine else None)


def _my_page(entrant: Entrant) -> str:
    return reverse("events:me", args=[entrant.event.slug])


_WORDINGS: dict[Kind, Callable[[Mail], Letter | None]] = {
    Kind.CONFIRM_ADDRESS: _confirm_address,
    Kind.YOUR_MOVE: _your_move,
    Kind.DUE_SOON: _due_soon,
    Kind.CONFIRM_RESULT: _confirm_result,
}
