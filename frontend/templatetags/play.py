"""Tags for lists of a player's own games."""

from django import template
from django.http import HttpRequest

from replays.access import holds
from replays.models import StoredGame

register = template.Library()


@register.filter
def awaits(game: StoredGame, request: HttpRequest) -> bool:
    """Whether it is this visitor's move."""
    return any(holds(request, game.seat(number)) for number in game.awaited)
