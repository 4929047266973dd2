"""The counts that a recorder's page carries forward by itself while the server is out of reach."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from runewars_core.engine import commands as cmd
from runewars_core.engine.board import Attack, Board
from runewars_core.engine.game import Game
from runewars_core.engine.geometry import Pose
from runewars_core.engine.history import log
from runewars_core.engine.rules.abilities.stats import stat
from runewars_core.engine.rules.combat.attack import damage_total
from runewars_core.engine.rules.frames import Referee
from runewars_core.engine.tabletop import scribe
from runewars_core.engine.unit import Order, Token, Unit

MOST_ICONS_A_FACE = 2


class UpgradeTally(Struct):
    id: str
    card: str
    state: str


class UnitTally(Struct):
    figures: int
    wounds: int
    regenerates: int
    tokens: dict[Token, int]
    upgrades: list[UpgradeTally]
    engaged: bool
    activated: bool
    destroyed: bool
    order: Order | None


class GameTally(Struct):
    to: int  # the entry that an undo goes back to
    round: int
    phase: str
    active: str
    attacked: bool
    units: dict[str, UnitTally]
    poses: dict[str, Pose | None]
    energy: tuple[str, ...]
    objective_tokens: tuple[int, int]
    first_player: int


def unit_tally(board: Board, unit: Unit) -> UnitTally:
    ordinary = [f for tray in unit.trays for f in tray.figures if not f.upgrade]
    return UnitTally(
        figures=0 if unit.destroyed else unit.figures,
        wounds=max([figure.wounds for figure in ordinary], default=0),
        regenerates=stat(board, unit, "regenerate"),
        tokens=unit.tokens,
        upgrades=[UpgradeTally(u.id, u.card, u.state) for u in unit.upgrades],
        engaged=unit.engaged,
        activated=unit.activated,
        destroyed=unit.destroyed,
        order=unit.order if unit.revealed else None,
    )


def wounds_by_roll(board: Board, attack: Attack) -> list[list[int]]:
    """The wounds that a roll would deal, by its hits and then by its mortal strikes."""

    def wounds(hits: int, strikes: int) -> int:
        icons = dict(attack.extra_icons)
        icons["hit"] = icons.get("hit", 0) + hits
        icons["mortal_strike"] = icons.get("mortal_strike", 0) + strikes
        total = damage_total(Referee(board), replace(attack, extra_icons=icons))
        return total.mortal_strikes + total.damage // max(1, total.defense)

    dice = len(attack.pool)
    return [
        [wounds(hits, strikes) for strikes in range(dice + 1)]
        for hits in range(MOST_ICONS_A_FACE * dice + 1)
    ]


def tallies_at(game: Game, points: list[int]) -> Iterator[GameTally]:
    """After each of these entries, earliest first, in one pass over the log."""
    if not points:
        return
    earlier = game.at(min(points))
    for entry in log.not_undone(game.entries):
        if len(earlier.entries) < entry.sequence <= max(points):
            earlier = Game(game.entries[: entry.sequence], log.folded(earlier.board, entry))
        if entry.sequence in points:
            yield _tally(earlier)


def _tally(game: Game) -> GameTally:
    to = len(game.entries)
    if isinstance(game.entries[-1].command, cmd.Draw | cmd.EnterLosses) and game.board.attack:
        game = scribe.propose(game).game  # the wounds are yet to be assigned
    board = game.board
    return GameTally(
        to=to,
        round=board.round,
        phase=board.phase,
        active=board.active,
        attacked=scribe.attack_resolved(game),
        units={unit.id: unit_tally(board, unit) for unit in board.units.values()},
        poses={unit.id: unit.pose for unit in board.in_play()},
        energy=board.energy,
        objective_tokens=board.objective_tokens,
        first_player=board.first_player,
    )
