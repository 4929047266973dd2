"""A photo's files, in Django's storage."""

from contextlib import suppress

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from replays.models import Photo

UPLOAD, PICTURE, THUMBNAIL = "upload", "picture.jpg", "thumbnail.jpg"


def exists(photo: Photo, name: str) -> bool:
    return default_storage.exists(photo.folder + name)


def read(photo: Photo, name: str) -> bytes:
    with default_storage.open(photo.folder + name) as file:
        return bytes(file.read())


def write(photo: Photo, name: str, data: bytes) -> None:
    delete(photo, name)  # or the storage would pick another name
    default_storage.save(photo.folder + name, ContentFile(data))


def delete(photo: Photo, name: str) -> None:
    default_storage.delete(photo.folder + name)


def erase(photo: Photo) -> None:
    with suppress(FileNotFoundError):
        for name in default_storage.listdir(photo.folder)[1]:
            delete(photo, name)
        delete(photo, "")
