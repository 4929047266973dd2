"""The sections in the masthead."""

import re
from typing import NamedTuple

from django.utils.translation import pgettext_lazy


class Section(NamedTuple):
    label: str
    url: str
    current: bool


SECTIONS = (
    (pgettext_lazy("section", "Standings"), "/events/"),
    (pgettext_lazy("section", "Games"), "/games/"),
    (pgettext_lazy("section", "Play"), "/play/"),
    (pgettext_lazy("section", "Armies"), "/armies/"),
    (pgettext_lazy("section", "Organize"), "/organize/"),
)


def sections(path: str) -> list[Section]:
    if re.match(r"/events/[^/]+/desk/", path):
        path = "/organize/"
    elif re.match(r"/events/[^/]+/(me|tables)/", path):
        path = ""  # A player's own pages are in no section.
    elif path.startswith(("/seasons/", "/players/", "/field/")):
        path = "/events/"
    elif path.startswith(("/odds/", "/packs/")):
        path = "/armies/"
    return [Section(str(label), url, path.startswith(url)) for label, url in SECTIONS]
