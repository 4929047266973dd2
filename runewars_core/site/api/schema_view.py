"""The API's schema. Making it is slow and anyone may ask, so a process makes each form once."""

from typing import Any

from django.conf import settings
from django.http import HttpResponse
from django.utils import translation
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework.request import Request

from runewars_core.site.web.rate_limits import take_turn

_written: dict[tuple[str, str | None], str | bytes] = {}


class Schema(SpectacularAPIView):
    @extend_schema(exclude=True)
    def get(self, request: Request, *args: Any, **kwargs: Any) -> HttpResponse:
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
