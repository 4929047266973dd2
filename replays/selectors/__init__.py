"""Reading games. Whatever leaves the site comes through here, with dials hidden and the delay."""

from replays.selectors.checks import CheckReport, check_job, report_of
from replays.selectors.library import games_of, library, managed_by, unfinished_games
from replays.selectors.moments import Moments
from replays.selectors.notes import notes_of, wrote
from replays.selectors.playing import answer_query, screen_of
from replays.selectors.renders import render_for, render_of, renders_of
from replays.selectors.watching import (
    GameResult,
    Side,
    abandon_wait,
    entries_of,
    export_of,
    invitations,
    needs_restart,
    result_of,
    view_of,
    visible_length,
)

__all__ = [
    "CheckReport",
    "GameResult",
    "Moments",
    "Side",
    "abandon_wait",
    "answer_query",
    "check_job",
    "entries_of",
    "export_of",
    "games_of",
    "invitations",
    "library",
    "managed_by",
    "needs_restart",
    "notes_of",
    "render_for",
    "render_of",
    "renders_of",
    "report_of",
    "result_of",
    "screen_of",
    "unfinished_games",
    "view_of",
    "visible_length",
    "wrote",
]
