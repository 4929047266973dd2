"""Made-up photos, with the metadata that a phone writes."""

from io import BytesIO
from pathlib import Path

from PIL import ExifTags, Image, ImageCms

CAMERA = "Madeup Phone 9"
MARKS = [[0.1, 0.9, 0, 0], [0.9, 0.9, 900, 0], [0.8, 0.1, 900, 900], [0.2, 0.1, 0, 900]]
RED, BLUE = (200, 30, 30), (30, 30, 200)
# `made_up(taken="19:30:05", orientation=6)`, saved once with pillow-heif: pi-heif only reads.
SIDEWAYS_HEIC = Path(__file__).with_name("made_up.heic").read_bytes()


def made_up(format="JPEG", size=(120, 80), taken=None, orientation=None, **options):
    """Blue, with a red quarter at the top left as stored. `taken` is such as "19:30:00"."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1] // 2))
    exif = Image.Exif()
    exif[ExifTags.Base.Model] = CAMERA
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (51.0, 30.0, 0.0)}
    if taken:
        exif[ExifTags.IFD.Exif] = {ExifTags.Base.DateTimeOriginal: f"2026:05:09 {taken}"}
    if orientation:
        exif[ExifTags.Base.Orientation] = orientation
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    words = {"comment": CAMERA, "xmp": f"<x>{CAMERA}</x>".encode()}
    file = BytesIO()
    image.save(file, format, exif=exif, icc_profile=profile, **words, **options)
    return file.getvalue()


def holds_only_pixels(jpeg):
    """Whether a JPEG has only the segments that drawing it needs, and nothing after its end."""
    needed, at = {0xE0, 0xDB, 0xC0, 0xC4}, 2  # JFIF, quantization, frame and Huffman tables
    while jpeg[at + 1] in needed:
        at += 2 + int.from_bytes(jpeg[at + 2 : at + 4])
    return jpeg[at + 1] == 0xDA and jpeg.index(b"\xff\xd9", at) == len(jpeg) - 2
