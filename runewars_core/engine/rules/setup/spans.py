"""Stretches along the mat's length or depth, by which deployment finds room for a unit."""

from functools import lru_cache
from itertools import product

from runewars_core.engine.geometry import Body

Span = tuple[float, float]


def steps(first: float, last: float, step: float) -> list[float]:
    return [first + i * step for i in range(int((last - first) / step) + 1)]


def outside(values: list[float], spans: list[Span]) -> list[float]:
    """Those that lie in none of the spans, whose ends do not count."""
    for left, right in spans:
        values = [x for x in values if not left < x < right]
    return values


@lru_cache(maxsize=256)
def is_rectangle(body: Body) -> bool:
    """Square to the mat, so that its extents say all of it."""
    return set(body.outline) == set(product(extent(body, 0), extent(body, 1)))


@lru_cache(maxsize=256)
def extent(body: Body, axis: int) -> Span:
    values = [point[axis] for point in body.outline]
    return min(values), max(values)
