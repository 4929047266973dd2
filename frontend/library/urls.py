from django.urls import include, path

from frontend.library import checks, exports, game_settings, search, seats

app_name = "library"
one_game = [
    path("check/", checks.report, name="check"),
    path("exports/", exports.exports, name="exports"),
    path("exports/<slug:render_id>/", exports.rendered, name="rendered"),
    path("download/", exports.download, name="download"),
    path("picture/<str:name>", exports.picture, name="picture"),
    path("settings/", game_settings.settings, name="settings"),
    path("delete/", game_settings.delete, name="delete"),
    path("branch/", game_settings.branch, name="branch"),
    path("seats/<int:seat>/link/", seats.reset_link, name="reset-link"),
    path("seat/<slug:token>/", seats.open_seat_link, name="seat"),
    path("join/<slug:invitation>/", seats.join, name="join"),
]
urlpatterns = [
    path("", search.index, name="index"),
    path("mine/", search.index, {"mine": True}, name="mine"),
    path("upload/", search.upload, name="upload"),
    path("recheck/", checks.recheck, name="recheck"),
    path("<slug:public_id>/", include(one_game)),
]
