"""Amending a stored game that was recorded in person."""

from collections.abc import Callable, Container
from uuid import UUID

from django.utils.translation import gettext as _
from msgspec import Struct

from replays import store
from replays.access import Access, site_access
from replays.models import StoredGame
from replays.services.playing import append, require_player
from runewars_core.engine.board import Result
from runewars_core.engine.game import Game
from runewars_core.engine.history import log
from runewars_core.engine.present.amendment_notices import ConflictNotice, conflict_notices
from runewars_core.engine.tabletop import mending
from runewars_core.engine.tabletop.mender import BY_HAND
from runewars_core.site.refusals import Conflict


class Amended(Struct):
    """The entries from `first` to `last` were appended."""

    first: int
    last: int
    repeated: bool
    conflicts: list[ConflictNotice]


def amend(
    *,
    access: Access,
    key: UUID,
    edit: mending.AnyEdit | Callable[[Game], mending.AnyEdit],
    seen: int | None = None,
) -> Amended:
    """`seen` is how many entries the sender knew of. A function `edit` may be called twice."""
    game = access.game

    def play(battle: Game) -> Game:
        if seen not in (None, len(battle.entries)):
            raise Conflict(_("The game has changed meanwhile, so nothing was amended."))
        seat = next(iter(access.held or access.seats), None)
        mended = mending.amend(battle, seat, edit(battle) if callable(edit) else edit)
        if game.event_label and battle.finished and mended.board.result != battle.board.result:
            raise Conflict(_("An event's result is corrected at its table, not in the game."))
        return mended

    require_player(access)
    first, last, repeated = append(access, key, play, amending=True)
    return Amended(first, last, repeated, conflict_notices(store.load(game).entries[:last], first))


def replace_typed_result(*, game: StoredGame, outdated: Container[Result], result: Result) -> None:
    """Amend a result that was entered by hand, if it is one of those. A scored one stands."""

    def play(battle: Game) -> Game:
        typed = BY_HAND in log.not_undone(battle.entries)[-1].events
        if typed and battle.board.result != result and battle.board.result in outdated:
            return mending.amend(battle, None, mending.CorrectResult(result))
        return battle

    append(site_access(game), None, play, amending=True)
