"""What is measured on the real components, and the game's measures that follow from it.

Readings are millimetres and degrees, by a quantity's key. A curve is read as its chord.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from runewars_core.engine.catalogue.model import Measures
from runewars_core.engine.catalogue.names import DOUBTFUL
from runewars_core.engine.measuring.curves import angle_of_bulge, chord_of, radius_of
from runewars_core.engine.rules.space import LONGEST_RANGE
from runewars_core.engine.text import _

Readings = Mapping[str, float]
CURVES = ("turn", "wheel")


class Quantity(NamedTuple):
    key: str
    measure: str  # the field of `Measures` that it goes into
    label: str
    now: float  # by the measures in use
    likely: tuple[float, float]  # wide enough for any real box; outside is probably a slip

    @property
    def is_angle(self) -> bool:
        return self.key.endswith("angle")


def quantities(measures: Measures) -> dict[str, Quantity]:
    return {quantity.key: quantity for quantity in _quantities(measures)}


def _quantities(m: Measures) -> Iterator[Quantity]:
    ruler = LONGEST_RANGE * m.range_segment
    yield Quantity("ruler", "range_segment", _("The whole ruler"), ruler, (310, 640))
    for speed, length in enumerate(m.straight, 1):
        label = _("Straight %(speed)d") % {"speed": speed}
        yield Quantity(f"straight_{speed}", "straight", label, length, (45 * speed, 80 * speed))
    for kind, name, likely in (
        ("turn", _("Turn %(speed)d"), (25, 65)),
        ("wheel", _("Wheel %(speed)d"), (65, 115)),
    ):
        angle = getattr(m, f"{kind}_angle")
        for speed, radius in enumerate(getattr(m, f"{kind}_radii"), 1):
            label, chord = name % {"speed": speed}, chord_of(radius, angle)
            span = 30 * speed, 70 + 70 * speed
            yield Quantity(f"{kind}_{speed}", f"{kind}_radii", label, chord, span)
        yield Quantity(f"{kind}_angle", f"{kind}_angle", _("Their angle"), angle, likely)
    yield Quantity("tray", "tray", _("A tray's side"), m.tray, (55, 72))
    yield Quantity("arc_angle", "arc_angle", _("The arc line's angle"), m.arc_angle, (25, 65))
    yield Quantity("token", "token_diameter", _("An objective token"), m.token_diameter, (12, 55))
    for number, middle in enumerate(m.introductory_line, 1):
        label = _("Unit %(number)d") % {"number": number}
        yield Quantity(f"line_{number}", "introductory_line", label, middle, (40, 860))
    gap = m.introductory_inset
    yield Quantity("line_gap", "introductory_inset", _("The gap behind them"), gap, (1, 200))


def supplied(measures: Measures) -> dict[str, float]:
    """The readings that somebody has taken already."""
    return {
        key: quantity.now
        for key, quantity in quantities(measures).items()
        if measures.sure.get(quantity.measure) not in (*DOUBTFUL, "single")
    }


def longest_curve(measures: Measures, kind: str) -> str:
    return f"{kind}_{len(getattr(measures, f'{kind}_radii'))}"


def with_angles(measures: Measures, readings: Readings) -> dict[str, float]:
    """Each kind's bulge, which is taken on its longest template, turned into its angle."""
    found = dict(readings)
    for kind in CURVES:
        chord, bulge = found.get(longest_curve(measures, kind)), found.pop(f"{kind}_bulge", None)
        if chord and bulge:
            found[f"{kind}_angle"] = angle_of_bulge(chord, bulge)
    return found


def left_out(measures: Measures, readings: Readings) -> list[str]:
    """What must be read too. A set is supplied whole, or a stand-in would pass for a fact."""
    wanted = quantities(measures)
    begun = {wanted[key].measure for key in readings}
    known = {*readings, *supplied(measures)}
    return [key for key, q in wanted.items() if q.measure in begun and key not in known]


def unlikely(measures: Measures, readings: Readings) -> dict[str, str]:
    """A warning for each reading that is probably a slip."""
    warnings = {}
    for key, quantity in quantities(measures).items():
        value, (least, most) = readings.get(key), quantity.likely
        kind, _sep, speed = key.partition("_")
        slower = readings.get(f"{kind}_{int(speed) - 1}") if speed.isdigit() else None
        if value is None:
            continue
        if not least <= value <= most:
            warnings[key] = out_of_range(value, quantity.likely, angle=quantity.is_angle)
        elif slower and value <= slower and kind != "line":
            warnings[key] = _("This is no longer than the slower template. Are two swapped?")
    return warnings


def out_of_range(value: float, likely: tuple[float, float], *, angle: bool = False) -> str:
    text = _("%(value)d mm is unlikely: %(least)d to %(most)d mm is expected. Check the unit.")
    if angle:
        text = _("%(value)d° is unlikely: %(least)d° to %(most)d° is expected.")
    return text % {"value": round(value), "least": likely[0], "most": likely[1]}


def worked_out(measures: Measures, readings: Readings) -> dict[str, Any]:
    """The `measures` table of an override document: only what these readings add or change."""
    wanted, known = quantities(measures), supplied(measures)
    # An inch shown to three places comes back within this.
    new = {key: v for key, v in readings.items() if key not in known or abs(v - known[key]) > 0.051}
    values = {**known, **new}
    changed = {wanted[key].measure for key in new}
    changed |= {f"{k}_radii" for k in CURVES if f"{k}_angle" in new and f"{k}_1" in values}

    def measure(key: str) -> float:
        kind = key.partition("_")[0]
        if wanted[key].measure.endswith("radii"):
            return radius_of(values[key], values.get(f"{kind}_angle", wanted[f"{kind}_angle"].now))
        return values[key] / LONGEST_RANGE if key == "ruler" else values[key]

    table: dict[str, Any] = {}
    for name in sorted(changed):
        numbers = [round(measure(key), 2) for key, q in wanted.items() if q.measure == name]
        table[name] = numbers if isinstance(getattr(measures, name), tuple) else numbers[0]
    return table
