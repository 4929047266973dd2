from django.urls import URLPattern, URLResolver, include, path

from replays.api import (
    amendments,
    battle_reports,
    coach,
    games,
    invitations,
    jobs,
    notes,
    photos,
    playing,
    standing_answers,
)

one_game = [
    path("", games.OneGameApi.as_view(), name="api-game"),
    path("file/", games.GameFileApi.as_view()),
    path("branches/", games.BranchesApi.as_view(), name="api-game-branches"),
    path("claims/", invitations.ClaimsApi.as_view()),
    path("invitations/<slug:invitation>/", invitations.TermsApi.as_view()),
    path("seats/keep/", invitations.KeepSeatApi.as_view()),
    path("seats/<int:seat>/", games.OneSeatApi.as_view()),
    path("seats/<int:seat>/link/", games.SeatLinkApi.as_view()),
    path("view/", playing.OwnViewApi.as_view()),
    path("boards/<int:sequence>/", playing.BoardAfterApi.as_view()),
    path("entries/", playing.EntriesApi.as_view()),
    path("commands/", playing.CommandsApi.as_view()),
    path("amendments/", amendments.AmendmentsApi.as_view(), name="api-game-amendments"),
    path("preview/", playing.PreviewApi.as_view()),
    path("muted/", playing.MutedApi.as_view()),
    path("standing-answers/", standing_answers.StandingAnswersApi.as_view()),
    path("abandonment/", playing.AbandonmentApi.as_view()),
    path("restart/", playing.RestartApi.as_view()),
    path("offer/", playing.OfferApi.as_view()),
    path("notes/", notes.NotesApi.as_view(), name="api-game-notes"),
    path("notes/<int:note_id>/", notes.OneNoteApi.as_view()),
    path("photos/", photos.PhotosApi.as_view(), name="api-game-photos"),
    path("photos/order/", photos.PhotoOrderApi.as_view()),
    path("photos/<int:photo_id>/", photos.OnePhotoApi.as_view()),
    path("photos/<int:photo_id>/picture/", photos.PictureApi.as_view()),
    path("photos/<int:photo_id>/straightened/", photos.StraightenedApi.as_view()),
    path("photos/<int:photo_id>/thumbnail/", photos.ThumbnailApi.as_view()),
    path("reports/", battle_reports.ReportsApi.as_view()),
    path("reports/<int:report_id>/", battle_reports.OneReportApi.as_view(), name="api-game-report"),
    path(
        "reports/<int:report_id>/sections/<slug:name>/", battle_reports.ReportSectionApi.as_view()
    ),
    path("coach/", coach.CoachApi.as_view()),
    path("check/", jobs.CheckApi.as_view()),
    path("renders/", jobs.RendersApi.as_view()),
    path("renders/<slug:render_id>/", jobs.OneRenderApi.as_view()),
    path(
        "renders/<slug:render_id>/file/",
        jobs.RenderedFileApi.as_view(),
        name="api-game-render-file",
    ),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("games/", games.GamesApi.as_view()),
    path("games/invitations/", invitations.InvitationsApi.as_view()),
    path("games/uploads/", games.UploadsApi.as_view()),
    path("games/habits/", coach.HabitsApi.as_view()),
    path("games/rechecks/", jobs.RechecksApi.as_view()),
    path("games/<slug:public_id>/", include(one_game)),
]
