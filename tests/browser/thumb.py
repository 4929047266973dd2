"""A thumb on the tracing page: it counts its gestures, and each touch is up to 3 pixels out."""

from collections import Counter
from math import cos, hypot, sin, sqrt, tau

from playwright.sync_api import expect

from runewars_core.engine.homography import homography, mapped

MOST_OUT = 3
MAGNIFIER_POWER = 5
TOO_SMALL = 0.45  # pixels a millimetre
SCALE = "(({a, b}) => Math.hypot(a, b))(document.querySelector('.overlay').getScreenCTM())"
PINS = """(sheet) => [...sheet.querySelectorAll(".marking-pin")].map(
  ({style}) => [parseFloat(style.left) / 100, parseFloat(style.top) / 100])"""
ON_SCREEN = """async (points) => {
  const view = () => document.querySelector("#board .world").getAttribute("transform");
  for (let last; last !== view(); await new Promise(requestAnimationFrame)) last = view();
  const onScreen = document.querySelector(".overlay").getScreenCTM();
  return points.map(([x, y]) => {
    const seen = new DOMPoint(x, y).matrixTransform(onScreen);
    const free = document.elementFromPoint(seen.x, seen.y)?.closest(".board-frame");
    return free ? [seen.x, seen.y] : null;
  });
}"""


class Thumb:
    def __init__(self, page, rng):
        self.page, self.rng, self.gestures = page, rng, Counter()
        self.screen = page.context.new_cdp_session(page)

    def out(self, point):
        far, way = MOST_OUT * sqrt(self.rng.random()), self.rng.uniform(0, tau)
        return point[0] + far * cos(way), point[1] + far * sin(way)

    def touch(self, kind, *points):
        touches = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        self.screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def drag(self, why, start, end):
        self.gestures[why] += 1
        self.touch("touchStart", start)
        self.touch("touchMove", end)
        self.page.wait_for_timeout(80)  # Lifted at speed it is a fling, which eats the next tap.
        self.touch("touchEnd")

    def tap(self, why, target):
        """It must be in view as the page stands, since scrolling would be a gesture too."""
        self.gestures[why] += 1
        expect(target).to_be_in_viewport(ratio=0.9)
        target.tap()

    def press(self, name):
        self.tap(name, self.page.get_by_role("button", name=name, exact=True))

    def mark(self, fraction):
        """Press near the point, and slide until the magnifier shows the cross on it."""
        box = self.page.locator(".marking-sheet img").bounding_box()
        aim = box["x"] + fraction[0] * box["width"], box["y"] + fraction[1] * box["height"]
        start = self.out(aim)
        end = [at + MAGNIFIER_POWER * (to - at) for at, to in zip(start, aim, strict=True)]
        self.drag("mark", start, self.out(end))

    def mark_corners(self, corners):
        """Where the page shows its own pins magnified, only those seen to be out are marked."""
        sheet = self.page.locator(".marking-sheet")
        if not self.page.locator(".close-ups").count():
            for corner in corners:
                self.mark(corner)
            return
        box = sheet.locator("img").bounding_box()
        pins = sheet.evaluate(PINS)

        def gap(pin, corner):
            return hypot((pin[0] - corner[0]) * box["width"], (pin[1] - corner[1]) * box["height"])

        out = [c for c in corners if min(gap(pin, c) for pin in pins) > MOST_OUT / MAGNIFIER_POWER]
        for corner in out:
            self.mark(corner)
        if len(out) < len(corners):
            self.press("Done")

    def on_screen(self, points):
        """Once the view has come to rest. None for a point that is out of view or covered."""
        return self.page.evaluate(ON_SCREEN, [list(point) for point in points])

    def stroke(self, ends):
        """From one point of the board to another, in either direction."""
        if None in self.on_screen(ends):
            self.press("Whole table (0)")
            self.page.wait_for_function(f"() => {SCALE} < {TOO_SMALL}")
        if self.page.evaluate(SCALE) < TOO_SMALL:
            self.gestures["look closer"] += 1
            self.touch("touchStart", self.out(self.on_screen(ends)[0]))
            self.touch("touchEnd")
            self.page.wait_for_function(f"() => {SCALE} > {TOO_SMALL}")
        seen = self.on_screen(ends)
        self.rng.shuffle(seen)
        with self.page.expect_response("**/preview/*") as answer:
            self.drag("stroke", *map(self.out, seen))
        return answer.value.json()


def as_straightened(photo, camera):
    """Where a point of the real table appears on the board, given the errors in the marks."""
    matrix = homography([mark[:2] for mark in photo.marks], [mark[2:] for mark in photo.marks])
    return lambda point: mapped(matrix, camera.fraction(point))
