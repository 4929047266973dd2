from math import dist

import pytest
from msgspec.structs import replace

from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.errors import Unreadable
from runewars_core.engine.measuring import curves, outlines, quantities
from runewars_core.engine.measuring.check_sheet import PAGE, check_sheet
from runewars_core.engine.measuring.lengths import read_length
from runewars_core.engine.measuring.photo import PAPER, MarkedPhoto, read_photo
from tests.engine.measuring import made_up_box

CARDS = builtin_catalogue()
MEASURES = CARDS.measures


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        *((text, "mm") for text in ("63.5", " 63,5 ", "6,35 cm", '2.5"', "63 1/2")),
        *((text, "in") for text in ("2,5", "2 1/2", "2-1/2", "2½", "5/2 in", "63.5MM")),
    ],
)
def test_a_length_is_read_as_people_type_it(text, unit):
    assert read_length(text, unit) == pytest.approx(63.5)


@pytest.mark.parametrize("text", ["", "nan", "inf", "1e9", "1,234.5", "2 1/0", "6 3", "mm"])
def test_anything_else_is_refused(text):
    with pytest.raises(Unreadable):
        read_length(text, "mm")


def test_radii_follow_from_chords_and_a_bulge():
    # A 60-degree arc's chord is its radius, and it bulges by 1 - cos 30° of that.
    readings = {"wheel_1": 50, "wheel_2": 100, "wheel_bulge": 13.3975, "ruler": 540}
    table = quantities.worked_out(MEASURES, quantities.with_angles(MEASURES, readings))
    assert table == {"wheel_angle": 60, "wheel_radii": [50, 100], "range_segment": 108}


def test_a_new_angle_keeps_the_chords_that_were_measured():
    sure = MEASURES.sure | {"wheel_radii": "owner"}
    measured = replace(MEASURES, wheel_angle=60, wheel_radii=(50, 100), sure=sure)
    table = quantities.worked_out(measured, {"wheel_1": 50, "wheel_2": 100, "wheel_angle": 90})
    assert table["wheel_radii"] == [35.36, 70.71]
    assert quantities.worked_out(measured, {"wheel_1": 50, "wheel_2": 100}) == {}


def test_slips_are_unlikely_and_the_built_in_values_are_not():
    now = {key: each.now for key, each in quantities.quantities(MEASURES).items()}
    assert quantities.unlikely(MEASURES, now) == {}
    slips = now | {"tray": 2.5, "ruler": 100, "turn_2": 190, "turn_angle": 135}
    assert set(quantities.unlikely(MEASURES, slips)) == {"tray", "ruler", "turn_3", "turn_angle"}


def marked(paper, **changes):
    pieces = made_up_box.layout(PAPER[paper])
    marks = {key: [made_up_box.seen(p) for p in points] for key, (_, points) in pieces.items()}
    marks |= {key: [made_up_box.seen(p) for p in points] for key, points in changes.items()}
    a, b, c, d = marks.pop("sheet")
    forest = {"forest": marks.pop("forest.corners")}
    return read_photo(MarkedPhoto(paper, made_up_box.SIZE, (c, a, b, d), marks, forest))


@pytest.mark.parametrize("paper", PAPER)
def test_exact_marks_give_the_true_sizes_on_either_paper(paper):
    found = marked(paper)
    table = quantities.worked_out(MEASURES, found.readings)
    assert table["straight"] == pytest.approx(made_up_box.STRAIGHT, abs=0.1)
    assert table["turn_radii"] == pytest.approx(made_up_box.CURVES["turn"][1], abs=0.2)
    assert (table["turn_angle"], table["wheel_angle"]) == (40, 84)
    assert outlines.size_of(found.outlines["forest"]) == pytest.approx((190, 110), abs=0.2)
    assert (found.problems, found.warning) == ({}, "")


def test_a_curve_marked_out_of_order_is_named_and_spoils_no_other():
    start, end, middle = made_up_box.layout()["turn_3"][1]
    found = marked("a4", turn_3=[start, middle, end])
    assert (list(found.problems), found.readings["turn_angle"]) == (["turn_3"], 40)


def test_typed_corners_must_go_round_the_piece():
    assert outlines.size_of(
        outlines.read_corners("0 0; 0 100,5\n40, 100,5; 40 0")
    ) == pytest.approx((100.5, 40), abs=0.11)
    with pytest.raises(Unreadable, match="crosses itself"):
        outlines.read_corners("0 0; 100 40; 100 0; 0 40")


def test_each_figure_is_printed_whole_and_at_full_size():
    pages = check_sheet(CARDS)
    assert dist(*pages[0].figure.lines[0]) == pytest.approx(254)
    for page in pages:
        (left, top), points = page.corner, [p for line in page.figure.lines for p in line]
        assert page.part[1] > 1 or all(
            left < x < left + PAGE[0] and top < y < top + PAGE[1] for x, y in points
        )
    assert pages[0].part == (1, 1)
    huge = replace(CARDS.terrain["forest"], outline=((0, 0), (300, 0), (300, 200), (0, 200)))
    assert check_sheet(replace(CARDS, terrain={"forest": huge}))[-1].part == (2, 2)


def test_a_traced_edge_gives_the_angle_despite_a_slipped_mark_and_a_notch():
    shape, (start, end, (x, y)) = made_up_box.layout()["turn_3"]
    edge = shape[4:57:2]
    edge[5] = edge[5][0], edge[5][1] - 2
    assert curves.angle_through(start, end, (x, y + 0.5)) > 41
    assert curves.fitted_angle(start, end, (x, y + 0.5), edge) == pytest.approx(40, abs=0.01)


def test_an_edge_that_is_not_the_marked_one_is_ignored():
    shape, marks = made_up_box.layout()["turn_3"]
    assert marked("a4", turn_3=[*marks, *shape[65:118:2]]).readings["turn_angle"] == 40
