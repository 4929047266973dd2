"""What each chat service takes: its limits, its markup and the body of a request."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tournaments.notices.lines import without_mentions

_LINK = re.compile(r"((?<!\S)https?://[\w./?=&%#~+:@-]+)", re.ASCII)
_DISCORD_MARKUP = re.compile(r"[\\*_~`|<>\[\]#:]|^-")
_SUPPRESS_EMBEDS = 1 << 2


def length(text: str) -> int:
    """In UTF-16 units, which is the strictest way that a service counts."""
    return len(text.encode("utf-16-le")) // 2


@dataclass(frozen=True)
class Format:
    longest: int
    seconds_apart: float
    escape: Callable[[str], str]
    body: Callable[[str, str], dict[str, Any]]  # of the text and the room
    query: tuple[tuple[str, str], ...] = ()

    def literal(self, text: str, *, links: bool = False) -> str:
        """The text as the service must get it, to show it as it is and to alert nobody."""
        parts = _LINK.split(text) if links else [text]
        return "".join(
            part if index % 2 else self.escape(without_mentions(part))
            for index, part in enumerate(parts)
        )


FORMATS = {
    # Discord gives a webhook's rate in each answer, which `posting` also follows.
    "discord": Format(
        longest=2000,
        seconds_apart=2,
        escape=lambda text: _DISCORD_MARKUP.sub(r"\\\g<0>", text),
        body=lambda text, room: {
            "content": text,
            "allowed_mentions": {"parse": []},
            "flags": _SUPPRESS_EMBEDS,
        },
        query=(("wait", "true"),),  # Without it, a message that was not saved is no error.
    ),
    "slack": Format(
        longest=4000,
        seconds_apart=1,
        escape=lambda text: html.escape(text, quote=False),
        body=lambda text, room: {"text": text, "mrkdwn": False, "unfurl_links": False},
    ),
    # With no `parse_mode` there is no markup. A group takes 20 messages a minute.
    "telegram": Format(
        longest=4096,
        seconds_apart=3,
        escape=lambda text: text,
        body=lambda text, room: {
            "chat_id": room,
            "text": text,
            "link_preview_options": {"is_disabled": True},
        },
    ),
}
