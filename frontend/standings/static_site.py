"""An event as plain files that open from a folder or any web host, with no server of ours."""

import io
import zipfile
from collections.abc import Iterator

from django.template.loader import render_to_string
from django.utils import timezone

from frontend.site.assets import FRONTEND, stylesheet_text
from frontend.standings.image import standings_image
from frontend.standings.links import CALENDAR, FileLinks
from frontend.standings.pages import IMAGE, draw, every_page
from frontend.standings.recordings import standalone_replay
from tournaments.notices.calendars import event_calendar
from tournaments.publishing.exports import data_files
from tournaments.publishing.public_event import PublicEvent

STYLESHEETS = ("standings/standings.css",)


def site_files(event: PublicEvent) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content, in the active language. It holds only what is public."""
    links = FileLinks()
    saved_at = timezone.now()
    for name, number in every_page(event):
        context = {"event": event, "drawn": draw(event, links, name, number), "saved_at": saved_at}
        with timezone.override(event.zone):
            page = render_to_string("standings/event/static.html", context)
        yield links.home if name == "standings" else links.page(name, number), page.encode()

    own = [(FRONTEND / "static" / name).read_text("utf-8") for name in STYLESHEETS]
    yield "style.css", "\n".join([stylesheet_text(), *own]).encode()
    yield "icon.svg", (FRONTEND / "static/site/icon.svg").read_bytes()
    if not event.finished_at:
        yield CALENDAR, event_calendar(event)
    for name, write in data_files(event).items():
        yield name, write()
    if event.standings:
        yield IMAGE, standings_image(event)
    for table in event.tables:
        if name := links.replay(table):
            yield name, standalone_replay(event, table, links.home)


def zipped_site(event: PublicEvent) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in site_files(event):
            archive.writestr(f"{event.slug}/{name}", content)
    return out.getvalue()
