"""`runewars simulate`: bots play whole games, one file each."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from random import Random

import click

from frontend.cli.output import json_option, perhaps, print_json, print_table, progress
from frontend.cli.pack_option import cards_under, pack_option
from frontend.cli.stand_ins import stand_in_notes
from runewars_core.engine.armies import Army, assess, random_army, read_list_file
from runewars_core.engine.armies.model import SKIRMISH_POINTS, STANDARD_POINTS
from runewars_core.engine.bots import BOTS, play_game
from runewars_core.engine.cards import Catalogue, is_automatic, missing_in_play
from runewars_core.engine.catalogue.model import Card, Faction
from runewars_core.engine.catalogue.names import FACTIONS
from runewars_core.engine.errors import Refused, Unreadable
from runewars_core.engine.game import Game
from runewars_core.engine.gamefile import Header, write_game
from runewars_core.engine.setup import GameKind, Settings


@dataclass(frozen=True)
class Played:
    file: str
    winner: int | None
    scores: tuple[int, int]
    rounds: int
    entries: int


@click.command("simulate")
@click.option("--seed", required=True, type=int, help="The same seed gives the same games.")
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the game files.",
)
@click.option("--games", default=1, type=click.IntRange(1), show_default=True, help="How many.")
@click.option(
    "--armies",
    nargs=2,
    metavar="A B",
    help=f"Each is a list file, `random`, or a faction ({', '.join(FACTIONS)}) to draw an army "
    "from. Without them: the introductory battle.",
)
@click.option(
    "--bots",
    nargs=2,
    type=click.Choice(sorted(BOTS)),
    default=("tactical", "tactical"),
    metavar="X Y",
    help=f"The bot in each seat: {' or '.join(sorted(BOTS))}.",
    show_default=True,
)
@click.option("--skirmish", is_flag=True, help="100 points on the small table; needs --armies.")
@click.option("--advanced", is_flag=True, help="Use the advanced rules in the introductory battle.")
@click.option("--tournament", is_flag=True, help="Use the tournament rules.")
@click.option("--deployment", default="", metavar="CARD", help="Instead of drawing one.")
@click.option("--objective", default="", metavar="CARD", help="Instead of drawing one.")
@click.option("--allow-illegal", is_flag=True, help="Play an illegal list as it stands.")
@pack_option
@json_option
def command(
    *,
    seed: int,
    out: Path,
    games: int,
    armies: tuple[str, str] | None,
    bots: tuple[str, str],
    skirmish: bool,
    advanced: bool,
    tournament: bool,
    deployment: str,
    objective: str,
    allow_illegal: bool,
    pack: Path | None,
    as_json: bool,
) -> None:
    """Have bots play whole games, and write each to a game file."""
    if not armies and (skirmish or deployment or objective):
        raise click.UsageError("--skirmish, --deployment and --objective need --armies.")
    kind: GameKind = "skirmish" if skirmish else "standard" if armies else "introductory"
    cards = cards_under(pack)
    deployment = _card_id("--deployment", deployment, cards.deployments.values())
    objective = _card_id("--objective", objective, cards.objectives.values())
    settings = Settings(
        kind, advanced=advanced, tournament=tournament, deployment=deployment, objective=objective
    )
    points = SKIRMISH_POINTS if skirmish else STANDARD_POINTS
    choices = [_army_choice(name, cards, points, allow_illegal) for name in armies or ()]
    played = []
    notes: dict[str, None] = {}
    for number in progress(range(1, games + 1), "Playing"):
        rng = Random(f"armies {seed} {number}")
        sides = [
            choice if isinstance(choice, Army) else random_army(rng, cards, points, choice)
            for choice in choices
        ]
        pair = (sides[0], sides[1]) if sides else None
        game = play_game(
            f"{seed} {number}", bots=bots, settings=settings, armies=pair, catalogue=cards
        )
        path = out / f"game-{seed}-{number:04}.jsonl"
        _write(path, game, Header(players=(f"{bots[0]} bot", f"{bots[1]} bot"), simulated=True))
        notes.update(dict.fromkeys(stand_in_notes(game.board)))
        result = game.board.result
        assert result is not None
        played.append(
            Played(str(path), result.winner, result.scores, game.board.round, len(game.entries))
        )
    if as_json:
        print_json(played)
        return
    names = {None: "draw", 0: f"seat 0 ({bots[0]})", 1: f"seat 1 ({bots[1]})"}
    print_table(
        ("File", "Winner", "Score", "Rounds", "Entries"),
        [
            (p.file, names[p.winner], f"{p.scores[0]}-{p.scores[1]}", p.rounds, p.entries)
            for p in played
        ],
        right=("Score", "Rounds", "Entries"),
    )
    for note in notes:
        click.echo(note)


def _card_id(option: str, given: str, deck: Collection[Card]) -> str:
    if not given:
        return ""
    playable = ", ".join(card.id for card in deck if is_automatic(card))
    for card in deck:
        if given.casefold() in (card.id, card.name.casefold()):
            if missing_in_play(card):
                message = f"{option}: too little is known of {card.id}. Choose from {playable}."
                raise Refused("SCO-1", message)
            return card.id
    raise Unreadable(f"{option}: there is no card called {given}. Choose from {playable}.")


def _army_choice(
    name: str, cards: Catalogue, points: int, allow_illegal: bool
) -> Army | Faction | None:
    """A file's army, or else the faction to draw one from: None for any."""
    if name == "random":
        return None
    if Path(name).exists():
        return _listed(Path(name), cards, points, allow_illegal)
    for faction in FACTIONS:
        if faction == name.casefold():
            return faction
    raise Unreadable(f"{name}: No such file or faction.{perhaps(name, ['random', *FACTIONS])}")


def _listed(path: Path, cards: Catalogue, points: int, allow_illegal: bool) -> Army:
    assessment = assess(read_list_file(path, cards), cards, limit=points)
    for problem in assessment.problems:
        click.echo(f"{path}: {problem.text}", err=True)
    if not (assessment.legal or allow_illegal):
        click.echo(f"{path}: it is not legal. To play it as it is, add --allow-illegal.", err=True)
        raise SystemExit(1)
    if assessment.manual:
        click.echo(
            f"{path}: the bots leave out the text of {', '.join(assessment.manual)}.", err=True
        )
    return assessment.army


def _write(path: Path, game: Game, header: Header) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(write_game(game.entries, header))
    unfinished.replace(path)
