"""A report's files, for the API and the pages alike."""

from typing import Literal

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from msgspec import Struct
from rest_framework.request import Request

from frontend.reports import files
from replays import selectors
from replays.api.base import GameApi, operation
from replays.downloads import CACHE_CONTROL
from replays.rendering import HTML
from runewars_core.site.web.rate_limits import throttle

FORMS = {
    "html": (files.html_file, HTML, ".html"),
    "markdown": (files.markdown_file, "application/zip", ".zip"),
}


class FileQuery(Struct):
    form: Literal["html", "markdown"] = "html"


class ReportFileApi(GameApi):
    @operation(
        "report_file",
        "A battle report as one HTML file, or as Markdown in a zip with its pictures",
        None,
        query=(OpenApiParameter("form", enum=list(FORMS)),),
        responses={
            (200, "text/html"): OpenApiTypes.BINARY,
            (200, "application/zip"): OpenApiTypes.BINARY,
        },
    )
    def get(self, request: Request, public_id: str, report_id: int) -> HttpResponse:
        access = self.access(public_id)
        report = selectors.battle_report_of(access, report_id)
        make, content_type, suffix = FORMS[self.query(FileQuery).form]
        throttle(request, "battle-report-file")
        name = f"{slugify(str(report))[:60] or public_id}-report{suffix}"
        disposition = content_disposition_header(True, name)
        headers = {"Content-Disposition": disposition, "Cache-Control": CACHE_CONTROL}
        return HttpResponse(make(access, report), content_type, headers=headers)
