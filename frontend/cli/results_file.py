"""The results file, and the options for reading it, that `standings` and `pair` share."""

import shlex
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from runewars_core.engine.errors import Unreadable
from tournaments.files import (
    MAX_BYTES,
    Choices,
    History,
    Question,
    Reading,
    Results,
    Undecided,
    read_scoring,
    results_or_history,
)
from tournaments.files.choices import ENCODINGS, pairs

results_argument = click.argument("results", type=click.Path(path_type=Path, allow_dash=True))
scoring_option = click.option(
    "--scoring",
    type=click.Path(path_type=Path),
    help="A TOML scoring file. By default, the file's own scoring, or else Runewars'.",
)
_SHEET_OPTIONS = (
    click.option(
        "--column",
        multiple=True,
        metavar="HEADING=FIELD",
        help="Say what a column holds, or HEADING=ignore. Its letter will do too. Repeatable.",
    ),
    click.option("--sheet", default="", help="The workbook's sheet to read, or * for all."),
    click.option("--heading-row", type=click.IntRange(min=0), help="0 if there are no headings."),
    click.option("--encoding", type=click.Choice(list(ENCODINGS)), help="If accents look wrong."),
    click.option(
        "--answer", multiple=True, metavar="KEY=VALUE", help="Answer a question. Repeatable."
    ),
)


def sheet_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command takes these as keywords, and passes them on to `load`."""
    for option in reversed(_SHEET_OPTIONS):
        command = option(command)
    return command


def load(results: Path, scoring: Path | None, options: dict[str, Any]) -> Results | History:
    rules = read_scoring(_read(scoring), str(scoring)) if scoring else None
    choices = Choices(
        sheet=options["sheet"],
        encoding=options["encoding"] or "",
        heading_row=options["heading_row"],
        columns=pairs(options["column"]),
        answers=pairs(options["answer"]),
    )
    reading = Reading(_read(results), str(results), choices)
    try:
        event = reading.read(lambda reading: results_or_history(reading, rules))
    except Undecided as error:
        asked = (f"{question.text}{_answers(question)}" for question in error.questions)
        raise Unreadable("\n".join([*reading.remarks(), *asked])) from None
    except Unreadable as error:
        unread = reading.proposal and any(not column.field for column in reading.proposal.columns)
        hint = ["To say what a column holds, use --column HEADING=FIELD."] if unread else []
        raise Unreadable("\n".join([str(error), *reading.remarks(), *hint])) from None
    assumed = [q.assumption() + _answers(q) for q in reading.questions if not q.answer]
    for warning in (*reading.remarks(), *assumed, *reading.notes):
        click.echo(warning, err=True)
    if reading.doubtful_word():
        click.echo(f"  --encoding {' | '.join(ENCODINGS)}", err=True)
    return event


def _answers(question: Question) -> str:
    return "".join(
        f"\n  --answer {shlex.quote(f'{question.key}={value}')}  ({label})"
        for value, label in question.options.items()
    )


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
