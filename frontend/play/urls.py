from django.urls import path

from frontend.play import invitations, mending, standing_answers, views

app_name = "play"
urlpatterns = [
    path("", views.index, name="index"),
    path("new/", views.new, name="new"),
    path("invitations/<slug:public_id>/", invitations.wait, name="invitation"),
    path("<slug:public_id>/", views.game, name="game"),
    path("<slug:public_id>/screen/", views.screen, name="screen"),
    path("<slug:public_id>/entries/", views.enter, name="entries"),
    path("<slug:public_id>/preview/", views.preview, name="preview"),
    path("<slug:public_id>/answers/", standing_answers.standing_answers, name="answers"),
    path("<slug:public_id>/keep/", views.keep_seat, name="keep"),
    path("<slug:public_id>/history/", mending.history, name="history"),
    path("<slug:public_id>/mend/", mending.mend, name="mend"),
    path("<slug:public_id>/mend/<uuid:draft_id>/screen/", mending.screen, name="mend-screen"),
    path("<slug:public_id>/mend/<uuid:draft_id>/entries/", mending.enter, name="mend-entries"),
    path("<slug:public_id>/mend/<uuid:draft_id>/preview/", mending.preview, name="mend-preview"),
    path("<slug:public_id>/mend/<uuid:draft_id>/save/", mending.save, name="mend-save"),
]
