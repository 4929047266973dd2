"""Photos of each format, damaged in their headers, their metadata or their pixels."""

from io import BytesIO

import pytest
from PIL import Image

from replays.photos import decoding
from tests.fuzz.damage import overwrite, scramble
from tests.fuzz.fuzz_loop import fuzz
from tests.replays.photo_files import SIDEWAYS_HEIC, holds_only_pixels, made_up

# Pillow warns of the damaged metadata that it skips.
pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::UserWarning")]


def in_mode(mode, format):
    file = BytesIO()
    Image.linear_gradient("L").resize((60, 40)).convert(mode).save(file, format)
    return file.getvalue()


def test_a_photo_is_refused_or_leaves_only_its_pixels():
    phone = {"taken": "19:30:00", "orientation": 6}
    photos = [
        *(made_up(format, **phone) for format in ("JPEG", "PNG", "WEBP")),
        made_up(progressive=True, **phone),
        SIDEWAYS_HEIC,
        in_mode("CMYK", "JPEG"),
        *(in_mode(mode, "PNG") for mode in ("P", "LA", "I;16")),
    ]

    def attempt(rng):
        data = rng.choice([overwrite, overwrite, overwrite, scramble])(rng, rng.choice(photos))
        decoding.examine(data)
        made = decoding.encode_again(data)
        assert all(map(holds_only_pixels, made))
        assert max(decoding.dimensions(made.picture)) <= decoding.LONG_SIDE

    fuzz(attempt, 150)
