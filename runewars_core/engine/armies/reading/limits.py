"""How large a list may be. Each limit is far above any real list."""

from runewars_core.engine.errors import Unreadable
from runewars_core.engine.text import _

MAX_BYTES = 2_000_000  # a file, and the roster inside a .rosz
MAX_CHARACTERS = 20_000  # a list as text
MAX_UNITS = 60
MAX_UPGRADES = 20  # on one unit


def too_large(name: str, *, text: bool = False) -> Unreadable:
    if text:
        message = _("%(name)s: too long. The limit for a list as text is %(limit)s characters.")
        return Unreadable(message % {"name": name, "limit": f"{MAX_CHARACTERS:,}"})
    message = _(
        "%(name)s: too large. The limit for a list file is %(megabytes)d MB, packed or unpacked, "
        "and for a list as text %(limit)s characters."
    )
    limits = {"megabytes": MAX_BYTES // 1_000_000, "limit": f"{MAX_CHARACTERS:,}"}
    return Unreadable(message % {"name": name, **limits})


def check_counts(name: str, units: int, most_upgrades: int) -> None:
    if units > MAX_UNITS or most_upgrades > MAX_UPGRADES:
        message = _(
            "%(name)s: too many cards. The limit is %(units)d units, "
            "each with %(upgrades)d upgrades."
        )
        raise Unreadable(message % {"name": name, "units": MAX_UNITS, "upgrades": MAX_UPGRADES})
