"""The API's schema. Making it is slow and anyone may ask, so a process makes each form once."""

from typing import Any

from django.conf import settings
from django.http import HttpResponse
from django.utils import translation
from django.utils.translation import gettext as _
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework.request import Request

from runewars_core.site.refusals import Invalid
from runewars_core.site.web.rate_limits import take_turn

FORMATS = ("json", "yaml")
_written: dict[tuple[str, str | None], str | bytes] = {}


class Schema(SpectacularAPIView):
    def get_format_suffix(self, **kwargs: Any) -> str | None:
        """The rest of the API leaves `?format=` to its views, so the framework does not read it."""
        asked = self.request.query_params.get("format", "").lower()
        return asked if asked in FORMATS else None

    @extend_schema(exclude=True)
    def get(self, request: Request, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.GET.get("format") and not self.format_kwarg:
            raise Invalid(_("The format must be json or yaml."), field="format")
        renderer, asked = request.accepted_renderer, request.GET.get("lang", "")
        language = asked if asked in dict(settings.LANGUAGES) else translation.get_language()
        key = renderer.format, language
        if key not in _written:
            take_turn(request)
            with translation.override(language):
                schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
                _written[key] = renderer.render(schema, renderer.media_type, {})
        name = f"{settings.SPECTACULAR_SETTINGS['TITLE']}.{renderer.format}"
        headers = {"Content-Disposition": f'inline; filename="{name}"'}
        kind = renderer.media_type + (f"; charset={renderer.charset}" if renderer.charset else "")
        return HttpResponse(_written[key], kind, headers=headers)
