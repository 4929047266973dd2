"""The task that turns an upload into the pictures that are served. It can run twice."""

from typing import Any

from celery import shared_task
from django.db.models import F
from django.utils import timezone

from replays.languages import in_each_language
from replays.models import Photo
from replays.photos import decoding, files
from runewars_core.site import live
from runewars_core.site.refusals import Refusal


@shared_task(name="replays.develop_photo")
def develop_photo(photo_id: int) -> None:
    """After an error of the storage the photo stays claimed, and a sweep queues it again."""
    row = Photo.objects.filter(pk=photo_id)
    claim = {"status": Photo.Status.RUNNING, "attempt": F("attempt") + 1}
    if not row.filter(status=Photo.Status.QUEUED).update(touched_at=timezone.now(), **claim):
        return
    if (photo := row.select_related("game").first()) is None:
        return
    try:
        outcome = _developed(photo)
    except (Refusal, FileNotFoundError):
        give_up(photo)
        return
    if not row.update(status=Photo.Status.READY, failure={}, **outcome):  # removed meanwhile
        files.erase(photo)
    announce(photo)


def _developed(photo: Photo) -> dict[str, Any]:
    # With no upload, an earlier attempt has written both pictures. A backup can catch that too.
    if files.exists(photo, files.UPLOAD):
        made = decoding.encode_again(files.read(photo, files.UPLOAD))
        files.write(photo, files.PICTURE, made.picture)
        files.write(photo, files.THUMBNAIL, made.thumbnail)
        files.delete(photo, files.UPLOAD)
    picture, thumbnail = (files.read(photo, name) for name in (files.PICTURE, files.THUMBNAIL))
    width, height = decoding.dimensions(picture)
    return {"width": width, "height": height, "size": len(picture) + len(thumbnail)}


def give_up(photo: Photo) -> None:
    """The row stays, to tell its taker."""
    failure = in_each_language(lambda: decoding.damaged().message)
    unready = Photo.objects.filter(pk=photo.pk).exclude(status=Photo.Status.READY)
    unready.update(status=Photo.Status.FAILED, failure=failure, size=0)
    if not Photo.objects.filter(pk=photo.pk, status=Photo.Status.READY).exists():
        files.erase(photo)
    announce(photo)


def announce(photo: Photo) -> None:
    live.publish(photo.game.photos_channel)
    if photo.game.finished:
        live.publish(photo.game.channel)
