"""The root of all addresses. It lives here because only the front end may import every app."""

from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView

api = [
    path("schema/", SpectacularAPIView.as_view(), name="api-schema"),
    path("", include("replays.api.urls")),
    path("", include("tournaments.api.urls")),
]

urlpatterns = [
    path("api/v1/", include(api)),
]
