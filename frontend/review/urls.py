from django.urls import path

from frontend.review import likely_moves, odds, views

app_name = "review"
urlpatterns = [
    path("odds/", odds.page, name="odds"),
    path("games/<slug:public_id>/", views.game, name="game"),
    path("games/<slug:public_id>/embed/", views.embed, name="embed"),
    path("games/<slug:public_id>/film/", views.film, name="film"),
    path("games/<slug:public_id>/sight/", views.sight, name="sight"),
    path("games/<slug:public_id>/likely/", likely_moves.likely, name="likely"),
]
