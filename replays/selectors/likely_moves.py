"""A round's likely moves. Working them out is costly, so it is done once for everyone."""

from collections.abc import Callable
from hashlib import sha256
from threading import Lock

import msgspec
from django.core.cache import cache

from replays.access import Access
from replays.selectors.watching import entries_of
from runewars_core import __version__
from runewars_core.engine.present.likely_round import CheckpointedRound, checkpointed_round
from runewars_core.engine.reconstruct import LikelyMoves, likely_moves

KEPT_SECONDS = 7 * 86_400
_inferring = Lock()  # so that visitors who arrive together wait for one answer


def round_of(access: Access, number: int) -> CheckpointedRound | None:
    """As a spectator sees it, whoever asks, so that no guess can rest on a hidden dial."""
    return checkpointed_round(entries_of(access, side="spectator"), number)


def likely_moves_of(
    played: CheckpointedRound, before_inferring: Callable[[], None]
) -> dict[str, LikelyMoves]:
    """Kept under the two boards, which accepting a move or mending another round leaves alone."""
    boards = msgspec.json.encode((__version__, played.before, played.after))
    key = f"likely:{sha256(boards).hexdigest()}"
    kept = cache.get(key)
    if kept is None:
        before_inferring()
        with _inferring:
            kept = cache.get(key)
            if kept is None:
                kept = msgspec.json.encode(likely_moves(played.before, played.after))
                cache.set(key, kept, KEPT_SECONDS)
    return msgspec.json.decode(kept, type=dict[str, LikelyMoves])
