"""`runewars coach`: a finished game's chances to win, mistakes, luck and wasted orders."""

from collections import Counter
from pathlib import Path

import click

from frontend.cli.output import json_option, print_json, print_table, printable, progress_bar
from runewars_core.engine.board import SEATS, Board
from runewars_core.engine.coach.chances import chances_of
from runewars_core.engine.coach.findings import Review
from runewars_core.engine.coach.review import require_reviewable, review
from runewars_core.engine.coach.wording import (
    advice,
    luck_rows,
    luck_verdict,
    waste_name,
    wasted_order,
)
from runewars_core.engine.errors import Refused
from runewars_core.engine.gamefile import read_game_file
from runewars_core.engine.history import log
from runewars_core.engine.present.recording import Players, player_names
from runewars_core.engine.verify import verify_file

SHOWN = 3  # mistakes for each side


@click.command("coach")
@click.argument("game", type=click.Path(path_type=Path))
@click.option("--quick", is_flag=True, help="Give only the chances to win.")
@json_option
def command(*, game: Path, quick: bool, as_json: bool) -> None:
    """Review GAME, which must be over: who was winning, which orders cost most, and luck.

    The exit status is 1 if the game is not over or fails its check, and 2 if it cannot be read.
    """
    file = read_game_file(game)
    if file.flaw:
        raise Refused("GAME-1", f"{game}: {file.flaw.message}")
    require_reviewable(file.game)
    if not verify_file(file).ok:
        raise Refused("GAME-1", f"{game} does not pass its check. `runewars verify` says why.")
    entries, found = file.game.entries, None
    board, chances = log.opening(entries), chances_of(entries)
    if not quick:
        with progress_bar("Reviewing") as report:
            found = review(file.game, progress=lambda done: report(int(100 * done), 100))
    if as_json:
        print_json({"chances": chances.rounds, "course": chances.course, **_json(board, found)})
        return
    first, second = (printable(name) for name in player_names(board, file.header.players))
    click.echo("Chance to win at the start of each round, estimated from bots' games")
    rows = [(one.round, f"{one.chance:.0%}", f"{1 - one.chance:.0%}") for one in chances.rounds]
    print_table(("Round", f"{first} (seat 0)", f"{second} (seat 1)"), rows)
    for line in _said(board, found, (first, second)) if found else ():
        click.echo(printable(line))


def _json(board: Board, found: Review | None) -> dict[str, object]:
    if found is None:
        return {"mistakes": []}
    return {
        "mistakes": [advice(board, mistake) for mistake in found.mistakes],
        "judged": found.judged,
        "luck": found.luck,
        "wasted": [wasted_order(board, waste) for waste in found.wasted],
        "units": found.units,
    }


def _said(board: Board, found: Review, names: Players) -> list[str]:
    lines = []
    for seat in SEATS:
        own = [advice(board, mistake) for mistake in found.mistakes if mistake.seat == seat]
        lines += ["", f"{names[seat]} (seat {seat}): {found.judged[seat]} orders weighed"]
        for one in own[:SHOWN]:
            lines += [
                f"  Round {one.round}, {one.unit_name}: cost {one.loss:.1%} of the chance to win",
                f"    dialled {one.played}; better was {one.better}",
                f"    {one.why}",
            ]
        if len(own) > SHOWN:
            lines.append(f"  Smaller mistakes, which --json lists: {len(own) - SHOWN}")
        elif found.judged[seat] and not own:
            lines.append("  No clear mistake.")
        wasted = Counter(waste.kind for waste in found.wasted if waste.seat == seat)
        lines += [f"  {waste_name(kind)}: {count}" for kind, count in wasted.most_common()]
    lines += ["", f"What moved the chance to win of {names[0]} (seat 0)"]
    lines += [f"  {name}: {round(100 * change):+d}%" for name, change in luck_rows(found.luck)]
    verdict = luck_verdict(found, names)
    return [*lines, verdict] if verdict else lines
