"""`runewars render`: a game file as a picture, an animation, a viewer or a battle report."""

from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path

import click

from frontend.cli.output import language_option, progress_bar
from runewars_core.engine.errors import Unreadable
from runewars_core.engine.gamefile import read_game_file
from runewars_core.engine.present.drawing import pictures
from runewars_core.engine.present.recording import Recording
from runewars_core.engine.view import seen_entries

SUFFIXES = (".svg", ".png", ".gif", ".mp4", ".html")


@click.command("render")
@click.argument("game", type=click.Path(path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="Its ending chooses the kind: .svg, .png, .gif, .mp4 or .html.",
)
@click.option(
    "--at", "--to", "at", type=int, metavar="N", help="Stop after entry N; 0 is the opening board."
)
@click.option("--from", "start", type=int, metavar="N", help="Start a GIF or MP4 at entry N.")
@click.option("--width", type=int, help="In pixels: 1280, or 960 for a GIF.")
@click.option("--flip", is_flag=True, help="Look from the second player's side.")
@click.option("--report", is_flag=True, help="With .html: a printable battle report.")
@click.option(
    "--side",
    type=click.Choice(["all", "spectator", "0", "1"]),
    default="all",
    show_default=True,
    help="Whose orders show before they are revealed.",
)
@language_option
def command(
    *,
    game: Path,
    out: Path,
    at: int | None,
    start: int | None,
    width: int | None,
    flip: bool,
    report: bool,
    side: str,
    language: str,
) -> None:
    """Draw GAME: one position (.svg, .png), the game (.gif, .mp4), or a viewer (.html).

    A damaged or cut-off file is drawn as far as it is sound.
    """
    suffix = out.suffix.lower()
    if suffix not in SUFFIXES:
        raise Unreadable(f"{out}: --out must end in one of {', '.join(SUFFIXES)}.")
    if report and suffix != ".html":
        raise Unreadable(f"{out}: a report is an .html file.")
    if start is not None and suffix not in (".gif", ".mp4"):
        raise Unreadable(f"{out}: --from is only for .gif and .mp4.")
    if out.resolve() == game.resolve():
        raise Unreadable(f"{out}: that is the game file itself.")
    file = read_game_file(game)
    count = len(file.game.entries)
    stop = f"{game}: {file.damage.message}. It is drawn up to entry {count}." if file.damage else ""
    if at is not None and not 0 <= at <= count:
        raise Unreadable(stop or f"{game}: there is no entry {at}; --at is from 0 to {count}.")
    last = count if at is None else max(1, at)
    if start is not None and not 1 <= start <= last:
        raise Unreadable(f"{game}: --from must be from 1 to {last}, the last entry drawn.")
    entries = file.game.entries[:last]
    seen = seen_entries(entries, int(side) if side.isdigit() else None, all_orders=side == "all")
    recording = Recording(seen, file.header.players, file.header.title, file.header.simulated)
    with _speaking(language) if suffix == ".html" or language != "en" else nullcontext():
        content = _drawn(recording, suffix, start or 1, width, flip, report)
    _write(out, content)
    if stop:
        click.echo(stop, err=True)
    click.echo(f"Wrote {out} ({max(1, round(len(content) / 1000)):,} kB).")
    if file.damage and not file.damage.cut_off:
        raise SystemExit(1)


def _speaking(language: str) -> AbstractContextManager[None]:
    """Django holds the templates and the translations. An English picture needs neither."""
    from django.utils import translation  # Importing Django takes about 0.2 s.

    from frontend.cli.database import start_templates

    start_templates()
    return translation.override(language)


def _drawn(
    recording: Recording, suffix: str, start: int, width: int | None, flip: bool, report: bool
) -> bytes:
    if suffix == ".html":
        from frontend.reports.files import report_html
        from frontend.review.files import standalone_html

        return (report_html if report else standalone_html)(recording).encode()
    if width is None:
        width = 960 if suffix == ".gif" else 1280
    if suffix in (".svg", ".png"):
        return (pictures.svg if suffix == ".svg" else pictures.png)(recording, None, width, flip)
    with progress_bar("Drawing frames") as progress:
        animate = pictures.gif if suffix == ".gif" else pictures.mp4
        return animate(recording, start, None, width, progress, flip)


def _write(out: Path, content: bytes) -> None:
    """A full disk leaves any earlier file as it was."""
    draft = out.with_name(f".{out.name}.part")
    try:
        if not out.parent.exists():
            out.parent.mkdir(parents=True)
        draft.write_bytes(content)
        draft.replace(out)
    except OSError as error:
        raise Unreadable(f"{out}: it could not be written: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
