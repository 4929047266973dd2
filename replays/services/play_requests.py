"""What the playing page sends.

While it is in touch with the server it sends commands. During a dropout a recorder cannot be
asked the engine's questions, so the page sends short accounts, which are filled in on arrival.
"""

from functools import partial
from uuid import UUID, uuid5

from django.utils.translation import gettext as _

from replays import store
from replays.access import Access
from replays.services import playing
from replays.services.amending import amend
from replays.services.standing_answers import leave_answers
from runewars_core.engine import commands as cmd
from runewars_core.engine.errors import Refused, Stale
from runewars_core.engine.game import Game
from runewars_core.engine.standing.model import Deployment, Plans
from runewars_core.engine.tabletop import scribe
from runewars_core.engine.tabletop.mending import UndoAmendment
from runewars_core.engine.unit import Order
from runewars_core.engine.value import Value, tag_of


class PlayRequest(Value, frozen=True, tag_field="entry", tag=tag_of):
    """Requests wait on phones through an upgrade, so their tags never change."""


class SendCommands(PlayRequest, frozen=True, tag="commands"):
    commands: tuple[cmd.AnyCommand, ...]


class RevealUnit(PlayRequest, frozen=True, tag="reveal"):
    unit: str
    order: Order


class FinishActivation(PlayRequest, frozen=True, tag="outcome"):
    account: scribe.Account


class EndRound(PlayRequest, frozen=True):
    round: int


class EnterCheckpoint(PlayRequest, frozen=True, tag="checkpoint"):
    """Names its round, so that two phones cannot end it twice. Set-up is round 0."""

    round: int
    changes: cmd.Changes = ()


class Adjustment(PlayRequest, frozen=True):
    changes: cmd.Changes
    note: cmd.Note = ""
    midway: bool = False  # an account of the activation under way is still to come


class TakeBack(PlayRequest, frozen=True):
    """Names what it undoes: a request by its retry key, or else the moment to go back to."""

    sent_with: UUID | None = None
    to: int = 0


class TakeBackAmendment(PlayRequest, frozen=True):
    amendment: int


class StopAsking(PlayRequest, frozen=True):
    topic: str
    stop: bool = True


class SayAhead(PlayRequest, frozen=True):
    """Plans that go with the `orders` are in place before those can set the round going."""

    plans: Plans | None = None
    deployment: Deployment | None = None
    orders: cmd.SetOrders | None = None


class ClaimAbandoned(PlayRequest, frozen=True):
    pass


class RestartActivation(PlayRequest, frozen=True, tag="restart"):
    pass


ShortAccount = RevealUnit | FinishActivation | EndRound | EnterCheckpoint | Adjustment
AnyPlayRequest = (
    SendCommands
    | ShortAccount
    | TakeBack
    | TakeBackAmendment
    | StopAsking
    | SayAhead
    | ClaimAbandoned
    | RestartActivation
)


def handle_request(*, access: Access, key: UUID, sent: AnyPlayRequest) -> None:
    match sent:
        case SendCommands():
            playing.submit(access=access, key=key, commands=sent.commands)
        case TakeBack():
            playing.take_back(access=access, key=key, sent_with=sent.sent_with, to=sent.to)
        case TakeBackAmendment():
            amend(access=access, key=key, edit=UndoAmendment(sent.amendment))
        case StopAsking():
            playing.set_muted(access=access, topic=sent.topic, muted=sent.stop)
        case SayAhead():
            _say_ahead(access, key, sent)
        case ClaimAbandoned():
            playing.end_abandoned(access=access, key=key)
        case RestartActivation():
            playing.restart(access=access, key=key)
        case Adjustment() if not access.seats:  # a judge, who is shown no proposal
            playing.submit(access=access, key=key, commands=[cmd.Adjust(sent.changes, sent.note)])
        case _:
            playing.submit(access=access, key=key, commands=partial(filled_in, sent))


def _say_ahead(access: Access, key: UUID, sent: SayAhead) -> None:
    """If it is sent again, the first time may have played the whole round, or ended the game."""
    if not (sent.orders and store.sent_with(access.game, uuid5(key, access.scope))):
        leave_answers(access=access, plans=sent.plans, deployment=sent.deployment)
    if sent.orders:
        playing.submit(access=access, key=key, commands=[sent.orders])


def filled_in(sent: ShortAccount, game: Game) -> list[cmd.AnyCommand]:
    at_table = game.board.mode == "table"
    # Changes by hand were made on the board as proposed, so they accept the proposal.
    proposed = [answer for _asked, answer in scribe.propose(game).steps] if at_table else []
    if isinstance(sent, Adjustment):
        return [*(() if sent.midway else proposed), cmd.Adjust(sent.changes, sent.note)]
    if not at_table:
        raise Refused("GAME-8", _("That is only for a game recorded at a real table."))
    match sent:
        case RevealUnit():
            return scribe.reveal_next(game, sent.unit, sent.order)
        case FinishActivation():
            return scribe.finish_activation(game, sent.account)
        case EndRound():
            return scribe.end_round(game, sent.round)
        case EnterCheckpoint():
            if sent.round != game.board.round:
                message = _(
                    "This checkpoint is for round %(meant)d, but the game is in round %(now)d."
                )
                raise Stale("GAME-8", message % {"meant": sent.round, "now": game.board.round})
            # The checkpoint ends the round, so a proposal stops short of doing that.
            after = scribe.propose(game).game
            stays = after.board.round == sent.round and not after.finished
            return [*(proposed if stays else proposed[:-1]), cmd.Checkpoint(sent.changes)]
