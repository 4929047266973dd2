"""`runewars verify`: each file's integrity, and every action against the rules."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import msgspec

from frontend.cli.output import json_option, print_json, progress
from runewars_core.engine import cards
from runewars_core.engine.cards.differences import CardDifference, card_differences
from runewars_core.engine.errors import Unreadable
from runewars_core.engine.gamefile import NoOpening, read_game_file
from runewars_core.engine.verify import INTEGRITY, Report, verify_file

VERDICTS = {
    "verified": "verified",
    "overrides": "verified with table overrides",
    "older-rules": "intact but from older rules",
    "failed": "FAILED",
}


@click.command("verify")
@click.argument("games", nargs=-1, required=True, type=click.Path(path_type=Path))
@json_option
def command(*, games: tuple[Path, ...], as_json: bool) -> None:
    """Check the hashes of each of GAMES, and decide every command again by the rules.

    A folder stands for the .jsonl files in it. The exit status is 1 if a game fails, and 2 if a
    file could not be read.
    """
    installed, status = cards.catalogue(), 0
    results: list[dict[str, Any]] = []
    lines: list[str] = []
    for path in progress(list(_files(games)), "Checking"):
        try:
            file = read_game_file(path)
        except NoOpening as error:
            finding = {"entry": 1, "rule": INTEGRITY, "message": str(error)}
            results.append(
                {"file": str(path), "ok": False, "status": "failed", "findings": [finding]}
            )
            lines += [f"{path}: FAILED", f"  entry 1, {INTEGRITY}: {error}"]
            status = max(status, 1)
            continue
        except (Unreadable, OSError) as error:
            message = f"{path}: {error.strerror}" if isinstance(error, OSError) else str(error)
            if path.is_dir():
                message = f"{path}: there is no .jsonl file in this folder."
            click.echo(message, err=True)
            finding = {"entry": 0, "rule": INTEGRITY, "message": message}
            results.append(
                {"file": str(path), "ok": False, "status": "unreadable", "findings": [finding]}
            )
            status = 2
            continue
        report = verify_file(file)
        differences = card_differences(file.game.board.catalogue, installed)
        facts = {**msgspec.structs.asdict(report), "card_differences": differences}
        results.append({"file": str(path), "ok": report.ok, **facts})
        lines += _said(path, report, differences)
        status = max(status, int(not report.ok))
    if as_json:
        print_json(results)
    else:
        for line in lines:
            click.echo("".join(filter(str.isprintable, line)))
    raise SystemExit(status)


def _files(paths: tuple[Path, ...]) -> Iterator[Path]:
    for path in paths:
        # A folder with no games is passed on, to be reported as unreadable.
        yield from (path.is_dir() and sorted(path.glob("*.jsonl"))) or [path]


def _said(path: Path, report: Report, differences: tuple[CardDifference, ...]) -> list[str]:
    state = f"final hash {report.final_hash}" if report.finished else "unfinished"
    lines = [f"{path}: {VERDICTS[report.status]} ({report.entries} entries, {state})"]
    for finding in report.findings:
        assumed = " This rests on an assumed measurement." if finding.assumed else ""
        lines.append(f"  entry {finding.entry}, {finding.rule}: {finding.message}{assumed}")
    for override in report.overrides:
        details = ", ".join(filter(None, (override.what, override.unit, override.note)))
        lines.append(f"  entry {override.entry}, {override.rule}: set by hand ({details})")
    if report.unjudged:
        entries = ", ".join(map(str, report.unjudged))
        lines.append(f"  Today's rules cannot judge these entries: {entries}")
    if report.typed_dice:
        lines.append(f"  Rolls and draws typed in from a real table: {len(report.typed_dice)}")
    if differences:
        which = ", ".join(difference.card or difference.deck for difference in differences)
        lines.append(f"  Checked by the file's own values, which are not those installed: {which}")
    return lines
