from django.http import HttpResponse
from django.urls import path
from django.views.generic import TemplateView

from frontend.site import language

urlpatterns = [
    path("", TemplateView.as_view(template_name="site/home.html"), name="home"),
    path("healthz", lambda request: HttpResponse("ok"), name="health"),
    path("language/<str:language>/", language.switch, name="language"),
    path("language/<str:language>/catalogue.js", language.catalogue, name="catalogue"),
]
