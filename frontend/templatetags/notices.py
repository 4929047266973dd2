"""`{% load notices %}`: "Copy for chat" for each kind of table, and whether mail is offered."""

from collections.abc import Iterable, Sequence

from django import template
from django.utils.translation import gettext as _

from frontend.events.pairings import PairingRow
from runewars_core.site.accounts.one_time_links import can_send_mail
from tournaments import selectors
from tournaments.models import Event, Round
from tournaments.notices import lines
from tournaments.publishing.models import Season
from tournaments.publishing.public_event import PublicEvent, PublicRound
from tournaments.publishing.seasons import SeasonRow
from tournaments.rules import Standing

register = template.Library()
register.simple_tag(can_send_mail, name="mail_is_set_up")
Button = dict[str, object]
BUTTON = "notices/copy_for_chat.html"


def _button(title: str, part: object, rows: Sequence[str], *, small: bool = True) -> Button:
    return {"text": lines.to_paste(f"{title} · {part}", rows), "small": small}


@register.inclusion_tag(BUTTON)
def copy_round(event: PublicEvent, round: PublicRound) -> Button:
    rows = [lines.table_line(event, table) for table in round.tables]
    return _button(event.name, round.name, [*lines.scenario_lines(round.scenario), *rows])


@register.inclusion_tag(BUTTON)
def copy_desk_round(event: Event, round: Round, shown: Iterable[PairingRow]) -> Button:
    rows = [lines.stored_table_line(row.table) for row in shown]
    return _button(event.name, round, [*lines.scenario_lines(selectors.scenario_of(round)), *rows])


@register.inclusion_tag(BUTTON)
def copy_standings(event: PublicEvent) -> Button:
    rows = lines.standing_lines(event.standings, lines.names_in(event))
    return _button(event.name, event.state_label if event.finished_at else _("Standings"), rows)


@register.inclusion_tag(BUTTON)
def copy_desk_standings(event: Event, rows: Sequence[tuple[Standing, str, object]]) -> Button:
    names = {standing.player.id: name for standing, name, _figures in rows}
    ranked = lines.standing_lines((row[0] for row in rows), names)
    return _button(event.name, _("Standings"), ranked, small=False)


@register.inclusion_tag(BUTTON)
def copy_season(season: Season, rows: Iterable[SeasonRow]) -> Button:
    ranked = [f"{row.rank}. {row.label} · {row.points}" for row in rows]
    return _button(season.name, _("Standings"), ranked, small=False)
