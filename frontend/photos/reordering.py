"""What each button that moves a photo does.

A button sends the rounds that it leads to, not a step, so sending it twice does no harm.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from replays.models import Photo
from runewars_core.engine.setup import ROUNDS
from runewars_core.site.refusals import Invalid


class Moves(NamedTuple):
    """Each is such as "12:3 14:2", ids and their new rounds, or empty if it cannot be done."""

    up: str
    down: str
    rest_earlier: str
    rest_later: str


def moves_of(photos: Sequence[Photo], index: int) -> Moves:
    """For one of the photos, which are in order."""
    rest = photos[index:]
    return Moves(
        up=_written(_step(photos, index, -1)),
        down=_written(_step(photos, index, 1)),
        rest_earlier=_written({photo.pk: photo.round - 1 for photo in rest}),
        rest_later=_written({photo.pk: photo.round + 1 for photo in rest}),
    )


def _step(photos: Sequence[Photo], index: int, step: int) -> dict[int, int]:
    """Change places with the neighbour or, if it shows the same round, move by one round."""
    photo = photos[index]
    other = photos[index + step] if 0 <= index + step < len(photos) else photo
    if other.round == photo.round:
        return {photo.pk: photo.round + step}
    return {photo.pk: other.round, other.pk: photo.round}


def _written(rounds: Mapping[int, int]) -> str:
    possible = all(0 <= round <= ROUNDS for round in rounds.values())
    return " ".join(f"{photo}:{round}" for photo, round in rounds.items()) if possible else ""


def read_move(text: str) -> dict[int, int]:
    pairs = [re.fullmatch(r"([0-9]{1,18}):([0-9]{1,2})", pair) for pair in text.split()]
    if not pairs or not all(pairs):
        raise Invalid(_("Choose a photo and a round."))
    return {int(pair[1]): int(pair[2]) for pair in pairs if pair}
