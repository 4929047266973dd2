"""What a backup holds of a photo: its pictures, and never the upload with its metadata."""

from contextlib import suppress

from replays.photos import decoding, files
from runewars_core.site.db.backup import copies_folders_in
from runewars_core.site.refusals import Refusal


@copies_folders_in(files.ROOT)
def photo_pictures(folder: str) -> dict[str, bytes]:
    """The upload is read first, as a worker deletes it only once both pictures are whole."""
    with suppress(Refusal):  # It is damaged, and its taker is told so after a restore too.
        with suppress(FileNotFoundError):
            made = decoding.encode_again(files.read_in(folder, files.UPLOAD))
            return {files.PICTURE: made.picture, files.THUMBNAIL: made.thumbnail}
        with suppress(FileNotFoundError):  # It has been removed since it was listed.
            return {name: files.read_in(folder, name) for name in (files.PICTURE, files.THUMBNAIL)}
    return {}
