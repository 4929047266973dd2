"""Frames as a GIF or an MP4. Each is written as it is drawn, so a long game takes little memory."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import GifImagePlugin, Image, ImageChops

from runewars_core.engine.present.drawing import palette

Timed = tuple[Image.Image, int]  # milliseconds
_UNCHANGED = 255  # the transparent colour
_TICK = 40  # milliseconds a frame of video


def shared_palette(samples: Sequence[Image.Image]) -> Image.Image:
    """The samples' colours, and exactly those of dice and tokens, which may be in none of them."""
    named = [*palette.DIALS.values(), *palette.TOKENS.values(), *palette.RUNES.values()]
    named += [palette.GOLD, palette.BLOOD, palette.PAPER, palette.INK, palette.NIGHT, palette.MAT]
    named += [colour for side in palette.SIDES for colour in side]
    strip = Image.new("RGB", (480, 270 * len(samples)))
    for index, sample in enumerate(samples):
        strip.paste(sample.resize((480, 270), Image.Resampling.NEAREST), (0, 270 * index))
    found = strip.quantize(_UNCHANGED - len(named), Image.Quantize.FASTOCTREE).getpalette() or []
    exact = b"".join([bytes.fromhex(colour[1:]) for colour in named])
    holder = Image.new("P", (1, 1))
    holder.putpalette((exact + bytes(found))[: 3 * _UNCHANGED])
    return holder


def gif_of(frames: Iterable[Timed], colours: Image.Image) -> bytes:
    """After the first frame, only the pixels that changed are stored."""
    parts: list[bytes] = []
    previous = None
    for image, milliseconds in frames:
        indexed = image.quantize(palette=colours, dither=Image.Dither.NONE)
        indices = Image.frombytes("L", image.size, indexed.tobytes())
        if previous is None:
            indexed.putpalette(bytes(colours.getpalette() or ()).ljust(768, b"\0"))
            parts += GifImagePlugin.getheader(indexed, info={"loop": 0, "optimize": False})[0]
            patch, box = indices, (0, 0, *image.size)
        else:
            difference = ImageChops.difference(indices, previous)
            box = difference.getbbox() or (0, 0, 1, 1)
            patch = indices.crop(box)
            patch.paste(_UNCHANGED, mask=difference.crop(box).point([255] + [0] * 255))
        parts += GifImagePlugin.getdata(
            patch, box[:2], duration=milliseconds, transparency=_UNCHANGED, disposal=1
        )
        previous = indices
    return b"".join([*parts, b";"])


def mp4_of(frames: Iterable[Timed], size: tuple[int, int]) -> bytes:
    """H.264, which phones and chat programs play. A still moment is one long frame."""
    # FFmpeg moves the index to the front by opening the file again, so it needs a real one.
    with TemporaryDirectory() as folder:
        file = Path(folder, "clip.mp4")
        _write_mp4(file, frames, size)
        return file.read_bytes()


def _write_mp4(file: Path, frames: Iterable[Timed], size: tuple[int, int]) -> None:
    import av  # an optional extra

    clock, tick = 0, Fraction(_TICK, 1000)
    # With its index first, a video plays before all of it has come.
    with av.open(str(file), "w", container_options={"movflags": "+faststart"}) as container:
        stream = container.add_stream("h264", rate=1000 // _TICK)
        stream.width, stream.height = size
        stream.pix_fmt, stream.time_base = "yuv420p", tick
        # Players seek badly through reordered frames of uneven length.
        stream.options = {"preset": "veryfast", "crf": "24", "bf": "0", "g": "40"}
        for image, milliseconds in frames:
            ticks = max(1, round(milliseconds / _TICK))
            frame = av.VideoFrame.from_image(image).reformat(format="yuv420p")  # type: ignore[no-untyped-call]
            # Shown again at its end, or the last frame would have no length.
            for moment in sorted({clock, clock + ticks - 1}):
                frame.pts, frame.time_base = moment, tick
                container.mux(stream.encode(frame))
            clock += ticks
        container.mux(stream.encode())
