"""A 12-megapixel photo through the real `serve` process. Memory is read from /proc."""

import re
import time
from io import BytesIO
from pathlib import Path
from statistics import median

import httpx
import numpy as np
from django.conf import settings
from PIL import ExifTags, Image, ImageCms, ImageOps

from tests.benchmarks.measure import Row, best_of, database, duration
from tests.fixtures.sites import Served

SIZE = (4032, 3024)
RUNS = 5


def phone_photo():
    """Stored sideways, with a colour profile, and grainy enough to weigh what a phone's does."""
    rng = np.random.default_rng(1)
    patches = Image.fromarray(rng.integers(20, 220, (189, 252, 3), dtype=np.uint8))
    grain = rng.integers(0, 20, (SIZE[1], SIZE[0], 1), dtype=np.uint8)
    image = Image.fromarray(np.asarray(patches.resize(SIZE)) // 8 * 7 + grain)
    exif, file = Image.Exif(), BytesIO()
    exif[ExifTags.Base.Orientation] = 6
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    image.save(file, "JPEG", quality=92, exif=exif, icc_profile=profile)
    return file.getvalue()


def peak_megabytes(process):
    status = Path(f"/proc/{process}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024


def until_shown(client, photos, data):
    start = time.perf_counter()
    added = client.post(photos, files={"file": ("photo.jpg", data)}).raise_for_status().json()
    while client.get(f"{photos}{added['id']}/picture/").status_code != 200:
        assert time.perf_counter() - start < 60
        time.sleep(0.05)
    return time.perf_counter() - start


def plain_pillow(data):
    ImageOps.exif_transpose(Image.open(BytesIO(data))).save(BytesIO(), "JPEG", quality=85)


def rows():
    database()
    from tests.replays.stored_games import new_game

    game, data = new_game(mode="table"), phone_photo()
    site = Served(["serve"], settings.DATA_DIR).start()
    try:
        with httpx.Client(headers={"Seat-Token": game.seat(0).token}, trust_env=False) as client:
            photos = f"{site.url}/api/v1/games/{game.public_id}/photos/"
            client.get(photos).raise_for_status()
            idle = peak_megabytes(site.process.pid)
            seconds = median(until_shown(client, photos, data) for _ in range(RUNS))
        peak = peak_megabytes(site.process.pid)
    finally:
        site.kill()
    yield Row(
        f"a 12-megapixel JPEG of {len(data) / 10**6:.1f} MB, from upload to shown",
        "under 2 s; under 250 MB",
        f"{duration(seconds)}; the whole site peaks at {peak:.0f} MB, from {idle:.0f} MB",
        f"Pillow alone, turning and saving it: {duration(best_of(lambda: plain_pillow(data)))}",
        met=seconds < 2 and peak < 250,
    )
