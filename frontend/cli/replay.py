"""`runewars replay`: a game's board after any entry."""

from dataclasses import dataclass
from pathlib import Path

import click

from frontend.cli.output import json_option, print_json, print_table, printable
from frontend.cli.stand_ins import stand_in_notes
from runewars_core.engine.board import Board
from runewars_core.engine.errors import Unreadable
from runewars_core.engine.gamefile import GameFile, read_game_file
from runewars_core.engine.present.drawing.scene import scoreboard_of
from runewars_core.engine.rulebook.names import unit_name
from runewars_core.engine.unit import Unit


@dataclass(frozen=True)
class ShownUnit:
    """A unit that is not deployed yet has no position. A destroyed one keeps its last."""

    id: str
    seat: int
    card: str
    x: float | None
    y: float | None
    facing: float | None
    trays: int
    figures: int
    wounds: int
    destroyed: bool
    tokens: dict[str, int]
    engaged_with: list[str]


@click.command("replay")
@click.argument("game", type=click.Path(path_type=Path))
@click.option("--at", type=int, metavar="N", help="After entry N; 0 is the opening board.")
@json_option
def command(*, game: Path, at: int | None, as_json: bool) -> None:
    """Show the board of GAME after an entry, by default the last.

    A damaged or cut-off file is played as far as it is sound.
    """
    file = read_game_file(game)
    count = len(file.game.entries)
    stop = f"{game}: {file.damage.message}. It replays up to entry {count}." if file.damage else ""
    if at is not None and not 0 <= at <= count:
        raise Unreadable(stop or f"{game}: there is no entry {at}; --at is from 0 to {count}.")
    entry = count if at is None else at
    board = file.game.at(entry).board
    if as_json:
        print_json(
            {
                "entry": entry,
                "entries": count,
                "round": board.round,
                "phase": board.phase,
                "finished": board.result is not None,
                "winner": board.result and board.result.winner,
                "scores": scoreboard_of(board).scores,
                "units": [_shown(unit) for unit in board.units.values()],
                "damage": file.damage and file.damage._asdict(),
            }
        )
    else:
        _print(file, board, entry)
    if file.damage:
        click.echo(stop, err=True)
        if not file.damage.cut_off:
            raise SystemExit(1)


def _shown(unit: Unit) -> ShownUnit:
    pose = unit.pose
    x, y, facing = (pose.x, pose.y, pose.facing) if pose else (None, None, None)
    return ShownUnit(
        unit.id,
        unit.seat,
        unit.card,
        x,
        y,
        facing,
        len(unit.trays),
        unit.figures,
        unit.wounds,
        unit.destroyed,
        {token: count for token, count in unit.tokens.items() if count},
        sorted(unit.contacts),
    )


def _print(file: GameFile, board: Board, entry: int) -> None:
    names = [printable(name) or f"Seat {seat}" for seat, name in enumerate(file.header.players)]
    if names[0] == names[1]:
        names = [f"{name} (seat {seat})" for seat, name in enumerate(names)]
    moment = "set-up" if board.phase == "setup" else f"round {board.round}"
    simulated = " (simulated)" if file.header.simulated else ""
    click.echo(f"Entry {entry} of {len(file.game.entries)}, {moment}{simulated}")
    first, second = scoreboard_of(board).scores
    click.echo(f"{names[0]} {first} – {second} {names[1]}")
    if result := board.result:
        outcome = "Level" if result.winner is None else f"{names[result.winner]} won"
        click.echo(f"{outcome} ({result.ending}).")
    print_table(
        ("Player", "Unit", "Trays", "Figures", "x", "y", "Facing", "State"),
        [
            (names[unit.seat], printable(unit_name(board, unit.id)), *_cells(board, unit))
            for unit in board.units.values()
        ],
        right=("Trays", "Figures", "x", "y", "Facing"),
    )
    for note in stand_in_notes(board):
        click.echo(printable(note))


def _cells(board: Board, unit: Unit) -> tuple[object, ...]:
    size, pose = (len(unit.trays), unit.figures), unit.pose
    if unit.destroyed or pose is None:
        return (*size, "", "", "", "destroyed" if unit.destroyed else "not deployed")
    state = [f"{token} {count}" for token, count in unit.tokens.items() if count]
    state += [f"wounds {unit.wounds}"] if unit.wounds else []
    state += ["engaged"] if unit.engaged else []
    return (*size, f"{pose.x:.0f}", f"{pose.y:.0f}", f"{pose.facing:.0f}°", ", ".join(state))
