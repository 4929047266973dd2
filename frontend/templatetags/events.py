"""`{% load events %}`: a round's clock and its scenario, and what the room's pages need."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

from django import template

from runewars_core.site.web import absolute_urls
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


@register.simple_tag(takes_context=True)
def only_this_computer(context: template.Context) -> bool:
    """Whether the QR codes on this page would lead a phone nowhere."""
    return (
        urlsplit(absolute_urls.absolute_url(context["request"], "/")).hostname
        in absolute_urls.LOOPBACK
    )


@register.filter
def in_columns(rows: Sequence[Any], most: int) -> list[Sequence[Any]]:
    return [rows[start : start + most] for start in range(0, len(rows), most)]


@register.filter
def split(text: str, separator: str) -> list[str]:
    return text.split(separator)
