"""Each kind of file is decoded, and what it shows is compared with the board."""

from io import BytesIO

import av
import pytest
from defusedxml import ElementTree
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageColor, ImageSequence, ImageStat

from runewars_core.engine import events as ev
from runewars_core.engine.board import Die
from runewars_core.engine.errors import Unreadable
from runewars_core.engine.history import log
from runewars_core.engine.present.drawing import animation, fonts, pictures
from runewars_core.engine.present.drawing.palette import SIDES
from runewars_core.engine.present.drawing.picture_layout import PictureLayout
from runewars_core.engine.present.film import film_of
from runewars_core.engine.present.recording import Recording
from runewars_core.engine.rules import space
from tests.engine.present.sample_games import (
    HOSTILE,
    by_checkpoints,
    first_entry_with,
    introductory,
    meddled_with,
    recorded,
    standard,
)

SVG = "{http://www.w3.org/2000/svg}"


def opened(content):
    return Image.open(BytesIO(content)).convert("RGB")


def shows_the_board(image, recording, at, flipped=False):
    """Whether each unit's colour is found where its first tray stands."""
    view, board = (
        PictureLayout(recording, image.size, flipped).view,
        log.fold(recording.entries[:at]),
    )
    for unit in board.in_play():
        x, y = view.point(space.trays_at(board, unit).tray_centre((0, 0)))
        reach = 28 * view.scale
        patch = image.crop((x - reach, y - reach, x + reach, y + reach))
        wanted = Image.new("RGB", patch.size, ImageColor.getrgb(SIDES[unit.seat].tray))
        near = sum(ImageChops.difference(patch, wanted).convert("L").histogram()[:12])
        if near < patch.width * patch.height / 25:
            return False
    return True


def difference(first, second):
    return max(ImageStat.Stat(ImageChops.difference(first, second)).mean)


def a_move():
    """A range in which a unit marches well clear of where it stood."""
    far = lambda e: e.how == "march" and e.template.speed > 1 and e.fraction == 1  # noqa: E731
    at = first_entry_with(introductory(), ev.UnitMoved, far)
    return recorded(introductory()), at - 1, at


@pytest.mark.parametrize("game", [introductory, standard])
def test_a_png_shows_the_units_where_they_stand(game):
    recording = recorded(game())
    at = first_entry_with(game(), ev.ActivationStarted)
    image = opened(pictures.png(recording, at))
    assert image.size == (1280, 720)
    assert shows_the_board(image, recording, at)
    assert not shows_the_board(image, recording, len(recording.entries))
    flipped = opened(pictures.png(recording, at, flipped=True))
    assert shows_the_board(flipped, recording, at, flipped=True)
    assert not shows_the_board(flipped, recording, at)


def test_a_link_preview_has_the_usual_shape():
    recording = recorded(introductory())
    image = opened(pictures.preview(recording, 1))
    assert image.size == (1200, 630)
    assert shows_the_board(image, recording, 1)


def test_an_svg_holds_the_names_as_text_and_nothing_that_runs():
    recording = recorded(introductory(), ("<b>&\x00\ud800", "Иван"), title=HOSTILE)
    root = ElementTree.fromstring(pictures.svg(recording, 1))
    tags = {element.tag.removeprefix(SVG) for element in root.iter()}
    assert tags <= {"svg", "title", "rect", "polygon", "polyline", "circle", "path", "text"}
    assert root.find(f"{SVG}title").text == HOSTILE
    assert {"<b>&", "Иван", "Spearmen", "Reanimates"} <= {e.text for e in root.iter(f"{SVG}text")}


def test_any_name_fits_and_common_scripts_have_letters():
    assert fonts.width_of(fonts.fitted("W" * 5000, 20, True, 200), 20, True) <= 200
    assert all(fonts._has("", letter) for letter in "ñ¿ŁΩЖאشกक")
    recording = recorded(introductory(), ("山田 太郎 🎲\n" * 200, "\u202e"), "x" * 10_000)
    assert shows_the_board(opened(pictures.png(recording, 1)), recording, 1)


