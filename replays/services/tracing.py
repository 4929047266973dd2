"""Tying a photo to the mat, and saving the checkpoint that was traced from it."""

from collections.abc import Sequence
from functools import partial
from uuid import UUID

from replays import store
from replays.access import Access
from replays.models import Photo
from replays.photos import worker
from replays.selectors import earlier_marked
from replays.selectors.tracing import image_of, require_tracer
from replays.services.amending import Amended, amend
from replays.services.photos import require_photographer
from runewars_core.engine import commands as cmd
from runewars_core.engine.geometry import Point
from runewars_core.engine.tabletop import photo_marks, tracing


def mark_photo(
    *, access: Access, photo: Photo, marks: Sequence[photo_marks.Mark], turn: bool = False
) -> None:
    """With `turn`, the photo then lies the next way round."""
    require_photographer(access)
    photo_marks.require_view(marks)
    if turn:
        marks = photo_marks.turned(marks, store.load(access.game).board.setup.area)
    photo.marks = [[round(value, 5) + 0.0 for value in mark] for mark in marks]
    Photo.objects.filter(pk=photo.pk).update(marks=photo.marks)
    worker.announce(photo)


def mark_corners(*, access: Access, photo: Photo, corners: Sequence[Point]) -> None:
    """The mat's corners, in any order.

    It is taken to be seen from the visitor's own side, unless an earlier photo shows otherwise.
    """
    require_photographer(access)
    area, near = store.load(access.game).board.setup.area, next(iter(access.held), 0)
    marks = photo_marks.corner_marks(corners, (photo.width, photo.height), area, near)
    if earlier := earlier_marked(access, photo):
        pictures = image_of(photo, thumbnail=True), image_of(earlier, thumbnail=True)
        marks = photo_marks.turned_to_match(pictures[0], marks, area, pictures[1], earlier.marks)
    mark_photo(access=access, photo=photo, marks=marks)


def trace_round(
    *, access: Access, key: UUID, round: int, changes: Sequence[cmd.AnyChange]
) -> Amended:
    """Make the round's checkpoint, or replace it."""
    require_tracer(access)
    edit = partial(tracing.checkpoint_edit, round=round, changes=changes)
    return amend(access=access, key=key, edit=edit)
