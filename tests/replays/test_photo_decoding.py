"""Files as phones save them, and files that are no photo."""

import struct
import zlib
from datetime import UTC, datetime
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from replays.photos import decoding
from replays.photos.decoding import encode_again, examine
from runewars_core.site.refusals import Invalid, TooLarge
from tests.replays.photo_files import BLUE, CAMERA, RED, SIDEWAYS_HEIC, holds_only_pixels, made_up


def shown(data):
    examine(data)
    made = encode_again(data)
    assert holds_only_pixels(made.picture)
    assert holds_only_pixels(made.thumbnail)
    return Image.open(BytesIO(made.picture))


def promising_more(heic):
    """Like a phone's that is cut short: its metadata is all there, but its last tiles are not."""
    return heic[: heic.index(b"mdat") - 4] + (10**6).to_bytes(4) + heic[heic.index(b"mdat") :]


def near(colour):
    return pytest.approx(colour, abs=12)


@pytest.mark.parametrize("format", ["JPEG", "MPO", "PNG", "WEBP", "HEIC"])
def test_a_photo_stored_sideways_comes_out_upright_with_no_metadata(format):
    second = {"save_all": True, "append_images": [Image.new("RGB", (8, 8))]}
    options = second if format == "MPO" else {}
    data = (
        SIDEWAYS_HEIC if format == "HEIC" else made_up(format, (120, 80), "19:30:05", 6, **options)
    )
    assert CAMERA.encode() in data
    assert examine(data) == datetime(2026, 5, 9, 19, 30, 5, tzinfo=UTC)
    picture = shown(data)
    # Orientation 6 turns it a quarter clockwise, which takes the top left to the top right.
    assert picture.size == (80, 120)
    assert picture.getpixel((60, 30)) == near(RED)
    assert picture.getpixel((20, 30)) == near(BLUE)


def test_the_check_for_metadata_can_fail():
    assert not holds_only_pixels(made_up())
    assert not holds_only_pixels(encode_again(made_up()).picture + b"a motion photo's film")


def test_what_follows_a_jpeg_is_dropped():
    assert shown(made_up(progressive=True) + b"a motion photo's film").size == (120, 80)


@pytest.mark.parametrize(
    ("mode", "format", "colour", "seen"),
    [
        ("RGBA", "PNG", (0, 0, 0, 0), (255, 255, 255)),
        ("I;16", "PNG", 0x8000, (128, 128, 128)),
        ("P", "PNG", RED, RED),
        ("L", "JPEG", 90, (90, 90, 90)),
        ("CMYK", "JPEG", (255, 0, 0, 0), (0, 255, 255)),
    ],
)
def test_each_kind_of_pixel_keeps_its_look(mode, format, colour, seen):
    file = BytesIO()
    Image.new(mode, (16, 16), colour).save(file, format)
    assert shown(file.getvalue()).getpixel((8, 8)) == near(seen)


def test_shrinking_in_strips_leaves_no_seam():
    image = Image.effect_mandelbrot((90, 1000), (-2, -1, 1, 1), 40)
    difference = ImageChops.difference(decoding._resized(image, (68, 762)), image.resize((68, 762)))
    assert difference.getextrema()[1] <= 1


def test_a_large_photo_is_shrunk_and_a_garbled_time_is_none():
    data = made_up(size=(8000, 200), taken="99:99:99")
    assert examine(data) is None
    assert shown(data).size == (2560, 64)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "JPEG, PNG, WebP or HEIC"),
        (made_up("BMP"), "JPEG, PNG, WebP or HEIC"),
        (made_up()[:-40], "cut short"),
        (made_up("PNG")[:-40], "cut short"),
        (made_up("WEBP")[:-40], "cut short"),
        (SIDEWAYS_HEIC[:-10], "not a whole"),
        (promising_more(SIDEWAYS_HEIC), "cut short"),
        (
            SIDEWAYS_HEIC[:178] + b"\xff" + SIDEWAYS_HEIC[179:],
            "damaged",
        ),  # crashes libheif's reader
    ],
    ids=["empty", "svg", "bmp", "cut jpeg", "cut png", "cut webp", "cut heic", "tiles", "crash"],
)
def test_what_is_no_whole_photo_is_refused_with_its_cause(data, cause):
    with pytest.raises(Invalid, match=cause):
        examine(data)


def test_one_step_past_the_limits_of_bytes_and_pixels():
    with pytest.raises(TooLarge, match="60 MB"):
        examine(made_up().ljust(decoding.MOST_BYTES + 1))
    png, jpeg = made_up("PNG"), made_up()
    header = b"IHDR" + struct.pack(">II", 11_000, 10_001) + png[24:29]
    with pytest.raises(TooLarge, match="11000 by 10001: more than 110 megapixels"):
        examine(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])
    frame = b"\xff\xc0\x00\x11\x08"
    larger = frame + struct.pack(">HH", 10_001, 25_000)
    with pytest.raises(TooLarge, match="250 megapixels"):
        examine(jpeg.replace(frame + struct.pack(">HH", 80, 120), larger))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "size", "taken"),
    [
        ("iphone.heic", (1983, 2560), "2021-04-11 15:47:53"),  # 2566 by 3313, shrunk
        ("stored-sideways.jpg", (600, 450), None),
        ("with-gps.jpg", (640, 480), "2008-10-22 16:28:39"),
    ],
)
def test_real_camera_files(shared, name, size, taken):
    data = (shared / "cases/photos" / name).read_bytes()
    assert shown(data).size == size
    assert examine(data) == (taken and datetime.fromisoformat(f"{taken}Z"))
    with pytest.raises(Invalid):
        examine(data[: len(data) // 2])
