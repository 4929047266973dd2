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
from runewars_core.engine import scribe
from runewars_core.engine.errors import Refused, Stale
from runewars_core.engine.game import Game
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


class StopAsking(Entry, frozen=True):
    topic: str
    stop: bool = True


class ClaimAbandoned(Entry, frozen=True):
    pass


class Restart(Entry, frozen=True):
    pass


Account = Reveal | Outcome | EndRound | Checkpoint | Adjustment
AnyEntry = Commands | Account | StopAsking | ClaimAbandoned | Restart


def enter(access: Access, key: UUID, entry: AnyEntry) -> None:
    match entry:
        case Commands():
            services.submit(access=access, key=key, commands=entry.commands)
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
        return [*proposed, cmd.Adjust(entry.changes, entry.note)]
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
            stays = scribe.propose(game).game.board.round == entry.round
            return [*(proposed if stays else ()), cmd.Checkpoint(entry.changes)]
