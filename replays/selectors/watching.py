"""One game, as one visitor may see it."""

import math
from bisect import bisect_right
from datetime import datetime
from typing import Literal, NamedTuple, get_args

from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from replays import store
from replays.access import Access
from replays.models import Seat, StoredGame
from runewars_core.engine import gamefile, view
from runewars_core.engine.board import Ending
from runewars_core.engine.catalogue.model import ObjectiveCard
from runewars_core.engine.decisions import Decision
from runewars_core.engine.game import Game
from runewars_core.engine.rules.score import totals
from runewars_core.site.refusals import Forbidden, NotFound

Viewpoint = Literal["own", "spectator", "all", 0, 1]
VIEWPOINTS: dict[str, Viewpoint] = {str(side): side for side in get_args(Viewpoint)}


class GameResult(NamedTuple):
    """By seat. The scores include the objective tokens' value."""

    scores: tuple[int, int]
    objective_tokens: tuple[int, int]
    winner: int | None
    ending: Ending
    objective: ObjectiveCard | None  # as this game had it


class RunningScore(NamedTuple):
    scores: tuple[int, int]
    round: int
    over: bool


class _Watched(Game):
    """Asks the rules nothing: a file's work in progress may be anything, and must still play."""

    @property
    def decisions(self) -> tuple[Decision, ...]:
        return ()


def visible_length(access: Access) -> int:
    """How many entries the visitor may see by now."""
    if not access.delay:
        return access.game.length
    until = (timezone.now().timestamp() - access.delay) * 1000
    return max(1, bisect_right(store.load(access.game).entries, until, key=lambda e: e.time))


def seconds_until_more(access: Access) -> float | None:
    """When the delay lets the visitor see the next entry. None: there is none."""
    length = visible_length(access)
    if length == access.game.length:
        return None
    due = store.load(access.game).entries[length].time / 1000 + access.delay
    return due - timezone.now().timestamp()


def _visible(access: Access, at: int | None = None) -> Game:
    length = visible_length(access)
    if at is not None and not 0 <= at <= length:
        message = _("There is no entry %(at)d: the game has %(length)d.")
        raise NotFound(message % {"at": at, "length": length})
    battle = store.load(access.game)
    wanted = length if at is None else at
    return battle if wanted == len(battle.entries) else battle.at(wanted)


def view_of(access: Access, at: int | None = None) -> view.View:
    """Now, or after an earlier entry. Decisions are only ever those open now."""
    game, battle = access.game, _visible(access, at)
    if game.finished or game.uploaded:
        battle = _Watched(battle.entries, battle.board)
    seen = view.view(battle, access.seat)
    return seen if seen.sequence == game.length else replace(seen, decisions=())


def running_score(access: Access) -> RunningScore:
    battle = _visible(access)
    return RunningScore(totals(battle.board), battle.board.round, battle.finished)


def entries_of(access: Access, after: int = 0, side: Viewpoint = "own") -> list[view.SeenEntry]:
    """A game that is over can be watched from either side, or with all orders showing."""
    if side not in ("own", "spectator", *access.seats) and not access.game.finished:
        raise Forbidden(_("Orders stay secret until the game is over."))
    viewer = access.seat if side == "own" else side if isinstance(side, int) else None
    entries = store.load(access.game).entries[max(0, after) : visible_length(access)]
    return view.seen_entries(entries, viewer, all_orders=side == "all")


def export_of(access: Access) -> bytes:
    """The game file. An unfinished game stops before any order that is still secret."""
    game = access.game
    length = len(view.exportable(_visible(access)))
    first, second = (seat.label if seat.name or seat.bot else "" for seat in game.both_seats)
    header = gamefile.Header(title=game.title, players=(first, second), simulated=game.simulated)
    return gamefile.write_lines(store.lines(game, last=length), header)


def result_of(game: StoredGame) -> GameResult | None:
    board = store.load(game).board if game.finished else None
    if board is None or board.result is None:
        return None
    result, card = board.result, board.catalogue.objectives.get(game.objective)
    return GameResult(result.scores, board.objective_tokens, result.winner, result.ending, card)


def invitations(access: Access) -> list[Seat]:
    """The empty seats that this visitor may invite someone to."""
    game = access.game
    if game.finished or game.uploaded or not (access.seats or access.manages):
        return []
    return [seat for seat in game.both_seats if not seat.claimed and not seat.bot]


def needs_restart(access: Access) -> bool:
    """Whether an upgrade has left an activation that cannot go on."""
    game = access.game
    return not (game.finished or game.uploaded or store.load(game).resumable)


def _late_seat(game: StoredGame) -> int | None:
    """The person whose time is running: the only one who owes an answer, to another person."""
    if game.finished or game.at_table or game.uploaded:
        return None
    owing = {d.seat for d in store.load(game).decisions if not d.answered}
    if len(owing) != 1 or not game.seat(late := owing.pop()).claimed:
        return None
    return late


def move_due(access: Access) -> datetime | None:
    """When the time for the move now owed runs out. It is for the players and their judges."""
    game = access.game
    opposed = all(seat.claimed for seat in game.both_seats) and len(access.seats) < 2
    if opposed and (access.seats or access.judge) and _late_seat(game) is not None:
        return game.move_due
    return None


def abandon_wait(access: Access) -> int | None:
    """Seconds until the visitor may end the game as abandoned. None: they are not kept waiting."""
    if len(access.seats) != 1 or _late_seat(access.game) != 1 - access.seats[0]:
        return None
    return max(0, math.ceil((access.game.move_due - timezone.now()).total_seconds()))


def is_thinking(access: Access) -> bool:
    return access.game.thinking_since is not None and not access.delay
