"""What the playing page sends.

While it is in touch with the server it sends commands. During a dropout a recorder cannot be
asked the engine's questions, so the page sends short accounts, which are filled in on arrival.
"""

from functools import partial
from uuid import UUID

from django.utils.translation import gettext as _

from replays import services
from replays.access import Access
from runewars_core.engine import commands as cmd
from runewars_core.engine.errors import Refused, Stale
from runewars_core.engine.game import Game
from runewars_core.engine.tabletop import scribe
from runewars_core.engine.unit import Order
from runewars_core.engine.value import Value, tag_of


class Entry(Value, frozen=True, tag_field="entry", tag=tag_of):
    pass


class Commands(Entry, frozen=True):
    commands: tuple[cmd.AnyCommand, ...]


class Reveal(Entry, frozen=True):
    unit: str
    order: Order


class Outcome(Entry, frozen=True):
    account: scribe.Account


class EndRound(Entry, frozen=True):
    round: int


class Checkpoint(Entry, frozen=True):
    """Names its round, so that two phones cannot end it twice. Set-up is round 0."""

    round: int
    changes: cmd.Changes = ()


class Adjustment(Entry, frozen=True):
    changes: cmd.Changes
    note: cmd.Note = ""
    midway: bool = False  # an account of the activation under way is still to come


class TakeBack(Entry, frozen=True):
    """Names what it undoes: an entry by its retry key, or else the moment to go back to."""

    sent_with: UUID | None = None
    to: int = 0


class StopAsking(Entry, frozen=True):
    topic: str
    stop: bool = True


class ClaimAbandoned(Entry, frozen=True):
    pass


class Restart(Entry, frozen=True):
    pass


Account = Reveal | Outcome | EndRound | Checkpoint | Adjustment
AnyEntry = Commands | Account | TakeBack | StopAsking | ClaimAbandoned | Restart


def enter(access: Access, key: UUID, entry: AnyEntry) -> None:
    match entry:
        case Commands():
            services.submit(access=access, key=key, commands=entry.commands)
        case TakeBack():
            services.take_back(access=access, key=key, sent_with=entry.sent_with, to=entry.to)
        case StopAsking():
            services.set_muted(access=access, topic=entry.topic, muted=entry.stop)
        case ClaimAbandoned():
            services.end_abandoned(access=access, key=key)
        case Restart():
            services.restart(access=access, key=key)
        case Adjustment() if not access.seats:  # a judge, who is shown no proposal
            services.submit(
                access=access, key=key, commands=[cmd.Adjust(entry.changes, entry.note)]
            )
        case _:
            services.submit(access=access, key=key, commands=partial(_filled_in, entry))


def _filled_in(entry: Account, game: Game) -> list[cmd.AnyCommand]:
    at_table = game.board.mode == "table"
    # Changes by hand were made on the board as proposed, so they accept the proposal.
    proposed = [answer for _asked, answer in scribe.propose(game).steps] if at_table else []
    if isinstance(entry, Adjustment):
        return [*(() if entry.midway else proposed), cmd.Adjust(entry.changes, entry.note)]
    if not at_table:
        raise Refused("GAME-8", _("That is only for a game recorded at a real table."))
    match entry:
        case Reveal():
            return scribe.reveal_next(game, entry.unit, entry.order)
        case Outcome():
            return scribe.finish_activation(game, entry.account)
        case EndRound():
            return scribe.end_round(game, entry.round)
        case Checkpoint():
            if entry.round != game.board.round:
                message = _(
                    "This checkpoint is for round %(meant)d, but the game is in round %(now)d."
                )
                raise Stale("GAME-8", message % {"meant": entry.round, "now": game.board.round})
            # The checkpoint ends the round, so a proposal stops short of doing that.
            after = scribe.propose(game).game
            stays = after.board.round == entry.round and not after.finished
            return [*(proposed if stays else proposed[:-1]), cmd.Checkpoint(entry.changes)]
