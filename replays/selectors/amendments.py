"""A game's amendments, and where they have moved its moments."""

from collections.abc import Callable
from uuid import UUID, uuid5

from replays import store
from replays.access import Access
from replays.selectors.watching import visible_length
from runewars_core.engine.history import amendments
from runewars_core.engine.present.amendment_notices import AmendmentNotice, amendment_notices


def may_amend(access: Access) -> bool:
    game = access.game
    return game.at_table and not game.uploaded and bool(access.seats or access.judge)


def was_sent(access: Access, key: UUID) -> bool:
    return store.sent_with(access.game, uuid5(key, access.scope)) is not None


def moment_now(access: Access) -> Callable[[int], int]:
    """Where the mended story has the moment after an entry, for what is pinned to it."""
    return amendments.moment_now(store.load(access.game).entries[: visible_length(access)])


def amendments_of(access: Access) -> list[AmendmentNotice]:
    entries = store.load(access.game).entries[: visible_length(access)]
    return amendment_notices(entries, access.game.names)
