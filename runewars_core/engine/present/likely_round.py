"""A round between two checkpoints as the review page offers it: each unit's likely moves."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

import msgspec

from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.history import log
from runewars_core.engine.inferred import MOST_MOVES, InferredMove, InferredMoves
from runewars_core.engine.present.drawing.action_marks import RecentAction, inferred_action
from runewars_core.engine.present.narration import Chip
from runewars_core.engine.present.narration.inferred import inferred_words
from runewars_core.engine.present.narration.narrator import Teller
from runewars_core.engine.present.narration.rounds import order_chips
from runewars_core.engine.reconstruct import Guess, LikelyMoves
from runewars_core.engine.text import _
from runewars_core.engine.value import Value
from runewars_core.engine.view import SeenEntry


class CheckpointedRound(NamedTuple):
    entry: SeenEntry  # its checkpoint
    before: Board
    after: Board

    @property
    def accepted(self) -> dict[str, InferredMoves]:
        found = [e.inferred for e in self.entry.events if isinstance(e, ev.MovesInferred)]
        return {inferred.unit: inferred for inferred in found}


class Offer(Value, frozen=True):
    id: str
    words: str
    chips: tuple[Chip, ...]
    action: RecentAction


class UnitOffers(Value, frozen=True):
    unit: str
    accepted: bool
    sure: bool
    offers: tuple[Offer, ...]  # the accepted or the likeliest first


def checkpointed_round(entries: Sequence[SeenEntry], number: int) -> CheckpointedRound | None:
    """None for set-up, and for a round that no checkpoint ends."""
    kept = log.not_undone(entries)
    for index, entry in enumerate(kept):
        if number and index and ev.CheckpointRecorded(number) in entry.events:
            before = log.fold(kept[:index])
            return CheckpointedRound(entry, before, log.folded(before, entry))
    return None


def offer_id(inferred: InferredMoves) -> str:
    """From its content, so that a page that is out of date cannot accept something else."""
    return sha256(msgspec.json.encode(inferred)).hexdigest()[:16]


def candidates(
    played: CheckpointedRound, likely: Mapping[str, LikelyMoves]
) -> dict[str, list[InferredMoves]]:
    """By unit, in order of activation: what is accepted, the guesses, and last "not known"."""
    accepted, found = played.accepted, {}
    for key in dict.fromkeys([*likely, *accepted]):
        unit, end = played.before.units[key], played.after.units[key].pose
        # A unit whose activation is on record needs no guess.
        if unit.activated or unit.pose is None or end is None:
            continue
        unknown = InferredMoves(key, unit.pose, end)
        guesses = [likely[key], *likely[key].alternatives] if key in likely else []
        listed = [accepted[key]] if key in accepted else []
        listed += [_as_inferred(unknown, guess) for guess in guesses]
        found[key] = list(dict.fromkeys([*listed, unknown]))
    return found


def _as_inferred(unknown: InferredMoves, guess: Guess) -> InferredMoves:
    if len(guess.moves) > MOST_MOVES or all(move.how == "place" for move in guess.moves):
        return unknown
    moves = [
        InferredMove(m.pose, m.how, m.template, min(1.0, m.fraction), m.charge, m.terrain)
        for m in guess.moves
    ]
    return msgspec.structs.replace(unknown, moves=tuple(moves), order=guess.order)


def offers_of(
    played: CheckpointedRound, likely: Mapping[str, LikelyMoves], *, alternatives: bool
) -> list[UnitOffers]:
    tell, accepted = Teller(played.before, ("", "")), played.accepted

    def offer(inferred: InferredMoves) -> Offer:
        word = _("inferred") if inferred == accepted.get(inferred.unit) else _("likely")
        return Offer(
            offer_id(inferred),
            inferred_words(tell, inferred),
            tuple(order_chips(inferred.order)) if inferred.order else (),
            inferred_action(played.before, inferred, word),
        )

    return [
        UnitOffers(
            key,
            key in accepted,
            key in likely and likely[key].sure,
            tuple(map(offer, listed if alternatives else listed[:1])),
        )
        for key, listed in candidates(played, likely).items()
    ]
