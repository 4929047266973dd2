"""The drives plugged into this computer, so that nobody has to type a USB stick's path."""

import os
from glob import glob
from string import ascii_uppercase

MOUNTS = ("/Volumes/*", "/media/*", "/media/*/*", "/run/media/*/*")


def plugged_in() -> list[str]:
    if os.name == "nt":
        places = [f"{letter}:\\" for letter in ascii_uppercase[3:]]
    else:
        places = sorted(place for pattern in MOUNTS for place in glob(pattern))  # noqa: PTH207
    # macOS lists its own disk among the volumes, as a link, which is no mount.
    return [place for place in places if os.path.ismount(place) and os.access(place, os.W_OK)]
