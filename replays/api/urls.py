from django.urls import URLPattern, URLResolver, include, path

from replays.api import games, jobs, notes, playing

one_game = [
    path("", games.OneGame.as_view(), name="api-game"),
    path("file/", games.GameFile.as_view()),
    path("branches/", games.Branches.as_view(), name="api-game-branches"),
    path("claims/", games.Claims.as_view()),
    path("seats/<int:seat>/", games.OneSeat.as_view()),
    path("seats/<int:seat>/link/", games.SeatLink.as_view()),
    path("view/", playing.OwnView.as_view()),
    path("boards/<int:sequence>/", playing.BoardAfter.as_view()),
    path("entries/", playing.Entries.as_view()),
    path("commands/", playing.Commands.as_view()),
    path("preview/", playing.Preview.as_view()),
    path("muted/", playing.Muted.as_view()),
    path("abandonment/", playing.Abandonment.as_view()),
    path("restart/", playing.Restart.as_view()),
    path("offer/", playing.Offer.as_view()),
    path("notes/", notes.Notes.as_view(), name="api-game-notes"),
    path("notes/<int:note_id>/", notes.OneNote.as_view()),
    path("check/", jobs.Check.as_view()),
    path("renders/", jobs.Renders.as_view()),
    path("renders/<slug:render_id>/", jobs.OneRender.as_view()),
    path(
        "renders/<slug:render_id>/file/", jobs.RenderedFile.as_view(), name="api-game-render-file"
    ),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("games/", games.Games.as_view()),
    path("games/uploads/", games.Uploads.as_view()),
    path("games/rechecks/", jobs.Rechecks.as_view()),
    path("games/<slug:public_id>/", include(one_game)),
]
