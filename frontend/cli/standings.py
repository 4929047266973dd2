"""`runewars standings`: rank a results file."""

from pathlib import Path
from typing import Any

import click

from frontend.cli.output import json_option, print_json, print_table
from frontend.cli.results_file import (
    display_names,
    load,
    results_argument,
    scoring_option,
    sheet_options,
)
from tournaments.files import standings_rows
from tournaments.rules import POINTS, TIEBREAKS, rank


@click.command()
@results_argument
@scoring_option
@sheet_options
@json_option
def command(results: Path, scoring: Path | None, as_json: bool, **reading: Any) -> None:
    """Rank the players of RESULTS: a CSV, xlsx or JSON file with one row a game.

    \b
    round,player_a,score_a,player_b,score_b
    1,Ana,180,Ben,20
    1,Eli,,,

    A row with no second player is a bye. RESULTS may be - for stdin.
    """
    event = load(results, scoring, reading)
    standings = rank(event.players, event.games, event.scoring)
    if as_json:
        print_json(standings_rows(standings))
        return

    names = display_names(event)
    tiebreaks = [TIEBREAKS[key] for key in event.scoring.tiebreaks]
    numbers = ["W-L", POINTS.short, *(tiebreak.short for tiebreak in tiebreaks)]
    rows = (
        [
            standing.rank,
            names[standing.player.id],
            f"{standing.wins}-{standing.losses}",
            standing.tp,
            *(tiebreak.show(standing.values[tiebreak.key]) for tiebreak in tiebreaks),
        ]
        for standing in standings
    )
    print_table(["Rank", "Player", *numbers], rows, right=["Rank", *numbers])
