"""`runewars pair`: pair the next Swiss round of a results file."""

from pathlib import Path
from typing import Any

import click

from frontend.cli.output import json_option, perhaps, print_json, print_table
from frontend.cli.results_file import (
    display_names,
    load,
    results_argument,
    scoring_option,
    sheet_options,
)
from runewars_core.engine.errors import Refused, Unreadable
from tournaments.files import Results
from tournaments.rules import RematchUnavoidable, Stage, Status, draw_lot, pair_swiss, rank


@click.command()
@results_argument
@scoring_option
@click.option("--seed", type=int, help="The same seed gives the same round. Random by default.")
@click.option("--allow-rematches", is_flag=True, help="Use as few as possible, if any are needed.")
@click.option(
    "--drop", multiple=True, metavar="PLAYER", help="Leave out a name or an id. Repeatable."
)
@sheet_options
@json_option
def command(
    results: Path,
    scoring: Path | None,
    seed: int | None,
    allow_rematches: bool,
    drop: tuple[str, ...],
    as_json: bool,
    **reading: Any,
) -> None:
    """Pair the next Swiss round among the players of RESULTS.

    RESULTS is a file as `runewars standings` reads it. It is not changed.
    """
    event = load(results, scoring, reading)
    if not isinstance(event, Results):
        raise Unreadable(f"{results}: This is a history of events. Give one event's rounds.")
    if any(game.stage is Stage.CUT for game in event.games):
        raise Refused("OP-34", f"{results}: The cut has begun, so the Swiss rounds are over.")
    dropped = {_player_id(event, results, who) for who in drop}
    playing = [
        standing
        for standing in rank(event.players, event.games, event.scoring)
        if standing.player.status is Status.ACTIVE and standing.player.id not in dropped
    ]
    number = 1 + max(game.round for game in event.games)
    seed = draw_lot() if seed is None else seed
    try:
        pairing = pair_swiss(playing, event.games, seed=seed, allow_rematches=allow_rematches)
    except RematchUnavoidable as refusal:
        message = (
            f"{results}: Rematches are unavoidable in round {number}. "
            "Allow them with --allow-rematches, or pair it by hand."
        )
        raise Refused(refusal.rule, message) from refusal

    shown = display_names(event)
    notes = [note.text(shown) for note in pairing.notes]
    present = {id_ for game in event.games if game.round == number - 1 for id_ in game.players}
    notes += [
        f"{shown[s.player.id]} has no result in round {number - 1}. If they left, use --drop."
        for s in playing
        if s.player.id not in present
    ]
    bye = pairing.byes[0] if pairing.byes else None
    if as_json:
        names = {player.id: player.name for player in event.players}
        print_json(
            {
                "round": number,
                "tables": [[names[a], names[b]] for a, b in pairing.tables],
                "bye": bye and names[bye],
                "table_ids": pairing.tables,
                "bye_id": bye,
                "seed": seed,
                "notes": notes,
            }
        )
        return

    points = {standing.player.id: standing.tp for standing in playing}
    rows: list[list[object]] = [
        [table, shown[a], points[a], shown[b], points[b]]
        for table, (a, b) in enumerate(pairing.tables, start=1)
    ]
    if bye:
        rows.append(["Bye", shown[bye], points[bye], "", ""])
    click.echo(f"Round {number} (seed {seed})\n")
    print_table(["Table", "Player", "TP", "Opponent", "TP"], rows, right=["Table", "TP"])
    if notes:
        click.echo("\n" + "\n".join(notes))


def _player_id(event: Results, path: Path, who: str) -> str:
    found = [player.id for player in event.players if player.name.casefold() == who.casefold()]
    if len(found) != 1 and any(player.id == who for player in event.players):
        return who
    if len(found) > 1:
        raise Unreadable(f"{path}: More than one player is called {who}. Give an id instead.")
    if not found:
        hint = perhaps(who, (player.name for player in event.players))
        raise Unreadable(f"{path}: There is no player called {who}.{hint}")
    return found[0]
