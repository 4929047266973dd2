"""`{% load events %}`: a round's clock and its scenario, and what the room's pages need."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

from django import template

from frontend.events import wording
from frontend.site.markdown import safe_html
from runewars_core.site.web import absolute_urls, lan_address
from tournaments import selectors
from tournaments.models import Event, Round
from tournaments.publishing.public_event import Clock
from tournaments.publishing.tiebreak_sums import local_decimals
from tournaments.rules import pool_name

register = template.Library()
register.filter("scenario", selectors.scenario_of)
register.filter("pool_name", pool_name)
register.filter("markdown", safe_html)
register.filter("finding_is_open", selectors.finding_is_open)
register.filter("decimals", local_decimals)


@register.inclusion_tag("events/parts/clock.html")
def clock(event: Event, round: Round, extra_minutes: int = 0) -> dict[str, Any]:
    """The time left by the server's clock, which `clock.js` then counts down."""
    running = bool(round.started_at and not round.paused_at)
    return _clock_face(round.seconds_left(extra_minutes), running, event.warning_minutes)


@register.inclusion_tag("events/parts/clock.html")
def public_clock(clock: Clock, extra_minutes: int = 0) -> dict[str, Any]:
    """For a page that is cached, and so can say when a running clock ends but not what is left."""
    face = _clock_face(clock.seconds_left(extra_minutes), clock.running, clock.warning_minutes)
    if clock.ends_at and clock.running:
        ends = clock.ends_at.timestamp() + 60 * extra_minutes
        return {**face, "seconds": "", "text": "", "ends": f"{ends:.1f}"}
    return face


def _clock_face(seconds: float, running: bool, warnings: Sequence[int]) -> dict[str, Any]:
    minutes, rest = divmod(int(abs(seconds)), 60)
    return {
        "seconds": f"{seconds:.1f}",
        "running": running,
        "warnings": " ".join(map(str, warnings)),
        "text": f"{'+' * (seconds < 0)}{minutes}:{rest:02}",
    }


@register.simple_tag(takes_context=True)
def only_this_computer(context: template.Context) -> bool:
    """Whether the QR codes on this page would lead a phone nowhere."""
    return (
        urlsplit(absolute_urls.absolute_url(context["request"], "/")).hostname
        in absolute_urls.LOOPBACK
    )


@register.simple_tag
def lan() -> lan_address.State:
    return lan_address.state()


@register.simple_tag
def blank_table_forms(event: Event, may_disqualify: bool) -> dict[str, Any]:
    endings = wording.endings_at(event, "{a}", "{b}", in_cut=False, by_staff=True)
    return {
        "slip": wording.blank_slip_form() | {"endings": endings},
        "penalty_kinds": wording.penalty_kinds(may_disqualify=may_disqualify),
    }


@register.filter
def in_columns(rows: Sequence[Any], most: int) -> list[Sequence[Any]]:
    return [rows[start : start + most] for start in range(0, len(rows), most)]


@register.filter
def split(text: str, separator: str) -> list[str]:
    return text.split(separator)
