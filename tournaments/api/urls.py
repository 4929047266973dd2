"""The event API. Each action is one service, under that service's own permission."""

from functools import partial

from django.urls import URLPattern, URLResolver, include, path

from tournaments import services as do
from tournaments.api import event_page, events, games, leagues, players, rounds
from tournaments.api import request_serializers as takes
from tournaments.api import response_serializers as gives
from tournaments.api.base import action

on_event = partial(action, returns=gives.EventSerializer)
on_player = partial(action, on="entrant", returns=gives.PlayerSerializer)
on_round = partial(action, on="round", returns=gives.RoundSerializer)
on_table = partial(action, on="table", returns=gives.TableSerializer)
on_call = partial(action, returns=gives.CallSerializer)
on_announcement = partial(action, on="announcement")
on_staff = partial(action, returns=gives.StaffSerializer)

player = [
    path("", players.OnePlayer.as_view()),
    path("list/", on_player(do.submit_list, "Hand in a list", takes.HandInListSerializer)),
    path("list/check/", players.ListCheck.as_view()),
    path("lists/", leagues.PlayerLists.as_view()),
    path(
        "availability/",
        on_player(
            do.set_availability,
            "Set a time zone or a contact for opponents",
            leagues.AvailabilitySerializer,
        ),
    ),
    path("check-in/", on_player(do.check_in, "Check in or out", takes.CheckInSerializer)),
    path("paid/", on_player(do.mark_paid, "Mark as paid, or not", takes.PaidSerializer)),
    path("admit/", on_player(do.admit, "Admit from the waiting list")),
    path("distinct/", on_player(do.confirm_namesakes, "Confirm that namesakes differ")),
    path("drop/", on_player(do.drop, "Drop")),
    path("reinstate/", on_player(do.reinstate, "Undo a drop, or rejoin", takes.ConfirmSerializer)),
    path("disqualify/", on_player(do.disqualify, "Disqualify", takes.ReasonSerializer)),
    path(
        "remove/",
        on_player(
            do.remove_entrant, "Remove a mistaken entry", operation_id="remove_entry", returns=None
        ),
    ),
    path("renew-link/", on_player(do.renew_link, "Revoke and replace the private link")),
    path("collect-link/", players.CollectLink.as_view()),
    path(
        "name-request/",
        on_player(do.answer_name_request, "Confirm a name", takes.NameRequestSerializer),
    ),
    path(
        "claim/",
        on_player(do.claim_entrant, "Tie the entry to your account", operation_id="claim_entry"),
    ),
    path("erase/", on_player(do.erase_name, "Erase the player's name")),
]

round = [
    path("", rounds.OneRound.as_view()),
    path("notes/", rounds.RoundNotes.as_view()),
    path("pair-again/", on_round(do.pair_again, "Pair again", takes.PairAgainSerializer)),
    path("publish/", on_round(do.publish_round, "Publish", takes.PublishRoundSerializer)),
    path("take-back/", on_round(do.take_back_round, "Discard or unpublish", returns=None)),
    path("scenario/", on_round(do.set_scenario, "Set the cards", takes.ScenarioSerializer)),
    path("due/", on_round(do.set_round_due, "Move the due date", leagues.DueDateSerializer)),
    path("swap/", on_round(do.swap_players, "Swap two players", takes.SwapSerializer)),
    path("seat/", on_round(do.seat_players, "Seat by hand", takes.SeatPlayersSerializer)),
    path(
        "seat-waiting/",
        on_round(do.seat_waiting, "Seat late arrivals", takes.SeatWaitingSerializer),
    ),
    path("unseat/", on_round(do.unseat, "Take off a table", takes.UnseatSerializer)),
    path("reverse/", on_round(do.reverse_results, "Swap scores", takes.ReverseSerializer)),
    path("reverse/preview/", rounds.PreviewReversal.as_view()),
    path("clock/start/", on_round(do.start_clock, "Start the clock")),
    path("clock/pause/", on_round(do.pause_clock, "Pause the clock")),
    path("clock/resume/", on_round(do.resume_clock, "Resume the clock")),
    path("clock/reset/", on_round(do.reset_clock, "Reset the clock")),
    path("clock/mend/", on_round(do.mend_clock, "Make up for a jump of the computer's clock")),
    path("clock/keep/", on_round(do.keep_clock, "Accept a jump of the computer's clock")),
    path("clock/add/", on_round(do.add_time, "Add time for all", takes.MinutesSerializer)),
]

