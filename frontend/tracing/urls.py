from django.urls import path

from frontend.tracing import views

app_name = "tracing"
urlpatterns = [
    path("games/<slug:public_id>/trace/", views.page, name="page"),
    path("games/<slug:public_id>/trace/preview/", views.preview, name="preview"),
    path("games/<slug:public_id>/trace/save/", views.save, name="save"),
    path("games/<slug:public_id>/photos/<int:photo_id>/marks/", views.marks, name="marks"),
]
