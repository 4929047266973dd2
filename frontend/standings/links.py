"""Where an event's pages are: on the site, or as files side by side in a static copy."""

from django.urls import reverse

from frontend.standings.recordings import replay_url
from tournaments.publishing.public_event import PublicEvent, PublicTable

CALENDAR = "calendar.ics"


class Links:
    live = True

    def __init__(self, event: PublicEvent, origin: str = "") -> None:
        self.origin = origin  # for an address that is shown to be copied
        self.home = reverse("standings:event", args=[event.slug])

    @property
    def calendar(self) -> str:
        return self.home + CALENDAR

    def page(self, name: str, number: object = None) -> str:
        # Put together by hand: a table of 1,000 players has 4,000 links, and `reverse` is slow.
        return f"{self.home}{name}/" if number is None else f"{self.home}{name}/{number}/"

    def file(self, name: str) -> str:
        return f"{self.home}files/{name}"

    def replay(self, table: PublicTable) -> str:
        return replay_url(table.replay) if table.replay else ""


class FileLinks(Links):
    live = False

    def __init__(self) -> None:
        self.origin, self.home = "", "index.html"

    @property
    def calendar(self) -> str:
        return CALENDAR

    def page(self, name: str, number: object = None) -> str:
        return f"{name}.html" if number is None else f"{name}-{number}.html"

    def file(self, name: str) -> str:
        return name

    def replay(self, table: PublicTable) -> str:
        if table.replay is None or not table.replay.final_hash:
            return ""
        return f"game-{table.round}-{table.number}.html"
