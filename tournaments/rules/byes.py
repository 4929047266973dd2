"""Who gets the bye after the first round, in which `pairing` draws it by lot."""

from collections.abc import Sequence

from tournaments.rules.ranking import Standing


def bye_order(standings: Sequence[Standing]) -> list[Standing]:
    """Who is due the bye: fewest byes first, then the lowest ranked (OP-26)."""
    return sorted(standings, key=lambda standing: (standing.byes, -standing.swiss_rank))
