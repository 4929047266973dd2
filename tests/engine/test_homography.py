from math import dist
from random import Random

import pytest
from PIL import Image, ImageDraw

from frontend.demo.made_up_photos import SIZE, Camera
from runewars_core.engine import homography
from runewars_core.engine.errors import Unreadable

TABLE = (1828.8, 914.4)
CORNERS = homography.rectangle(TABLE)


def test_four_points_give_every_other_point_of_the_plane():
    camera = Camera(TABLE, 0, Random(1))
    known = [(100, 50), (900, 0), (850, 800), (30, 700)]
    matrix = homography.homography([camera.pixel(point) for point in known], known)
    for point in [*CORNERS, (1234, 567)]:
        assert dist(homography.mapped(matrix, camera.pixel(point)), point) < 0.01


@pytest.mark.parametrize("seed", range(5))
def test_corners_in_any_order_begin_at_the_near_left(seed):
    rng = Random(seed)
    seen = list(map(Camera(TABLE, 0, rng).pixel, CORNERS))
    assert homography.as_rectangle(rng.sample(seen, 4), SIZE, TABLE) == seen


def test_from_a_short_end_the_long_sides_are_known_though_they_look_shorter():
    end_on = homography.rectangle(TABLE[::-1])
    camera = Camera(TABLE[::-1], 0, Random(1))
    seen = list(map(camera.pixel, end_on))
    assert dist(seen[0], seen[1]) > dist(seen[1], seen[2])
    first, second, *_rest = homography.as_rectangle(seen, SIZE, TABLE)
    assert (first, second) in [(seen[1], seen[2]), (seen[3], seen[0])]


@pytest.mark.parametrize(
    ("seen", "cause"),
    [
        ([(0, 9), (5, 9), (9, 9), (0, 0)], "in a line"),
        ([(3, 3)] * 4, "in a line"),
        ([(9, 9), (0, 9), (9, 0), (0, 0)], "swapped"),
        ([(9, 9), (0, 9), (0, 0), (9, 0)], "swapped"),  # a mirror image
    ],
)
def test_points_that_no_camera_could_see_are_refused(seen, cause):
    with pytest.raises(Unreadable, match=cause):
        homography.require_view(seen, CORNERS)


def test_a_straightened_photo_has_y_upward_and_is_clear_where_nothing_was_seen():
    photo = Image.new("RGB", (200, 200), "green")
    ImageDraw.Draw(photo).rectangle((0, 180, 20, 200), "red")
    seen, known = [(0, 200), (200, 200), (200, 0), (0, 0)], homography.rectangle((100, 100))
    straight = homography.straighten(photo, seen, known, (200, 100), scale=1)
    assert straight.size == (200, 100)
    assert straight.getpixel((5, 95)) == (255, 0, 0, 255)
    assert straight.getpixel((5, 5)) == (0, 128, 0, 255)
    assert straight.getpixel((150, 50))[3] == 0
