"""The root of all addresses. It lives here because only the front end may import every app."""

from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import TemplateView

from frontend.address_keys.views import open_address
from frontend.packs import urls as pack_urls
from frontend.reports.api import ReportFileApi
from frontend.site import errors
from runewars_core.site.api.schema_view import Schema
from runewars_core.site.api.views import Me

api: list[URLPattern | URLResolver] = [
    path("schema/", Schema.as_view(), name="api-schema"),
    path("docs/", TemplateView.as_view(template_name="site/api.html"), name="api-docs"),
    path("me/", Me.as_view(), name="api-me"),
    path("", include("replays.api.urls")),
    path(
        "games/<slug:public_id>/reports/<int:report_id>/file/",
        ReportFileApi.as_view(),
        name="api-game-report-file",
    ),
    path("packs/", include(pack_urls.api_patterns)),
    path("", include("tournaments.api.urls")),
    path("", include("tournaments.notices.api")),
    path("", include("tournaments.publishing.api.urls")),
]

urlpatterns = [
    path("api/v1/", include(api)),  # first, since patterns are tried in order
    path("", include("frontend.site.urls")),
    path("", include("frontend.standings.urls")),
    path("", include("frontend.events.urls")),
    path("", include("frontend.notices.urls")),
    path("open/", open_address, name="open-address"),
    path("accounts/", include("frontend.accounts.urls")),
    path("", include("frontend.armies.urls")),
    path("packs/", include("frontend.packs.urls")),
    path("play/", include("frontend.play.urls")),
    path("rules/", include("frontend.rules.urls")),
    path("games/", include("frontend.library.urls")),
    path("", include("frontend.review.urls")),
    path("", include("frontend.photos.urls")),
    path("", include("frontend.tracing.urls")),
    path("games/<slug:public_id>/reports/", include("frontend.reports.urls")),
]

handler400 = handler403 = errors.refused
handler404 = errors.not_found
handler500 = errors.fault
