"""The results file and the scoring option that `standings` and `pair` share."""

from pathlib import Path

import click

from tournaments.files import MAX_BYTES, Results, read_results, read_scoring

results_argument = click.argument("results", type=click.Path(path_type=Path, allow_dash=True))
scoring_option = click.option(
    "--scoring",
    type=click.Path(path_type=Path),
    help="A TOML scoring file. By default, the file's own scoring, or else Runewars'.",
)


def load(results: Path, scoring: Path | None) -> Results:
    rules = read_scoring(_read(scoring), str(scoring)) if scoring else None
    event = read_results(_read(results), str(results), scoring=rules)
    for note in event.notes:
        click.echo(note, err=True)
    return event


def _read(path: Path) -> bytes:
    with click.open_file(path, "rb") as file:
        data: bytes = file.read(MAX_BYTES + 1)  # one byte too many is enough to be refused
    return data


def display_names(event: Results) -> dict[str, str]:
    """Each player's name, with the id after it where two share one."""
    ids: dict[str, list[str]] = {}
    for player in event.players:
        ids.setdefault(player.name, []).append(player.id)
    return {
        id_: name if len(shared) == 1 else f"{name} ({id_})"
        for name, shared in ids.items()
        for id_ in shared
    }
