"""A board as a scene: everything to draw, with no rule left to apply."""

from collections.abc import Iterator
from typing import get_args

from runewars_core.engine.board import SEATS, Board
from runewars_core.engine.cards import display_name, faction_name
from runewars_core.engine.cards.model import Rune
from runewars_core.engine.drawing import ground, labels
from runewars_core.engine.drawing.shapes import Item
from runewars_core.engine.drawing.units import unit_item
from runewars_core.engine.geometry import Area
from runewars_core.engine.names import word
from runewars_core.engine.rules.score import totals
from runewars_core.engine.setup import ROUNDS
from runewars_core.engine.text import _, gettext_noop
from runewars_core.engine.value import Value

_PHASES = {
    "setup": gettext_noop("Set-up"),
    "command": gettext_noop("Command phase"),
    "activation": gettext_noop("Activation phase"),
    "end": gettext_noop("End phase"),
    "over": gettext_noop("Game over"),
}


class Runes(Value, frozen=True):
    rune: Rune
    name: str
    count: int


class Status(Value, frozen=True):
    """What the scoreboard shows."""

    round: int
    heading: str  # the round
    detail: str  # the phase, or the initiative
    first_player: int
    factions: tuple[str, str]
    scores: tuple[int, int]
    scored_in: str
    objective_tokens: tuple[int, int]
    runes: tuple[Runes, ...]
    scenario: str
    winner: int | None
    active: str


class Table(Value, frozen=True):
    """What does not change in a game. The ruler and the arcs are drawn from it."""

    area: Area
    tray: float
    range_segment: float
    arc_angle: float
    caveat: str  # empty when nothing is a stand-in


class Scene(Value, frozen=True):
    table: Table
    status: Status
    items: dict[str, Item]  # a unit, piece or token under its own id


def scene_of(board: Board) -> Scene:
    """Shows every order on the board, so give it one from `view`."""
    return Scene(table_of(board), status_of(board), dict(_items(board)))


def table_of(board: Board) -> Table:
    measures = board.catalogue.measures
    caveats = []
    if "assumed" in measures.sure.values():
        caveats.append(_("Template and ruler sizes are stand-ins."))
    cards = board.catalogue
    laid_out = (*cards.terrain.values(), *cards.deployments.values(), *cards.objectives.values())
    starred = any(map(ground.is_stand_in, laid_out))
    if starred or any(labels.rests_on_stand_ins(board, unit) for unit in board.units.values()):
        caveats.append(_("* or a dashed edge: a stand-in, or a card played by hand."))
    return Table(
        board.setup.area,
        measures.tray,
        measures.range_segment,
        measures.arc_angle,
        " ".join(caveats),
    )


def status_of(board: Board) -> Status:
    heading = _("Round %(round)d of %(rounds)d") % {"round": board.round, "rounds": ROUNDS}
    detail = _(_PHASES[board.phase])
    if board.phase == "activation" and board.initiative is not None:
        detail = _("Initiative %(number)d") % {"number": board.initiative}
    runes = [Runes(rune, word(rune), board.runes(rune)) for rune in get_args(Rune)]
    first, second = (faction_name(army.faction) for army in board.setup.armies)
    return Status(
        board.round,
        heading if board.round else detail,
        detail if board.round else "",
        board.first_player,
        (first, second),
        totals(board),
        _("trays") if board.setup.settings.kind == "introductory" else _("points"),
        board.objective_tokens,
        tuple(runes) if board.energy else (),
        _scenario(board),
        board.result.winner if board.result else None,
        board.active,
    )


def _scenario(board: Board) -> str:
    cards = board.catalogue
    chosen = (cards.deployments.get(board.deployment), cards.objectives.get(board.objective))
    return " · ".join(
        [display_name(card) + ground.STAND_IN * ground.is_stand_in(card) for card in chosen if card]
    )


def _items(board: Board) -> Iterator[tuple[str, Item]]:
    yield "ground", ground.mat(board.setup.area)
    for seat in SEATS:
        if board.zones[seat]:
            yield f"zone:{seat}", ground.zone(board, seat)
    for piece in board.terrain.values():
        yield from ground.terrain(board, piece)
    for number, point in enumerate(board.overgrowth):
        yield f"overgrowth:{number}", ground.overgrowth(board, point)
    for token in board.markers.values():
        if token.point is not None:
            yield token.id, ground.marker(board, token, token.point)
    units = [unit for unit in board.in_play() if unit.trays]
    placed = labels.unit_labels(board, units)
    for unit in units:
        if pose := unit.pose:
            worn = labels.badges(board, unit)
            yield unit.id, unit_item(board, unit, pose, labels.unit_title(board, unit, worn))
            yield f"label:{unit.id}", labels.unit_label(board, unit, pose, worn, *placed[unit.id])
