"""Swiss priorities as the weights of one maximum-weight matching.

Each priority is a digit of a mixed-radix cost, wide enough that nothing below it can carry
into it: rematches, then the bye, then the gap in points of each group from the top down, then
clubmates, then chance.

rustworkx is silently wrong above 2**126, and a big field has more groups than fit below that.
Its lowest groups then share one digit, in which a higher group still weighs more. Either way
the matching pairs neighbours in the order of points whenever no rematch prevents it.

Matching time grows faster than the field, so a big field is first tried in blocks, then whole on
a band of each player's neighbours, which widens until a wider one could not help.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

import rustworkx

WEIGHT_LIMIT = 2**120
#: Fields up to this size are matched on the complete graph.
SMALL_FIELD = 64
FIRST_BAND = 16
CHANCE = 256

Pair = tuple[int, int]
Edge = tuple[int, int, int]


@dataclass(frozen=True)
class MatchingField:
    """Players by position, most points first. The position after the last stands for the bye."""

    points: Sequence[int]
    clubs: Sequence[str]
    meetings: Mapping[Pair, int]
    bye_order: Sequence[int]
    seed: int

    def __len__(self) -> int:
        return len(self.points)

    def clubmates(self, i: int, j: int) -> bool:
        return self.clubs[i] != "" and self.clubs[i] == self.clubs[j]


def best_pairs(field: MatchingField, *, rematches: bool) -> list[Pair] | None:
    """Pair everyone, or return None if that takes a rematch and those are not allowed."""
    if len(field) > SMALL_FIELD and (pairs := _block_by_block(field)):
        return pairs
    band = FIRST_BAND if len(field) > SMALL_FIELD else len(field)
    while True:
        pairs = _match(field, edges(field, band, rematches=rematches))
        if band >= len(field) or (pairs is not None and _wider_is_no_help(field, pairs)):
            return pairs
        band *= 2


def _block_by_block(field: MatchingField) -> list[Pair] | None:
    """Match each run of neighbours alone, in linear time. None if a boundary may have mattered."""
    pairs = [(due, len(field)) for due in field.bye_order[:1]]
    playing = [i for i in range(len(field)) if i not in field.bye_order[:1]]
    blocks = max(1, round(len(playing) / SMALL_FIELD))
    ends = [2 * (len(playing) // 2 * n // blocks) for n in range(blocks + 1)]
    met: dict[int, list[int]] = defaultdict(list)
    for i, j in field.meetings:
        met[i].append(j)

    for start, end in pairwise(ends):
        members = playing[start:end]
        place = {i: n for n, i in enumerate(members)}
        block = MatchingField(
            points=[field.points[i] for i in members],
            clubs=[field.clubs[i] for i in members],
            meetings={(place[i], place[j]): 1 for i in members for j in met[i] if j in place},
            bye_order=(),
            seed=field.seed + start,
        )
        found = _match(block, edges(block, FIRST_BAND, rematches=False))
        if found is None:
            return None
        points = block.points
        detours = Counter((points[i], points[j]) for i, j in found)
        detours -= Counter(zip(points[::2], points[1::2], strict=True))
        boundaries = {points[0] if start else None, points[-1] if end < len(playing) else None}
        if any(total in boundaries for detour in detours for total in detour):
            return None
        pairs += [(members[i], members[j]) for i, j in found]
    return sorted(pairs) if _wider_is_no_help(field, pairs) else None


def _match(field: MatchingField, weighted: list[Edge]) -> list[Pair] | None:
    nodes = len(field) + len(field) % 2
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(nodes))
    graph.add_edges_from(weighted)
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    if 2 * len(matched) < nodes:
        return None
    return sorted((min(pair), max(pair)) for pair in matched)


def _wider_is_no_help(field: MatchingField, pairs: list[Pair]) -> bool:
    games = [(i, j) for i, j in pairs if j < len(field)]
    if any(pair in field.meetings for pair in games):
        return False
    if field.bye_order and (field.bye_order[0], len(field)) not in pairs:
        return False
    clubs = Counter(field.clubs[i] for pair in games for i in pair if field.clubs[i])
    unavoidable = max(0, max(clubs.values(), default=0) - len(games))
    return sum(field.clubmates(i, j) for i, j in games) <= unavoidable


def edges(field: MatchingField, band: int, *, rematches: bool) -> list[Edge]:
    """The weighted pairs of each player with the next `band` players, and with the bye."""
    size, points = len(field), field.points
    tables = size // 2 + 1
    club_unit = CHANCE * tables
    gap_unit = club_unit * (tables if any(field.clubs) else 1)
    bye_digit = max(len(field.bye_order), 1)
    rematch_digit = 1 + (max(field.meetings.values(), default=0) if rematches else 0)
    room = (WEIGHT_LIMIT - 1) // (gap_unit * bye_digit * rematch_digit)
    group_weight, gap_digit = _group_weights(points, room)
    bye_unit = gap_unit * gap_digit
    rematch_unit = bye_unit * bye_digit
    top = rematch_unit * rematch_digit
    assert top < WEIGHT_LIMIT

    chance = Random(field.seed)
    weighted = [(i, size, top - place * bye_unit) for place, i in enumerate(field.bye_order)]
    for i in range(size):
        unit = gap_unit * group_weight[points[i]]
        for j in range(i + 1, min(i + 1 + band, size)):
            met = field.meetings.get((i, j), 0)
            if met and not rematches:
                continue
            cost = met * rematch_unit + (points[i] - points[j]) * unit
            cost += field.clubmates(i, j) * club_unit + int(chance.random() * CHANCE)
            weighted.append((i, j, top - cost))
    return weighted


def _group_weights(points: Sequence[int], room: int) -> tuple[dict[int, int], int]:
    """What a gap of one point costs each group, and a bound on the cost of a whole round."""
    groups = sorted(Counter(points).items())
    for shared in range(len(groups) + 1):
        weights, bound = {}, 1
        for index, (total, players) in enumerate(groups):
            weights[total] = index + 1 if index < shared else bound
            bound += weights[total] * players * (total - groups[0][0])
        if bound <= room:
            break
    return weights, bound
