from django.urls import path

from frontend.review import coach, likely_moves, odds, views

app_name = "review"
urlpatterns = [
    path("odds/", odds.page, name="odds"),
    path("games/mine/habits/", coach.habits, name="habits"),
    path("games/<slug:public_id>/", views.game, name="game"),
    path("games/<slug:public_id>/embed/", views.embed, name="embed"),
    path("games/<slug:public_id>/film/", views.film, name="film"),
    path("games/<slug:public_id>/sight/", views.sight, name="sight"),
    path("games/<slug:public_id>/likely/", likely_moves.likely, name="likely"),
    path("games/<slug:public_id>/coach/", coach.panel, name="coach"),
    path("games/<slug:public_id>/try-again/", coach.try_again, name="try-again"),
]
