"""Who sits where: invitations, private links and names."""

from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from replays.access import Access
from replays.models import Seat, StoredGame
from replays.services import renders
from replays.services.battle_reports import release_reports
from replays.services.locking import lock
from replays.services.notes import release_notes
from replays.services.turns import announce_turn
from runewars_core.engine.board import SEATS
from runewars_core.site import live
from runewars_core.site.models import User
from runewars_core.site.refusals import Conflict, Forbidden, NotFound


def invited_seat(game: StoredGame, invitation: str) -> Seat:
    for seat in game.seats.filter(bot=""):
        if constant_time_compare(invitation, seat.invitation) and not (
            game.hidden or game.uploaded
        ):
            return seat
    raise NotFound(_("This link no longer works. Ask for a new one."))


@transaction.atomic
def claim_seat(
    *, game: StoredGame, invitation: str, key: UUID, user: User | None, name: str
) -> Seat:
    """Take up an invitation. Only the caller ever learns the seat's private link."""
    lock(game)
    seat = invited_seat(game, invitation)
    if seat.claimed and seat.last_key != key:
        raise Conflict(_("Someone has already taken this seat."))
    if not seat.claimed:
        seat.claimed, seat.last_key, seat.user = True, key, user
        seat.name = name.strip() or seat.name or str(user or "")
        _save(game, seat)
        # The wait before a game counts as abandoned starts now.
        game.played_at, game.seconds_used_0, game.seconds_used_1 = timezone.now(), 0, 0
        game.save(update_fields=["played_at", "seconds_used_0", "seconds_used_1"])
        announce_turn(game, [number for number in game.awaited if number != seat.number])
    return seat


@transaction.atomic
def hand_out_seat(*, seat: Seat, key: UUID, user: User | None) -> Seat:
    """Give an event's player their seat. While it has dials to hide, that happens only once.

    Staff know their players' links to the event. If that link opened the seat any number of
    times, they could look at the dials unnoticed.
    """
    game = seat.game
    lock(game)
    row = _numbered(game, seat.number)
    if game.at_table or game.finished or row.last_key == key:
        return row
    if row.last_key is not None:
        message = _(
            "This seat is already open on another device. Open the game's menu there, and "
            "choose “Go on from another device”. If you cannot, ask the event's staff to free "
            "the seat."
        )
        raise Conflict(message)
    row.last_key, row.user = key, user
    return _save(game, row)


@transaction.atomic
def keep_seats(*, access: Access) -> None:
    """Tie the seats that a visitor holds by link to their account, so that they follow it."""
    if access.user is None or not access.held:
        raise Forbidden(_("Only a player who is signed in can keep a seat in their account."))
    lock(access.game)
    for number in access.held:
        row = _numbered(access.game, number)
        if row.link_key != access.game.seat(number).link_key:
            raise NotFound(_("This link no longer works. Ask for a new one."))
        if row.user_id not in (None, access.user.pk):
            raise Conflict(_("This seat is already kept in another account."))
        Seat.objects.filter(pk=row.pk).update(user=access.user)
    access.game.forget_seats()


@transaction.atomic
def rename_seat(*, access: Access, seat: int, name: str) -> Seat:
    """An empty name erases it. The log and its hashes hold no name, so they do not change."""
    if seat not in access.seats or access.game.event_label:
        access.require_manager()
    lock(access.game)
    row = _numbered(access.game, seat)
    if row.name != name.strip():
        row.name = name.strip()
        _save(access.game, row)
        renders.redraw(access.game)
    return row


@transaction.atomic
def reset_link(*, access: Access, seat: int, key: UUID) -> Seat:
    """Revoke a seat's links. Its holder keeps it by a new one; anyone else empties it.

    A player can never empty the opponent's seat while there are dials to be seen from it.
    """
    game = access.game
    lock(game)
    row = _numbered(game, seat)
    if row.bot or game.uploaded:
        raise Conflict(_("This seat has no link."))
    if seat not in access.held:
        access.require_manager()
        if row.claimed and not access.judge and not game.finished and not game.at_table:
            raise Forbidden(_("While the game goes on, only a judge can empty someone's seat."))
    if row.last_key != key:
        row.link_key, row.last_key = uuid4(), key
        if seat not in access.held:
            row.claimed, row.user, row.host = False, None, False
            row.muted, row.standing, row.answered_for = [], {}, []
            release_notes(game, seat)
            release_reports(game, seat)
    return _save(game, row)


def _numbered(game: StoredGame, number: int) -> Seat:
    if number not in SEATS:
        raise NotFound(_("A game has seats 0 and 1."))
    return game.seats.get(number=number)


def _save(game: StoredGame, seat: Seat) -> Seat:
    seat.clean_fields()
    seat.save()
    game.forget_seats()
    live.publish(game.channel)
    return seat
