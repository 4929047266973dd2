"""Made-up photos, with the metadata that a phone writes."""

from io import BytesIO

from PIL import ExifTags, Image, ImageCms

CAMERA = "Madeup Phone 9"
RED, BLUE = (200, 30, 30), (30, 30, 200)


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
