"""A photo's files, in Django's storage."""

from collections.abc import Container
from contextlib import suppress
from datetime import datetime

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from replays.models import Photo

ROOT = "photos/"
UPLOAD, PICTURE, THUMBNAIL = "upload", "picture.jpg", "thumbnail.jpg"


def exists(photo: Photo, name: str) -> bool:
    return default_storage.exists(photo.folder + name)


def read(photo: Photo, name: str) -> bytes:
    return read_in(photo.folder, name)


def read_in(folder: str, name: str) -> bytes:
    with default_storage.open(folder + name) as file:
        return bytes(file.read())


def write(photo: Photo, name: str, data: bytes) -> None:
    delete(photo, name)  # or the storage would pick another name
    default_storage.save(photo.folder + name, ContentFile(data))


def delete(photo: Photo, name: str) -> None:
    default_storage.delete(photo.folder + name)


def erase(photo: Photo) -> None:
    _erase_folder(photo.folder)


def _erase_folder(folder: str) -> None:
    with suppress(FileNotFoundError):
        for name in default_storage.listdir(folder)[1]:
            default_storage.delete(folder + name)
        default_storage.delete(folder)


def erase_uploads(*, older_than: datetime, but: Container[str]) -> None:
    """`but` holds the folders to leave, without the root."""
    with suppress(FileNotFoundError):
        for key in default_storage.listdir(ROOT)[0]:
            upload = f"{ROOT}{key}/{UPLOAD}"
            stray = key not in but and default_storage.exists(upload)
            if stray and default_storage.get_modified_time(upload) < older_than:
                _erase_folder(f"{ROOT}{key}/")
