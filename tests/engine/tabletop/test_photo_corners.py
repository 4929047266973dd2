from io import BytesIO
from math import dist
from random import Random

import pytest
from PIL import Image, ImageEnhance

from frontend.demo.made_up_photos import Camera, made_up_photo
from runewars_core.engine import commands as cmd
from runewars_core.engine.game import new_game
from runewars_core.engine.homography import rectangle
from runewars_core.engine.setup import Settings
from runewars_core.engine.tabletop.photo_corners import found_corners


@pytest.fixture(scope="module")
def shots():
    """The mat's size, and a photo from each side with its marks."""
    board, rng = new_game(Settings(mode="table")).play(0, cmd.Checkpoint()).board, Random(1)
    area = board.setup.area
    return area, *(
        (
            Image.open(BytesIO(made_up_photo(board, camera))),
            [(*camera.fraction(corner), *corner) for corner in rectangle(area)],
        )
        for camera in (Camera(area, 0, rng), Camera(area, 1, rng))
    )


@pytest.mark.parametrize("light", [1, 0.7])
def test_the_corners_are_found_from_the_other_side_and_in_other_light(shots, light):
    area, earlier, (photo, marks) = shots
    found = found_corners(ImageEnhance.Brightness(photo).enhance(light), area, *earlier)
    for u, v, _x, _y in marks:
        assert min(dist((u, v), corner) for corner in found) < 3 / photo.width


def test_none_are_offered_for_part_of_a_table_or_for_another_picture(shots):
    area, (earlier, marks), (photo, _marks) = shots
    part = photo.crop((0, 0, photo.width * 0.7, photo.height))
    plain = [Image.new("RGB", size, (88, 122, 70)) for size in (photo.size, (1, 1))]
    for other in part, photo.convert("L"), *plain:
        assert found_corners(other, area, earlier, marks) is None
    half = [(u, v, x / 2, y) for u, v, x, y in marks]
    assert found_corners(photo, area, earlier, half) is None
