"""The desk's pages for what everyone is told: announcements and awards."""

from django.http import HttpResponse

from frontend.events.access import Visit, event_page
from tournaments import selectors
from tournaments.permissions import Permission
from tournaments.publishing.awards import best_in_factions
from tournaments.publishing.load_events import public_events


@event_page(Permission.ANNOUNCE)
def announcements(visit: Visit) -> HttpResponse:
    return visit.render("announcements", announcements=visit.event.announcements.all())


@event_page(Permission.CONFIGURE)
def awards(visit: Visit) -> HttpResponse:
    event = visit.event
    return visit.render(
        "awards",
        tab="standings",
        awards=selectors.awards_of(event),
        by_faction=best_in_factions(public_events([event])[0]),
        entrants=selectors.by_name(selectors.can_be_awarded(event).defer("army", "army_text")),
    )
