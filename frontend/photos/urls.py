from django.urls import path

from frontend.photos import views

urlpatterns = [path("games/<slug:public_id>/photos/", views.photos, name="game-photos")]
