"""Scoring, ranking and pairing, with no database. docs/organized-play.md states each rule."""

from tournaments.rules.elimination import (
    Bracket,
    Match,
    bracket,
    draw_bracket,
    round_name,
    seed_cut,
)
from tournaments.rules.games import FOUGHT, Ending, Player, Stage, Status, TableResult, draw_lot
from tournaments.rules.pairing import RematchUnavoidable, pair_swiss, round_robin
from tournaments.rules.pairing_notes import Note, NoteKind, annotate
from tournaments.rules.pools import pool_name
from tournaments.rules.ranking import Standing, rank
from tournaments.rules.scenarios import SEASON_POOLS, draw_card
from tournaments.rules.scoring import (
    DEFAULT_SCORING,
    Band,
    ByeAward,
    GamePoints,
    NeedsWinner,
    NoShow,
    Scoring,
    score_game,
)
from tournaments.rules.structures import Structure, round_minutes, suggest_structure
from tournaments.rules.tiebreaks import POINTS, TIEBREAKS, Tiebreak
