"""What commands print: JSON for scripts, tables and progress bars for people.

rich is imported where it is used: at the top, it would add about 45 ms to every command.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import TypeVar

import click
import msgspec

from runewars_core.languages import LANGUAGE_CODES

T = TypeVar("T")

language_option = click.option(
    "--language",
    type=click.Choice(LANGUAGE_CODES),
    default="en",
    show_default=True,
    help="The language of its words.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")


def print_json(value: object) -> None:
    """Print plain data, dataclasses or structs as UTF-8 JSON."""

    click.echo(msgspec.json.format(msgspec.json.encode(value), indent=2).decode())


def printable(text: str) -> str:
    """A file's text must not steer the terminal."""
    return "".join(filter(str.isprintable, text))


def perhaps(typed: str, known: Iterable[str]) -> str:
    """A sentence to add to an error, if `typed` looks like a slip for something known."""
    by_key = {name.casefold(): name for name in known}
    close = get_close_matches(typed.casefold(), by_key, n=1, cutoff=0.7)
    return f" Did you mean {by_key[close[0]]}?" if close else ""


def print_table(
    headings: Sequence[str], rows: Iterable[Sequence[object]], *, right: Collection[str] = ()
) -> None:
    """Print rows whose cells stay plain text. `right` names the columns to align right."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        table.add_column(heading, justify="right" if heading in right else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(str(cell)) for cell in row))
    console = Console()
    if not console.is_terminal:
        console.width = 1000  # A file or a pipe gets one line a row.
    console.print(table)


@contextmanager
def progress_bar(description: str) -> Iterator[Callable[[int, int | None], None]]:
    """Show a bar on standard error, if that is a terminal. Yields `report(done, total)`."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(
        console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(description, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def progress(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """Yield `items` under a progress bar."""
    if total is None and isinstance(items, Collection):
        total = len(items)
    with progress_bar(description) as report:
        for done, item in enumerate(items):
            report(done, total)
            yield item
