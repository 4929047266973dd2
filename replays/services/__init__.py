"""Writing games. Each service is one transaction, and safe to retry."""

from replays.services.amending import Amended, amend, replace_typed_result
from replays.services.amendment_drafts import add_to_draft, begin_draft
from replays.services.battle_reports import (
    change_section,
    delete_report,
    hide_report,
    retitle_report,
    share_report,
    start_report,
)
from replays.services.bot_turns import play_bot
from replays.services.challenges import accept_challenge, create_challenge, withdraw_challenge
from replays.services.coach import ask_coach, try_again
from replays.services.create import (
    ReadGame,
    SeatHolder,
    branch,
    create_game,
    keep_game,
    read_game_file,
    store_game,
)
from replays.services.erase_names import erase_account, erase_name, unsign_notes
from replays.services.game_settings import (
    check_against,
    limit_game,
    purge_game,
    release_game,
    update_game,
)
from replays.services.jobs import check_again, recheck
from replays.services.likely_moves import LikelyChoices, accept_likely_moves
from replays.services.notes import add_note, change_note, delete_note, hide_note
from replays.services.photos import add_photo, move_photos, remove_photo
from replays.services.play_requests import AnyPlayRequest, handle_request
from replays.services.playing import (
    EntryRange,
    end_abandoned,
    offer_result,
    preview,
    restart,
    set_muted,
    submit,
    take_back,
)
from replays.services.renders import picture, request_render, retry_render
from replays.services.seats import (
    claim_seat,
    hand_out_seat,
    invited_seat,
    keep_seats,
    rename_seat,
    reset_link,
)
from replays.services.standing_answers import leave_answers
from replays.services.tracing import mark_corners, mark_photo, trace_round
