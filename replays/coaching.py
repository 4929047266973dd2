"""The coach's work on a stored game, and when it may be had."""

from collections.abc import Callable
from hashlib import sha256

from django.db.models import Exists, F, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from replays import store
from replays.models import CheckStatus, LogEntry, Seat, StoredGame
from runewars_core.engine.coach.findings import COACH_VERSION, Review
from runewars_core.engine.coach.mistakes import Effort
from runewars_core.engine.coach.review import require_reviewable, review
from runewars_core.engine.errors import Refused
from runewars_core.engine.verify import verify
from runewars_core.site.refusals import Conflict

EFFORT = Effort()
UNSOUND = (CheckStatus.FAILED, CheckStatus.NEWER_RULES)


def coach_key(game: StoredGame) -> str:
    """An amendment changes it, and so does a new coach."""
    return sha256(f"coach {COACH_VERSION} {game.length} {game.head}".encode()).hexdigest()


def copies_live_game() -> Exists:
    """For a query of games: whether each is a branch or a copy of one that is being played.

    It is if it holds that game's first entry of its own, which for a branch follows the shared
    start. Only an older game counts, or anyone could shut the coach off by playing on from a copy.
    """
    same_army = Seat.objects.filter(game=OuterRef(OuterRef("pk")), number=0).values("cards")
    own_line = LogEntry.objects.filter(game=OuterRef(OuterRef("pk")), sequence=OuterRef("sequence"))
    return Exists(
        LogEntry.objects.filter(
            game__finished=False,
            game__uploaded=False,
            game__created_at__lt=OuterRef("created_at"),
            game__seats__number=0,
            game__seats__cards=Subquery(same_army),
            sequence=Coalesce(F("game__origin_sequence"), 0) + 1,
            line=Subquery(own_line.values("line")),
        )
    )


def require_coachable(game: StoredGame) -> None:
    if not game.finished:
        raise Conflict(_("The coach reviews a game once it is over."))
    if StoredGame.objects.filter(copies_live_game(), pk=game.pk).exists():
        raise Conflict(
            _(
                "This is a copy of a game that is still being played. "
                "The coach waits until that one is over."
            )
        )
    if game.verdict in UNSOUND:
        raise Conflict(unsound())
    battle = store.load(game)
    try:
        require_reviewable(battle)
    except Refused as refusal:
        raise Conflict(refusal.message) from None


def unsound() -> str:
    return _("The coach cannot review a game that does not pass its check.")


def coach(game: StoredGame, progress: Callable[[float], None]) -> Review | None:
    """None for an uploaded game that turns out not to pass its check."""
    battle = store.load(game)
    trusted = game.verdict not in UNSOUND if game.verdict else not game.uploaded
    if trusted or verify(battle.entries, store.lines(game)).ok:
        return review(battle, EFFORT, progress)
    return None
