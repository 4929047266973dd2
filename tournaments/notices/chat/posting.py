"""One request to a chat service. Its address, and the service's own words, go no further."""

import ssl
from functools import cache
from typing import NamedTuple

import httpx
import msgspec
from django.conf import settings

from runewars_core.site.refusals import Invalid
from tournaments.notices.chat.addresses import destination
from tournaments.notices.chat.formats import FORMATS
from tournaments.notices.models import Chat, Trouble

TIMEOUT = 5
LONGEST_WAIT = 24 * 3600
USUAL_WAIT = 60  # after a 429 that names no time


class Answer(NamedTuple):
    taken: bool = False
    trouble: str = ""
    wait: float = 0  # the seconds that the service asks for before the next request


class _RateLimit(msgspec.Struct):
    retry_after: float = 0  # Discord's
    parameters: "_RateLimit | None" = None  # Telegram's


def post(chat: Chat, text: str) -> Answer:
    try:  # The owner may have withdrawn a host since the address was given.
        destination(chat.address, chat.room, settings.CHAT_HOSTS)
    except Invalid:
        return Answer(trouble=Trouble.NOT_ALLOWED)
    form = FORMATS[chat.service]
    try:
        response = httpx.post(
            httpx.URL(chat.address).copy_merge_params(form.query),
            json=form.body(text, chat.room),
            timeout=TIMEOUT,
            verify=_certificates(),
            follow_redirects=False,
            trust_env=False,
        )
    except (httpx.HTTPError, httpx.InvalidURL):
        return Answer(trouble=Trouble.UNREACHABLE)
    return _read(response)


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def _read(response: httpx.Response) -> Answer:
    status, headers = response.status_code, response.headers
    if response.is_success:
        spent = headers.get("X-RateLimit-Remaining") == "0"
        return Answer(True, wait=_seconds(headers.get("X-RateLimit-Reset-After")) if spent else 0)
    if status == 429:
        asked = max(_seconds(headers.get("Retry-After")), _seconds(_retry_after(response)))
        return Answer(wait=asked or USUAL_WAIT)
    if response.is_server_error or status == 408:
        return Answer(trouble=Trouble.DOWN, wait=_seconds(headers.get("Retry-After")))
    return Answer(trouble=Trouble.REJECTED if status in (400, 413) else Trouble.REVOKED)


def _retry_after(response: httpx.Response) -> float:
    try:
        limit = msgspec.json.decode(response.content, type=_RateLimit)
    except msgspec.DecodeError:
        return 0
    return (limit.parameters or limit).retry_after


def _seconds(value: str | float | None) -> float:
    try:
        return min(max(0, float(value or 0)), LONGEST_WAIT)
    except ValueError:
        return 0
