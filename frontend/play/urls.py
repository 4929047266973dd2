from django.urls import path

from frontend.play import mending, views

app_name = "play"
urlpatterns = [
    path("", views.index, name="index"),
    path("new/", views.new, name="new"),
    path("<slug:public_id>/", views.game, name="game"),
    path("<slug:public_id>/screen/", views.screen, name="screen"),
    path("<slug:public_id>/entries/", views.enter, name="entries"),
    path("<slug:public_id>/preview/", views.preview, name="preview"),
    path("<slug:public_id>/history/", mending.history, name="history"),
    path("<slug:public_id>/mend/", mending.mend, name="mend"),
    path("<slug:public_id>/mend/<uuid:draft_id>/screen/", mending.screen, name="mend-screen"),
    path("<slug:public_id>/mend/<uuid:draft_id>/entries/", mending.enter, name="mend-entries"),
    path("<slug:public_id>/mend/<uuid:draft_id>/preview/", mending.preview, name="mend-preview"),
    path("<slug:public_id>/mend/<uuid:draft_id>/save/", mending.save, name="mend-save"),
]
