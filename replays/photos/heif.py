"""Reading a HEIC photo in a process of its own, because one damaged byte can crash the decoder.

This file is also that process's script, so it imports nothing else of ours.
"""

import subprocess
import sys
from io import BytesIO

import msgspec
from PIL import Image, UnidentifiedImageError

MOST_SECONDS = 120
MOST_BOXES = 100  # a phone writes three to five
_NOT_A_PHOTO, _NO_MEMORY = 65, 71  # exit statuses


class Decoded(msgspec.Struct):
    """Already upright."""

    mode: str
    size: tuple[int, int]
    info: dict[str, bytes]
    pixels: memoryview | None

    def image(self) -> Image.Image:
        assert self.pixels is not None
        image = Image.frombytes(self.mode, self.size, self.pixels)
        image.info = dict(self.info.items())
        return image


def is_heif(data: bytes) -> bool:
    return data[4:8] == b"ftyp"


def read(data: bytes, *, most_pixels: int) -> Decoded:
    """A larger photo comes without its pixels. Raises `ValueError` if it is damaged."""
    command = [sys.executable, "-P", __file__, str(most_pixels)]
    done = subprocess.run(
        command, input=data, capture_output=True, timeout=MOST_SECONDS, check=False
    )
    if done.returncode == _NOT_A_PHOTO:
        raise UnidentifiedImageError
    if done.returncode == _NO_MEMORY:
        raise MemoryError
    if done.returncode or _is_cut_short(data):
        raise ValueError(f"status {done.returncode}: {done.stderr[-500:]!r}")
    return msgspec.msgpack.decode(done.stdout, type=Decoded)


def _is_cut_short(data: bytes) -> bool:
    """Whether the box of pixels runs past the end. libheif would fill in its tiles with green."""
    start = 0
    for _box in range(MOST_BOXES):
        size, kind = int.from_bytes(data[start : start + 4]), data[start + 4 : start + 8]
        if size == 1:  # The size is too large for four bytes, and follows the kind.
            size = int.from_bytes(data[start + 8 : start + 16])
        start += size
        if start > len(data) or not size:
            return kind == b"mdat" and start > len(data)
    return False


def _decode(data: bytes, most_pixels: int) -> Decoded:
    import pi_heif  # Only this process may load it.

    pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    Image.MAX_IMAGE_PIXELS = None
    image = Image.open(BytesIO(data), formats=["HEIF"])
    pixels = memoryview(image.tobytes()) if image.width * image.height <= most_pixels else None
    info = {name: image.info[name] for name in ("exif", "icc_profile") if image.info.get(name)}
    return Decoded(image.mode, image.size, info, pixels)


if __name__ == "__main__":
    try:
        decoded = _decode(sys.stdin.buffer.read(), int(sys.argv[1]))
        sys.stdout.buffer.write(msgspec.msgpack.encode(decoded))
    except UnidentifiedImageError:
        sys.exit(_NOT_A_PHOTO)
    except MemoryError:
        sys.exit(_NO_MEMORY)
