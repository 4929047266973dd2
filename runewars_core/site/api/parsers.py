from collections.abc import Mapping
from typing import IO, Any

import msgspec
from django.conf import settings
from django.utils.translation import gettext as _
from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

from runewars_core.site.refusals import TooLarge

MAX_DEPTH = 64


class BoundedJSONParser(JSONParser):
    """JSON of a bounded size and depth, whose text both databases can store."""

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        body = stream.read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
        if len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            raise TooLarge(_("That is more than the site accepts at once."))
        try:
            value = msgspec.json.decode(body)
            _check(value, MAX_DEPTH)
        except RecursionError as error:
            message = _("The JSON is nested more than %(depth)s deep.") % {"depth": MAX_DEPTH}
            raise ParseError(message) from error
        except (msgspec.DecodeError, ValueError) as error:
            message = _("The request is not JSON: %(cause)s") % {"cause": error}
            raise ParseError(message) from error
        return value


def _check(value: object, depth_left: int) -> None:
    if isinstance(value, str) and "\0" in value:
        raise ParseError(_("Text may not hold a null character."))
    if isinstance(value, dict | list):
        if not depth_left:
            raise RecursionError
        for inner in (*value, *value.values()) if isinstance(value, dict) else value:
            _check(inner, depth_left - 1)
