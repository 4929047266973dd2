"""A board as a scene: everything to draw, with no rule left to apply."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TypeVar, get_args

from runewars_core.engine.board import SEATS, Board
from runewars_core.engine.catalogue.model import Rune
from runewars_core.engine.catalogue.names import display_name, doubted_sizes, faction_name
from runewars_core.engine.geometry import Area, Pose
from runewars_core.engine.present.drawing import ground, labels
from runewars_core.engine.present.drawing.label_placement import (
    FAR_GROWTH,
    Labelled,
    label_places,
    near_growth,
)
from runewars_core.engine.present.drawing.shapes import Item, Pin
from runewars_core.engine.present.drawing.units import unit_item
from runewars_core.engine.rulebook.names import word
from runewars_core.engine.rules.score import totals
from runewars_core.engine.setup import ROUNDS
from runewars_core.engine.text import _, gettext_noop
from runewars_core.engine.unit import Unit
from runewars_core.engine.value import Value

T = TypeVar("T")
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


class Scoreboard(Value, frozen=True):
    """What the scoreboard shows."""

    round: int
    heading: str  # the round
    detail: str  # the phase, or the initiative
    first_player: int
    factions: tuple[str, str]
    short_factions: tuple[str, str]
    scores: tuple[int, int]
    scored_in: str
    objective_tokens: tuple[int, int]
    runes: tuple[Runes, ...]
    scenario: str
    winner: int | None
    active: str


class Mat(Value, frozen=True):
    """What does not change in a game. The ruler and the arcs are drawn from it."""

    area: Area
    tray: float
    range_segment: float
    arc_angle: float
    caveat: str  # empty when nothing is a stand-in


class Scene(Value, frozen=True):
    table: Mat
    status: Scoreboard
    items: dict[str, Item]  # a unit, piece or token under its own id


def scene_of(board: Board) -> Scene:
    """Shows every order on the board, so give it one from `view`."""
    return SceneMaker().scene(board)


def mat_of(board: Board) -> Mat:
    measures = board.catalogue.measures
    caveats = []
    if "assumed" in doubted_sizes(measures):
        caveats.append(_("Template and ruler sizes are stand-ins."))
    cards = board.catalogue
    laid_out = (*cards.terrain.values(), *cards.deployments.values(), *cards.objectives.values())
    starred = any(map(ground.is_stand_in, laid_out))
    if starred or any(labels.rests_on_stand_ins(board, unit) for unit in board.units.values()):
        caveats.append(_("* or a dashed edge: a stand-in, or a card played by hand."))
    return Mat(
        board.setup.area,
        measures.tray,
        measures.range_segment,
        measures.arc_angle,
        " ".join(caveats),
    )


def scoreboard_of(board: Board) -> Scoreboard:
    heading = _("Round %(round)d of %(rounds)d") % {"round": board.round, "rounds": ROUNDS}
    detail = _(_PHASES[board.phase])
    if board.phase == "activation" and board.initiative is not None:
        detail = _("Initiative %(number)d") % {"number": board.initiative}
    runes = [Runes(rune, word(rune), board.runes(rune)) for rune in get_args(Rune)]
    first, second = (army.faction for army in board.setup.armies)
    return Scoreboard(
        board.round,
        heading if board.round else detail,
        detail if board.round else "",
        board.first_player,
        (faction_name(first), faction_name(second)),
        (first.capitalize(), second.capitalize()),
        totals(board),
        _("trays") if board.setup.settings.kind == "introductory" else _("points"),
        board.objective_tokens,
        tuple(runes) if board.energy and not board.result else (),
        scenario_name(board),
        board.result.winner if board.result else None,
        board.active,
    )


def scenario_name(board: Board) -> str:
    """A game whose set-up was not recorded has only the cards that it was given."""
    cards = board.catalogue
    given = board.setup.settings if board.mode == "table" else board
    chosen = (
        cards.deployments.get(board.deployment or given.deployment),
        cards.objectives.get(board.objective or given.objective),
    )
    return " · ".join(
        [display_name(card) + ground.STAND_IN * ground.is_stand_in(card) for card in chosen if card]
    )


class SceneMaker:
    """Makes one scene after another of the same game, drawing again only what has changed."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[object, Any]] = {}

    def scene(self, board: Board) -> Scene:
        """Shows every order on the board, so give it one from `view`."""
        mat = self._keep("mat", None, lambda: mat_of(board))
        return Scene(mat, scoreboard_of(board), dict(self._items(board)))

    def _keep(self, key: str, rests_on: object, draw: Callable[[], T]) -> T:
        if key not in self._kept or self._kept[key][0] != rests_on:
            self._kept[key] = rests_on, draw()
        drawn: T = self._kept[key][1]
        return drawn

    def _items(self, board: Board) -> Iterator[tuple[str, Item]]:
        yield "ground", ground.mat(board.setup.area)
        for seat in SEATS:
            if board.zones[seat]:
                rests_on = (board.zones[seat], board.deployment, board.phase == "setup")
                key = f"zone:{seat}"
                yield key, self._keep(key, rests_on, partial(ground.zone, board, seat))
        pieces = {
            key: self._keep(f"terrain:{key}", piece, partial(ground.terrain, board, piece))
            for key, piece in board.terrain.items()
        }
        yield from ((key, piece.item) for key, piece in pieces.items())
        for number, point in enumerate(board.overgrowth):
            yield f"overgrowth:{number}", ground.overgrowth(board, point)
        for token in board.markers.values():
            if token.point is not None:
                yield token.id, ground.marker(board, token, token.point)
        units = {
            unit.id: self._unit(board, unit, unit.pose)
            for unit in board.in_play()
            if unit.trays and unit.pose
        }
        yield from ((key, item) for key, (item, _label) in units.items())
        occupied = {unit.terrain for unit in board.in_play()}
        yield from _labels(board, units, {k: p for k, p in pieces.items() if k not in occupied})

    def _unit(self, board: Board, unit: Unit, pose: Pose) -> tuple[Item, labels.Label]:
        def draw() -> tuple[Item, labels.Label]:
            cards = (unit.number, [upgrade.card for upgrade in unit.upgrades])
            words = self._keep(f"words:{unit.id}", cards, lambda: labels.label_words(board, unit))
            worn = labels.badges(board, unit)
            item = unit_item(board, unit, pose, labels.unit_title(board, unit, worn))
            return item, labels.unit_label(unit.seat, *words, tuple(worn))

        rests_on = (unit, board.active == unit.id, board.phase, board.markers)
        return self._keep(f"unit:{unit.id}", rests_on, draw)


def _labels(
    board: Board, units: dict[str, tuple[Item, labels.Label]], pieces: dict[str, ground.Terrain]
) -> Iterator[tuple[str, Item]]:
    sizes = board.catalogue.measures.tray, board.setup.area
    close = tuple([Labelled(i.pose, i.trays, label.near_size) for i, label in units.values()])
    small = tuple([Labelled(i.pose, i.trays, label.far_size) for i, label in units.values()])
    signed = tuple([piece.signed for piece in pieces.values()])
    near = label_places(close, signed, *sizes, near_growth(board.setup.area))
    far = label_places(small, (), *sizes, FAR_GROWTH)
    for (key, (item, label)), *places in zip(units.items(), near, far, strict=False):
        yield f"label:{key}", Item("label", item.pose, label.pins(*places), of=key)
    for (key, piece), (at, lean) in zip(pieces.items(), near[len(units) :], strict=True):
        pin = Pin(at, piece.sign, "near", lean)
        yield f"label:{key}", Item("sign", Pose(*piece.signed.at, 90), (pin,), of=key)
