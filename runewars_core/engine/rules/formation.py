"""Trays and figures as plain arithmetic: who can be hurt, and what a loss leaves (ATK-10, UPG)."""

from collections.abc import Iterable, Sequence

from runewars_core.engine.board import Board
from runewars_core.engine.geometry import Cell, Pose, rounded_pose
from runewars_core.engine.unit import Figure, Tray, Unit

Trays = tuple[Tray, ...]


def full_trays(width: int, ranks: int, figures_per_tray: int) -> Trays:
    figures = (Figure(),) * figures_per_tray
    return tuple(Tray(file, rank, figures) for rank in range(ranks) for file in range(width))


def manned(trays: Iterable[Tray]) -> list[Tray]:
    return [tray for tray in trays if tray.figures]


def splits(trays: Sequence[Tray], tray: Tray) -> bool:
    """Whether the unit would be in two pieces without this tray."""
    rest = {other.cell for other in trays if other.figures} - {tray.cell}
    edge = [rest.pop()] if rest else []
    while edge:
        file, rank = edge.pop()
        joined = rest & {(file - 1, rank), (file + 1, rank), (file, rank - 1), (file, rank + 1)}
        rest -= joined
        edge.extend(joined)
    return bool(rest)


def exposed_trays(trays: Sequence[Tray]) -> list[Tray]:
    """The trays that take losses: in the backmost rank, and holding nothing together."""
    left = manned(trays)
    back = max([tray.rank for tray in left], default=0)
    if back:
        return [tray for tray in left if tray.rank == back]
    return [tray for tray in left if not splits(left, tray)]


def with_tray(trays: Iterable[Tray], *changed: Tray) -> Trays:
    by_cell = {tray.cell: tray for tray in changed}
    return tuple([by_cell.get(tray.cell, tray) for tray in trays])


def with_figures(tray: Tray, figures: Iterable[Figure]) -> Tray:
    return Tray(tray.file, tray.rank, tuple(figures))


def without_figure(tray: Tray, index: int) -> Tray:
    return with_figures(tray, tray.figures[:index] + tray.figures[index + 1 :])


def holder_of(unit: Unit, upgrade: str) -> tuple[Tray, int] | None:
    """The tray that holds a figure upgrade, and the figure's place in it."""
    for tray in unit.trays:
        for index, figure in enumerate(tray.figures):
            if figure.upgrade == upgrade:
                return tray, index
    return None


def is_heavy(board: Board, figure: Figure) -> bool:
    return bool(figure.upgrade) and board.catalogue.upgrades[figure.upgrade.partition("#")[0]].heavy


def vacancies(board: Board, unit: Unit, tray: Tray) -> int:
    if any(is_heavy(board, figure) for figure in tray.figures):
        return 0
    return board.card(unit).figures_per_tray - len(tray.figures)


def refilled(board: Board, unit: Unit, count: int) -> Trays:
    """The trays with up to `count` empty slots filled, front first."""
    filled = []
    for tray in refilling_order(unit):
        added = min(count, vacancies(board, unit, tray))
        count -= added
        filled.append(with_figures(tray, tray.figures + (Figure(),) * added))
    return with_tray(unit.trays, *filled)


def refilling_order(unit: Unit) -> list[Tray]:
    """Front first, and outward from the figures, so that emptied trays leave no hole."""
    front = [tray.file for tray in manned(unit.trays) if tray.rank == 0]

    def apart(tray: Tray) -> int:
        return 0 if tray.rank else min([abs(tray.file - file) for file in front], default=0)

    return sorted(unit.trays, key=lambda tray: (tray.rank, not tray.figures, apart(tray)))


def open_cells(unit: Unit) -> list[Cell]:
    """Where an added tray may go: in the back rank, or in a new one behind a full rank."""
    rank = unit.full_ranks
    return [(file, rank) for file in range(unit.width) if (file, rank) not in unit.cells]


def in_order(trays: Iterable[Tray]) -> Trays:
    return tuple(sorted(trays, key=lambda tray: (tray.rank, tray.file)))


def closed_up(board: Board, unit: Unit) -> tuple[Trays, Pose | None]:
    """The unit without its empty trays. No remaining tray moves on the mat."""
    left = manned(unit.trays)
    files = [tray.file for tray in left if tray.rank == 0]
    if not files or unit.pose is None or len(files) == unit.width:
        return tuple(left), unit.pose
    first, last = min(files), max(files)
    sideways = (first + last + 1 - unit.width) / 2 * board.catalogue.measures.tray
    x, y = unit.pose.point(sideways, 0)
    trays = tuple([Tray(tray.file - first, tray.rank, tray.figures) for tray in left])
    return trays, rounded_pose(x, y, unit.pose.facing)
