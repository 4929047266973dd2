"""The rows of the public standings.

Nearly every row moves with each result. For 512 rows a template takes 100 ms and this takes 13,
and with the template a laptop falls behind a full room. Escape every value that is put in.
"""

from collections.abc import Sequence
from html import escape

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from frontend.standings.links import Links
from tournaments.publishing.public_event import PublicEntrant, PublicEvent
from tournaments.publishing.tiebreak_sums import columns, local_decimals
from tournaments.rules import Standing


def standing_tables(
    event: PublicEvent, links: Links, top: int | None = None
) -> list[tuple[str, list[SafeString]]]:
    """The title and rows of each pool's table, after one of everybody once that has a meaning."""
    pools = event.pools if len(event.pools) > 1 else []
    tables = [(name, _rows(event, links, rows[:top], pool=True)) for name, rows in pools]
    if event.standings and (event.finished_at or not pools):
        title = _("Final standings") if pools else ""
        tables.insert(0, (title, _rows(event, links, event.standings[:top], pool=False)))
    return tables


def _rows(
    event: PublicEvent, links: Links, standings: Sequence[Standing], *, pool: bool
) -> list[SafeString]:
    prefix = "pool-" if pool and event.finished_at else ""  # Each player then has two rows.
    figures = [(escape(column.key), column) for column in columns(event)]
    cut = sum(standing.cut_round > 0 for standing in event.standings)
    champion, left = _badge("badge brass", _("Champion")), _badge("badge", _("Left early"))
    in_cut = _badge("badge info", _("Top %(players)s") % {"players": cut})
    rows = []
    for standing in standings:
        entrant = event.entrants[standing.player.id]
        id_, url = escape(entrant.id), escape(links.page("players", entrant.id))
        place = standing.pool_rank if pool else standing.rank
        won = entrant.id == event.champion
        badge = champion if won else left if entrant.left else in_cut if standing.cut_round else ""
        cells = [
            '<tr data-find class="highlight">' if won else "<tr data-find>",
            f'<td class="num place">{place}</td><th scope="row">',
            f'<a id="{prefix}player-{id_}" href="{url}"><bdi>{escape(entrant.label)}</bdi></a>',
            f"{badge}<small>{_about(entrant)}</small></th>",
            f'<td class="num played">{standing.rounds}</td>' if event.league else "",
            f'<td class="num">{standing.win_loss}</td>',
            f'<td class="num wide-only">{standing.tp}</td>' if event.league else "",
        ]
        for index, (key, column) in enumerate(figures):
            shown = escape(local_decimals(column.show(standing.figure(column))))
            if event.shows_rounds:
                shown = f'<a id="{prefix}{key}-{id_}" href="{url}#{key}">{shown}</a>'
            minor = " wide-only" if event.league and index > 1 else ""  # to leave a name room
            cells.append(f'<td class="num {key}{minor}">{shown}</td>')
        rows.append(SafeString("".join(cells) + "</tr>"))
    return rows


def _badge(classes: str, text: str) -> str:
    return f' <span class="{classes}">{escape(text)}</span>'


def _about(entrant: PublicEntrant) -> str:
    club = entrant.club and f"<bdi>{escape(entrant.club)}</bdi>"
    return " · ".join(filter(None, (escape(entrant.faction_name), club)))
