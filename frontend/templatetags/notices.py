"""`{% load notices %}`: "Copy for chat" for each kind of table, and whether mail is offered."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from django import template
from django.utils import timezone
from django.utils.translation import gettext as _

from frontend.events.pairings import PairingRow
from runewars_core.site.accounts.one_time_links import can_send_mail
from tournaments import selectors
from tournaments.models import Event, Round
from tournaments.notices import lines
from tournaments.publishing.models import Season
from tournaments.publishing.public_event import PublicEvent, PublicRound
from tournaments.publishing.seasons import SeasonRow
from tournaments.rules import Standing, pool_name

register = template.Library()
register.simple_tag(can_send_mail, name="mail_is_set_up")
Button = dict[str, object]
BUTTON = "notices/copy_for_chat.html"


def _button(title: str, part: object, rows: Sequence[str], *, small: bool = True) -> Button:
    return {"text": lines.to_paste(f"{title} · {part}", rows), "small": small}


@register.inclusion_tag(BUTTON)
def copy_round(event: PublicEvent, round: PublicRound) -> Button:
    with timezone.override(event.zone):
        about = lines.round_lines(round.due_at, round.scenario)
    games = (lines.table_line(event, table) for table in round.tables)
    return _button(event.name, round.name, [*about, *games])


@register.inclusion_tag(BUTTON)
def copy_desk_round(event: Event, round: Round, shown: Iterable[PairingRow]) -> Button:
    about = lines.round_lines(round.due_at, selectors.scenario_of(round))
    games = (row.line for row in shown)
    return _button(event.name, round, [*about, *games])


@register.inclusion_tag(BUTTON)
def copy_standings(event: PublicEvent, title: str = "") -> Button:
    """The pool that has this title, or else everybody."""
    pool = dict(event.pools).get(title) if title else None
    rows = lines.standing_lines(
        pool or event.standings, lines.names_in(event), event.scoring, in_pool=bool(pool)
    )
    whole = event.state_label if event.finished_at else _("Standings")
    return _button(event.name, title if pool else whole, rows)


@register.inclusion_tag(BUTTON)
def copy_desk_standings(
    event: Event, rows: Sequence[tuple[Standing, str, object]], by_pool: bool = False
) -> Button:
    names = {standing.player.id: name for standing, name, _figures in rows}
    ranked = []
    for pool, group in groupby((row[0] for row in rows), lambda row: by_pool and row.player.pool):
        ranked += [pool_name(pool)] if pool else []
        ranked += lines.standing_lines(group, names, event.scoring_rules, in_pool=bool(pool))
    return _button(event.name, _("Standings"), ranked, small=False)


@register.inclusion_tag(BUTTON)
def copy_season(season: Season, rows: Iterable[SeasonRow]) -> Button:
    ranked = [f"{row.rank}. {row.label} · {row.points}" for row in rows]
    return _button(season.name, _("Standings"), ranked, small=False)
