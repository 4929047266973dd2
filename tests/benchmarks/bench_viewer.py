"""Stepping through a stored 200-point game in Chromium, and drawing it as files."""

import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw

from frontend.review.files import standalone_html
from runewars_core.engine.present.drawing import pictures
from runewars_core.engine.present.film import film_of
from runewars_core.engine.rules import space
from tests.benchmarks.measure import Row, best_of, duration, percentile
from tests.engine.present.sample_games import recorded, standard
from tests.fixtures.browser import SCREENS, chromium

# Each seek is timed twice: until the page is laid out, and until the main thread has painted it.
# The second adds the two frames that follow, without the wait for them, so nothing that a seek
# puts off goes uncounted. Turning the paint into pixels is the work of other threads. With no GPU
# they take both cores, so a seek waits for the one before to be finished, as a person's would.
TIME_SEEKS = """async ([entries, afresh]) => {
  const slider = document.querySelector("[data-part=slider]");
  const world = document.querySelector(".world");
  const channel = new MessageChannel();
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => {
    const started = performance.now();
    channel.port1.onmessage = () => resolve(performance.now() - started);
    channel.port2.postMessage(null);
  }));
  const [laidOut, painted] = [[], []];
  await frame();
  for (const at of entries) {
    await new Promise((resolve) => setTimeout(resolve, 60));
    const next = frame();
    const started = performance.now();
    slider.value = at;
    slider.dispatchEvent(new Event("input"));
    await null;  // the panels scroll in a microtask
    if (afresh) {
      const copy = world.cloneNode(true);
      world.after(copy);
      copy.getBBox();
      copy.remove();
    }
    world.getBBox();
    document.body.offsetHeight;
    const own = performance.now() - started;
    laidOut.push(own / 1000);
    painted.push((own + await next + await frame()) / 1000);
  }
  return [laidOut, painted];
}"""


def seek_times(recording):
    count = len(recording.entries)
    steps, jumps = list(range(2, count + 1)), [at * 97 % count + 1 for at in range(150)]
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        file = Path(folder, "game.html")
        file.write_text(standalone_html(recording), "utf-8")
        times = []
        for run in ((steps, False), (jumps, False), (jumps[:40], True)):
            # A new page each time, so that no run finds what another has drawn.
            page = browser.new_page(**SCREENS["laptop"])
            page.goto(f"{file.as_uri()}#at=1")
            page.wait_for_selector(".viewer[data-at]")
            times.append(page.evaluate(TIME_SEEKS, run))
            page.close()
        return times


def spread(times):
    return f"median {duration(percentile(times, 50))}, p95 {duration(percentile(times, 95))}"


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
    for work, (laid_out, painted) in (("a step", steps), ("a jump", jumps)):
        yield Row(
            work=f"{work} in the viewer",
            target="within one 16 ms frame",
            ours=f"{spread(laid_out)}; with painting, {spread(painted)}",
            peer=f"with the whole table redrawn, median {duration(percentile(afresh[0], 50))}",
            met=percentile(laid_out, 95) < 0.016,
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
