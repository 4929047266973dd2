"""Bodies for the geometry's tests, on the measurements that come with the project."""

from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.geometry import Pose, Template, move, outline_body, unit_body

MEASURES = builtin_catalogue().measures
T = MEASURES.tray
AREA = (2000.0, 2000.0)
NORTH, WEST, SOUTH, EAST = 90, 180, 270, 0


def unit(x, y, facing=NORTH, wide=1, deep=1, partial=()):
    """`partial` lists the files of a partial rank behind the `deep` full ones."""
    cells = [(file, rank) for rank in range(deep) for file in range(wide)]
    return unit_body(Pose(x, y, facing), (*cells, *((file, deep) for file in partial)), T)


def box(left, bottom, right, top):
    return outline_body(((left, bottom), (right, bottom), (right, top), (left, top)))


def go(body, template, allies=(), **obstacles):
    if isinstance(template, int):
        template = Template("straight", template)
    return move(body, template, obstacles=obstacles, allies=allies, area=AREA, measures=MEASURES)
