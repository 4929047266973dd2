from django.urls import include, path

from frontend.library import browsing, checks, exports, managing, seats

app_name = "library"
one_game = [
    path("check/", checks.report, name="check"),
    path("exports/", exports.exports, name="exports"),
    path("exports/<slug:render_id>/", exports.rendered, name="rendered"),
    path("download/", exports.download, name="download"),
    path("picture/<str:name>", exports.picture, name="picture"),
    path("settings/", managing.settings, name="settings"),
    path("delete/", managing.delete, name="delete"),
    path("branch/", managing.branch, name="branch"),
    path("seats/<int:seat>/link/", seats.reset_link, name="reset-link"),
    path("seat/<slug:token>/", seats.sit_down, name="seat"),
    path("join/<slug:invitation>/", seats.join, name="join"),
]
urlpatterns = [
    path("", browsing.index, name="index"),
    path("mine/", browsing.index, {"mine": True}, name="mine"),
    path("upload/", browsing.upload, name="upload"),
    path("recheck/", checks.recheck, name="recheck"),
    path("<slug:public_id>/", include(one_game)),
]
