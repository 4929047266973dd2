from django.urls import include, path

from frontend.standings import field, history, merging, overlay, players, publishing, seasons, views

app_name = "standings"

event = [
    path("", views.event_page, name="event"),
    path("rounds/<int:number>/", views.event_page, {"name": "rounds"}, name="round"),
    path("players/<int:number>/", views.event_page, {"name": "players"}, name="player"),
    path("about/", views.event_page, {"name": "about"}, name="about"),
    path("overlay/<int:number>/", overlay.overlay, name="overlay"),
    path("overlay/player/<int:number>/", overlay.overlay, {"player": True}, name="player-overlay"),
    path("bracket/", views.event_page, {"name": "bracket"}, name="bracket"),
    path("lists/", views.event_page, {"name": "lists"}, name="lists"),
    path("share/", views.event_page, {"name": "share"}, name="share"),
    path("embed/", views.embed, name="embed"),
    path("files/<str:name>", views.event_file, name="file"),
    path("publishing/", publishing.settings, name="settings"),
    path("publishing/site.zip", publishing.static_site, name="static-site"),
]

urlpatterns = [
    path("events/", views.index, name="index"),
    path("events/<slug:slug>/", include(event)),
    path("seasons/", seasons.index, name="seasons"),
    path("seasons/new/", seasons.edit, name="new-season"),
    path("seasons/<slug:slug>/", seasons.detail, name="season"),
    path("seasons/<slug:slug>/table.csv", seasons.download, name="season-file"),
    path("seasons/<slug:slug>/edit/", seasons.edit, name="edit-season"),
    path("seasons/<slug:slug>/delete/", seasons.delete, name="delete-season"),
    path("organize/people/", merging.people, name="people"),
    path("organize/people/<int:entrant_id>/", merging.person, name="person"),
    path("players/", players.index, name="players"),
    path("players/me/", players.me, name="me"),
    path("players/me/release/<slug:slug>/", players.release, name="release"),
    path("players/me/hide/", players.hide, name="hide-profile"),
    path("players/me/remove/", players.remove_my_name, name="remove-my-name"),
    path("players/remove/", players.remove_names, name="remove-names"),
    path("players/<slug:slug>/", players.profile, name="profile"),
    path("organize/history/", history.overview, name="history"),
    path("organize/history/head-to-head/", history.head_to_head, name="head-to-head"),
    path("organize/history/field/", field.imported_charts, name="history-field"),
    path("field/", field.charts, name="field"),
]