table = [
    path("", rounds.OneTable.as_view()),
    path("preview/", rounds.PreviewResult.as_view()),
    path("versions/", rounds.result_versions),
    path(
        "result/",
        on_table(do.enter_result, "Enter or correct a result", takes.EnterResultSerializer),
    ),
    path("report/", on_table(do.report_result, "Report as a player", takes.SlipSerializer)),
    path("accept/", on_table(do.accept_report, "Accept a report", takes.AcceptSerializer)),
    path("undo/", on_table(do.undo_result, "Undo a result", takes.UndoResultSerializer)),
    path("due/", on_table(do.set_fixture_due, "Move the due date", leagues.DueDateSerializer)),
    path("time/propose/", on_table(do.propose_time, "Offer a time", leagues.TimeSerializer)),
    path("time/agree/", on_table(do.agree_time, "Accept a time", leagues.TimeSerializer)),
    path("time/cancel/", on_table(do.cancel_time, "Turn a time down", leagues.TimeSerializer)),
    path("move/", on_table(do.move_table, "Move a table", takes.MoveTableSerializer)),
    path("extend/", on_table(do.extend_table, "Add time here", takes.MinutesSerializer)),
    path("game/start/", on_table(do.start_game, "Start a game", takes.StartGameSerializer)),
    path("game/decline/", on_table(do.decline_game, "Decline or withdraw a request for a game")),
    path(
        "game/offer/",
        on_table(do.offer_game, "Offer a game after the result", takes.OfferGameSerializer),
    ),
    path("game/agree/", on_table(do.agree_to_game, "Agree to it", takes.AgreeToGameSerializer)),
    path("game/attach/", on_table(do.attach_game, "Link a game", takes.AttachGameSerializer)),
    path("game/upload/", games.UploadGame.as_view()),
    path("game/detach/", on_table(do.detach_game, "Unlink the game")),
    path("game/seat/", games.MySeat.as_view()),
    path("ruling/", on_call(do.give_ruling, "Rule", takes.RulingSerializer, on="table")),
]

event: list[URLPattern | URLResolver] = [
    path("", events.OneEvent.as_view(), name="api-event"),
    path("file/", events.EventFile.as_view()),
    path("standings/", events.standings),
    path("bracket/", events.Bracket.as_view()),
    path("history/", events.history),
    path("penalties/", events.penalties),
    path("finish/", on_event(do.finish_event, "Make it final", takes.FinishSerializer)),
    path("reopen/", on_event(do.reopen_event, "Reopen")),
    path("renew-links/", on_event(do.renew_event_links, "Revoke and replace the shared links")),
    path("recheck/", action(do.recheck_games, "Check the recorded games again")),
    path("hide/", on_event(do.hide_event, "Hide or show", takes.HideSerializer)),
    path("autosave/", on_event(do.set_autosave_folder, "Autosave", takes.AutosaveSerializer)),
    path("staff/", events.staff),
    path("staff/invite/", on_staff(do.invite_staff, "Add staff", takes.InviteSerializer)),
    path(
        "staff/accept/",
        on_staff(do.accept_invitation, "Accept an invitation", takes.LinkTokenSerializer),
    ),
    path("staff/<int:id>/remove/", action(do.remove_staff, "Remove from staff", on="staff")),
    path("announcements/", event_page.Announcements.as_view()),
    path(
        "announcements/<int:id>/edit/",
        on_announcement(
            do.edit_announcement,
            "Reword an announcement",
            event_page.AnnouncementSerializer,
            returns=event_page.AnnouncementSerializer,
        ),
    ),
    path(
        "announcements/<int:id>/withdraw/", on_announcement(do.withdraw_announcement, "Withdraw it")
    ),
    path("awards/", event_page.Awards.as_view()),
    path("awards/<int:id>/withdraw/", action(do.withdraw_award, "Withdraw an award", on="award")),
    path("sign-up/", players.SignUp.as_view()),
    path("me/", players.MyDay.as_view()),
    path("roster/", players.Roster.as_view()),
    path("players/", players.Players.as_view()),
    path("players/<int:number>/", include(player)),
    path("pair/", on_round(do.pair_round, "Draft a round", takes.PairSerializer, on="")),
    path("stages/", leagues.Stages.as_view()),
    path("stages/<int:id>/", leagues.OneStage.as_view()),
    path(
        "stages/<int:id>/remove/",
        action(do.remove_stage, "Remove a stage", takes.ConfirmSerializer, on="stage"),
    ),
    path(
        "call-off/",
        on_event(do.call_off_remaining, "Call off what is left", takes.ConfirmSerializer),
    ),
    path("decisions/", leagues.decisions),
    path("rounds/", rounds.all_rounds),
    path("rounds/<int:number>/", include(round)),
    path("tables/", rounds.Tables.as_view()),
    path("tables/<int:id>/", include(table)),
    path("call-judge/", on_call(do.call_judge, "Call a judge", takes.CallJudgeSerializer)),
    path("calls/", events.Calls.as_view()),
    path("calls/<int:id>/take/", on_call(do.take_call, "Say you are on the way", on="call")),
    path("calls/<int:id>/close/", on_call(do.close_call, "Close with no ruling", on="call")),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("events/", events.Events.as_view(), name="api-events"),
    path("events/import/", events.ImportEvent.as_view()),
    path("events/restore/", events.RestoreEvent.as_view()),
    path("events/<slug:slug>/", include(event)),
]
