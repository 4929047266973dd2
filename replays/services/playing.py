"""Playing a stored game."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID, uuid5

from django.db import transaction
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from replays import signals, store
from replays.access import Access
from replays.models import Seat, StoredGame
from replays.selectors import abandon_wait
from replays.selectors.playing import undo_points
from replays.services.automatic_answers import auto_answered
from replays.services.locking import lock, record
from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine import view
from runewars_core.engine.errors import Refused, Stale
from runewars_core.engine.game import Game
from runewars_core.engine.history import log
from runewars_core.site import live
from runewars_core.site.refusals import Conflict, Forbidden, Invalid, Refusal

MOST_COMMANDS = 200
MOST_MUTED = 200


class EntryRange(NamedTuple):
    """The entries from `first` to `last`; none if `last` is the lower."""

    first: int
    last: int
    repeated: bool = False  # the key had been used, and these are from that time


class Previewed(Struct):
    commands: list[cmd.AnyCommand]  # submit these to make it so
    entries: list[view.SeenEntry]
    view: view.View


def submit(
    *,
    access: Access,
    key: UUID,
    commands: Sequence[cmd.AnyCommand] | Callable[[Game], Sequence[cmd.AnyCommand]],
    accept: bool = False,
    roll: bool = False,
) -> EntryRange:
    """Play the commands in order, all or none, and then whatever needs no person.

    An answer that names no decision is for the one then open. With `accept`, the sender takes
    what the engine proposes for the rest of the activation. At a table, only `roll` makes the
    server roll. `commands` may be a function of the game as it stands, and may be called twice.
    """
    game = access.game

    def play(battle: Game) -> Game:
        rolling = roll or not game.at_table
        for index, command in enumerate(commands(battle) if callable(commands) else commands):
            if index and isinstance(command, cmd.Answer) and not command.decision:
                battle = auto_answered(battle, game.both_seats, roll=not game.at_table)
            battle = _play(access, battle, command)
        taking = access.seats if accept else ()
        return auto_answered(battle, game.both_seats, roll=rolling, accept=taking)

    require_player(access, () if callable(commands) else commands)
    return append(access, key, play)


def require_player(access: Access, commands: Sequence[cmd.AnyCommand] = ()) -> None:
    if access.game.uploaded:
        raise Forbidden(_("An uploaded game cannot be played on. Branch from it instead."))
    access.require_player_or_judge()
    if len(commands) > MOST_COMMANDS:
        raise Invalid(_("Send at most %(most)d commands at once.") % {"most": MOST_COMMANDS})


def append(
    access: Access, key: UUID | None, play: Callable[[Game], Game], *, amending: bool = False
) -> EntryRange:
    """The rules and the bots run before the lock is taken, and again only if someone was faster."""
    while (played := _try_append(access, key, play, amending)) is None:
        pass
    return played


def _try_append(
    access: Access, key: UUID | None, play: Callable[[Game], Game], amending: bool
) -> EntryRange | None:
    """None: someone was faster, and online that means thinking again, never under the lock."""
    game, key = access.game, key and uuid5(key, access.scope)
    length = game.length
    try:
        battle: Game | None = play(store.load(game))
    except (Refused, Refusal):  # perhaps only because this is a retry
        battle = None
    with transaction.atomic():
        lock(game)
        if key and (earlier := store.sent_with(game, key)):
            live.publish(game.channel)  # The first process may have died before it could.
            return EntryRange(earlier.sequence, earlier.through or earlier.sequence, repeated=True)
        if game.length != length and not game.at_table:
            game.forget_seats()
            return None
        if battle is None or game.length != length:
            battle = play(store.load(game))
        played = EntryRange(game.length + 1, len(battle.entries))
        if played.last >= played.first:
            record(game, battle, key=key, amending=amending)
        return played


def _play(access: Access, battle: Game, command: cmd.AnyCommand) -> Game:
    at_table = battle.board.mode == "table"
    if isinstance(command, cmd.Draw):
        if not at_table:
            raise Refused("GAME-8", _("Online, only the server rolls and draws."))
        command = replace(command, typed=True)  # whatever the sender says, it was not our roll
    if isinstance(command, cmd.PlayOnline):
        raise Refused("GAME-8", _("Branch from a recorded game to play on from it online."))
    if isinstance(command, cmd.KeepOutcome | cmd.HoldRound | cmd.HoldResult):
        raise Refused("GAME-8", _("That command is not yours to give."))
    if isinstance(command, cmd.Undo) and not command.to:
        command = cmd.Undo(next(undo_points(access, battle), 0))
    own = [d for d in battle.decisions if at_table or d.seat in access.seats]
    if not isinstance(command, cmd.Answer):
        return battle.play(access.seat, command)
    if not command.decision:
        if not own:
            raise Stale("GAME-8", _("No decision is waiting for you."))
        command = replace(command, decision=own[0].id)
    asked = [d.seat for d in own if d.id == command.decision and access.seats]
    return battle.play(asked[0] if asked else access.seat, command)


def take_back(
    *, access: Access, key: UUID, sent_with: UUID | None = None, to: int = 0
) -> EntryRange:
    """Undo one submission and no other: the one sent with a key, or the one that follows `to`.

    An undo that has waited on a phone must not take back what someone else has recorded since.
    """

    def undo(battle: Game) -> list[cmd.AnyCommand]:
        point = next(undo_points(access, battle), 0)
        meant = point == to
        if sent_with:
            first = store.sent_with(access.game, uuid5(sent_with, access.scope))
            if first is None:  # it was refused, or changed nothing
                return []
            since = next(
                (e.sequence for e in log.not_undone(battle.entries) if e.sequence > point), 0
            )
            meant = first.sequence <= since <= (first.through or first.sequence)
        if not meant:
            raise Stale("GAME-8", _("The game has changed since, so nothing was taken back."))
        return [cmd.Undo(point)]

    return submit(access=access, key=key, commands=undo)


def preview(
    *, access: Access, commands: Sequence[cmd.AnyCommand], accept: bool = False
) -> Previewed:
    """What the commands would do. Nothing is saved or rolled."""
    require_player(access, commands)
    game, viewer = access.game, access.seat
    before = battle = store.load(game)
    online = not game.at_table
    for index, command in enumerate(commands):
        if online:
            _require_harmless(battle, command)
        if index and isinstance(command, cmd.Answer) and not command.decision and not online:
            battle = auto_answered(battle, game.both_seats, roll=False)
        battle = _play(access, battle, command)
    if not online:
        battle = auto_answered(battle, game.both_seats, roll=False, accept=access.seats * accept)
    fresh = battle.entries[len(before.entries) :]
    seen = replace(view.view(battle, viewer), final_hash="")
    if online:
        if any(isinstance(event, ev.OrderRevealed) for entry in fresh for event in entry.events):
            raise _no_preview()
        # Who would act next depends on the dials, and an ending would show them all.
        decisions = () if battle.entries[-1].at_rest else seen.decisions
        board = view.seen_board(battle.board, viewer)
        seen = replace(seen, board=board, decisions=decisions, waiting=())
    entries = view.seen_entries(fresh, viewer)
    return Previewed([entry.command for entry in entries if entry.command], entries, seen)


def _require_harmless(battle: Game, command: cmd.AnyCommand) -> None:
    if not battle.board.setup.settings.path_previews and battle.board.phase != "setup":
        raise Refused("Q25", _("Previews are off in this game."))
    if not isinstance(command, cmd.Answer) or battle.entries[-1].at_rest:
        raise _no_preview()
    if any(decision.request for decision in battle.decisions):
        raise _no_preview()


def _no_preview() -> Refused:
    return Refused("GAME-2", _("That cannot be previewed: it could tell of a hidden order."))


def set_muted(*, access: Access, topic: str, muted: bool = True) -> list[str]:
    """Always decline an optional effect, or be asked again. Returns the topics now muted."""
    if not access.seats:
        raise Forbidden(_("Only its players and judges may play in this game."))
    game, topics = access.game, set(topic.split(", "))
    with transaction.atomic():
        lock(game)
        for seat in Seat.objects.filter(game=game, number__in=access.seats):
            now = sorted({*seat.muted} | topics if muted else {*seat.muted} - topics)
            if len(now) > MOST_MUTED or not 0 < len(topic) <= 500:
                raise Invalid(_("That is not something the site asks about."), field="topic")
            game.seat(seat.number).muted = seat.muted = now
            seat.save(update_fields=["muted"])
    if muted and not game.uploaded:
        carry_on(access)
    return list(game.seat(access.seats[0]).muted)


def carry_on(access: Access) -> None:
    """Play whatever no longer needs a person, now that a player has left other answers."""
    game = access.game
    append(access, None, lambda now: auto_answered(now, game.both_seats, roll=not game.at_table))


def end_abandoned(*, access: Access, key: UUID) -> EntryRange:
    """The opponent forfeits, having kept the game waiting too long."""

    def play(battle: Game) -> Game:
        wait = abandon_wait(access)
        if wait is None:
            raise Conflict(_("The game is not waiting for your opponent."))
        if wait:
            left = timeuntil(timezone.now() + timedelta(seconds=wait + 60))
            message = _("Your opponent still has %(time)s to answer.") % {"time": left}
            raise Conflict(message, details={"seconds": wait})
        return battle.play(None, cmd.Forfeit(1 - access.seats[0]))

    require_player(access)
    return append(access, key, play)


def restart(*, access: Access, key: UUID) -> EntryRange:
    """Begin again an activation that an upgrade of the rules has left unreadable."""
    game = access.game

    def play(battle: Game) -> Game:
        if battle.resumable:
            raise Conflict(_("This game can go on as it is."))
        return auto_answered(battle.restarted(), game.both_seats, roll=not game.at_table)

    require_player(access)
    return append(access, key, play)


@transaction.atomic
def offer_result(*, access: Access) -> None:
    """Offer the result to the game's event again. The game's end does so by itself."""
    game: StoredGame = access.game
    if not access.seats:
        access.require_manager()
    lock(game)
    if not game.finished:
        raise Conflict(_("The game is not over yet."))
    signals.result_changed.send(StoredGame, game=game)
    live.publish(game.channel)
