"""Stepping through a stored 200-point game in Chromium, and drawing it as files."""

import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw

from frontend.review.files import standalone_html
from runewars_core.engine.drawing import pictures
from runewars_core.engine.film import film_of
from runewars_core.engine.rules import space
from tests.benchmarks.measure import Row, best_of, duration, percentile
from tests.engine.watching.games import recorded, standard
from tests.fixtures.browser import SCREENS, chromium

# Script, style and layout of one change of position. Painting is the browser's own thread.
TIME_SEEKS = """async ([entries, afresh]) => {
  const slider = document.querySelector("[data-part=slider]");
  const times = [];
  for (const at of entries) {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const started = performance.now();
    slider.value = at;
    slider.dispatchEvent(new Event("input"));
    if (afresh) {
      const world = document.querySelector(".world");
      const copy = world.cloneNode(true);
      world.after(copy);
      copy.getBBox();
      copy.remove();
    }
    document.querySelector(".world").getBBox();
    document.body.offsetHeight;
    times.push((performance.now() - started) / 1000);
  }
  return times;
}"""


def seek_times(recording):
    count = len(recording.entries)
    steps, jumps = list(range(1, count + 1)), [at * 97 % count + 1 for at in range(150)]
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        file = Path(folder, "game.html")
        file.write_text(standalone_html(recording), "utf-8")
        page = browser.new_page(**SCREENS["laptop"])
        page.goto(file.as_uri())
        page.wait_for_selector(".viewer[data-at]")
        runs = ((steps, False), (jumps, False), (jumps[:40], True))
        return [page.evaluate(TIME_SEEKS, run) for run in runs]


def bare_picture(board):
    """Flat outlines, with no smoothing, figures or words."""
    image = Image.new("RGB", (1280, 720), "green")
    for unit in board.in_play():
        corners = [(x * 0.7, y * 0.7) for x, y in space.body(board, unit).outline]
        ImageDraw.Draw(image).polygon(corners, "blue")
    image.save(BytesIO(), "PNG")


def rows():
    game = standard()
    recording, middle = recorded(game), len(game.entries) // 2
    steps, jumps, afresh = seek_times(recording)
    for work, times in (("a step", steps), ("a jump", jumps)):
        yield Row(
            work=f"{work} in the viewer",
            target="within one 16 ms frame",
            ours=f"median {duration(percentile(times, 50))}, p95 {duration(percentile(times, 95))}",
            peer=f"with the whole table redrawn, median {duration(percentile(afresh, 50))}",
            met=percentile(times, 95) < 0.016,
        )
    yield Row(
        work=f"the viewer's data for {len(game.entries)} entries",
        target="",
        ours=duration(best_of(lambda: film_of(recording), 3)),
    )
    ours, board = best_of(lambda: pictures.png(recording, middle)), game.at(middle).board
    yield Row(
        work="a 1280 x 720 PNG",
        target="under 100 ms",
        ours=duration(ours),
        peer=f"bare outlines in Pillow {duration(best_of(lambda: bare_picture(board)))}",
        met=ours < 0.1,
    )
    made = []
    ours = best_of(lambda: made.append(pictures.gif(recording)), 1)
    frames = Image.open(BytesIO(made[0])).n_frames
    yield Row(
        work=f"a whole game as GIF ({frames} frames, {len(made[0]) / 1e6:.1f} MB)",
        target="under 20 s",
        ours=duration(ours),
        met=ours < 20,
    )
