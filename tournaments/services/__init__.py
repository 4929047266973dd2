"""Every write to an event. `transaction` has what they all share."""

from tournaments.services.announcements import (
    edit_announcement,
    post_announcement,
    withdraw_announcement,
)
from tournaments.services.asking import Unconfirmed
from tournaments.services.attendance import disqualify, drop, reinstate
from tournaments.services.autosave import autosave_folder
from tournaments.services.awards import give_award, withdraw_award
from tournaments.services.casual_names import erase_casual_name
from tournaments.services.clock_jumps import notice_clock_jump, notice_unwatched_jumps
from tournaments.services.clocks import (
    add_time,
    extend_table,
    keep_clock,
    mend_clock,
    pause_clock,
    reset_clock,
    resume_clock,
    start_clock,
)
from tournaments.services.edit_pairings import (
    move_table,
    seat_players,
    seat_waiting,
    swap_players,
    unseat,
)
from tournaments.services.events import (
    accept_invitation,
    create_event,
    delete_event,
    finish_event,
    hide_event,
    invite_staff,
    remove_staff,
    renew_event_links,
    reopen_event,
    set_autosave_folder,
    update_event,
)
from tournaments.services.fixtures import (
    agree_time,
    call_off_remaining,
    cancel_time,
    propose_time,
    set_availability,
    set_fixture_due,
    set_round_due,
    settle_overdue,
)
from tournaments.services.games import (
    attach_game,
    decline_game,
    detach_game,
    propose_result,
    recheck_games,
    start_game,
    upload_game,
)
from tournaments.services.import_history import (
    delete_casual_game,
    import_history,
    list_history,
    preview_history,
    show_casual_games,
)
from tournaments.services.import_results import cut_is_under_way, import_event, preview_import
from tournaments.services.judging import call_judge, close_call, give_ruling, take_call
from tournaments.services.late_games import agree_to_game, end_as_confirmed, offer_game
from tournaments.services.list_checks import check_due_lists
from tournaments.services.lists import submit_list
from tournaments.services.private_links import (
    answer_name_request,
    claim_entrant,
    collect_link,
    entrant_with_link,
    open_link,
    renew_link,
)
from tournaments.services.registration import (
    Applicant,
    add_player,
    add_players,
    admit,
    check_in,
    confirm_namesakes,
    erase_name,
    mark_paid,
    remove_entrant,
    sign_up,
    update_entrant,
)
from tournaments.services.results import (
    accept_report,
    enter_result,
    report_result,
    reverse_results,
    undo_result,
)
from tournaments.services.roster_preview import preview_roster
from tournaments.services.rounds import (
    pair_again,
    pair_round,
    publish_round,
    set_scenario,
    take_back_round,
)
from tournaments.services.stages import remove_stage, save_stage
