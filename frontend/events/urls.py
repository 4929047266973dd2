from django.urls import include, path

from frontend.events import (
    create,
    desk,
    event_page,
    import_results,
    late_games,
    league_desk,
    player,
    printouts,
    roster,
    secret_links,
    settings,
    tables,
)

app_name = "events"

event = [
    path("desk/", desk.round_desk, name="desk"),
    path("desk/rounds/<int:number>/", desk.round_desk, name="round"),
    path("desk/rounds/<int:number>/edit/", desk.edit_round, name="edit-round"),
    path("desk/rounds/<int:number>/reverse/", desk.reverse_round, name="reverse-round"),
    path("desk/standings/", desk.standings, name="standings"),
    path("desk/judges/", desk.judges, name="judges"),
    path("desk/history/", desk.history, name="history"),
    path("desk/players/", roster.players, name="players"),
    path("desk/players/import/", roster.import_roster, name="import-roster"),
    path("desk/players/<int:number>/", roster.one_player, name="player"),
    path("desk/announcements/", event_page.announcements, name="announcements"),
    path("desk/awards/", event_page.awards, name="awards"),
    path("sign-up/", secret_links.public_sign_up, name="public-sign-up"),
    path("desk/stages/", league_desk.stages, name="stages"),
    path("desk/links/", settings.links, name="links"),
    path("desk/restored/", settings.restored, name="restored"),
    path("desk/staff/", settings.staff, name="staff"),
    path("desk/backup/", settings.backup, name="backup"),
    path("desk/settings/", settings.settings, name="settings"),
    path("desk/settings/<slug:section>/", settings.settings, name="settings"),
    path("tables/<int:table_id>/", tables.one_table, name="table"),
    path("tables/<int:table_id>/add-game/", late_games.add_game, name="add-game"),
    path("tables/<int:table_id>/game/", tables.open_game, name="table-game"),
    path("me/", player.my_day, name="me"),
    path("me/leave/", player.not_me, name="not-me"),
    path("me/list/", player.my_list, name="my-list"),
    path("me/availability/", player.my_availability, name="my-availability"),
    path("projector/", printouts.projector, name="projector"),
    path("print/standings/", printouts.standings, name="print-standings"),
    path("print/links/", printouts.private_links, name="print-links"),
    path("print/<int:number>/<slug:sheet>/", printouts.round_sheet, name="print"),
]

urlpatterns = [
    path("organize/", create.my_events, name="mine"),
    path("organize/new/", create.create_event, {"way": create.NewEventForm}, name="new"),
    path("organize/import/", import_results.import_results, name="import"),
    path("organize/restore/", create.create_event, {"way": create.RestoreForm}, name="restore"),
    path("p/<slug:token>/", secret_links.private_link, name="private-link"),
    path("join/<slug:token>/", secret_links.sign_up, name="sign-up"),
    path("find/<slug:token>/", secret_links.find_your_name, name="find"),
    path("staff/<slug:token>/", secret_links.invitation, name="invitation"),
    path("events/<slug:slug>/", include(event)),
]
