"""The mat's colours. Like a real one, it is the same in a light room and a dark one.

Seat 0 has pale round figures on dark blue; seat 1 has dark angular figures on bright orange. So the
armies differ in shape and lightness too, in a grey print and to colour-blind eyes.
"""

from typing import NamedTuple


class SeatColours(NamedTuple):
    tray: str
    edge: str
    figure: str
    trim: str
    plate: str
    on_plate: str
    bright: str  # lines and words on the mat


SIDES = (
    SeatColours("#2459a8", "#0f2852", "#eaf1fc", "#8fb4ec", "#173e7e", "#ffffff", "#a9ccff"),
    SeatColours("#e8873c", "#5e2708", "#34190e", "#8c4216", "#ffc48f", "#2a1205", "#ffc48f"),
)
NIGHT = "#171c2b"
FRAME = "#3b2c20"
MAT = "#55704a"
INK = "#14171f"
PAPER = "#f6f2e9"
MUTED = "#b4b8c4"
GOLD = "#ffd45e"
BLOOD = "#c4261d"
SHADOW = "#00000047"

DIALS = {
    "blue": "#2f6fd0",
    "green": "#21834a",
    "red": "#c8372d",
    "yellow": "#f0c330",
    "white": "#f4f1e8",
}
TOKENS = {
    "inspiration": "#1f8a4c",
    "panic": "#7a3fb0",
    "stun": "#b07a00",
    "immobilize": "#566070",
    "blight": "#56690f",
}
RUNES = {"stable": "#7fb5f7", "unstable": "#ff8d7e", "natural": "#83d3a0"}


def ink_on(colour: str) -> str:
    """What can be read on a die or a dial of that colour."""
    return INK if colour in ("yellow", "white") else "#ffffff"
