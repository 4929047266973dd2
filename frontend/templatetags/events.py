"""`{% load events %}`: a round's clock and its scenario."""

from typing import Any

from django import template

from tournaments import selectors
from tournaments.models import Event, Round

register = template.Library()
register.filter("scenario", selectors.scenario_of)


@register.inclusion_tag("events/parts/clock.html")
def clock(event: Event, round: Round, extra_minutes: int = 0) -> dict[str, Any]:
    """The time left by the server's clock, which `clock.js` then counts down."""
    seconds = round.seconds_left(extra_minutes)
    minutes, rest = divmod(int(abs(seconds)), 60)
    return {
        "seconds": f"{seconds:.1f}",
        "running": bool(round.started_at and not round.paused_at),
        "warnings": " ".join(map(str, event.warning_minutes)),
        "text": f"{'+' * (seconds < 0)}{minutes}:{rest:02}",
    }
