"""The rows of the public standings.

They are drawn again and again in a rush of results, and a template takes several times as long.
"""

from html import escape

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from frontend.standings.links import Links
from tournaments.publishing.public_event import PublicEntrant, PublicEvent
from tournaments.publishing.tiebreak_sums import columns, figure, local_decimals


def standing_rows(event: PublicEvent, links: Links) -> list[SafeString]:
    figures = [(escape(column.key), column) for column in columns(event)]
    cut = sum(standing.cut_round > 0 for standing in event.standings)
    champion, left = _badge("badge brass", _("Champion")), _badge("badge", _("Left early"))
    in_cut = _badge("badge info", _("Top %(players)s") % {"players": cut})
    rows = []
    for standing in event.standings:
        entrant = event.entrants[standing.player.id]
        id_, url = escape(entrant.id), escape(links.page("players", entrant.id))
        won = entrant.id == event.champion
        badge = champion if won else left if entrant.left else in_cut if standing.cut_round else ""
        cells = [
            '<tr data-find class="highlight">' if won else "<tr data-find>",
            f'<td class="num place">{standing.rank}</td><th scope="row">',
            f'<a id="player-{id_}" href="{url}"><bdi>{escape(entrant.label)}</bdi></a>{badge}',
            f"<small>{_about(entrant)}</small></th>",
            f'<td class="num">{standing.win_loss}</td>',
        ]
        for key, column in figures:
            shown = escape(local_decimals(column.show(figure(standing, column))))
            if event.shows_rounds:
                shown = f'<a id="{key}-{id_}" href="{url}#{key}">{shown}</a>'
            cells.append(f'<td class="num {key}">{shown}</td>')
        rows.append(SafeString("".join(cells) + "</tr>"))
    return rows


def _badge(classes: str, text: str) -> str:
    return f' <span class="{classes}">{escape(text)}</span>'


def _about(entrant: PublicEntrant) -> str:
    club = entrant.club and f"<bdi>{escape(entrant.club)}</bdi>"
    return " · ".join(filter(None, (escape(entrant.faction_name), club)))
