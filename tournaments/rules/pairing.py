"""Who meets whom in a Swiss round (OP-22 to OP-28), or in a round robin."""

from collections.abc import Collection, Sequence
from random import Random

from runewars_core.engine.errors import Refused
from runewars_core.engine.text import _
from runewars_core.engine.value import Value
from tournaments.rules.byes import bye_order
from tournaments.rules.games import TableResult
from tournaments.rules.matching import MatchingField, best_pairs
from tournaments.rules.pairing_notes import (
    Note,
    Table,
    annotate,
    club_of,
    is_first_round,
    meetings,
)
from tournaments.rules.ranking import Standing


class Pairing(Value, frozen=True):
    tables: tuple[Table, ...]
    byes: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()


class RematchUnavoidable(Refused):
    """Every way of pairing the round repeats an earlier game."""


def pair_swiss(
    standings: Sequence[Standing],
    games: Sequence[TableResult],
    *,
    seed: int,
    allow_rematches: bool = False,
    earned_byes: Collection[str] = (),
    fixed: Sequence[Table] = (),
    bye: str | None = None,
    clubs_apart: bool = False,
) -> Pairing:
    """Pair everyone in `standings`, given the `games` so far. The same seed gives the same round.

    `earned_byes`, the `fixed` tables and a `bye` chosen by hand are taken out first.
    `clubs_apart` holds for the first round only.
    """
    by_id = {standing.player.id: standing for standing in standings}
    byes = [id_ for id_ in by_id if id_ in earned_byes or id_ == bye]
    placed = [*byes, *(id_ for table in fixed for id_ in table)]
    taken = set(placed)
    if not taken <= by_id.keys() or (bye is not None and bye not in by_id):
        raise Refused("OP-23", _("Only players who are in this round can be placed by hand."))
    if len(taken) < len(placed):
        raise Refused("OP-23", _("A player cannot be placed twice in one round."))
    if len(standings) < 2:
        raise Refused("OP-23", _("A round needs at least two players."))

    waiting = [standing for standing in standings if standing.player.id not in taken]
    ids, field = field_of(waiting, games, seed=seed, clubs_apart=clubs_apart)
    pairs = best_pairs(field, rematches=allow_rematches) if waiting else []
    if pairs is None:
        raise RematchUnavoidable(
            "OP-25",
            _("Rematches are unavoidable in this round. Allow them, or pair it by hand."),
        )

    def place(id_: str) -> int:
        return by_id[id_].swiss_rank

    byes += [ids[i] for i, j in pairs if j == len(ids)]
    seated = [*fixed, *((ids[i], ids[j]) for i, j in pairs if j < len(ids))]
    tables = [(a, b) if place(a) < place(b) else (b, a) for a, b in seated]
    tables.sort(key=lambda table: place(table[0]))
    notes = annotate(
        standings,
        games,
        tables,
        byes,
        earned_byes=earned_byes,
        fixed=fixed,
        clubs_apart=clubs_apart,
        chosen_bye=bye,
        by_hand=False,
    )
    return Pairing(tuple(tables), tuple(byes), notes)


def field_of(
    standings: Sequence[Standing],
    games: Sequence[TableResult],
    *,
    seed: int,
    clubs_apart: bool = False,
) -> tuple[list[str], MatchingField]:
    """The players' ids by position, and what the matching needs to know of them."""
    chance = Random(seed)
    # Start from an order that owes nothing to MoV or SoS (OP-24).
    order = sorted(standings, key=lambda standing: (standing.player.lot, standing.player.id))
    chance.shuffle(order)
    first = is_first_round(games)
    due = chance.sample(order, len(order)) if first else bye_order(order)
    order.sort(key=lambda standing: -standing.tp)
    position = {standing.player.id: i for i, standing in enumerate(order)}

    met = {}
    for pair, rounds in meetings(games).items():
        if pair <= position.keys():
            i, j = sorted(position[id_] for id_ in pair)
            met[i, j] = len(rounds)
    return list(position), MatchingField(
        points=[standing.tp for standing in order],
        clubs=[club_of(standing) if clubs_apart and first else "" for standing in order],
        meetings=met,
        bye_order=[position[standing.player.id] for standing in due] if len(order) % 2 else [],
        seed=chance.getrandbits(64),
    )


def round_robin(players: Sequence[str], *, seed: int) -> list[Pairing]:
    """Every round of an event in which all meet all once. In an odd field each has one bye."""
    circle: list[str | None] = [*sorted(players)]
    Random(seed).shuffle(circle)
    if len(circle) % 2:
        circle.append(None)
    rounds = []
    for _round in range(len(circle) - 1):
        facing = [(circle[i], circle[-1 - i]) for i in range(len(circle) // 2)]
        tables = tuple((a, b) for a, b in facing if a is not None and b is not None)
        byes = tuple(id_ for pair in facing if None in pair for id_ in pair if id_ is not None)
        rounds.append(Pairing(tables, byes))
        circle.insert(1, circle.pop())
    return rounds
