from django.urls import path

from frontend.rules import views

app_name = "rules"
urlpatterns = [path("", views.index, name="index")]
