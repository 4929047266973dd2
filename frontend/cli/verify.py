"""`runewars verify`: each file's integrity, and every action against the rules."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import msgspec

from frontend.cli.output import json_option, print_json, progress
from frontend.cli.pack_option import cards_under, pack_option
from runewars_core.engine.cards.differences import CardDifference
from runewars_core.engine.checking.verdict import reservations
from runewars_core.engine.errors import Unreadable
from runewars_core.engine.gamefile import NoOpening, read_game_file
from runewars_core.engine.verify import INTEGRITY, Report, verify_file

VERDICTS = {
    "verified": "verified",
    "overrides": "verified with table overrides",
    "older-rules": "intact but from older rules",
    "other-cards": "intact but played with other cards",
    "newer-rules": "cannot be checked: it says that it is from a newer release",
    "failed": "FAILED",
}


@click.command("verify")
@click.argument("games", nargs=-1, required=True, type=click.Path(path_type=Path))
@pack_option
@json_option
def command(*, games: tuple[Path, ...], pack: Path | None, as_json: bool) -> None:
    """Check the hashes of each of GAMES, and decide every command again by the rules.

    A folder stands for the .jsonl files in it. The exit status is 1 if a game fails or cannot be
    checked, and 2 if a file could not be read.
    """
    cards = cards_under(pack)
    status = 0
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
        report = verify_file(file, cards)
        results.append({"file": str(path), "ok": report.ok, **msgspec.structs.asdict(report)})
        lines += _said(path, report)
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


def _said(path: Path, report: Report) -> list[str]:
    state = f"final hash {report.final_hash}" if report.finished else "unfinished"
    named = reservations(report.status, set(report.qualifications) - {"unfinished"})
    verdict = "; ".join([VERDICTS[report.status], *map(str.lower, named)])
    lines = [f"{path}: {verdict} ({report.entries} entries, {state})"]
    if pack := report.pack:
        lines.append(f"  Compared with the rule pack {pack.name}, version {pack.version}.")
    if (claimed := report.claimed_pack) and claimed != report.pack:
        lines.append(
            f"  It says that it was played under the rule pack {claimed.name}, version "
            f"{claimed.version}. To compare it with that pack's file, use --pack."
        )
    for finding in report.findings:
        assumed = " This rests on an assumed measurement." if finding.assumed else ""
        lines.append(f"  entry {finding.entry}, {finding.rule}: {finding.message}{assumed}")
    for override in report.overrides:
        details = ", ".join(filter(None, (override.what, override.unit, override.note)))
        lines.append(f"  entry {override.entry}, {override.rule}: set by hand ({details})")
    if report.unjudged:
        entries = ", ".join(map(str, report.unjudged))
        lines.append(f"  Right by the rules of their day, but not by today's: {entries}")
    if report.typed_dice:
        lines.append(f"  Rolls and draws typed in from a real table: {len(report.typed_dice)}")
    lines += [f"  army of seat {each.seat}: {each.message}" for each in report.army_problems]
    if report.card_differences:
        lines.append("  Checked by the file's own values, which are not those installed:")
        lines += [f"    {_difference(each)}" for each in report.card_differences]
    return lines


def _difference(found: CardDifference) -> str:
    values = {field: f" {used} instead of {ours}" for field, (used, ours) in found.values.items()}
    fields = [field + values.get(field, "") for field in found.fields]
    how = {"differs": "differs", "unknown": "is not installed", "missing": "is not in the game"}
    subject = f"{found.deck} {found.card}".strip()
    return f"{subject}: {', '.join(fields)}" if fields else f"{subject} {how[found.how]}"
