"""Which addresses may be called. No message here repeats an address, which is a secret."""

import re
from collections.abc import Collection
from typing import NamedTuple

from django.utils.translation import gettext as _

from runewars_core.site.refusals import Invalid

TELEGRAM = "https://api.telegram.org"
OWN_ORIGINS = {
    "https://discord.com": "discord",
    "https://ptb.discord.com": "discord",
    "https://canary.discord.com": "discord",
    "https://discordapp.com": "discord",
    "https://hooks.slack.com": "slack",
    "https://hooks.slack-gov.com": "slack",
    TELEGRAM: "telegram",
}
LONGEST = 500

# Patterns and not a parser, so that no part of an address can be read in two ways.
_ADDRESS = re.compile(r"(https?://[\w.-]+(?::\d+)?)(/[\w/:=?-]*)", re.ASCII | re.IGNORECASE)
_BOT_TOKEN = r"\d+:[\w-]+"
_PATHS = {
    "discord": r"/api(/v\d+)?/webhooks/\d+/[\w-]+(\?thread_id=\d+)?",
    "slack": r"/services(/\w+){3}",
    "telegram": rf"/bot{_BOT_TOKEN}/sendMessage",
}
_ROOM = re.compile(r"-?\d{1,20}|@\w{4,32}", re.ASCII)


class Destination(NamedTuple):
    service: str
    address: str
    room: str


def destination(address: str, room: str, also_allowed: Collection[str]) -> Destination:
    """Read a webhook's address or a Telegram bot's token, and refuse any other.

    On a host that the owner allows, the path tells the service. Slack's is the common format.
    """
    address, room = address.strip().rstrip("/"), room.strip()
    if re.fullmatch(_BOT_TOKEN, address):
        address = f"{TELEGRAM}/bot{address}/sendMessage"
    parts = _ADDRESS.fullmatch(address) if len(address) <= LONGEST else None
    if parts is None:
        raise _not_a_webhook()
    origin, path = parts[1].lower(), parts[2]
    fits = next((name for name in _PATHS if re.fullmatch(_PATHS[name], path)), None)
    if origin not in OWN_ORIGINS and origin not in also_allowed:
        message = _(
            "This site posts only to Discord, Slack and Telegram, over https. "
            "Its owner can allow another host."
        )
        raise Invalid(message, field="address")
    if origin in OWN_ORIGINS and fits != OWN_ORIGINS[origin]:
        raise _not_a_webhook()
    if fits == "telegram" and not _ROOM.fullmatch(room):
        message = _("Telegram also needs the chat, such as -1001234567890 or @our_channel.")
        raise Invalid(message, field="room")
    return Destination(fits or "slack", origin + path, room if fits == "telegram" else "")


def _not_a_webhook() -> Invalid:
    message = _("That is not a webhook's address or a Telegram bot's token. Copy the whole of it.")
    return Invalid(message, field="address")
