"""The rows of the public standings."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from frontend.standings.links import Links
from tournaments.publishing.public_event import PublicEntrant, PublicEvent
from tournaments.publishing.tiebreak_sums import columns, local_decimals
from tournaments.rules import Standing


@dataclass(frozen=True)
class Row:
    place: int
    entrant: PublicEntrant
    standing: Standing
    url: str
    figures: list[tuple[str, str]]  # each column's key, and what it shows


@dataclass(frozen=True)
class StandingsTable:
    title: str
    rows: list[Row]
    cut: int  # how many reached it
    id_prefix: str  # A finished event with pools gives each player two rows.


def standing_tables(
    event: PublicEvent, links: Links, top: int | None = None
) -> list[StandingsTable]:
    """Each pool's table, after one of everybody once that has a meaning."""
    ranking, cut = columns(event), sum(standing.cut_round > 0 for standing in event.standings)

    def table(title: str, standings: Sequence[Standing], *, pool: bool) -> StandingsTable:
        rows = [
            Row(
                standing.pool_rank if pool else standing.rank,
                event.entrants[standing.player.id],
                standing,
                links.page("players", standing.player.id),
                [(each.key, local_decimals(each.show(standing.figure(each)))) for each in ranking],
            )
            for standing in standings[:top]
        ]
        return StandingsTable(title, rows, cut, "pool-" if pool and event.finished_at else "")

    pools = event.pools if len(event.pools) > 1 else []
    tables = [table(name, standings, pool=True) for name, standings in pools]
    if event.standings and (event.finished_at or not pools):
        tables.insert(0, table(_("Final standings") if pools else "", event.standings, pool=False))
    return tables
