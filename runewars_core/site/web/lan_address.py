"""What has become of the address at which phones reach a laptop. `serve` watches it."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from runewars_core.site.live import publish

CHANNEL = "lan-address"
NEWS_LASTS = timedelta(minutes=30)


@dataclass(frozen=True)
class State:
    lost: bool = False  # The laptop is on no network.
    moved_from: str = ""
    moved_at: datetime | None = None
    channel: str = CHANNEL

    @property
    def url(self) -> str:
        return str(settings.LAN_URL)

    @property
    def just_moved(self) -> bool:
        return self.moved_at is not None and timezone.now() - self.moved_at < NEWS_LASTS


_state = State()


def state() -> State:
    return _state


def follow(url: str) -> bool:
    """Make codes and links lead to `url`, and say whether that is news.

    With "", they keep the last address, which a wifi that comes back usually gives again.
    """
    global _state
    earlier, earlier_url = _state, settings.LAN_URL
    _state = replace(_state, lost=not url)
    if url and earlier_url and url != earlier_url:
        _state = replace(_state, moved_from=earlier_url, moved_at=timezone.now())
    settings.LAN_URL = url or earlier_url
    changed: bool = (_state, settings.LAN_URL) != (earlier, earlier_url)
    if changed:
        publish(CHANNEL)
    return changed
