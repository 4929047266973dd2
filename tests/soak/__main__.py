"""Play any number of checked games: `python -m tests.soak --games 2000`."""

import os
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click

from runewars_core.engine.bots import BOTS
from tests.soak import checked_games


@click.command()
@click.option("--games", "count", default=100, show_default=True)
@click.option("--first", default=0, help="The first seed.")
@click.option("--kind", type=click.Choice([*checked_games.KINDS, "mixed"]), default="full")
@click.option("--featuring", metavar="CARD", help="A card for every army to hold.")
@click.option("--jobs", default=os.cpu_count() or 1, help="Processes.")
@click.option("--keep", type=click.Path(path_type=Path), help="A folder for the games that fail.")
@click.option("--stride", default=1, help="Try other answers and dials at one entry in this many.")
@click.option("--bot", type=click.Choice(list(BOTS)), help="Play both sides; otherwise a mix.")
def main(count, first, kind, featuring, jobs, keep, stride, bot):
    """Exits with 1 if any game crashed, got stuck, broke an invariant or failed verify."""
    started, failures, fired, entries, scenarios = time.monotonic(), Counter(), set(), 0, set()
    undos = amendments = 0
    work = partial(
        checked_games.play, kind=kind, featuring=featuring, keep=keep, stride=stride, bot=bot
    )
    with ProcessPoolExecutor(jobs) as pool:
        for done, played in enumerate(pool.map(work, range(first, first + count)), 1):
            fired |= played.fired
            entries += played.entries
            undos, amendments = undos + played.undos, amendments + played.amendments
            scenarios.add(played.scenario)
            if played.failure:
                failures[played.failure] += 1
                where = f"seed {played.seed}, after entry {played.entries}"
                click.echo(f"{played.failure} at {where}: {played.message}")
            if done % 100 == 0:
                click.echo(f"{done} played, {failures.total()} failed", err=True)
    click.echo(f"{count} games, {entries} entries, {time.monotonic() - started:.0f} s")
    click.echo(f"{undos} undos, {amendments} amendments")
    for failure in ("crash", "stuck", "invariant", "verify"):
        click.echo(f"{failure}: {failures[failure]}")
    if kind in ("full", "legal"):
        known = set(checked_games.SCENARIOS)
        click.echo(f"scenarios: {len(scenarios & known)} of {len(known)}")
        wanted = {
            each for each in checked_games.every_ability(kind) if featuring in (None, each[0])
        }
        click.echo(f"abilities that never fired: {len(wanted - fired)} of {len(wanted)}")
        for card, ability in sorted(wanted - fired):
            click.echo(f"  {card} {ability}")
    raise SystemExit(1 if failures else 0)


if __name__ == "__main__":
    main()
