from django.urls import path

from frontend.reports import editor, views

app_name = "reports"
urlpatterns = [
    path("", views.index, name="index"),
    path("<int:report_id>/", views.read, name="read"),
    path("<int:report_id>/write/", editor.write, name="write"),
    path("<int:report_id>/hide/", views.hide, name="hide"),
    path("<int:report_id>/delete/", views.delete, name="delete"),
]
