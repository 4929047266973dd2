"""The one exception to the rule that no other site may frame our pages."""

from collections.abc import Callable
from typing import TypeVar, cast

from csp.decorators import csp_replace
from django.http import HttpResponseBase
from django.views.decorators.clickjacking import xframe_options_exempt

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


def embeddable(view: View) -> View:
    """Let any page frame this view, even one opened from disk. It must have no form on it."""
    return cast("View", xframe_options_exempt(csp_replace({"frame-ancestors": None})(view)))
