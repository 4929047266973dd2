"""Every read of an event. None makes more queries for more players."""

from tournaments.selectors.awards import awards_of, can_be_awarded
from tournaments.selectors.cautions import (
    byes_before,
    cautions,
    effects_of_leaving,
    explanations,
    opponents_before,
)
from tournaments.selectors.corrections import result_before_correction
from tournaments.selectors.entrants import (
    army_of,
    assess_for_event,
    assess_text,
    assessment_of,
    by_name,
    double_entries,
    entrants_to_pair,
    finding_is_open,
    labels,
    may_hand_in_list,
    name_requests,
    namesakes,
    plain_name,
    price_list,
    priced_today,
    reading_of,
    roster,
)
from tournaments.selectors.fixtures import (
    fixtures_left,
    lapsed_fixtures,
    needing_a_decision,
    open_fixtures,
    order_for_pairing,
)
from tournaments.selectors.outlook import outlook_of, who_may_play_again
from tournaments.selectors.results import (
    bracket_of,
    pool_of,
    preview_result,
    preview_reversal,
    ranks_of,
    results_of,
    seeds_of,
    standings,
    standings_before,
    tables_to_reverse,
    to_be_paired,
    typed_by_staff,
)
from tournaments.selectors.rounds import (
    current_round,
    cut_depth,
    cut_has_begun,
    cut_is_outdated,
    first_player,
    follows_the_field,
    has_tables_out,
    just_seated,
    pairings_so_far,
    plan_of,
    progress_of,
    published_rounds,
    published_table,
    rests_on,
    seat_in_game,
    seating_of,
    tables_of,
    tables_out,
    tables_played_by,
    third_place_pair,
    waiting_for_a_seat,
    walkovers,
)
from tournaments.selectors.scenarios import (
    deployment_card,
    objective_card,
    scenario_of,
    suggested_cards,
    token_value,
)
from tournaments.selectors.score_counts import (
    ArmyLeft,
    UnitLeft,
    army_to_tally,
    unit_worths,
    with_tallies,
)
from tournaments.selectors.seating import Seating, seatings_of
from tournaments.selectors.staff import (
    calls_of,
    disagree,
    event_by_slug,
    events_led_by,
    events_seen_by,
    extensions_of,
    history_of,
    is_disputed,
    open_call_of,
    open_calls,
    open_reports,
    penalties_of,
)
from tournaments.selectors.stages import (
    army_at,
    begun_fixtures,
    in_stage,
    list_at,
    list_stages,
    may_change_list,
    may_see_army_at,
    may_see_stage_list,
    own_lists,
    points_limit_of,
    prefetch_stages_played,
    stage_among,
    stage_of,
    stages_of,
)
