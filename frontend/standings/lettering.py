"""One line of anyone's text in a picture, cut to fit."""

from functools import cache

from PIL import ImageDraw, ImageFont

FACES = {
    False: ("DejaVuSans.ttf", "Arial.ttf", "arial.ttf"),
    True: ("DejaVuSans-Bold.ttf", "Arial Bold.ttf", "arialbd.ttf"),
}


@cache
def font(size: int, bold: bool) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for face in FACES[bold]:
        try:
            return ImageFont.truetype(face, size)
        except OSError:
            continue
    return ImageFont.load_default(size)


def write(
    pen: ImageDraw.ImageDraw,
    at: tuple[int, int],
    text: str,
    size: int,
    colour: str,
    *,
    bold: bool = False,
    anchor: str = "lm",
    room: int | None = None,
) -> None:
    face = font(size, bold)
    shown = text = " ".join(text.split())
    while room and text and face.getlength(shown) > room:
        text = text[:-1]
        shown = f"{text.rstrip()}…"
    pen.text(at, shown, colour, face, anchor=anchor)
