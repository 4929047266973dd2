from django.urls import path

from frontend.site import home, language

urlpatterns = [
    path("", home.home, name="home"),
    path("language/<str:language>/", language.switch, name="language"),
    path("language/<str:language>/catalogue.js", language.catalogue, name="catalogue"),
]
