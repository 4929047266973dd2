from django.urls import path

from frontend.play import views

app_name = "play"
urlpatterns = [
    path("", views.index, name="index"),
    path("new/", views.new, name="new"),
    path("<slug:public_id>/", views.game, name="game"),
    path("<slug:public_id>/screen/", views.screen, name="screen"),
    path("<slug:public_id>/entries/", views.enter, name="entries"),
    path("<slug:public_id>/preview/", views.preview, name="preview"),
]
