"""Straightened photos, and what tracing a round from its photo starts from."""

from io import BytesIO

from django.utils.translation import gettext as _
from PIL import Image

from replays import store
from replays.access import Access
from replays.models import Photo
from replays.selectors.photos import photo_bytes, ready_photos_of
from runewars_core.engine.board import Board
from runewars_core.engine.game import Game
from runewars_core.engine.geometry import Point
from runewars_core.engine.tabletop import photo_corners, photo_marks, tracing
from runewars_core.site.refusals import Conflict, NotFound


def require_tracer(access: Access) -> None:
    access.require_player_or_judge()
    if access.game.uploaded or not access.game.at_table:
        raise Conflict(_("That is only for a game recorded at a real table."))


def _traced(access: Access) -> Game:
    """Its players and judges may see all of a game at a table, which has no hidden dial."""
    require_tracer(access)
    return store.load(access.game)


def tracing_progress(access: Access) -> tracing.Progress:
    return tracing.progress_of(_traced(access))


def board_before(access: Access, round: int) -> Board:
    return tracing.board_before(_traced(access), round)


def earlier_marked(access: Access, photo: Photo) -> Photo | None:
    """The latest photo up to this one's round that has been marked."""
    others = ready_photos_of(access).filter(round__lte=photo.round).exclude(pk=photo.pk)
    return next((other for other in reversed(others) if other.marks), None)


def found_corners(photo: Photo, earlier: Photo) -> list[Point] | None:
    """Where the mat's corners seem to be, by the look of it in a photo that has been marked."""
    area = store.load(photo.game).board.setup.area
    return photo_corners.found_corners(image_of(photo), area, image_of(earlier), earlier.marks)


def image_of(photo: Photo, *, thumbnail: bool = False) -> Image.Image:
    return Image.open(BytesIO(photo_bytes(photo, thumbnail=thumbnail)), formats=["JPEG"])


def straightened(photo: Photo) -> bytes:
    """A WebP with no metadata. It covers exactly the mat, with seat 1's edge at the top."""
    if not photo.marks:
        raise NotFound(_("This photo has not been straightened yet."))
    area = store.load(photo.game).board.setup.area
    file = BytesIO()
    picture = photo_marks.straightened(image_of(photo), photo.marks, area)
    picture.save(file, "WEBP", quality=82, method=0)
    return file.getvalue()
