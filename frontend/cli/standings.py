"""`runewars standings`: rank a results file, or each event of a history sheet."""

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
from tournaments.files import History, Results, standings_rows
from tournaments.rules import Match, Standing, draw_bracket, rank, round_name
from tournaments.rules.played_cut import played_cut
from tournaments.rules.scoring import winner_of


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

    A row with no second player is a bye. RESULTS may be - for stdin. A sheet with dates and
    several events gives the standings of each, and its casual games.
    """
    found = load(results, scoring, reading)
    if isinstance(found, History):
        (_print_history_json if as_json else _print_history)(found)
    elif as_json:
        print_json(standings_rows(_standings(found)))
    else:
        _print_event(found)


def _standings(event: Results) -> list[Standing]:
    return rank(event.players, event.games, event.scoring, cut=event.seeds)


def _print_event(event: Results) -> None:
    standings, names = _standings(event), display_names(event)
    figures = event.scoring.figures
    record = "W-L-D" if any(standing.draws for standing in standings) else "W-L"
    numbers = [record, *(figure.short for figure in figures)]
    rows = (
        [
            standing.rank,
            names[standing.player.id],
            standing.win_loss.replace("–", "-"),
            *(figure.show(standing.figure(figure)) for figure in figures),
        ]
        for standing in standings
    )
    print_table(["Rank", "Player", *numbers], rows, right=["Rank", *numbers])
    if event.seeds:
        _print_bracket(event, names)


def _print_bracket(event: Results, names: dict[str, str]) -> None:
    played = played_cut(event.players, event.games, event.scoring, len(event.seeds))
    bracket = draw_bracket(played.players, played.games, played.seeds, played.lines)
    stages = [(round_name(2 * len(matches)), matches) for matches in bracket.rounds]
    stages += [("Third place", (bracket.third_place,))] if bracket.third_place else []
    click.echo()
    for title, matches in stages:
        for match in matches:
            if match.a or match.b:
                click.echo(f"{title}: {_in_words(match, names)}")


def _in_words(match: Match, names: dict[str, str]) -> str:
    if game := match.game:
        scores = {game.a: game.score_a, game.b: game.score_b}
        winner, loser = match.winner or "", match.loser or ""
        return f"{names[winner]} beat {names[loser]} {scores[winner]}-{scores[loser]}"
    if match.walkover:
        return f"{names[match.winner]} has a bye" if match.winner else "nobody goes through"
    return " meets ".join(
        names[player] if player else "the winner of an earlier game"
        for player in sorted((match.a, match.b), key=lambda player: player is None)
    )


def _casual_rows(history: History) -> list[dict[str, Any]]:
    names = {player.id: player.name for player in history.casual_players}
    return [
        {
            "date": one.date.isoformat(),
            "player_a": names[one.game.a],
            "score_a": one.game.score_a,
            "player_b": names[one.game.b or ""],
            "score_b": one.game.score_b,
            "winner": names.get(winner_of(one.game) or ""),
            "ending": one.game.ending.value,
            "faction_a": one.faction_a or None,
            "faction_b": one.faction_b or None,
        }
        for one in history.casual_games
    ]


def _print_history_json(history: History) -> None:
    events = [
        {
            "name": past.name,
            "date": past.date.isoformat(),
            "rounds": past.rounds,
            "standings": [
                row | {"faction": past.results.factions.get(str(row["id"]))}
                for row in standings_rows(_standings(past.results))
            ],
        }
        for past in history.events
    ]
    print_json({"events": events, "casual_games": _casual_rows(history)})


def _print_history(history: History) -> None:
    for past in history.events:
        rounds = "1 round" if past.rounds == 1 else f"{past.rounds} rounds"
        click.echo(f"{past.name}, {past.date}, {rounds}\n")
        _print_event(past.results)
        click.echo()
    if casual := _casual_rows(history):
        click.echo("Casual games\n")
        columns = ("date", "player_a", "score_a", "player_b", "score_b")
        rows = ([*(row[column] for column in columns), row["winner"] or "Drawn"] for row in casual)
        print_table(
            ["Date", "Player", "Score", "Opponent", "Score", "Winner"], rows, right=["Score"]
        )
