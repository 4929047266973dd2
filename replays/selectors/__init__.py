"""Reading games. Whatever leaves the site comes through here, with dials hidden and the delay."""

from replays.selectors.amendments import amendments_of, may_amend, moment_now, was_sent
from replays.selectors.battle_reports import (
    as_picked,
    battle_report_of,
    battle_reports_of,
    may_write_report,
    own_battle_report,
    pickable_notes,
    picked_notes,
    picked_photos,
    reported_recording,
    writing_of,
)
from replays.selectors.challenges import (
    challenge_by_id,
    challenges_of,
    hosted_challenge,
    invited_challenge,
    terms_of,
)
from replays.selectors.checks import check_job, has_other_cards, report_of
from replays.selectors.coach import Coached, coached, last_games, own_branches
from replays.selectors.history import history_of
from replays.selectors.library import games_of, library, managed_by, unfinished_games
from replays.selectors.likely_moves import likely_moves_of, round_of
from replays.selectors.mending import answer_mending_query, as_recorder, mending_screen
from replays.selectors.moments import Moments
from replays.selectors.notes import notes_of, wrote
from replays.selectors.photos import (
    no_such_photo,
    photo_bytes,
    photo_of,
    photos_of,
    ready_photos_of,
    shared_photos,
    took,
)
from replays.selectors.playing import answer_query, screen_of
from replays.selectors.renders import render_for, render_of, renders_of
from replays.selectors.standing_answers import (
    answers_given,
    has_standing_answers,
    own_abilities,
    own_defaults,
    own_seat,
)
from replays.selectors.tracing import (
    board_before,
    earlier_marked,
    straightened,
    tracing_progress,
)
from replays.selectors.watching import (
    VIEWPOINTS,
    RunningScore,
    abandon_wait,
    entries_of,
    export_of,
    invitations,
    is_thinking,
    move_due,
    needs_restart,
    result_of,
    running_score,
    seconds_until_more,
    view_of,
    visible_length,
)
