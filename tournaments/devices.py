"""The phone or laptop behind a request, and the players whose pages it opens."""

from dataclasses import dataclass, field
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tournaments.models import Entrant, Event, new_token


@dataclass(frozen=True)
class Device:
    """What tells one device from another. It is no part of a retry, which may have lost it."""

    browser: str = field(compare=False)
    # Only on a laptop's own network, where each phone has an address and a private tab shares it.
    address: str = field(default="", compare=False)
    tokens: tuple[str, ...] = field(default=(), compare=False)  # the private links opened there


def device_of(request: HttpRequest, event: Event) -> Device:
    browser = request.session.setdefault("device", new_token())
    address = request.META.get("REMOTE_ADDR", "")
    near = _digest(address) if _is_neighbour(address) else ""
    return Device(_digest(browser), near, tuple(held_tokens(request, event)))


def _is_neighbour(address: str) -> bool:
    if settings.PROXY_COUNT or not address:
        return False
    return ip_address(address).is_private and not ip_address(address).is_loopback


def _digest(text: str) -> str:
    return salted_hmac("device", text, algorithm="sha256").hexdigest()


def current_token(request: HttpRequest, event: Event) -> str:
    """The private link of the player whose page this device shows."""
    token: str = request.session.get(f"player-{event.pk}", "")
    return token


def held_tokens(request: HttpRequest, event: Event) -> list[str]:
    """Every private link opened here, as two players may share a phone."""
    earlier = request.session.get(f"players-{event.pk}", [])
    return [token for token in (*earlier, current_token(request, event)) if token]


def hold(request: HttpRequest, entrant: Entrant) -> None:
    others = [token for token in held_tokens(request, entrant.event) if token != entrant.token]
    request.session[f"players-{entrant.event_id}"] = others
    request.session[f"player-{entrant.event_id}"] = entrant.token


def keep_hold(request: HttpRequest) -> None:
    """A session expires some time after its last change, and a league can outlast that."""
    today = timezone.localdate().isoformat()
    if request.session.get("visited") != today:
        request.session["visited"] = today


def has_let_go(request: HttpRequest, event: Event) -> bool:
    """Whether someone here has said "This is not me"."""
    return bool(request.session.get(f"player-{event.pk}") == "")


def let_go(request: HttpRequest, event: Event) -> None:
    """Forget the current player, and go back to the one before."""
    *others, before = request.session.get(f"players-{event.pk}") or [""]
    request.session[f"players-{event.pk}"] = others
    request.session[f"player-{event.pk}"] = before
