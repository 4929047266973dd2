"""Who sees which photo. One may show a hidden dial, so it is its taker's until the game ends."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from replays.access import Access
from replays.models import Photo, StoredGame
from replays.photos import files
from runewars_core.site.refusals import NotFound


def photos_of(access: Access) -> QuerySet[Photo]:
    """With those that are not ready yet. Only its taker is told of one that could not be read."""
    which = Q(taker__in=access.identities)
    if access.game.finished:
        which |= ~Q(status=Photo.Status.FAILED)
    return access.game.photos.filter(which)


def ready_photos_of(access: Access) -> QuerySet[Photo]:
    return photos_of(access).filter(status=Photo.Status.READY)


def shared_photos(game: StoredGame) -> QuerySet[Photo]:
    """Those that everyone who may see the game may see."""
    return ready_photos_of(Access(game))


def photo_of(access: Access, photo_id: int) -> Photo:
    if photo := ready_photos_of(access).filter(pk=photo_id).first():
        return photo
    raise no_such_photo()


def no_such_photo() -> NotFound:
    return NotFound(_("There is no such photo, or it is not yours to see yet."))


def took(access: Access, photo: Photo) -> bool:
    return photo.taker in access.identities


def photo_bytes(photo: Photo, *, thumbnail: bool = False) -> bytes:
    """A JPEG with no metadata."""
    try:
        return files.read(photo, files.THUMBNAIL if thumbnail else files.PICTURE)
    except FileNotFoundError:  # removed since the row was read
        raise no_such_photo() from None
