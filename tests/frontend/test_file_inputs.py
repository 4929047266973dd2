"""An iPhone greys out each file whose suffix it does not know, if the input has `accept`."""

import re

from frontend.site.assets import FRONTEND

ACCEPT = re.compile(r"""(?:\baccept=|"accept": |\baccept: )(["'][^"']*|\w+})""")


def test_only_inputs_for_photos_narrow_the_choice():
    found = [
        (path.name, accepted)
        for pattern in ("*.py", "*.html", "*.js")
        for path in FRONTEND.rglob(pattern)
        for accepted in ACCEPT.findall(path.read_text("utf-8"))
    ]
    assert found
    assert [each for each in found if not each[1][1:].startswith("image/")] == []
