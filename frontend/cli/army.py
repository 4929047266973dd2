"""`runewars army`: read, price and check a list."""

import sys
from pathlib import Path

import click

from frontend.cli.output import json_option, print_json
from frontend.cli.pack_option import cards_under, pack_option
from runewars_core.engine.armies import (
    MAX_BYTES,
    Assessment,
    assess,
    read_list,
    read_list_file,
    write_json,
    write_text,
)
from runewars_core.engine.cards import Catalogue, full_name

LABELS = {"illegal": "Illegal", "warning": "Warning", "note": "Note"}


@click.command()
@click.argument("path", metavar="LIST", type=click.Path(path_type=Path, allow_dash=True))
@click.option(
    "--points",
    type=click.IntRange(1, 9999),
    help="The game's points limit. [default: 200, or 100 if the list says it is out of 100]",
)
@click.option(
    "--export",
    type=click.Choice(["text", "json"]),
    help="Print only the list, in our own form. Its problems go to standard error.",
)
@pack_option
@json_option
def command(
    path: Path, points: int | None, export: str | None, pack: Path | None, as_json: bool
) -> None:
    """Read, price and check an army list: text, JSON, .ros or .rosz. LIST may be - for stdin."""
    cards = cards_under(pack)
    if path == Path("-"):
        reading = read_list(sys.stdin.buffer.read(MAX_BYTES + 1), cards, name="standard input")
    else:
        reading = read_list_file(path, cards)
    result = assess(reading, cards, limit=points)
    if as_json:
        print_json(result.as_json())
    else:
        if export == "json":
            click.echo(write_json(result.army, result.title, result.limit), nl=False)
        else:
            click.echo(write_text(result.army, cards, result.title, result.limit), nl=False)
        click.echo("\n" + "\n".join(_verdict(result, cards)), err=export is not None)
    if not result.legal:
        raise SystemExit(1)


def _verdict(result: Assessment, cards: Catalogue) -> list[str]:
    lines = [f"{LABELS[said.severity]}: {said.text}" for said in (*result.problems, *result.notes)]
    if result.manual:
        names = (full_name(cards.units.get(card) or cards.upgrades[card]) for card in result.manual)
        lines.append(f"Note: resolved by hand in play: {', '.join(names)}.")
    verdict = "Legal" if result.legal else "Not legal"
    return [*lines, f"{verdict}: {result.points} of {result.limit} points."]
