"""From a file as a phone saves it to upright sRGB JPEGs that hold nothing but pixels."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from io import BytesIO
from typing import NamedTuple

from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from replays.photos import heif
from runewars_core.site.refusals import Invalid, Refusal, TooLarge

FORMATS = ("JPEG", "PNG", "WEBP")
MOST_BYTES = 60 * 10**6
MOST_PIXELS = 110 * 10**6
# A camera's JPEG is shrunk while it is decoded, so its size costs no memory.
MOST_CAMERA_JPEG_PIXELS = 250 * 10**6
LONG_SIDE = 2560  # under 1 mm a pixel, for a table that fills the frame
THUMBNAIL_SIDE = 480
QUALITY = 85
STRIP = 32  # rows; 256 would take 7 MB more at the peak, and no less time

Image.MAX_IMAGE_PIXELS = None  # Pillow's own limit is below a phone's. `_opened` checks ours.
# The allocator reuses small blocks: 15 MB less at the peak.
Image.core.set_block_size(2**20)  # type: ignore[attr-defined]


class Pictures(NamedTuple):
    picture: bytes
    thumbnail: bytes


def examine(data: bytes) -> datetime | None:
    """Refuse what can cheaply be seen not to be a whole photo. Returns when it was taken."""
    if heif.is_heif(data):
        with _refusing(data):
            return _time_taken(_heif(data, decode=False).info.get("exif"))
    with _opened(data) as image:
        taken = _time_taken(image.info.get("exif"))  # `getexif` would decode a whole PNG.
        if _shrinks_while_decoded(image):
            image.draft("L", (1, 1))
            image.load()
        else:
            image.verify()
    return taken


def encode_again(data: bytes) -> Pictures:
    with _opened(data) as image:
        scale = min(1, LONG_SIDE / max(image.size))
        size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
        image.draft(None, size)
        image.load()  # which may find more of a PNG's metadata
        picture = _resized(image if image.mode in ("RGB", "CMYK") else _on_white(image), size)
        image.close()  # Leaving the block would not free its pixels.
        ImageOps.exif_transpose(picture, in_place=True)
    picture = _in_srgb(picture)
    picture.info = {}  # Pillow would write a comment or a profile that it finds here.
    whole = _jpeg(picture)
    picture.thumbnail((THUMBNAIL_SIDE, THUMBNAIL_SIDE))
    return Pictures(whole, _jpeg(picture))


def dimensions(picture: bytes) -> tuple[int, int]:
    with _opened(picture) as image:
        return image.size


def damaged() -> Invalid:
    return Invalid(_("This photo is damaged or cut short. Send the original again."), field="file")


@contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    with _refusing(data):
        if heif.is_heif(data):
            yield _heif(data, decode=True).image()
            return
        with Image.open(BytesIO(data), formats=FORMATS) as image:
            most = MOST_CAMERA_JPEG_PIXELS if _shrinks_while_decoded(image) else MOST_PIXELS
            _require_at_most(most, image.size)
            yield image


@contextmanager
def _refusing(data: bytes) -> Iterator[None]:
    if not data:
        raise Invalid(_("This file is empty."), field="file")
    if len(data) > MOST_BYTES:
        message = _("A photo may be at most %(size)d MB.") % {"size": MOST_BYTES // 10**6}
        raise TooLarge(message, field="file")
    try:
        yield
    except UnidentifiedImageError:
        message = _("This is not a whole JPEG, PNG, WebP or HEIC photo.")
        raise Invalid(message, field="file") from None
    except (Refusal, MemoryError):
        raise
    except Exception as error:  # Each decoder has errors of its own.
        raise damaged() from error


def _heif(data: bytes, *, decode: bool) -> heif.Decoded:
    photo = heif.read(data, most_pixels=MOST_PIXELS if decode else 0)
    _require_at_most(MOST_PIXELS, photo.size)
    return photo


def _require_at_most(pixels: int, size: tuple[int, int]) -> None:
    width, height = size
    if width * height > pixels:
        message = _("This photo is %(width)d by %(height)d: more than %(most)d megapixels.")
        values = {"width": width, "height": height, "most": pixels // 10**6}
        raise TooLarge(message % values, field="file")


def _shrinks_while_decoded(image: Image.Image) -> bool:
    return isinstance(image, JpegImageFile) and not image.info.get("progressive")


def _time_taken(metadata: bytes | None) -> datetime | None:
    exif = Image.Exif()
    # A photo with a missing or garbled time is still a photo.
    with suppress(Exception):
        exif.load(metadata or b"")
        original = exif.get_ifd(ExifTags.IFD.Exif).get(ExifTags.Base.DateTimeOriginal)
        written = (original or exif[ExifTags.Base.DateTime])[:19]
        taken = datetime.strptime(written, "%Y:%m:%d %H:%M:%S").replace(tzinfo=UTC)
        return taken if 1970 <= taken.year < 3000 else None
    return None


def _resized(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """A strip at a time. All at once, Pillow holds a third copy: 37 MB for 12 megapixels."""
    resized = Image.new(image.mode, size)
    resized.info = image.info
    width, height = size
    for top in range(0, height, STRIP):
        bottom = min(top + STRIP, height)
        source = (0, top * image.height / height, image.width, bottom * image.height / height)
        resized.paste(image.resize((width, bottom - top), box=source), (0, top))
    return resized


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":  # which `convert` would clip, not scale
        image = image.point(lambda value: value / 256)
    layer = image.convert("RGBA")
    flat = Image.new("RGB", image.size, "white")
    flat.paste(layer, mask=layer)
    flat.info = image.info
    return flat


def _in_srgb(image: Image.Image) -> Image.Image:
    """Phones save Display P3, whose colours would look dull once its profile is gone."""
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = (
                ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode="RGB") or image
            )
    return image if image.mode == "RGB" else image.convert("RGB")


def _jpeg(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "JPEG", quality=QUALITY)
    return file.getvalue()
