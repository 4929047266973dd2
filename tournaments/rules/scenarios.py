"""Drawing each round's deployment and objective from a pool of card names (OP-38, OP-39)."""

from collections.abc import Sequence
from random import Random

from runewars_core.engine.errors import Refused
from runewars_core.engine.text import _
from runewars_core.engine.value import Value


class SeasonPool(Value, frozen=True):
    """A season's cards. No objectives means that the season's were not found."""

    since: str
    deployments: tuple[str, ...]
    objectives: tuple[str, ...] = ()


SEASON_POOLS = (
    SeasonPool(
        "2017-07",
        ("Battle Lines", "Careful Approach", "Hammer and Anvil"),
        ("Bounty", "Break Their Defenses", "Supply Raid"),
    ),
    SeasonPool(
        "2017-10",
        ("Careful Approach", "Hammer and Anvil", "Standoff"),
        ("Bounty", "Supply Raid", "Demoralize Their Forces"),
    ),
    SeasonPool("2018-01", ("Careful Approach", "Hammer and Anvil", "Standoff")),
    SeasonPool("2018-04", ("Careful Approach", "Standoff", "Unprepared")),
    SeasonPool("2018-07", ("Standoff", "Unprepared", "Meeting Engagement")),
    SeasonPool("2018-10", ("Unprepared", "Meeting Engagement", "Maelstrom")),
)


def draw_card(pool: Sequence[str], used: Sequence[str], *, seed: int) -> str:
    """A card that this event has not used. A spent pool refills, but never repeats at once."""
    cards = sorted(set(pool))
    if not cards:
        raise Refused("OP-38", _("The pool has no cards to draw from."))
    fewest = min(used.count(card) for card in cards)
    unused = [card for card in cards if used.count(card) == fewest]
    fresh = [card for card in unused if card not in used[-1:]] or unused
    # The pool is part of the seed, so one seed does not tie a deployment to an objective.
    return Random(f"{seed} {len(used)} {cards}").choice(fresh)