def test_a_gif_plays_a_move_and_ends_on_the_position():
    recording, start, end = a_move()
    done = []
    content = pictures.gif(recording, start, end, progress=lambda *counts: done.append(counts))
    gif = Image.open(BytesIO(content))
    shown = [(f.convert("RGB"), f.info["duration"]) for f in ImageSequence.Iterator(gif)]
    images = [image for image, _duration in shown]
    assert (gif.size, gif.info["loop"], done[-1]) == ((960, 540), 0, (5, 5))
    assert [duration for _image, duration in shown[1:]] == [160, 160, 160, 4000]
    assert len({image.tobytes() for image in images}) == 5
    assert shows_the_board(images[0], recording, start)
    assert shows_the_board(images[-1], recording, end)
    assert not shows_the_board(images[0], recording, end)
    assert difference(images[-1], opened(pictures.png(recording, end, 960))) < 4


def test_an_mp4_plays_a_move_and_holds_its_last_frame():
    recording, start, end = a_move()
    file = pictures.mp4(recording, start, end, 960)
    assert file.index(b"moov") < file.index(b"mdat"), "its index comes first"
    with av.open(BytesIO(file)) as video:
        assert video.streams.video[0].codec_context.name == "h264"
        shown = [(frame.time, frame.to_image()) for frame in video.decode(video=0)]
    assert shows_the_board(shown[0][1], recording, start)
    assert shows_the_board(shown[-1][1], recording, end)
    assert not shows_the_board(shown[0][1], recording, end)
    assert shown[-1][0] - shown[-2][0] == pytest.approx(4, abs=0.1)


def test_without_the_video_extra_mp4_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(pictures, "find_spec", lambda name: None)
    with pytest.raises(Unreadable, match=r"pip install .*\[video\]"):
        pictures.mp4(recorded(introductory()))


def test_a_game_of_checkpoints_is_animated_too():
    recording = recorded(by_checkpoints())
    *_earlier, last = ImageSequence.Iterator(Image.open(BytesIO(pictures.gif(recording))))
    assert shows_the_board(last.convert("RGB"), recording, 5)


def test_a_game_with_an_impossible_die_and_card_can_still_be_shown():
    at = first_entry_with(introductory(), ev.DiceRolled)
    *entries, last = recorded(introductory()).entries[:at]
    forged = (ev.DiceRolled((Die("red", "hit dragon"),)), ev.MoraleDrawn(("joker",)))
    recording = Recording([*entries, replace(last, events=forged)])
    roll, cards = film_of(recording, at - 1).steps[0].lines
    assert (roll.chips[0].icons, cards.chips[0].text) == (("hit", "unknown"), "joker")
    assert shows_the_board(opened(pictures.png(recording)), recording, at)


def test_a_very_long_game_is_thinned_out_and_still_ends_at_its_end(monkeypatch):
    monkeypatch.setattr(animation, "MOST_FRAMES", 20)
    recording = recorded(standard())
    run = animation.frames(recording, 1, len(recording.entries), between=3)
    assert 10 < len(run) <= 21
    assert run[-1].board.result


@pytest.mark.parametrize("width", [pictures.NARROWEST, 321, 1000])
def test_odd_positions_are_drawn_at_any_size(width):
    recording = recorded(meddled_with(1))
    for at in range(1, len(recording.entries), len(recording.entries) // 3):
        assert opened(pictures.png(recording, at, width)).width == width // 2 * 2


@pytest.mark.parametrize(
    ("draw", "options", "message"),
    [
        (pictures.png, {"width": 100_000}, "from 320 to 3840 pixels"),
        (pictures.svg, {"width": 0}, "from 320 to 3840 pixels"),
        (pictures.gif, {"width": 3000}, "from 320 to 1920 pixels"),
        (pictures.png, {"at": 99_999}, "no entry 99999"),
        (pictures.gif, {"start": 9, "end": 3}, "starts at entry 9, after its end"),
    ],
)
def test_limits(draw, options, message):
    with pytest.raises(Unreadable, match=message):
        draw(recorded(introductory()), **options)
